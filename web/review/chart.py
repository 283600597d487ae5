"""The chart over a game's turns: a panel for each measure, bands beneath, and the moments numbered above."""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from math import ceil

from markupsafe import Markup

from adjudicator.analysis.review import Review, Series
from web.drawing.markup import element, figure, title
from web.drawing.shapes import Box, Point, circle, label, path, rect, svg

_WIDTH, _LEFT, _RIGHT = 360, 24, 350
_MARKS, _HEADING, _PANEL, _BAND, _AXIS = 24, 17, 36, 15, 16
_MARK = 8.5
_SIZE = 10
_MOST_TURN_LABELS = 12


def chart(review: Review, step_url: Callable[[int], str]) -> Markup:
    """Every turn is as wide as any other, however many steps it took."""
    return _Chart(review, step_url).draw() if review.turns and review.chart else Markup()


class _Chart:
    def __init__(self, review: Review, step_url: Callable[[int], str]) -> None:
        self._review = review
        self._step_url = step_url
        self._starts = [turn.first_step for turn in review.turns]
        self._sides = [luck.side for luck in review.luck]
        self._turn_width = (_RIGHT - _LEFT) / len(review.turns)

    def draw(self) -> Markup:
        panels: dict[str, list[Series]] = {}
        for series in self._review.chart:
            panels.setdefault(series.panel, []).append(series)
        bands = panels.pop("", [])
        parts: list[Markup] = []
        top = _MARKS
        for name, lines in panels.items():
            parts += self._panel(name, lines, top)
            top += _HEADING + _PANEL + 3
        for band in bands:
            parts += self._band(band, top + 3)
            top += _BAND + 2
        layers = (*self._turns(top + 3), *self._moments(top + 3), *parts)
        words = " ".join(_in_words(series, self._review) for series in self._review.chart)
        return svg(
            "review-chart", Box(0, 0, _WIDTH, top + _AXIS + 3), *layers, role="group", aria_label=words
        )

    def _x(self, step: int) -> float:
        if not step:
            return _LEFT
        at = bisect_right(self._starts, step) - 1
        turn = self._review.turns[at]
        share = (step - turn.first_step + 0.5) / (turn.last_step - turn.first_step + 1)
        return _LEFT + (at + share) * self._turn_width

    def _tone(self, series: Series) -> str:
        return "is-first" if series.side == self._sides[0] else "is-second"

    def _panel(self, name: str, lines: Sequence[Series], top: float) -> Iterator[Markup]:
        goals = dict(goal for series in lines for goal in series.goals)
        values = [0, *goals, *(value for series in lines for _, value in series.points)]
        least, most, floor = min(values), max(1, *values), top + _HEADING + _PANEL

        def y(value: int) -> float:
            return floor - (value - least) / (most - least) * _PANEL

        keys = (
            element("tspan", self._tone(each), f"{each.label} {each.points[-1][1]}", dx=9) for each in lines
        )
        aims = element("tspan", "aims", ", ".join(f"{words} {value}" for value, words in goals.items()), dx=9)
        yield element("text", "heading", name, *keys, aims, x=_LEFT, y=top + 11)
        for value in (0, most):
            yield element("text", "scale", str(value), x=_LEFT - 4, y=y(value) + 3)
        yield path("floor", f"M{_LEFT} {figure(y(0))}H{_RIGHT}")
        for value in goals:
            yield path("goal", f"M{_LEFT} {figure(y(value))}H{_RIGHT}")
        for series in lines:
            # Of the changes that fall on one point of the page, the last is enough.
            (x, first), *rest = {round(self._x(step)): value for step, value in series.points}.items()
            steps = "".join(f"H{x}V{figure(y(value))}" for x, value in rest)
            yield path(f"line {self._tone(series)}", f"M{x} {figure(y(first))}{steps}H{_RIGHT}")

    def _band(self, series: Series, top: float) -> Iterator[Markup]:
        yield rect("track", Box(_LEFT, top, _RIGHT - _LEFT, _BAND - 2), 3)
        edges = [*(self._x(step) for step, _ in series.points), _RIGHT]
        for (_, on), start, end in zip(series.points, edges, edges[1:], strict=False):
            if on:
                yield rect(f"band {self._tone(series)}", Box(start, top, max(end - start, 2), _BAND - 2), 3)
        never = "" if any(on for _, on in series.points) else f": {_none(self._review)}"
        yield element("text", "band-name", series.label + never, x=_LEFT + 4, y=top + 10)

    def _turns(self, bottom: float) -> Iterator[Markup]:
        turns = self._review.turns
        yield element("text", "scale", "Turn", x=_LEFT - 1, y=bottom + 12)
        for at in range(0, len(turns), ceil(len(turns) / _MOST_TURN_LABELS)):
            left = _LEFT + at * self._turn_width
            yield path("turn", f"M{figure(left)} {_MARKS + _HEADING}V{bottom + 12}")
            middle = Point(left + max(self._turn_width / 2, 10), bottom + 8.5)
            yield label("turn-number", str(turns[at].turn), middle, _SIZE)

    def _moments(self, bottom: float) -> Iterator[Markup]:
        moments = self._review.moments
        wanted = [self._x(moment.step) for moment in moments]
        for count, (moment, x, shifted) in enumerate(zip(moments, wanted, _spread(wanted), strict=True), 1):
            mark = Point(shifted, _MARK + 1)
            yield path("stem", f"M{mark}L{figure(x)} {_MARKS}V{bottom}")
            face = (title(moment.text), circle("", _MARK, mark), label("", str(count), mark, _SIZE))
            yield element("a", "moment-mark", *face, href=self._step_url(moment.step))


def _spread(places: Sequence[float]) -> list[float]:
    """As near as they can be without overlapping, or leaving the chart."""
    room, spread = 2 * _MARK + 1, list(places)
    for at in range(1, len(spread)):
        spread[at] = max(spread[at], spread[at - 1] + room)
    edge = _WIDTH - _MARK - 1
    for at in reversed(range(len(spread))):
        spread[at] = min(spread[at], edge)
        edge = spread[at] - room
    return spread


def _none(review: Review) -> str:
    return "none recorded" if review.incomplete else "none"


def _in_words(series: Series, review: Review) -> str:
    values = [value for _, value in series.points]
    if series.panel:
        return f"{series.panel}, {series.label}: from {values[0]} to {values[-1]}, at most {max(values)}."
    first = next((step for step, on in series.points if on), None)
    return f"{series.label}: {_none(review) if first is None else f'first at step {first}'}."
