"""Points, boxes, paths, labels and arrows, in the units of a viewBox."""

import math
import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple
from unicodedata import east_asian_width

from markupsafe import Markup

from web.drawing.markup import Value, element, figure

# The width of an average letter, as a share of the font's size.
_LETTER = 0.58
# How far a name may be squeezed before it is cut short.
_SQUEEZE = 1.3


class Point(NamedTuple):
    x: float
    y: float

    def __str__(self) -> str:
        return f"{figure(self.x)} {figure(self.y)}"

    def moved(self, east: float, south: float) -> "Point":
        return Point(self.x + east, self.y + south)

    def towards(self, other: "Point", length: float, aside: float = 0) -> "Point":
        """`length` along the way to `other`, then `aside` to the left of that way."""
        whole = math.dist(self, other) or 1
        east, south = (other.x - self.x) / whole, (other.y - self.y) / whole
        return self.moved(east * length + south * aside, south * length - east * aside)

    def halfway(self, other: "Point") -> "Point":
        return Point((self.x + other.x) / 2, (self.y + other.y) / 2)


ORIGIN = Point(0, 0)


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @classmethod
    def around(cls, centre: Point, width: float, height: float) -> "Box":
        return cls(centre.x - width / 2, centre.y - height / 2, width, height)

    @property
    def centre(self) -> Point:
        return self.point(0.5, 0.5)

    def point(self, across: float, down: float) -> Point:
        """The point at these shares of its width and height."""
        return Point(self.x + self.width * across, self.y + self.height * down)

    def nearest(self, point: Point) -> Point:
        """The point of the box that is nearest to this one."""
        return Point(
            max(self.x, min(point.x, self.x + self.width)), max(self.y, min(point.y, self.y + self.height))
        )

    def inset(self, margin: float) -> "Box":
        return Box(self.x + margin, self.y + margin, self.width - 2 * margin, self.height - 2 * margin)


def svg(classes: str, view: Box, *children: str, **attributes: Value) -> Markup:
    return element("svg", classes, *children, viewBox=" ".join(map(figure, view)), **attributes)


def path(classes: str, outline: str) -> Markup:
    return element("path", classes, d=outline)


def rect(classes: str, box: Box, radius: float | None = None) -> Markup:
    return element("rect", classes, x=box.x, y=box.y, width=box.width, height=box.height, rx=radius)


def circle(classes: str, radius: float, centre: Point = ORIGIN) -> Markup:
    return element("circle", classes, cx=centre.x or None, cy=centre.y or None, r=radius)


def placed(at: Point, scale: float = 1) -> str:
    """The transform that brings a drawing made about the origin to this point."""
    return f"translate({at})" + (f"scale({figure(scale)})" if scale != 1 else "")


def group(classes: str, at: Point, *children: str, scale: float = 1, **attributes: Value) -> Markup:
    return element("g", classes, *children, transform=placed(at, scale), **attributes)


def polyline(points: Sequence[Point]) -> str:
    return "M" + " ".join(map(str, points))


def star(rays: int, outer: float, inner: float) -> str:
    corners = [(inner if n % 2 else outer, math.pi * n / rays) for n in range(2 * rays)]
    return "M" + " ".join(f"{r * math.sin(a):.1f} {-r * math.cos(a):.1f}" for r, a in corners) + "z"


def text_width(text: str, size: float) -> float:
    return size * _LETTER * sum(1.7 if east_asian_width(letter) in "WF" else 1 for letter in text)


def shortened(name: str, size: float, room: float) -> str:
    """A number at the end of a name is kept, as it is what tells the name from its fellows."""
    if text_width(name, size) <= room:
        return name
    number = re.search(r"\d{0,3}$", name)
    ending = "…" + (number[0] if number else "")
    stem = name[: int(room / size / _LETTER)]
    while len(stem) > 1 and text_width(stem + ending, size) > room:
        stem = stem[:-1]
    return stem + ending


def fitting_size(text: str, room: float, least: float, most: float) -> int:
    """The largest size of font, within bounds, at which the text fits its room."""
    return round(max(least, min(most, room / (text_width(text, 1) or 1) - 0.5)))


@lru_cache(maxsize=4096)
def label(classes: str, text: str, at: Point, size: float, room: float = math.inf) -> Markup:
    """Text centred on a point, squeezed and then cut short to fit its room."""
    text = shortened(text, size, room * _SQUEEZE)
    squeezed = text_width(text, size) > room
    return element(
        "text",
        classes,
        text,
        x=at.x or None,
        y=at.y + size * 0.35,
        font_size=size,
        textLength=room if squeezed else None,
        lengthAdjust="spacingAndGlyphs" if squeezed else None,
    )


def plate(classes: str, text: str, at: Point, size: float) -> Markup:
    """A few words on a rounded plate, which can be read over anything."""
    box = Box.around(at, text_width(text, size) + size * 0.8, size * 1.5)
    return element("g", f"plate {classes}", rect("", box, size * 0.45), label("", text, at, size))


def arrow(kind: str, points: Sequence[Point], *, short: float = 0, head: float = 16) -> Markup:
    """Straight from point to point, stopping `short` of the last."""
    *way, end = points
    tip = end.towards(way[-1], short)
    return _arrow(kind, polyline([*way, tip.towards(way[-1], head * 0.8)]), tip, way[-1], head)


def arc(kind: str, start: Point, end: Point, *, short: float = 0, head: float = 16) -> Markup:
    """An arrow that bends upwards, keeping `short` clear at both ends."""
    length = math.dist(start, end)
    rise = min(length * 0.22, 44) + max(0, 3.4 * short - length)
    bend = start.towards(end, length / 2, rise if end.x >= start.x else -rise)
    tip = end.towards(bend, short)
    return _arrow(
        kind, f"M{start.towards(bend, short)}Q{bend} {tip.towards(bend, head * 0.8)}", tip, bend, head
    )


def _arrow(kind: str, shaft: str, tip: Point, behind: Point, head: float) -> Markup:
    barbs = [tip.towards(behind, head, side * head * 0.6) for side in (1, -1)]
    return element(
        "g",
        f"arrow is-{kind}",
        path("casing", shaft),
        path("shaft", shaft),
        path("head", polyline([tip, *barbs]) + "z"),
    )
