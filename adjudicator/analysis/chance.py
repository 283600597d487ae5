"""How surprising a count is for fair dice: the arithmetic of the review's luck and of the dice audit."""

from collections.abc import Mapping, Sequence
from itertools import accumulate
from math import fsum
from typing import NamedTuple

from domain.core.judgement import faces_of

# Counts that are less likely than this are left out, which keeps the work in step with the number of dice.
_NEGLIGIBLE = 1e-40


class Tails(NamedTuple):
    """The chances of no more, and of no fewer, than so many successes."""

    at_most: float
    at_least: float

    @property
    def two_sided(self) -> float:
        return min(1.0, 2 * min(self))


class _Spread(NamedTuple):
    """The chance of each count, from `least` up."""

    least: int
    chances: list[float]


def chance_of(needed: int, sides: int) -> float:
    """That one die shows this or more."""
    return min(max(faces_of(sides).stop - needed, 0), sides) / sides


def tails(dice: Mapping[float, int], successes: int) -> Tails:
    """Exact. `dice` says how many were rolled with each chance of success."""
    *others, last = sorted((_binomial(*each) for each in (*dice.items(), (0.0, 0))), key=_width)
    rest = _Spread(0, [1.0])
    for spread in others:
        rest = _sum(rest, spread)
    # The widest spread is never added in: its own tails are enough.
    below = [0.0, *accumulate(last.chances)]
    above = [*reversed([*accumulate(reversed(last.chances))]), 0.0]
    wanted = range(successes - rest.least - last.least, -(2**62), -1)
    terms, top = list(zip(rest.chances, wanted, strict=False)), _width(last)
    at_most = fsum(chance * below[min(max(count + 1, 0), top)] for chance, count in terms)
    at_least = fsum(chance * above[min(max(count, 0), top)] for chance, count in terms)
    return Tails(_rounded(at_most), _rounded(at_least))


def evenness(counts: Sequence[int]) -> float:
    """The p-value of a die's faces. It tries each face, and the high half, and allows for all those tries."""
    dice, sides = sum(counts), len(counts)
    high = counts[sides // 2 :]
    tries = [tails({1 / sides: dice}, count).two_sided for count in counts]
    tries.append(tails({len(high) / sides: dice}, sum(high)).two_sided)
    return min(1.0, len(tries) * min(tries))


def holm(values: Sequence[float]) -> list[float]:
    """P-values adjusted so that a level holds for all of them together, however they depend on each other."""
    adjusted = [1.0] * len(values)
    highest = 0.0
    for place, index in enumerate(sorted(range(len(values)), key=values.__getitem__)):
        highest = max(highest, min(1.0, (len(values) - place) * values[index]))
        adjusted[index] = highest
    return adjusted


def _rounded(chance: float) -> float:
    """Without the last digits, which are only the noise of floating point."""
    return min(1.0, float(f"{chance:.13g}"))


def _width(spread: _Spread) -> int:
    return len(spread.chances)


def _binomial(chance: float, dice: int) -> _Spread:
    """Outwards from the likeliest count, so that no term overflows."""
    if chance in (0, 1):
        return _Spread(dice if chance else 0, [1.0])
    odds, likeliest = chance / (1 - chance), min(int((dice + 1) * chance), dice)
    up, down = [1.0], [1.0]
    while (count := likeliest + len(up)) <= dice and up[-1] > _NEGLIGIBLE:
        up.append(up[-1] * (dice - count + 1) / count * odds)
    while (count := likeliest - len(down)) >= 0 and down[-1] > _NEGLIGIBLE:
        down.append(down[-1] * (count + 1) / (dice - count) / odds)
    terms = down[:0:-1] + up
    whole = fsum(terms)
    return _Spread(likeliest - len(down) + 1, [term / whole for term in terms])


def _sum(one: _Spread, other: _Spread) -> _Spread:
    width = _width(other)
    chances = [0.0] * (_width(one) + width - 1)
    for at, chance in enumerate(one.chances):
        so_far = zip(chances[at : at + width], other.chances, strict=True)
        chances[at : at + width] = [total + chance * each for total, each in so_far]
    kept = [at for at, chance in enumerate(chances) if chance > _NEGLIGIBLE]
    return _Spread(one.least + other.least + kept[0], chances[kept[0] : kept[-1] + 1])
