"""The games that exist. Each name is a folder under `titles` in `domain`, `adjudicator` and `web`."""

from functools import cache
from importlib import import_module
from typing import Any

from domain.core.facts import COMMON_FACTS
from domain.core.model import Model, union_of

GAMES = ("sabotage", "trenches")


@cache
def model_of(game: str) -> Model[Any]:
    if game not in GAMES:
        raise KeyError(game)
    model: Model[Any] = import_module(f"domain.titles.{game}").MODEL
    return model


@cache
def any_fact() -> Any:
    """The type that stored facts are decoded to."""
    return union_of(COMMON_FACTS + tuple(fact for game in GAMES for fact in model_of(game).facts))
