"""A request id belongs to the link that sent it."""

from domain.titles import GAMES
from tests.games import stored


def test_two_links_may_use_one_request_id(store, client_as):
    game_id = stored(store, GAMES[0], 5).id
    for name in ("Table 1", "Table 2"):
        last_step = store.games.get(game_id).last_step
        body = {"line": f'note "{name}"', "revision": 1, "last_step": last_step, "request": "1"}
        answer = client_as("player", game_id=game_id, name=name).post(
            f"/api/games/{game_id}/steps", json=body
        )
        assert (answer.status_code, answer.json["text"]) == (201, body["line"])
