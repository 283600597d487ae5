"""A feature of the site, and what it adds to the pages of others."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from flask import Blueprint, current_app

from domain.game.aggregate import Game

EXTENSION = "afteraction.features"


class Mark(NamedTuple):
    """An icon beside a step in the replay's list."""

    step: str
    # A name from `_icons.html`.
    icon: str
    label: str


@dataclass(frozen=True)
class Feature:
    """`name` is its folder under `web`, and the prefix of its templates."""

    name: str
    blueprints: Sequence[Blueprint]
    # The places on other pages that it fills, each with its template `_SLOT.html`:
    # `home` and `welcome`, and the replay's `game_banner`, `game_tools`, `game_head` and `in_step`.
    slots: Sequence[str] = ()
    # The static files that those need, by kind: "css" or "js".
    assets: Mapping[str, str] = field(default_factory=dict)
    marks: Callable[[Game], Iterable[Mark]] = lambda game: ()
    # Whether its `in_step` and `game_banner` tell what happened, and so belong in the offline replay too.
    offline: bool = False


def features() -> Sequence[Feature]:
    installed: Sequence[Feature] = current_app.extensions[EXTENSION]
    return installed


def slot_templates(slot: str, *, offline: bool = False) -> list[str]:
    filling = (each for each in features() if slot in each.slots and (each.offline or not offline))
    return [f"{each.name}/_{slot}.html" for each in filling]


def slot_assets(kind: str) -> list[str]:
    return [f"{each.name}/static/{each.assets[kind]}" for each in features() if kind in each.assets]


def marks_of(game: Game) -> dict[str, list[Mark]]:
    """By step id, each mark once."""
    marks: dict[str, list[Mark]] = {}
    for mark in dict.fromkeys(mark for each in features() for mark in each.marks(game)):
        marks.setdefault(mark.step, []).append(mark)
    return marks
