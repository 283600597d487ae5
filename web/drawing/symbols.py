"""The symbols that more than one game uses. Each is a filled outline about the origin, some 24 units wide."""

from functools import cache

from markupsafe import Markup

from web.drawing.markup import element
from web.drawing.shapes import ORIGIN, Box, Point, path, placed, star, svg

RIFLE = "M-15 7-7 2l1-2 2-1-1-2 2-1 1 2 16-9 1 2-6 4v1L-1 3l1 2-3 1-1-1-7 8z"
PISTOL = "M-9-8h20v6H2v4h-4l-2 7h-7l3-11h-1z"
GRENADE = "M-3-12h7l6 6v7H8v-6L3-9v2C10-3 8 12 0 12S-10-3-3-7z"
CLOUD = "M-7 8a5.5 5.5 0 0 1-1-11 7 7 0 0 1 13-1A6 6 0 0 1 7 8z"
GAS = (
    "M0-11c7 0 11 4 11 10 0 4-2 6-5 7v5H3V8H1v3h-2V8h-2v3h-3V6c-3-1-5-3-5-7 0-6 4-10 11-10z"
    "M-5-4a3 3 0 1 0 .1 0zM5-4a3 3 0 1 0 .1 0z"
)
WOUND = "M0-12C3-6 8-2 8 3A8 8 0 0 1-8 3c0-5 5-9 8-15z"
CROSS = "M-10-6-6-10 0-4l6-6 4 4-6 6 6 6-4 4-6-6-6 6-4-4 6-6z"
PLUS = "M-4-11h8v7h7v8H4v7h-8V4h-7v-8h7z"
TICK = "M-11 1-7-3l4 4L7-9l4 4L-3 9z"
SHIELD = "M0-11l10 3C10 2 7 8 0 12-7 8-10 2-10-8z"
WARNING = "M-3-11h6L2 3h-4zM0 6a3 3 0 1 0 .1 0z"
QUESTION = "M-8-4c0-11 16-11 16-1 0 5-6 5-6 9h-4c0-7 5-6 5-9 0-4-6-4-6 1zM0 6a3 3 0 1 0 .1 0z"
EXIT = "M-11-4H0v-7L12 0 0 11V4h-11z"
STAR = star(5, 12, 5)
BURST = star(9, 12, 7)


def symbol(outline: str, at: Point = ORIGIN, scale: float = 1, classes: str = "ink") -> Markup:
    moved = at != ORIGIN or scale != 1
    return element("path", classes, d=outline, transform=placed(at, scale) if moved else None)


@cache
def icon(outline: str) -> Markup:
    """A symbol to set in a line of text, which says what it means."""
    return svg("art-icon", Box(-15, -15, 30, 30), path("", outline), aria_hidden="true")
