"""Marks that other areas put beside steps in the replay's list: disputes, rulings, undos."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from domain.game import Game


class Mark(NamedTuple):
    step: str
    # A name from `_icons.html`.
    icon: str
    label: str


Marker = Callable[[Game], Iterable[Mark]]

_markers: list[Marker] = []


def marker(source: Marker) -> Marker:
    _markers.append(source)
    return source


def marks_of(game: Game) -> dict[str, list[Mark]]:
    """By step id, each mark once."""
    marks: dict[str, list[Mark]] = {}
    for mark in dict.fromkeys(mark for source in _markers for mark in source(game)):
        marks.setdefault(mark.step, []).append(mark)
    return marks
