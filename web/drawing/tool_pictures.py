"""The pictures on the tools that every editor has."""

from markupsafe import Markup

from web.drawing.markup import element
from web.drawing.shapes import ORIGIN, Box, path, svg


def picture(*art: Markup, view: Box | None = None) -> Markup:
    """`view` is for art that is not a token's size, about the origin."""
    return svg("art", view or Box.around(ORIGIN, 54, 54), *art, aria_hidden="true")


def _outline(strokes: str) -> Markup:
    return element("svg", "icon", path("", strokes), viewBox="0 0 24 24", aria_hidden="true")


ADD = _outline("M12 5v14M5 12h14")
EDIT = _outline("M4 20l1-4L16 5l3 3L8 19zM14 7l3 3")
MOVE = _outline("M12 3v18M3 12h18M9 6l3-3 3 3M9 18l3 3 3-3M6 9l-3 3 3 3M18 9l3 3-3 3")
ERASE = _outline("M20 20H8l-4-4L15 5l6 6-9 9M9 11l6 6")
SIZE = _outline("M4 4h16v16H4zM9 15l6-6M11 9h4v4M13 15H9v-4")
APART = _outline("M3 5h6v14H3M21 5h-6v14h6")
