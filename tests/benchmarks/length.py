"""20,000 steps against 2,000. Each job runs in a new process, which gives its peak memory too."""

import multiprocessing
import re
from functools import partial
from pathlib import Path
from statistics import median

from adjudicator.services.games.exchange import export_lines, import_record
from adjudicator.store import Store
from adjudicator.titles.records import check
from domain.titles import GAMES
from tests.benchmarks.measuring import Row, ms, seconds
from tests.games import simulated

_RUNS = 3
_MEGABYTES = 250


def _check(folder, game_id, run):
    return partial(check, (folder / "record.txt").read_bytes())


def _import(folder, game_id, run):
    return partial(import_record, Store(folder / f"import-{run}"), (folder / "record.txt").read_bytes())


def _export(folder, game_id, run):
    def export():
        with (folder / "export.txt").open("w") as file:
            file.writelines(f"{line}\n" for line in export_lines(store, store.games.get(game_id)))

    store = Store(folder)
    return export


def _restore(folder, game_id, run):
    return partial(import_record, Store(folder / f"restore-{run}"), (folder / "export.txt").read_bytes())


def _first_page(folder, game_id, run):
    from web.app import create_app

    def open_page(game_id):
        assert client.get(f"/games/{game_id}/steps/1").status_code == 200

    store = Store(folder)
    client = create_app(store).test_client()
    # Another game's page first, so that compiling templates does not flatter the ratio.
    open_page(import_record(store, simulated(store.games.rebuild(game_id, 1).heading.game, 5)).game.id)
    return partial(open_page, game_id)


_JOBS = {
    "check": _check,
    "import": _import,
    "export": _export,
    "import of the export": _restore,
    "first page": _first_page,
}


def _measure(job, *arguments):
    taken = seconds(_JOBS[job](*arguments))
    return taken, int(re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1]) / 1024


def rows(folder):
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        for game in GAMES:
            games = [_prepare(folder / f"{game}-{steps}", game, steps) for steps in (2_000, 20_000)]
            for job in _JOBS:
                runs = [[pool.apply(_measure, (job, *each, run)) for each in games] for run in range(_RUNS)]
                short, long = (median(run[size][0] for run in runs) for size in (0, 1))
                peak = max(run[1][1] for run in runs)
                yield Row(
                    f"20,000 steps: {job}, {game}",
                    f"{ms(long)}, {peak:.0f} MB",
                    f"2,000 steps {ms(short)}",
                    f"at most 12× and {_MEGABYTES} MB; is {long / short:.1f}×",
                    long <= 12 * short and peak < _MEGABYTES,
                )


def _prepare(folder, game, steps):
    with Store(folder) as store:
        (folder / "record.txt").write_text(simulated(game, steps), encoding="utf-8")
        return folder, import_record(store, simulated(game, steps)).game.id
