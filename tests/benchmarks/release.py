"""This tree against a release, in machine instructions, which a busy machine does not change. Needs valgrind.

python -m tests.benchmarks.release COMMIT [JOB…]
"""

import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

from domain.titles import GAMES

_HERE = Path(__file__).parents[2]
_PYTHON = ".venv/bin/python"
_SIMULATE = "import sys, adjudicator; print(adjudicator.simulate(sys.argv[1], 2000, 1))"


def _run(tree, *command):
    settings = os.environ | {"PYTHONPATH": "", "PYTHONHASHSEED": "0", "PYTHONUTF8": "1"}
    settings.pop("AFTERACTION_DATABASE_URL", None)
    return subprocess.run(command, cwd=tree, env=settings, check=True, stdout=subprocess.PIPE).stdout


def _counts(tree, record, jobs):
    folder = Path(mkdtemp(dir=record.parent))
    valgrind = ("valgrind", "-q", "--tool=cachegrind", "--cache-sim=no", f"--cachegrind-out-file={folder}/%p")
    script = Path(__file__).with_name("release_jobs.py")
    marks = _run(tree, *valgrind, f"--log-file={folder}/log", _PYTHON, "-P", script, record, folder, *jobs)

    def count(process):
        return int(re.search(r"^summary: (\d+)", (folder / process).read_text(), re.MULTILINE)[1])

    return {job: count(end) - count(start) for job, start, end in map(str.split, marks.decode().splitlines())}


def main(commit, *jobs):
    print("| Work | Game | Release | Now | Change |\n|---|---|---|---|---|")
    with TemporaryDirectory() as folder, ThreadPoolExecutor() as pool:
        release, record = Path(mkdtemp(dir=folder)), Path(folder, "record.txt")
        subprocess.run(["tar", "-xC", release], input=_run(_HERE, "git", "archive", commit), check=True)
        _run(release, "make", ".venv/.run")
        for game in GAMES:
            # The release's own game, which both can read.
            record.write_bytes(_run(release, _PYTHON, "-c", _SIMULATE, game))
            old, new = pool.map(lambda tree: _counts(tree, record, jobs), (release, _HERE))
            for job, was in old.items():
                figures = f"{was / 1e6:,.0f}M | {new[job] / 1e6:,.0f}M | {new[job] / was - 1:+.0%}"
                print(f"| {job.replace('_', ' ').capitalize()} | {game} | {figures} |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
