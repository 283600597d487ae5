"""A hall for a minute: tables that each log a step a second, and their followers, on both databases."""

import gzip
import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from itertools import cycle
from time import monotonic, sleep

from adjudicator.services.evidence.inspection import verify_store
from adjudicator.services.games.exchange import import_record
from adjudicator.store import Store
from adjudicator.titles.records import check
from domain.titles import GAMES
from tests.benchmarks.measuring import Row, ms, percentile
from tests.games import simulated
from tests.servers import Cluster, Server, ask, connect, postgres_programs
from tests.web_fixtures import token_for

SECONDS = 60
_PLAYED = 100
_SEEN_WITHIN = 0.5
_GRACE_SECONDS = 30


def rows(folder):
    yield _hall("One table and 50 followers, SQLite, one server", str(folder / "table"), 1, 1, 50)
    yield _hall("64 tables and 200 followers, SQLite, one server", str(folder / "hall"), 1, 64, 200)
    if not postgres_programs():
        print("PostgreSQL is not installed, so its hall was not measured.")
        return
    with Cluster() as cluster:
        yield _hall("64 tables and 200 followers, PostgreSQL, two servers", cluster.url, 2, 64, 200)


class Table:
    def __init__(self, store, game):
        record = simulated(game, _PLAYED + SECONDS)
        report = check(record)
        self.game = import_record(store, "\n".join(record.splitlines()[: report.lines[_PLAYED - 1]])).game
        self.lines = [step.text for step in report.steps[_PLAYED : _PLAYED + SECONDS]]
        self.token = token_for(store, "player", game_id=self.game.id)
        self.sent = {}

    def log(self, port, start):
        """Gives how long each step took from when it was due, so that falling behind counts."""
        delays, last_step = [], self.game.last_step
        with closing(connect(port)) as connection:
            for second, line in enumerate(self.lines):
                due = self.sent[_PLAYED + second + 1] = start + second
                sleep(max(0, due - monotonic()))
                body = {"line": line, "revision": 1, "last_step": last_step, "request": str(second)}
                status, answer = ask(connection, f"/api/games/{self.game.id}/steps", body, self.token)
                assert status == 201, answer
                last_step = answer["id"]
                delays.append(monotonic() - due)
        return delays

    def follow(self, port, start):
        """Polls as the replay page does. Gives how long after it was due each step was seen."""
        delays, seen, seal = [], _PLAYED, self.game.seal
        sleep(max(0, start - monotonic()))
        with closing(connect(port)) as connection:
            while seen < _PLAYED + SECONDS:
                assert monotonic() < start + SECONDS + _GRACE_SECONDS, "A follower never saw the last step."
                headers = {"If-None-Match": f'W/"{seal}"', "Accept-Encoding": "gzip", "Prefer": "wait=8"}
                connection.request("GET", f"/games/{self.game.id}/state?id=s{seen}", headers=headers)
                response = connection.getresponse()
                body = response.read()
                assert response.status in (200, 304), body
                if response.status == 200:
                    summary = json.loads(gzip.decompress(body))["summary"]
                    delays += [monotonic() - self.sent[step + 1] for step in range(seen, summary["last"])]
                    seen, seal = summary["last"], summary["seal"]
        return delays

    def is_whole(self, store):
        return [step.line for step in store.games.get(self.game.id).timeline][_PLAYED + 1 :] == self.lines


def _hall(what, location, servers, writers, followers):
    with Store(location) as store, ExitStack() as stack:
        tables = [Table(store, GAMES[number % len(GAMES)]) for number in range(writers)]
        # Phones are dealt out among the servers, so some followers read what another server wrote.
        ports = cycle([stack.enter_context(Server(location)).port for _ in range(servers)])
        start = monotonic() + 1
        with ThreadPoolExecutor(writers + followers) as pool:
            logging = [
                pool.submit(table.log, next(ports), start + n / writers) for n, table in enumerate(tables)
            ]
            following = [
                pool.submit(tables[n * writers // followers].follow, next(ports), start + n / followers)
                for n in range(followers)
            ]
        errors = [error for each in (*logging, *following) if (error := each.exception())]
        lost = sum(not table.is_whole(store) for table in tables) + (not verify_store(store).sound)
    return Row(
        what,
        f"logged: {_spread(logging)}; seen: {_spread(following)}",
        "none",
        f"95% seen in {_SEEN_WITHIN} s, no error, nothing lost; {len(errors)} errors, {lost} lost"
        + (f" ({errors[0]!r})" if errors else ""),
        not errors and not lost and percentile(_delays(following), 0.95) <= _SEEN_WITHIN,
    )


def _delays(futures):
    return [delay for each in futures if not each.exception() for delay in each.result()] or [0]


def _spread(futures):
    delays = _delays(futures)
    return (
        f"median {ms(percentile(delays, 0.5))}, 95% {ms(percentile(delays, 0.95))}, worst {ms(max(delays))}"
    )
