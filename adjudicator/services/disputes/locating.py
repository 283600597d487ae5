"""Finding a dispute or a ruling, and the game as it was disputed."""

from collections.abc import Mapping
from typing import TypeVar

from adjudicator.engine.errors import Conflict, NotFound
from adjudicator.services.games.revising import at_revision
from adjudicator.store import Store
from adjudicator.store.codec import Stamp
from domain.game.aggregate import Game
from domain.game.dispute import Dispute
from domain.game.ruling import Ruling

REUSED_REQUEST = "This request id was already used for something else. Nothing was stored."

T = TypeVar("T", Dispute, Ruling)


def dispute_of(game: Game, dispute_id: str) -> Dispute:
    if dispute_id not in game.disputes:
        raise NotFound(f"This game has no dispute “{dispute_id[:20]}”.")
    return game.disputes[dispute_id]


def ruling_of(game: Game, ruling_id: str) -> Ruling:
    if ruling_id not in game.rulings:
        raise NotFound(f"This game has no ruling “{ruling_id[:20]}”.")
    return game.rulings[ruling_id]


def written_by(among: Mapping[str, T], stamp: Stamp) -> T:
    """The dispute or ruling that a request stored, however often that request was retried."""
    for each in among.values():
        if each.request == stamp.request:
            return each
    raise Conflict(REUSED_REQUEST)


def changed_in(game: Game, dispute: Dispute) -> int | None:
    """The revision that first replaced or retracted the step after it was disputed."""
    for revision in game.revisions[dispute.revision :]:
        if any(change.step == dispute.step for change in revision.changes):
            return revision.number
    return None


def as_disputed(store: Store, game: Game, dispute: Dispute) -> Game:
    """The latest revision that still shows what was disputed: before any ruling, and with the step intact."""
    revisions = [game.revision, *(ruling.revision_seen for ruling in game.rulings_on(dispute.id))]
    if changed := changed_in(game, dispute):
        revisions.append(changed - 1)
    return at_revision(store, game, min(revisions))


def seal_of(store: Store, game: Game, ruling: Ruling) -> str:
    """The seal of the ruling's own event, which covers the whole history up to it."""
    return store.journal.read(game.id, after=ruling.version - 1, limit=1)[0].seal


def news_of(game: Game, dispute: Dispute) -> str:
    """A mark that changes with the dispute or the game's revision, and not with mere play."""
    return f"{game.revision}-{dispute.version}-{len(dispute.remarks)}"
