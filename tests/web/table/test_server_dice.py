"""The server's dice: stored before they are shown, never rolled twice, and never out of sight."""

from random import Random

import pytest

from adjudicator.services.games.exchange import export_game, import_record
from adjudicator.services.logging import server_dice
from adjudicator.services.logging.taken_back import set_aside
from adjudicator.store import Store
from tests.games import every_game
from tests.web.table.tables import SHOT, Writer, before_a_shot, pointer

pytestmark = pytest.mark.usefixtures("any_store")


@pytest.fixture
def rolled(player, monkeypatch):
    """The faces of a roll that has hit, and so waits for the player to pick a victim."""
    monkeypatch.setattr(server_dice, "_CHANCE", Random(5))
    answer = player.post("taps", choice=SHOT, dice="server")
    assert answer.json["script"]["prompt"] == "Who takes this hit?"
    return answer.json["rolls"][0]["faces"]


def finish(writer, choice, **body):
    picks = []
    while (
        answer := writer.post("taps", choice=choice, dice="server", answers=picks, **body)
    ).status_code == 200:
        picks.append(answer.json["script"]["answers"][0][0])
    return answer


@every_game
def test_a_step_says_that_the_server_rolled_it(client, store, game):
    game_id, shot = before_a_shot(store, game)
    writer = Writer(client, store, game_id)
    assert finish(writer, pointer(shot)).status_code == 201
    assert (set(writer.latest.sources), writer.game.casts) == ({"server"}, [])
    assert "rolled by the server" in writer.replay()


def test_a_roll_is_stored_before_the_question_that_follows_it(player, rolled):
    (cast,) = player.store.games.rebuild(player.id).casts
    assert (list(cast.roll.faces), cast.author, player.game.timeline.last) == (rolled, "Player 7", 2)
    assert "not logged yet" in player.replay()


def test_asking_again_gives_the_same_roll_to_anybody_whatever_is_tried_between(player, judge, rolled):
    def again(writer):
        return writer.post("taps", choice=SHOT, dice="server").json["rolls"][0]["faces"]

    assert again(player) == again(judge) == rolled
    player.post("steps", line='note "Perhaps now"')
    assert again(player) == rolled
    player.post("undo")
    player.post("steps", line="Medic move Lane")
    player.post("undo")
    assert again(player) == rolled
    assert finish(player, SHOT).json["rolls"][0]["faces"] == rolled
    assert player.game.casts == []


def test_an_abandoned_roll_stays_beside_the_roll_that_replaced_it(player, rolled, tmp_path):
    player.post("steps", line="Medic save")
    player.post("taps", choice=SHOT, answers=[[1, 1]], despite=["turn.order"])
    assert player.latest.sources == ("physical",)
    assert "A server roll was abandoned" in player.replay()
    with Store(tmp_path / "elsewhere") as elsewhere:
        carried = import_record(elsewhere, export_game(player.store, player.id)).game
    assert list(set_aside(carried)[4].abandoned[0].roll.faces) == rolled


def test_an_undone_roll_stays_unfolded_beside_the_roll_that_replaced_it(player, rolled):
    first = finish(player, SHOT).json["text"]
    player.post("undo")
    player.post("steps", line='note "Once more"')
    finish(player, SHOT)
    page = player.replay()
    assert "A server roll was undone" in page
    assert first in page
    assert "step undone here" not in page


@pytest.mark.parametrize(
    "body", [{"choice": SHOT, "answers": [[6, 6]]}, {"line": "Scout shoot Lane with sten roll 1 1"}]
)
def test_nobody_can_pass_their_own_faces_off_as_the_servers(player, body):
    version = player.game.version
    assert player.post("taps", dice="server", **body).status_code == 422
    assert player.game.version == version


def test_the_warning_comes_before_the_roll(player):
    too_far = SHOT | {"line": "Scout shoot Yard with sten", "target": "Yard"}
    player.post("steps", line="end")
    version = player.game.version
    warned = player.post("taps", choice=too_far, dice="server").json
    assert (bool(warned["findings"]), warned["rolls"], player.game.version) == (True, [], version)
    despite = [each["rule"] for each in warned["findings"]]
    assert finish(player, too_far, despite=despite).json["verdict"] == "illegal"


def test_a_stale_request_rolls_nothing(player):
    assert player.post("taps", choice=SHOT, dice="server", last_step="s1").status_code == 409
    assert player.game.casts == []
