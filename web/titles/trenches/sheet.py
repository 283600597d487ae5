"""The score sheet: each line that stands, with the step that earned it."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from domain.game.timeline import Timeline
from domain.titles.trenches.facts import PointsScored
from domain.titles.trenches.position import TrenchesPosition
from web.drawing.view import Scene

# Only a line that can take a man out of play, or state the score, earns points. No other is decoded.
_MAY_SCORE = re.compile(r"\b(?:set|seen|exit|fight|fire|burst|throw|throwback|launch|event)\b")


class Line(NamedTuple):
    step: int
    fact: PointsScored


@dataclass(frozen=True)
class _Same:
    """A timeline as a cache's key: the very one, at this length."""

    timeline: Timeline
    last: int

    def __hash__(self) -> int:
        return id(self.timeline)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and other.timeline is self.timeline and other.last == self.last


def score_sheet(scene: Scene) -> list[Line]:
    position: TrenchesPosition = scene.position
    standing = [(points.reason, points.man) for points in position.sheet if points.points]
    if not standing:
        return []
    scored = _scored(_Same(scene.timeline, scene.timeline.last))
    latest = {(line.fact.reason, line.fact.man): line for line in scored if line.step <= scene.number}
    return [latest[key] for key in standing if key in latest]


@lru_cache(maxsize=8)
def _scored(same: _Same) -> list[Line]:
    timeline = same.timeline
    return [
        Line(number, fact)
        for number, outline in enumerate(timeline.outline)
        if not number or _MAY_SCORE.search(outline.text)
        for fact in timeline.step(number).judgement.facts
        if isinstance(fact, PointsScored) and not fact.withdrawn
    ]
