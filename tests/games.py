"""Games to test with, and the command line to test them through."""

from functools import cache

import pytest
from click.testing import CliRunner

from adjudicator.cli import cli
from adjudicator.services.games.exchange import import_record
from adjudicator.titles.records import simulate
from domain.titles import GAMES

every_game = pytest.mark.parametrize("game", GAMES)


@cache
def simulated(game, steps=120, seed=1):
    return simulate(game, steps, seed)


def stored(store, game, steps=120, seed=1):
    return import_record(store, simulated(game, steps, seed)).game


def run_command(*arguments, input=None):
    return CliRunner().invoke(cli, [str(each) for each in arguments], input=input, catch_exceptions=False)
