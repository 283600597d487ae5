"""Importing a record or an export in a visitor's name."""

from dataclasses import replace

from adjudicator.engine.checking import Progress
from adjudicator.services.games import Imported, import_record
from adjudicator.store.codec import Stamp
from domain.game.aggregate import Game
from web.http.context import store
from web.http.guard import Need, claim_game, require, stamp, visitor


def import_for_visitor(source: str | bytes, progress: Progress | None = None) -> Imported:
    own = stamp()

    def admit(ours: Game, theirs: Game) -> Stamp:
        """A longer export adds its events to the stored game, and they may be rulings."""
        require(Need.ORGANISE if theirs.version > ours.version else Need.READ, game_id=ours.id)
        return replace(own, judge=visitor().may(Need.JUDGE, game_id=ours.id))

    imported = import_record(store(), source, own, progress=progress, admit=admit)
    if imported.new:
        claim_game(imported.game.id)
    return imported
