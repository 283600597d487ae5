"""Finding a timeline's facts by subject. No rule runs here."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from heapq import merge
from typing import Any, NamedTuple

from adjudicator.engine.ruleset import Statement
from domain.core.facts import Fact
from domain.core.position import family_of
from domain.game.timeline import Timeline
from domain.titles import model_of


class Spot(NamedTuple):
    """Where a fact stands: its step's number, and its place among that step's facts."""

    step: int
    place: int


def truth_in(statement: Statement[Any], position: Any) -> bool | None:
    """None where the record leaves it open. The position may be another than the one it was read in."""
    try:
        truth = statement.truth(position)
    except LookupError:
        # What it speaks of is not on the table.
        return False
    return truth if isinstance(truth, bool) else None


class FactIndex:
    """The facts of a timeline up to and including step `through`."""

    def __init__(self, timeline: Timeline, through: int) -> None:
        self.timeline = timeline
        self.through = through
        self._model = model_of(timeline.game)
        self._spots: defaultdict[str, list[Spot]] = defaultdict(list)
        self._changes: dict[int, list[bool]] = {}
        for number in range(through + 1):
            for place, fact in enumerate(self.facts(number)):
                for subject in fact.subjects():
                    self._spots[subject].append(Spot(number, place))

    def facts(self, number: int) -> tuple[Fact, ...]:
        return self.timeline.step(number).judgement.facts

    def fact(self, spot: Spot) -> Fact:
        return self.facts(spot.step)[spot.place]

    def about(self, subjects: Iterable[str]) -> list[Spot]:
        """Every fact about any of these subjects, latest first."""
        return sorted({spot for subject in subjects for spot in self._spots[subject]}, reverse=True)

    def earlier(self, subject: str, spot: Spot) -> Iterator[Spot]:
        """The facts about a subject that came before this one, latest first."""
        lists = (self._spots[subject], self._spots[family_of(subject)])
        return merge(
            *(map(each.__getitem__, reversed(range(bisect_left(each, spot)))) for each in lists), reverse=True
        )

    def of_families(self, families: tuple[str, ...]) -> list[str]:
        return [subject for subject in self._spots if subject.startswith(families)]

    def changed_anything(self, spot: Spot) -> bool:
        """False for what did not happen, for a repeat, and for a deed that only others follow from."""
        if spot.step not in self._changes:
            self._changes[spot.step] = self._alterations(spot.step, self._model.freeze)
        return self._changes[spot.step][spot.place]

    def turning_point(self, statement: Statement[Any]) -> Spot | None:
        """The fact that last made a statement true or false. None if it has never been otherwise."""
        truth = partial(truth_in, statement)
        position = self._model.empty()
        was, turned = truth(position), None
        for number in range(self.through + 1):
            self.timeline.step(number).judgement.apply(position)
            if (now := truth(position)) != was:
                was, turned = now, number
        if turned is None:
            return None
        places = [place for place, altered in enumerate(self._alterations(turned, truth)) if altered]
        return Spot(turned, places[-1]) if places else None

    def _alterations(self, number: int, measure: Callable[[Any], object]) -> list[bool]:
        """For each fact of a step, whether it alters this measure of the position."""
        judgement = self.timeline.step(number).judgement
        position = self.timeline.position(number - 1) if number else self._model.empty()
        position.latest = ()
        if not judgement.aside:
            position.begin_step()
        before, alterations = measure(position), []
        for fact in judgement.facts:
            fact.apply(position)
            after = measure(position)
            alterations.append(after != before)
            before = after
        return alterations
