"""Whether sealed events make a game that could have been typed here. A good seal shows nothing of that."""

import re
from collections.abc import Iterator, Sequence

from adjudicator.engine import limits
from adjudicator.engine.checking import Progress
from adjudicator.engine.errors import Damaged, Unreadable
from adjudicator.services.games.recording import options_of
from adjudicator.store.bounds import excess_in
from adjudicator.store.chain import event_name
from adjudicator.store.repository import fold
from adjudicator.titles import ruleset_of
from domain.core.judgement import faces_of
from domain.core.seal import Sealed
from domain.game.aggregate import Game
from domain.game.step import step_name
from domain.provenance import Provenance

# What a forged event, sealed well enough to pass, may raise once it is used.
MISFITS = (Damaged, LookupError, AttributeError, TypeError, ValueError, ArithmeticError)

_TIME = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}T[0-9:.]{5,15}(Z|[+-][0-9:]{5})")
_MOST_SIDES = 100
_EVENTS_PER_PROGRESS = 2_000


def require_within_limits(events: Sequence[Sealed]) -> None:
    for version, event in enumerate(events, 1):
        if excess := excess_in(event):
            raise Damaged(f"{event_name(events, version)} holds {excess}, which After Action never writes.")


def game_from(events: Sequence[Sealed], progress: Progress | None = None, *, imported: bool = False) -> Game:
    """A game from outside, replayed to its end so that nothing in it can fail later."""
    require_within_limits(events)
    game = Game(id=events[0].originator_id)
    provenance = Provenance(id="", spans=((1, len(events)),)) if imported else None
    for start in range(0, len(events), _EVENTS_PER_PROGRESS):
        fold(game, events[start : start + _EVENTS_PER_PROGRESS], provenance)
        if progress:
            progress(game.version, len(events))
    if flaw := flaw_of(game):
        raise Damaged(f"The sealed events do not make a whole game: {flaw}.")
    return game


def flaw_of(game: Game) -> str:
    try:
        return next(_flaws(game), "")
    except (*MISFITS, Unreadable):
        return "its position cannot be rebuilt"


def _flaws(game: Game) -> Iterator[str]:
    if game.pending or game.timeline.last < 0:
        yield "it stops half way through a step"
    if game.timeline.last > limits.STEPS:
        yield f"it has more than {limits.STEPS:,} steps"
    if not all(_TIME.fullmatch(revision.time) for revision in game.revisions):
        yield "a time in it is no time"
    for number, step in enumerate(game.timeline):
        if step.judgement.turn < 0:
            yield f"{step_name(number)} has a turn below 0"
        for roll in step.judgement.rolls:
            possible = (None, *faces_of(min(roll.sides, _MOST_SIDES)))
            fits = 0 < roll.sides <= _MOST_SIDES and all(face in possible for face in roll.faces)
            if not fits or len(roll.faces) > limits.DICE:
                yield f"{step_name(number)} has a roll that no dice give"
    position = game.position()
    if len(ruleset_of(game.heading.game).pieces(position)) > 2 * limits.PIECES:
        yield f"it has more than {limits.PIECES:,} pieces"
    options_of(game)
