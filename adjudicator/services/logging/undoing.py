"""Undo: a revision that retracts the latest step, in the name of whoever asked."""

from adjudicator.engine.errors import Refused
from adjudicator.services.disputes import texts
from adjudicator.services.games.recording import Seen, adopts_reading
from adjudicator.services.games.revising import Amendment, Retract, revision_events
from adjudicator.store import Store
from adjudicator.store.codec import Stamp
from domain.core.events import Event
from domain.game.aggregate import Game
from domain.game.dispute import Status
from domain.game.revision import Occasion

_REASON_CHARACTERS = 300


def undo(
    store: Store, game_id: str, seen: Seen, stamp: Stamp, reason: str = "", *, judge: bool = False
) -> Game:
    reason = texts.prose(reason, "the reason", required=False, limit=_REASON_CHARACTERS)

    def decide(game: Game) -> list[Event]:
        seen.require(game)
        if bar := bar_to_undo(game, judge=judge):
            raise Refused(bar)
        return revision_events(game, Amendment(Occasion.UNDO, reason, [Retract(game.last_step)]))

    return store.games.change(game_id, decide, stamp)


def bar_to_undo(game: Game, *, judge: bool) -> str:
    """Why the latest step cannot be undone, or ""."""
    step = game.last_step
    if not game.timeline.last:
        return "There is no step to undo yet."
    if judge:
        return ""
    if any(each.step == step and each.status is not Status.WITHDRAWN for each in game.disputes.values()):
        return "The latest step has been disputed, so only a judge can undo it."
    if any(change.step == step and change.after for each in game.revisions for change in each.changes):
        return "A judge wrote or corrected the latest step, so only a judge can undo it."
    if adopts_reading(game.timeline.step(game.timeline.last).judgement):
        return "The latest step adopts a reading, so only a judge can undo it."
    return ""
