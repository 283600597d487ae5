"""How the pieces share a tile. In a crowd, enemies that look alike are stacked, so that tokens stay large."""

from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

from domain.titles.sabotage.position import Piece
from web.drawing.shapes import Box
from web.drawing.tokens import Spot, arrange
from web.titles.sabotage.news import News
from web.titles.sabotage.pieces import Look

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


def seat(pieces: Sequence[Piece], floor: Box, news: News) -> Iterator[Seat]:
    stacks = _stacks(sorted(pieces, key=_rank), news)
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


def _stacks(pieces: Sequence[Piece], news: News) -> list[list[Piece]]:
    if len(pieces) <= _MOST_UNSTACKED:
        return [[piece] for piece in pieces]
    stacks: dict[Hashable, list[Piece]] = {}
    for piece in pieces:
        name = piece.name
        marks = (piece.fate, name in news.changed, name in news.spared, news.flagged.get(name))
        alike = (
            (Look.of(piece, news.unknown.get(name, ())), marks) if piece.is_enemy or piece.is_barrel else name
        )
        stacks.setdefault(alike, []).append(piece)
    return list(stacks.values())
