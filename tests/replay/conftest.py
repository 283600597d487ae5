import pytest

from adjudicator.games.exchange import import_record
from domain.games import GAMES
from tests.replay.records import played


@pytest.fixture(params=GAMES)
def kind(request):
    return request.param


@pytest.fixture
def game(store, kind):
    """A stored game of about forty legal steps."""
    return import_record(store, played(kind)).game
