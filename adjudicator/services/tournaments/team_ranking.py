"""What splits cooperative teams with the same results."""

from collections.abc import Callable, Iterator
from fractions import Fraction

from adjudicator.services.tournaments.terms import OBJECTIVES, TURNS, team_criteria
from adjudicator.services.tournaments.tiebreaks import Meeting, Splitter, Tallies, by_value, figures_in
from domain.tournament.table import Ending, Mark
from domain.tournament.terms import Criterion, Terms

# What decided between two losses that lasted as long: one team gave up, and the other did not.
PLAYED_ON = "played-on"


def team_figures(terms: Terms) -> list[str]:
    """The figures that can decide, in order."""
    names = [criterion.name for criterion in team_criteria(terms)]
    return [*names, TURNS] if terms.ranks_progress and terms.game and TURNS not in names else names


def team_order(terms: Terms, tallies: Tallies) -> Iterator[tuple[str, Splitter]]:
    """The criteria rank the games that were won. Of the others, lasting longer comes before any of them.

    So no figure that is best when small can reward a team for stopping.
    """
    criteria = team_criteria(terms)
    if not terms.ranks_progress:
        yield from ((each.name, _by_figure(tallies, each, lambda meeting: True)) for each in criteria)
        return
    for each in criteria:
        yield (
            each.name,
            _by_objectives(tallies, each) if each.name == OBJECTIVES else _by_figure(tallies, each, _won),
        )
    yield TURNS, by_value(lambda team: sum(figures_in(filter(_not_won, tallies[team].meetings), TURNS)))
    yield PLAYED_ON, by_value(lambda team: sum(map(_perseverance, tallies[team].meetings)))
    for each in criteria:
        if each.name not in (OBJECTIVES, TURNS):
            yield each.name, _by_figure(tallies, each, _not_won)


def _won(meeting: Meeting) -> bool:
    return meeting.mark is Mark.WIN


def _not_won(meeting: Meeting) -> bool:
    return not _won(meeting)


def _perseverance(meeting: Meeting) -> int:
    """Playing on is better than giving up, and that better than not playing."""
    if meeting.mark is Mark.ABSENT or (meeting.result.ending is Ending.TIME and not meeting.result.figures):
        return 0
    return 1 if meeting.result.ending is Ending.CONCEDED else 2


def _by_figure(tallies: Tallies, criterion: Criterion, counts: Callable[[Meeting], bool]) -> Splitter:
    """A team with a figure missing goes below one that has it."""

    def value(team: str) -> tuple[int, Fraction]:
        figures = figures_in(filter(counts, tallies[team].meetings), criterion.name)
        total = sum(figures, Fraction(0))
        return len(figures), total if criterion.most_first else -total

    return by_value(value)


def _by_objectives(tallies: Tallies, criterion: Criterion) -> Splitter:
    """A win that was entered without the figure has completed as many as anybody."""
    most = max(
        (each for tally in tallies.values() for each in tally.figures(OBJECTIVES)), default=Fraction(0)
    )

    def completed(meeting: Meeting) -> Fraction:
        return max(figures_in([meeting], OBJECTIVES), default=most * _won(meeting))

    sign = 1 if criterion.most_first else -1
    return by_value(lambda team: sign * sum(map(completed, tallies[team].meetings)))
