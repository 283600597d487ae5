"""On the real server, whose threads are few."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Barrier, Event

from adjudicator.store import Store
from tests.servers import Server, connect
from tests.web.table.tables import at_the_gate
from tests.web_fixtures import token_for

FOLLOWERS = 50
STEPS = 5


def test_fifty_followers_do_not_starve_the_writer(tmp_path):
    with Store(tmp_path) as store:
        game_id = at_the_gate(store)
        token = token_for(store, "player", game_id=game_id)
    all_following, given_up = Barrier(FOLLOWERS + 1, timeout=60), Event()

    def follow(port):
        """Polls on one connection, as a page does, until the last step shows."""
        with closing(connect(port)) as connection:
            tag = ""
            while not given_up.wait(0.3):
                connection.request("GET", f"/games/{game_id}/state", headers={"If-None-Match": tag})
                response = connection.getresponse()
                body = response.read()
                if not tag:
                    all_following.wait()
                tag = response.headers["ETag"]
                if response.status == 200 and json.loads(body)["summary"]["last"] == 2 + STEPS:
                    return True
        return False

    with Server(tmp_path) as server, ThreadPoolExecutor(FOLLOWERS) as pool:
        try:
            followers = [pool.submit(follow, server.port) for _ in range(FOLLOWERS)]
            all_following.wait()
            for number in range(2, 2 + STEPS):
                body = {"line": f'note "{number}"', "revision": 1, "last_step": f"s{number}"}
                assert server.ask(f"/api/games/{game_id}/taps", body, token)[0] == 201
            assert all(follower.result(timeout=60) for follower in followers)
        finally:
            given_up.set()
