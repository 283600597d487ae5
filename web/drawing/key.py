"""The frame of a legend, and the entries that every game's legend has."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from markupsafe import Markup

from domain.core.verdict import Verdict
from web.drawing.markup import element, render
from web.drawing.shapes import ORIGIN, Box, svg
from web.drawing.tokens import HALO, fate_mark, flag_badge


class Entry(NamedTuple):
    sample: Markup
    meaning: str


def entry(meaning: str, *art: Markup, view: Box | None = None) -> Entry:
    """`view` is for art that is not a token's size, about the origin."""
    return Entry(svg("art", view or Box.around(ORIGIN, 64, 64), *art, aria_hidden="true"), meaning)


def ghost_entry(meaning: str, token: Markup, *, exited: bool) -> Entry:
    return entry(meaning, element("g", "is-ghost", token, fate_mark(exited=exited)))


def step_entries(token: Markup) -> list[Entry]:
    return [
        entry("Acted or changed", element("g", "is-changed", HALO, token)),
        entry("Concerned in an illegal step", token, flag_badge(Verdict.ILLEGAL)),
        entry("Concerned in a doubtful step", token, flag_badge(Verdict.DOUBTFUL)),
    ]


def key(game: str, sections: Mapping[str, Sequence[Entry]]) -> Markup:
    return render("drawing/key.html", game=game, sections=sections)
