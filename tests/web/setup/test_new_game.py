"""The routes that begin and start a game."""

import pytest

from adjudicator.services.access.sharing import set_visibility
from adjudicator.services.boxes.drafts import from_step
from adjudicator.services.games.exchange import import_record
from adjudicator.store.codec import Stamp
from adjudicator.titles.examples import examples
from domain.access.aggregate import Target
from tests.games import every_game, stored

MAP = "map 3 by 3\nfrench fr1 at A1"


def started(store, answer):
    assert answer.status_code == 303, answer.text
    return store.games.get(answer.location.split("/")[-2])


def test_only_what_was_answered_is_given(client, store):
    answers = {
        "option:flare.turns": "",
        "option:ammo.fails-on": "0",
        "option:melee.tie": "",
        "option:fire.line": "on",
    }
    sent = {"text": MAP, "title": " Game\n# 3 ", "players": "Table 3", "scenario": "photo", **answers}
    game = started(store, client.post("/new/trenches", data=sent))
    assert game.given == {"ammo.fails-on": "0", "fire.line": "on"}
    assert (game.title, game.heading.players, game.position().scenario) == ("Game # 3", "Table 3", "photo")


@pytest.mark.parametrize(
    ("name", "typed", "said"),
    [
        ("text", f"{MAP}\n\nwire at Z9", "Line 4"),
        ("text", f"{MAP}\nturn 1", "Line 3"),
        ("turn", "soon", "The first turn is a number"),
        ("title", "x" * 201, "200 characters"),
        ("option:flare.turns", "many", "is a number from 1"),
    ],
)
def test_a_refused_start_says_why_and_keeps_what_was_typed(client, name, typed, said):
    answer = client.post("/new/trenches", data={"text": MAP, name: typed})
    assert (answer.status_code, said in answer.text, typed in answer.text) == (422, True, True)


@every_game
@pytest.mark.parametrize("text", ["", "# nothing", "nonsense"])
def test_an_empty_or_unreadable_table_takes_every_tool_without_a_fault(client, game, text):
    for sent in (
        {},
        {"tool": "erase", "targets": [["place", "A1"]]},
        {"sheet": ["piece", "x"]},
        {"targets": 3},
    ):
        answer = client.post(f"/new/{game}/taps", json={"form": {"text": text}, **sent})
        assert answer.status_code == (200 if not sent else 400 if sent == {"targets": 3} else 422), (
            answer.text
        )


@pytest.mark.parametrize("example", examples(), ids=lambda example: example.name)
def test_every_example_is_a_beginning(client, example):
    answer = client.get(f"/new/{example.game}?example={example.id}")
    assert (answer.status_code, 'data-kind="piece"' in answer.text) == (200, True)


@pytest.mark.parametrize("example", examples(), ids=lambda example: example.name)
def test_every_example_s_last_step_is_a_beginning(client, store, example):
    game = import_record(store, example.text).game
    answer = client.get(f"/games/{game.id}/new-game?step={game.timeline.last}")
    assert (answer.status_code, "line-errors" in answer.text) == (200, False)


@every_game
def test_a_game_starts_from_any_step_of_another(client, store, game):
    origin = stored(store, game)
    assert client.get(f"/games/{origin.id}/new-game?step=90").status_code == 200
    assert client.get(f"/games/{origin.id}/new-game?step=9999").status_code == 404
    draft = from_step(origin, 90)
    copy = started(store, client.post(f"/new/{game}", data={"text": draft.text, "turn": draft.turn}))
    assert copy.position().turn == origin.position(90).turn > 1
    assert draft.ruleset.describe(copy.position(0)) == draft.ruleset.describe(origin.position(90))


def test_the_maker_may_log_their_game_but_not_copy_a_private_one(client_as, store):
    theirs, private = (import_record(store, f"Game: trenches\nTitle: {title}\n{MAP}").game for title in "AB")
    set_visibility(store, Target.game(private.id), "private", Stamp())
    player = client_as("player", game_id=theirs.id)
    assert player.get(f"/games/{private.id}/new-game").status_code == 404
    assert player.post("/new/trenches", data={"text": MAP}, follow_redirects=True).status_code == 200
