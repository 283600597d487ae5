"""Comparing readings, beside judging the same game."""

from functools import partial

from adjudicator.analysis import compare
from adjudicator.titles.records import check
from domain.titles import GAMES
from tests.benchmarks.measuring import side_by_side, within
from tests.games import simulated


def rows(folder):
    for game in GAMES:
        record = simulated(game, 2_000)
        report = check(record)
        comparing = partial(compare, report.timeline, report.require_readable())
        ours, judging = side_by_side(comparing, partial(check, record), runs=3)
        yield within(f"Compare every reading, 2,000 steps, {game}", ours, "judging it", judging, 8)
