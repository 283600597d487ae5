import pytest

from adjudicator.services.games.exchange import import_record
from tests.web.access.helpers import RECORD


@pytest.fixture
def game_id(store):
    return import_record(store, RECORD).game.id


@pytest.fixture
def other_game_id(store):
    return import_record(store, RECORD).game.id
