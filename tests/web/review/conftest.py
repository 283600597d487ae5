import pytest

from adjudicator.services.games import import_record
from tests.adjudicator.analysis.review.records import example


@pytest.fixture
def game(store):
    """A finished game with eight mistakes."""
    return import_record(store, example("Harbour and battery")).game
