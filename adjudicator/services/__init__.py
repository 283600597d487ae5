"""What people do with a store. Each package exports what the pages and the API may use."""

from typing import Any

from adjudicator.store import OVERSEERS, Store
from adjudicator.store.codec import Stamp
from adjudicator.store.repository import Draft
from domain.game.aggregate import Game


def _oversee(store: Store, game: Game, changed: Game, stamp: Stamp) -> list[Draft[Any]]:
    # Loaded at the first write, since tournaments build on the services that write to games.
    from adjudicator.services.tournaments.game_writes import oversee

    return oversee(store, game, changed, stamp)


# Here, because no service can be loaded without it: a table's life cycle sees every write to its game.
OVERSEERS[Game] = _oversee
