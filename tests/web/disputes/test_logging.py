"""What only a judge may log."""

import pytest

from domain.game.ruling import SetResult
from tests.adjudicator.services.disputes.tables import MISS, disputed, ruled


def post(client, store, game, route, **body):
    now = store.games.get(game.id)
    body |= {"revision": now.revision, "last_step": now.last_step}
    return client.post(f"/api/games/{game.id}/{route}", json=body)


@pytest.mark.parametrize("route", ["steps", "taps"])
@pytest.mark.parametrize("line", ["ADOPT melee.tie = both", "set result attacker", "set not result draw"])
def test_only_a_judge_changes_the_rules_or_a_ruled_result(client_as, store, route, line):
    game = ruled(store, disputed(store, MISS, 3), SetResult("draw"))
    refusal = post(client_as("player", game_id=game.id), store, game, route, line=line)
    assert refusal.status_code == 422
    assert "only a judge" in refusal.text.lower()
    assert store.games.get(game.id).version == game.version
    assert post(client_as("judge", game_id=game.id), store, game, route, line=line).status_code == 201


def test_a_player_may_set_a_result_that_no_ruling_set(client_as, store):
    game = disputed(store, MISS, 3)
    player = client_as("player", game_id=game.id)
    assert post(player, store, game, "steps", line="set result draw").status_code == 201


def test_a_player_cannot_undo_a_reading_that_a_judge_logged(client_as, store):
    game = disputed(store, MISS, 3)
    post(client_as("judge", game_id=game.id), store, game, "steps", line="adopt melee.tie = both")
    assert "only a judge" in post(client_as("player", game_id=game.id), store, game, "undo").text
