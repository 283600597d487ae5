"""Ranking: splitting those who are level, by one criterion after another."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import groupby
from typing import Any

from domain.tournament.table import Mark, Result

# What decided a rank that is shared: nothing did.
TIE = "tie"

# Takes entrants who are level, and gives them back in groups, best first.
Splitter = Callable[[Sequence[str]], list[list[str]]]


@dataclass(frozen=True)
class Meeting:
    """One result of one entrant. A bye, and a team's game, have no opponent."""

    opponent: str
    mark: Mark
    points: Fraction
    result: Result
    # The entrant's own score less the opponent's, where the game's score is known.
    difference: Fraction = Fraction(0)


@dataclass
class Tally:
    meetings: list[Meeting] = field(default_factory=list)
    # Before penalties, which must not lower the tie-breaks of those who met the offender.
    scored: Fraction = Fraction(0)
    penalty: Fraction = Fraction(0)

    @property
    def points(self) -> Fraction:
        return self.scored - self.penalty

    def count(self, mark: Mark) -> int:
        return sum(meeting.mark is mark for meeting in self.meetings)

    def figures(self, name: str) -> list[Fraction]:
        return figures_in(self.meetings, name)


Tallies = Mapping[str, Tally]


def figures_in(meetings: Iterable[Meeting], name: str) -> list[Fraction]:
    return [Fraction(value) for each in meetings for figure, value in each.result.figures if figure == name]


def buchholz(tallies: Tallies, entrant: str) -> Fraction:
    """The points of each opponent, once for each meeting."""
    return sum(_opponents_points(tallies, entrant), Fraction(0))


def buchholz_cut_1(tallies: Tallies, entrant: str) -> Fraction:
    """Without the lowest opponent."""
    return sum(sorted(_opponents_points(tallies, entrant))[1:], Fraction(0))


def score_difference(tallies: Tallies, entrant: str) -> Fraction:
    return sum((meeting.difference for meeting in tallies[entrant].meetings), Fraction(0))


def _opponents_points(tallies: Tallies, entrant: str) -> list[Fraction]:
    return [tallies[meeting.opponent].scored for meeting in tallies[entrant].meetings if meeting.opponent]


def sonneborn_berger(tallies: Tallies, entrant: str) -> Fraction:
    """The points of each opponent beaten, and half the points of each opponent drawn with."""
    shares = {Mark.WIN: Fraction(1), Mark.DRAW: Fraction(1, 2)}
    meetings = (meeting for meeting in tallies[entrant].meetings if meeting.opponent)
    return sum((tallies[each.opponent].scored * shares.get(each.mark, 0) for each in meetings), Fraction(0))


def wins(tallies: Tallies, entrant: str) -> Fraction:
    return Fraction(tallies[entrant].count(Mark.WIN))


def by_value(value: Callable[[str], Any]) -> Splitter:
    """Highest first."""
    return lambda level: [list(group) for _, group in groupby(sorted(level, key=value, reverse=True), value)]


def by_head_to_head(tallies: Tallies, win: Fraction) -> Splitter:
    """Points from all meetings among those who are level, and again among any whom that leaves level.

    Where some have not met, it lifts only one whom nobody could catch by winning the missing games.
    """

    def split(level: Sequence[str]) -> list[list[str]]:
        members = set(level)
        mutual = {each: [met for met in tallies[each].meetings if met.opponent in members] for each in level}
        scores = {each: sum((met.points for met in mutual[each]), Fraction(0)) for each in level}
        unmet = {each: len(level) - 1 - len({met.opponent for met in mutual[each]}) for each in level}
        if any(unmet.values()):
            leader = max(level, key=scores.__getitem__)
            rest = [each for each in level if each != leader]
            clear = all(scores[leader] > scores[each] + unmet[each] * win for each in rest)
            groups = [[leader], rest] if clear else [list(level)]
        else:
            groups = by_value(scores.__getitem__)(level)
        return groups if len(groups) == 1 else [part for group in groups for part in split(group)]

    return split


def ranked(level: Sequence[str], order: Sequence[tuple[str, Splitter]]) -> Iterator[tuple[list[str], str]]:
    """Each group that shares a rank, best first, with the criterion that left it by itself."""
    if not order:
        yield list(level), TIE
        return
    (name, split), *later = order
    for group in split(level):
        if len(group) == 1:
            yield group, name
        else:
            yield from ranked(group, later)
