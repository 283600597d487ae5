"""The rules of each game. Titles never import each other."""

from functools import cache
from importlib import import_module
from typing import Any

from adjudicator.engine.catalogue import letters
from adjudicator.engine.errors import Unreadable
from adjudicator.engine.notation.spelling import suggestion
from adjudicator.engine.ruleset import Ruleset
from domain.titles import GAMES


@cache
def ruleset_of(game: str) -> Ruleset[Any]:
    if game not in GAMES:
        raise KeyError(game)
    ruleset: Ruleset[Any] = import_module(f"adjudicator.titles.{game}").RULESET
    return ruleset


def find_ruleset(name: str) -> Ruleset[Any]:
    """The game that a record or a user names, by its id or its title."""
    wanted = letters(name)
    if wanted in GAMES:
        return ruleset_of(wanted)
    for game in GAMES:
        catalogue = ruleset_of(game).catalogue
        if wanted in map(letters, (catalogue.title, catalogue.short_title, *catalogue.aliases)):
            return ruleset_of(game)
    raise Unreadable(f"“{name}” is not a game that we know. {suggestion(name, GAMES)}")
