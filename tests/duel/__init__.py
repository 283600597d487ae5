"""Duel, a game that exists only to show how little a new one needs. docs/adding-a-game.md walks through it.

Two fencers stand on a strip of squares. Each may step or lunge once a turn, and the first touch wins.
"""

import sys
from importlib import import_module

import domain.titles


def install():
    """What a real game does by its three folders and its name in `GAMES`. Call it before any other import."""
    domain.titles.GAMES += ("duel",)
    for package, module in (("domain", "position"), ("adjudicator", "rules"), ("web", "board")):
        sys.modules[f"{package}.titles.duel"] = import_module(f"{__name__}.{module}")
