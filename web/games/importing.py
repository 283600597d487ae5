"""Importing a record or an export in a visitor's name."""

from contextlib import suppress

from adjudicator.engine.checking import Progress
from adjudicator.engine.errors import Damaged
from adjudicator.engine.notation.record import read_record
from adjudicator.services.games import Imported, has_history, import_record, read_history
from web.http.context import store
from web.http.guard import Need, claim_game, require, stamp, visitor


def import_for_visitor(source: str | bytes, progress: Progress | None = None) -> Imported:
    if not visitor().may(Need.OWNER):
        _guard_stored_game(source)
    imported = import_record(store(), source, stamp(), progress=progress)
    if imported.new:
        claim_game(imported.game.id)
    return imported


def _guard_stored_game(source: str | bytes) -> None:
    """A longer export adds its events to the stored game, and they may be rulings."""
    lines = read_record(source).events
    if not has_history(lines):
        return
    events = []
    # An export that was edited is stored as a new game.
    with suppress(Damaged):
        events = list(read_history(lines))
    if events and (game := store().games.find(events[0].originator_id)):
        require(Need.ORGANISE if len(events) > game.version else Need.READ, game_id=game.id)
