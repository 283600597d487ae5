"""The work that `release` counts. It uses only what the first release made public, so any tree can run it.

python release_jobs.py RECORD FOLDER [JOB…], in the tree and under valgrind
"""

import gc
import os
import subprocess
import sys
from itertools import count, cycle
from pathlib import Path
from random import Random

import adjudicator
from web.app import create_app

_MANY = 50


class Jobs:
    """Each public method gets ready, and gives the work. It is done twice, and counted the second time."""

    def __init__(self, record, folder):
        self.record, self.folder = record, folder
        self.lines = [line for line in record.splitlines() if line.strip()]
        self.setup = self.lines.index("turn 1")
        self.library = adjudicator.Library(folder)
        self.game = self.library.import_record(record)

    def _opening(self, steps):
        return "\n".join(self.lines[: self.setup + steps])

    def _new_folders(self):
        return (f"{self.folder}/{os.urandom(8).hex()}" for _ in range(2))

    def _site(self, folder=None):
        os.environ["AFTERACTION_DATA"] = str(folder or self.folder)
        token = subprocess.check_output([".venv/bin/afteraction", "token"], text=True).split()[0]
        client, headers = create_app().test_client(), {"Authorization": f"Bearer {token}"}

        def visit(path, body=None):
            answer = client.open(path, method="POST" if body else "GET", json=body, headers=headers)
            assert answer.status_code < 300, (path, answer.status_code, answer.text[:300])
            return answer

        return visit

    def judge(self):
        return lambda: adjudicator.check(self.record)

    def import_a_record(self):
        return lambda: self.library.import_record(self.record)

    def import_short_games(self):
        short = self._opening(10)
        return lambda: [self.library.import_record(short) for _ in range(_MANY)]

    def export(self):
        return lambda: self.library.export(self.game)

    def import_an_export(self):
        export, libraries = (
            self.library.export(self.game),
            list(map(adjudicator.Library, self._new_folders())),
        )
        return lambda: libraries.pop().import_record(export)

    def open(self):
        def work():
            with adjudicator.Library(self.folder) as library:
                library.replay(self.game).position()

        return work

    def seek(self):
        replay, chance = self.library.replay(self.game), Random(1)
        return lambda: [replay.position(chance.randrange(len(replay))) for _ in range(_MANY)]

    def _log_from(self, steps):
        game, rest = self.library.import_record(self._opening(steps)), iter(self.lines[self.setup + steps :])
        return lambda: [self.library.log(game, next(rest)) for _ in range(_MANY)]

    def log_early_steps(self):
        return self._log_from(20)

    def log_late_steps(self):
        return self._log_from(len(self.lines) - self.setup - 2 * _MANY)

    def _corrector(self):
        game, visit = self.library.import_record(self.record), self._site()
        lines = cycle(['note "This never happened."', self.lines[self.setup + 9]])

        seen, revisions = visit(f"/api/games/{game}").json, count(1)

        def correct():
            body = {"changes": [{"step": "s10", "line": next(lines)}], "reason": "Benchmark"}
            body |= {
                "revision": next(revisions),
                "last_step": seen["last_step"],
                "request": os.urandom(8).hex(),
            }
            visit(f"/api/games/{game}/corrections", body)

        return game, correct

    def correct(self):
        return self._corrector()[1]

    def rebuild(self):
        game, correct = self._corrector()
        correct()
        return lambda: self.library.replay(game, revision=1).position()

    def _filled(self, folder):
        with adjudicator.Library(folder) as library:
            visit = self._site(folder)
            visit("/")
            for _ in range(_MANY):
                library.import_record(self._opening(10))
        return visit

    def catch_up_the_list(self):
        sites = list(map(self._filled, self._new_folders()))
        return lambda: sites.pop()("/")

    def list_games(self):
        visit = self._filled(next(self._new_folders()))
        return lambda: visit("/?q=simulated")

    def read_a_game(self):
        visit = self._site()
        return lambda: visit(f"/api/games/{self.game}")

    def draw_steps(self):
        visit, steps = self._site(), iter(range(1, 2_000, 97))
        return lambda: [visit(f"/games/{self.game}/steps/{next(steps)}") for _ in range(10)]

    def _page_of_new_games(self, page):
        visit, games = self._site(), [self.library.import_record(self._opening(300)) for _ in range(2)]
        return lambda: visit(f"/games/{games.pop()}/{page}")

    def compare(self):
        return self._page_of_new_games("compare")

    def make_the_offline_replay(self):
        return self._page_of_new_games("offline.html")


NAMES = [name for name in vars(Jobs) if not name.startswith("_")]


def _mark():
    """A child that ends at once makes valgrind write out the count so far."""
    if not (child := os.fork()):
        os._exit(0)
    os.waitpid(child, 0)
    return child


if __name__ == "__main__":
    jobs = Jobs(Path(sys.argv[1]).read_text("utf-8"), sys.argv[2])
    for name in sys.argv[3:] or NAMES:
        work = getattr(jobs, name)()
        work()
        # Or a count would depend on whether a collection of the whole heap happened to fall within it.
        gc.collect()
        gc.freeze()
        before = _mark()
        work()
        print(name, before, _mark(), flush=True)
