"""Corrections outside a ruling, and judging a game again under today's rules."""

from collections.abc import Sequence

from adjudicator.engine.errors import Refused
from adjudicator.services.disputes import texts
from adjudicator.services.disputes.remedies import checked_correction, edit_of
from adjudicator.services.games.recording import Seen
from adjudicator.services.games.revising import Amendment, revision_events
from adjudicator.store import Store
from adjudicator.store.codec import Stamp
from adjudicator.store.repository import draft
from domain.core.events import Event
from domain.game.aggregate import Game
from domain.game.revision import Occasion
from domain.game.ruling import Correct

CORRECTIONS = 100
REJUDGEMENT = Amendment(Occasion.REJUDGEMENT, "Judged again under today’s rules.")


def correction_of(game: Game, corrections: Sequence[Correct], reason: str) -> Amendment:
    if not 1 <= len(corrections) <= CORRECTIONS:
        raise Refused(f"A correction changes from 1 to {CORRECTIONS} steps.")
    edits = [edit_of(checked_correction(game, each)) for each in corrections]
    return Amendment(Occasion.CORRECTION, texts.prose(reason, "the reason for the correction"), edits)


def correct(
    store: Store, game_id: str, corrections: Sequence[Correct], reason: str, seen: Seen | None, stamp: Stamp
) -> Game:
    """All or nothing: an unreadable line raises, and changes nothing."""

    def decide(game: Game) -> list[Event]:
        if seen:
            seen.require(game)
        return revision_events(game, correction_of(game, corrections, reason))

    return store.games.change(game_id, decide, stamp)


def rejudged(game: Game) -> Game | None:
    """The game under today's rules, with nothing stored. None if they would change not even a word."""
    events = _rejudging(game)
    return draft(game, events, Stamp()).aggregate if events else None


def rejudge(store: Store, game_id: str, seen: Seen | None, stamp: Stamp) -> Game:
    def decide(game: Game) -> list[Event]:
        if seen:
            seen.require(game)
        if not (events := _rejudging(game)):
            raise Refused("Today’s rules judge every step just as it stands. There is nothing to accept.")
        return events

    return store.games.change(game_id, decide, stamp)


def _rejudging(game: Game) -> list[Event]:
    opened, *judged = revision_events(game, REJUDGEMENT)
    return [opened, *judged] if judged else []
