"""How the pieces share a tile. In a crowd, enemies that look alike are stacked, so that tokens stay large."""

from collections.abc import Hashable, Iterator, Sequence
from copy import copy
from typing import NamedTuple

from markupsafe import Markup

from domain.titles.sabotage.position import Piece
from web.drawing.markup import join, remembered
from web.drawing.shapes import Box
from web.drawing.tokens import Spot, arrange
from web.titles.sabotage.news import News
from web.titles.sabotage.pieces import Look, Marks, draw_piece

# What a token and its name take up.
_SLOT = (56, 63)
_LARGEST = 1.2
_MOST_UNSTACKED = 6
# How far the bottom of a stack peeps out.
_FAN = 7


class Seat(NamedTuple):
    piece: Piece
    spot: Spot
    # Its name; in a stack, the count on the uppermost and nothing on the others.
    caption: str
    # The width that the caption may take, at the token's scale.
    room: float


def draw_crowd(pieces: Sequence[Piece], floor: Box, news: News) -> tuple[Markup, dict[str, Seat]]:
    return _draw_crowd(pieces, floor, [Marks.of(piece.name, news) for piece in pieces])


@remembered
def _draw_crowd(pieces: Sequence[Piece], floor: Box, marks: list[Marks]) -> tuple[Markup, dict[str, Seat]]:
    marked = {piece.name: each for piece, each in zip(pieces, marks, strict=True)}
    seats = list(_seat([copy(piece) for piece in pieces], floor, marked))
    art = join(draw_piece(*one, marked[one.piece.name]) for one in seats)
    return art, {one.piece.name: one for one in seats}


def _seat(pieces: Sequence[Piece], floor: Box, marked: dict[str, Marks]) -> Iterator[Seat]:
    stacks = _stacks(sorted(pieces, key=_rank), marked)
    places = list(zip(stacks, arrange(len(stacks), floor, _SLOT, _LARGEST), strict=True))
    # From the bottom up, so that no token hides the name above it.
    for stack, (spot, room) in reversed(places):
        *under, top = stack
        for depth, piece in enumerate(under):
            shift = _FAN * spot.scale * (1 - depth / len(under))
            yield Seat(piece, Spot(spot.at.moved(shift, -shift), spot.scale), "", room)
        yield Seat(top, spot, f"×{len(stack)}" if under else top.name, room)


def _rank(piece: Piece) -> tuple[bool, bool, str]:
    """By name within a side, so that a piece keeps its place when it falls."""
    return not piece.is_friend, not piece.is_enemy, piece.name


def _stacks(pieces: Sequence[Piece], marked: dict[str, Marks]) -> list[list[Piece]]:
    if len(pieces) <= _MOST_UNSTACKED:
        return [[piece] for piece in pieces]
    stacks: dict[Hashable, list[Piece]] = {}
    for piece in pieces:
        marks = marked[piece.name]
        stacked = piece.is_enemy or piece.is_barrel
        alike = (Look.of(piece, marks.unknown), piece.fate, marks) if stacked else piece.name
        stacks.setdefault(alike, []).append(piece)
    return list(stacks.values())
