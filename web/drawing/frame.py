"""The HTML around a drawing. Its caption stays legible however small the board is drawn."""

from collections.abc import Sequence
from functools import lru_cache

from markupsafe import Markup

from web.drawing.markup import class_list, element
from web.drawing.shapes import ORIGIN, Box, label, svg
from web.drawing.symbols import icon

_LEAST_ZOOM = 0.55


def diagram(game: str, figures: Sequence[Markup], if_empty: str, *, abreast: bool = False) -> Markup:
    """Where there is room, several figures share the height: two `abreast`, or else one above another."""
    if not figures:
        words = label("art-empty", if_empty, ORIGIN, 16)
        figures = [figure_of(Box.around(ORIGIN, 400, 200), [words], caption=[], summary=if_empty, zoom=1)]
    return element("div", class_list("diagram", game, abreast=abreast), *figures)


def figure_of(
    view: Box,
    layers: Sequence[Markup],
    *,
    caption: Sequence[Markup],
    summary: str,
    zoom: float,
    wide: bool = False,
    classes: str = "",
) -> Markup:
    """`zoom` is pixels to a unit where there is room. A `wide` drawing scrolls rather than shrink too far."""
    zoom = _LEAST_ZOOM if wide else zoom
    size = {"width": view.width * zoom, "height": view.height * zoom}
    drawing = svg("art", view, *layers, role="group", aria_label=summary, **size)
    return element(
        "figure",
        class_list(classes, wide=wide),
        element("figcaption", "", *caption) if caption else "",
        element("div", "art-mat", drawing, tabindex=0 if wide else None),
    )


@lru_cache(maxsize=1024)
def portrait(token: Markup, *, ghost: bool = False) -> Markup:
    return svg(class_list("art", ghost=ghost), Box.around(ORIGIN, 56, 56), token, aria_hidden="true")


@lru_cache(maxsize=256)
def notice(classes: str, outline: str, text: str, why: str | None = None) -> Markup:
    return element("span", class_list("art-note", classes), icon(outline), text, data_why=why)
