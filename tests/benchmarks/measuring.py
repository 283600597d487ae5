"""Timing, and the rows that a benchmark gives."""

from dataclasses import dataclass
from statistics import median
from time import perf_counter


@dataclass(frozen=True)
class Row:
    what: str
    ours: str
    yardstick: str
    goal: str
    met: bool | None

    def __str__(self):
        met = {True: "yes", False: "NO", None: ""}[self.met]
        return f"| {self.what} | {self.ours} | {self.yardstick} | {self.goal} | {met} |"


HEADING = "| What | Measured | Yardstick | Goal | Met |\n|---|---|---|---|---|"


def seconds(work):
    started = perf_counter()
    work()
    return perf_counter() - started


def side_by_side(*works, runs=9):
    """The median time of each. They take turns, so that a busy moment slows all alike."""
    rounds = [[seconds(work) for work in works] for _ in range(runs)]
    return [median(times) for times in zip(*rounds, strict=True)]


def percentile(values, share):
    return sorted(values)[min(len(values) - 1, int(len(values) * share))]


def ms(time):
    return f"{time * 1000:,.{0 if time >= 0.1 else 1 if time >= 0.002 else 2}f} ms"


def faster(what, ours, name, theirs, times):
    goal = f"{times}× faster; is {theirs / ours:.1f}×" if times > 1 else f"no slower; is {ours / theirs:.2f}×"
    return Row(what, ms(ours), f"{name} {ms(theirs)}", goal, ours * times <= theirs)


def within(what, ours, name, theirs, times):
    return Row(
        what,
        ms(ours),
        f"{name} {ms(theirs)}",
        f"at most {times}×; is {ours / theirs:.1f}×",
        ours <= theirs * times,
    )
