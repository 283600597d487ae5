"""Each path of the store's own, beside the `eventsourcing` one that it replaces."""

from copy import deepcopy

from eventsourcing.persistence import EventStore

from adjudicator.store import Store
from domain.titles import GAMES
from tests.benchmarks.measuring import faster, side_by_side
from tests.games import stored


def rows(folder):
    with Store(folder) as store:
        game = stored(store, GAMES[0], 2_000)
        stock = EventStore(store.journal.mapper, store.journal.recorder)
        ours, theirs = side_by_side(
            lambda: store.journal.read(game.id), lambda: list(stock.get(game.id)), runs=21
        )
        yield faster("Read the events of 2,000 steps", ours, "the library's reader", theirs, 1.5)
        ours, theirs = side_by_side(lambda: store.games.get(game.id), lambda: deepcopy(game), runs=5)
        yield faster("Get a cached game of 2,000 steps", ours, "the library's deep copy", theirs, 100)
