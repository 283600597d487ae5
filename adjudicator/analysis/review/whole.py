"""A whole review. Its fields are its JSON."""

from collections.abc import Iterable, Iterator
from typing import Any

import msgspec
from msgspec import Struct

from adjudicator.analysis.review.chronicle import Chronicle
from adjudicator.analysis.review.luck import Luck, luck_of, throws_of, total
from adjudicator.analysis.review.mistakes import Cost, cost_of
from adjudicator.analysis.review.moments import Moment, moments
from adjudicator.analysis.review.story import TurnStory, story
from adjudicator.engine.chronicle import RESULT
from adjudicator.engine.notation.spelling import listing
from adjudicator.engine.options import Options
from domain.core.mistakes import Mistake
from domain.game.heading import Heading
from domain.game.timeline import Timeline


class Series(Struct, frozen=True):
    """A line of the chart or, with no `panel`, a band that is on or off."""

    label: str
    panel: str
    side: str | None
    goals: tuple[tuple[int, str], ...]
    # Each step at which the value changes, and the new value.
    points: list[tuple[int, int]]


class Piece(Struct, frozen=True):
    name: str
    kind: str
    # None for an objective.
    side: str | None
    did: str
    fate: str
    entered: int
    # The step that settled its fate; None while it is in play.
    step: int | None


class Remark(Struct, frozen=True):
    """A comment, at the step where it now stands."""

    step: int
    author: str
    text: str


class Review(Struct, frozen=True):
    game: str
    title: str
    # The game, scenario, players and date, as far as the record gives them.
    about: str
    steps: int
    result: str | None
    verdict: str
    # Whether the record leaves play out, so that the counts are only of what it holds.
    incomplete: bool
    turns: list[TurnStory]
    chart: list[Series]
    moments: list[Moment]
    luck: list[Luck]
    mistakes: list[Mistake]
    # One for each mistake.
    costs: list[Cost]
    pieces: list[Piece]
    comments: list[Remark]

    @property
    def turning_point(self) -> Moment | None:
        return min(self.moments, key=lambda moment: moment.rank, default=None)

    def as_json(self) -> dict[str, Any]:
        plain: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(self))
        return plain


def review(timeline: Timeline, options: Options, heading: Heading, comments: Iterable[Remark] = ()) -> Review:
    chronicle = Chronicle(timeline)
    chronicler, catalogue = chronicle.chronicler, options.catalogue
    throws = list(throws_of(timeline, chronicler))
    by_side = {side: [throw for throw in throws if throw.side == side] for side in chronicler.sides}
    mistakes = timeline.mistakes()
    costs = [cost_of(mistake, chronicle) for mistake in mistakes]
    scenario = catalogue.scenarios.get(chronicle.position.scenario, heading.scenario)
    return Review(
        timeline.game,
        heading.title or "Untitled game",
        " · ".join(filter(None, (catalogue.short_title, scenario, heading.players, heading.date))),
        timeline.last,
        chronicle.position.result or None,
        _verdict(chronicle),
        chronicle.has_unknowns or options.from_memory,
        story(chronicle),
        list(_chart(chronicle)),
        moments(chronicle, throws, costs),
        [luck_of(chronicler.sides[side], total(each), each) for side, each in by_side.items()],
        mistakes,
        costs,
        list(_pieces(chronicle)),
        list(comments),
    )


def _verdict(chronicle: Chronicle) -> str:
    position, steps = chronicle.position, reversed(chronicle.nodes)
    if not position.result:
        return f"No result yet: the record ends in turn {position.turn}." if position.turn else "No play yet."
    happenings = (node.happening for nodes in steps for node in reversed(nodes))
    return next(each.text for each in happenings if each and each.kind == RESULT)


def _key_of(chronicle: Chronicle, side: str) -> str | None:
    return chronicle.chronicler.sides[side].key if side else None


def _chart(chronicle: Chronicle) -> Iterator[Series]:
    for name, measure in chronicle.measures.items():
        side = _key_of(chronicle, measure.side)
        yield Series(measure.label, measure.panel, side, measure.goals, chronicle.series[name])


def _pieces(chronicle: Chronicle) -> Iterator[Piece]:
    chronicler = chronicle.chronicler
    for career in chronicler.careers:
        latest = chronicler.named.get(career.name) is career
        fate = career.fate or (chronicler.state(career, chronicle.position) if latest else "replaced")
        side, did = _key_of(chronicle, career.side), listing(chronicler.deeds(career))
        yield Piece(career.name, career.kind, side, did, fate, career.entered, career.left)
