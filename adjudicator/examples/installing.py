"""Putting the example games in a store."""

from contextlib import suppress

from adjudicator.checking import check
from adjudicator.errors import Conflict
from adjudicator.examples import examples
from adjudicator.games.recording import start_game
from adjudicator.store import Store
from adjudicator.store.codec import Stamp

# One stamp everywhere gives an example the same seals in every store, so its export imports anywhere.
_STAMP = Stamp("Constructed example", "example", "2026-01-01T00:00:00.000Z")


def install_examples(store: Store) -> None:
    """Store each example that is not there yet."""
    for example in examples():
        if not store.journal.read(example.id, limit=1):
            # Another server may be starting at the same moment.
            with suppress(Conflict):
                start_game(store, check(example.text), _STAMP, game_id=example.id)
