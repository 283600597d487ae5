"""No request spoils it for the others: budgets, lanes, and polls that wait for news."""

from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing

import pytest

from adjudicator.services.access import revoke_link
from adjudicator.services.access.links import issue_link
from adjudicator.services.access.sharing import set_visibility
from adjudicator.services.games.exchange import import_record
from adjudicator.services.games.recording import log_step
from adjudicator.store.codec import Stamp
from adjudicator.titles.records import check
from domain.access.aggregate import Target
from tests.servers import Server, connect
from tests.web.access.helpers import RECORD
from web.http import budget
from web.http.guard import Need, allow
from web.http.lanes import Lane, lane_of


def test_reading_past_its_budget_is_refused_and_the_next_request_served(app, monkeypatch):
    @app.get("/api/judge/<int:times>")
    @allow(Need.ANYONE, heavy=True)
    def judge(times):
        return {"steps": sum(len(check(RECORD).steps) for _ in range(times))}

    monkeypatch.setattr(budget, "BRIEF_SECONDS", 0.1)
    refusal = app.test_client().get("/api/judge/30000")
    assert (refusal.status_code, "more than 0.1 seconds" in refusal.json["message"]) == (422, True)
    assert app.test_client().get("/api/judge/1").json == {"steps": 2}


def test_whatever_a_stranger_may_post_is_kept_from_the_ordinary_threads(app):
    light = {
        rule.endpoint
        for rule in app.url_map.iter_rules()
        if "POST" in rule.methods
        and (view := app.view_functions[rule.endpoint]).need is Need.ANYONE
        and lane_of(view, "POST", rule.rule) is not Lane.STRANGERS
    }
    assert light == {"access.join", "access.sign_out"}


def test_a_step_has_a_lane_of_its_own(app):
    endpoint, _ = app.url_map.bind("").match("/api/games/ID/steps", "POST")
    assert lane_of(app.view_functions[endpoint], "POST", "/api/games/ID/steps") is Lane.LOGGING


@pytest.fixture
def poll(store):
    with Server(store.database.path.parent) as server:

        def poll(game, seconds, token=""):
            headers = {"If-None-Match": f'W/"{game.seal}"', "Prefer": f"wait={seconds}"}
            with closing(connect(server.port)) as connection:
                bearer = {"Authorization": f"Bearer {token}"} if token else {}
                connection.request("GET", f"/games/{game.id}/state", headers=headers | bearer)
                return connection.getresponse().status

        yield poll


def test_polls_wait_in_no_thread_until_their_game_changes_or_their_link_is_revoked(store, poll):
    game, other = (import_record(store, RECORD).game for _ in range(2))
    set_visibility(store, Target.game(other.id), "private", Stamp())
    issued = issue_link(store, Target.game(other.id), "spectator", "Spectator", Stamp())
    with ThreadPoolExecutor(31) as pool:
        following = [pool.submit(poll, game, 25) for _ in range(30)]
        shut_out = pool.submit(poll, other, 25, issued.token)
        assert poll(game, 1) == 304
        assert not wait([*following, shut_out], timeout=0).done
        log_step(store, game.id, "turn 2", None, Stamp())
        assert {each.result(timeout=20) for each in following} == {200}
        assert not shut_out.done()
        revoke_link(store, Target.game(other.id), issued.link.id, Stamp())
        assert shut_out.result(timeout=15) == 401
    assert poll(game, 25) == 200
