"""How surprising a count is for fair dice. Each figure is exact or errs on the side of no alarm."""

from collections.abc import Sequence
from math import exp, lgamma, log, log1p

_NEGLIGIBLE = 1e-17


def binomial(count: int, trials: int, chance: float) -> float:
    """The two-sided p-value of so many successes: twice the nearer tail.

    Where the trials' chances differ, give their mean. Such a sum strays less than the binomial does, in any
    tail that starts at least 1 from the mean (Hoeffding, 1956), so the figure is then too high if anything.
    """
    if abs(count - trials * chance) < 1:
        return 1.0
    if count < trials * chance:
        count, chance = trials - count, 1 - chance
    return min(1.0, 2 * _upper_tail(count, trials, chance))


def evenness(counts: Sequence[int]) -> float:
    """The p-value of a die's faces. It tries each face, and the high half, and allows for all those tries."""
    dice, sides = sum(counts), len(counts)
    high = counts[sides // 2 :]
    tries = [binomial(count, dice, 1 / sides) for count in counts]
    tries.append(binomial(sum(high), dice, len(high) / sides))
    return min(1.0, len(tries) * min(tries))


def holm(values: Sequence[float]) -> list[float]:
    """P-values adjusted so that a level holds for all of them together, however they depend on each other."""
    adjusted = [1.0] * len(values)
    highest = 0.0
    for place, index in enumerate(sorted(range(len(values)), key=values.__getitem__)):
        highest = max(highest, min(1.0, (len(values) - place) * values[index]))
        adjusted[index] = highest
    return adjusted


def _upper_tail(count: int, trials: int, chance: float) -> float:
    """For a count above the mean, from where the terms only fall."""
    ways = lgamma(trials + 1) - lgamma(count + 1) - lgamma(trials - count + 1)
    total = term = exp(ways + count * log(chance) + (trials - count) * log1p(-chance))
    for successes in range(count, trials):
        term *= (trials - successes) / (successes + 1) * chance / (1 - chance)
        total += term
        if term <= total * _NEGLIGIBLE:
            break
    return total
