"""Records of either game, for tests that serve both."""

from functools import cache

import pytest

from adjudicator.services.games.exchange import import_record
from adjudicator.titles.examples import examples
from adjudicator.titles.records import check, simulate
from domain.titles import GAMES


@cache
def played(kind, steps=40):
    return simulate(kind, steps, seed=1)


@cache
def with_mistakes(kind):
    """An example record that has an illegal step, and the numbers of its flagged steps."""
    reports = ((example.text, check(example.text)) for example in examples() if example.game == kind)
    text, report = next((text, report) for text, report in reports if report.exit_status == 1)
    return text, [number for number, step in enumerate(report.steps, 1) if step.verdict.flagged]


@pytest.fixture(params=GAMES)
def kind(request):
    return request.param


@pytest.fixture
def game(store, kind):
    """A stored game of about forty legal steps."""
    return import_record(store, played(kind)).game
