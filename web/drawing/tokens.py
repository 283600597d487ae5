"""What a piece of any game shows: its badges, and what the step meant for it."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from math import ceil
from typing import NamedTuple

from markupsafe import Markup

from domain.core.facts import Fact
from domain.core.judgement import Judgement
from domain.core.verdict import Verdict
from web.drawing import symbols
from web.drawing.markup import NOTHING, class_list, join, title
from web.drawing.shapes import ORIGIN, Box, Point, circle, fitting_size, group, label, path
from web.drawing.symbols import symbol

# A token is drawn about the origin with this radius, and then scaled to its place.
RADIUS = 20

NORTH_WEST, NORTH_EAST, NORTH = Point(-17, -15), Point(17, -15), Point(0, -22)
SOUTH_WEST, SOUTH_EAST = Point(-19, 8), Point(19, 8)

HALO = circle("halo", RADIUS + 7)
ROUND = circle("body", RADIUS)
SQUARE = path("body", "M-13-19h26q6 0 6 6v26q0 6-6 6h-26q-6 0-6-6v-26q0-6 6-6z")


class Spot(NamedTuple):
    """Where a token stands."""

    at: Point
    scale: float

    @property
    def radius(self) -> float:
        return RADIUS * self.scale


@lru_cache(maxsize=4096)
def arrange(count: int, floor: Box, slot: tuple[float, float], largest: float) -> list[tuple[Spot, float]]:
    """Spots in centred rows, as large as the floor allows, each with the width that its name may take.

    `slot` is the width and height of a token with its name, which hangs below it.
    """
    if not count:
        return []

    def scale_in(columns: int) -> float:
        return min(floor.width / columns / slot[0], floor.height / ceil(count / columns) / slot[1], largest)

    columns = max(range(count, 0, -1), key=scale_in)
    scale, rows = scale_in(columns), ceil(count / columns)
    lift = (slot[1] / 2 - RADIUS - 2) * scale
    spots = []
    for index in range(count):
        row, column = divmod(index, columns)
        abreast = min(columns, count - row * columns)
        at = floor.point((column + 0.5) / abreast, (row + 0.5) / rows).moved(0, -lift)
        spots.append((Spot(at, scale), floor.width / abreast / scale - 5))
    return spots


@lru_cache(maxsize=4096)
def stand(
    name: str,
    place: str,
    spot: Spot,
    *art: Markup,
    description: str,
    why: str | None,
    ghost: bool,
    changed: bool,
) -> Markup:
    """A piece on the board. The ghost of one that has left play can be asked about, but not tapped."""
    target = {} if ghost else {"data_target": name, "data_kind": "piece", "data_at": place}
    classes = class_list("piece", ghost=ghost, changed=changed and not ghost)
    return group(classes, spot.at, title(description), HALO, *art, scale=spot.scale, data_why=why, **target)


@cache
def badge(kind: str, corner: Point, outline: str = "", text: str = "") -> Markup:
    face = label("", text, ORIGIN, 13) if text else symbol(outline, scale=0.55)
    return group(f"pip is-{kind}", corner, circle("", 9), face)


def fate_mark(*, exited: bool) -> Markup:
    """On the ghost of a piece that has left play."""
    return badge("done", SOUTH_EAST, symbols.EXIT) if exited else path("strike", "M-14-14 14 14M14-14-14 14")


@lru_cache(maxsize=4096)
def name_tag(name: str, at: Point, size: float, scale: float, room: float) -> Markup:
    """Under a token. It shrinks and grows less than the token does, so that it can still be read."""
    # A space parts it from its neighbour's.
    room *= 0.94
    fitted = fitting_size(name, room, least=13 / max(scale, 1), most=min(20, size / scale))
    return label("name", name, at, fitted, room)


def spared_badge() -> Markup:
    return badge("spared", SOUTH_EAST, symbols.SHIELD)


def flag_badge(verdict: Verdict | None) -> Markup:
    if verdict is None:
        return NOTHING
    outline = symbols.WARNING if verdict is Verdict.ILLEGAL else symbols.QUESTION
    return join([circle(f"flag is-{verdict}", RADIUS + 6), badge(verdict.value, NORTH, outline)])


def flagged_pieces(judgement: Judgement[Fact], names: Iterable[str]) -> dict[str, Verdict]:
    """Those whom a flagged step's findings name, or else its actor: an omission is somebody else's."""
    if not judgement.verdict.flagged:
        return {}
    said = " ".join(finding.message for finding in judgement.findings if finding.verdict.flagged)
    named = [
        name for name in names if name in said and re.search(rf"(?<![\w-]){re.escape(name)}(?![\w-])", said)
    ]
    return dict.fromkeys(named or [judgement.actor], judgement.verdict)
