import pytest

from adjudicator.services.games.exchange import import_record
from tests.web.table.phones import Phone
from tests.web.table.tables import AT_THE_GATE, Writer, at_the_gate


@pytest.fixture
def player(client_as, store):
    game_id = at_the_gate(store)
    return Writer(client_as("player", game_id=game_id, name="Player 7"), store, game_id)


@pytest.fixture
def phone_at(open_page, site):
    """Opens the log page of a game with this record."""
    return lambda record, **options: Phone.open(
        open_page, site, import_record(site.store, record).game.id, **options
    )


@pytest.fixture
def phone(phone_at):
    return phone_at(AT_THE_GATE)


@pytest.fixture
def judge(client_as, player):
    return Writer(client_as("judge", game_id=player.id), player.store, player.id)


@pytest.fixture
def store(request, store):
    """A test that uses `any_store` runs the application on each database."""
    return request.getfixturevalue("any_store") if "any_store" in request.fixturenames else store
