"""Finding a step by its id, in a game that may have been corrected since."""

from adjudicator.engine.errors import NotFound
from domain.game.aggregate import Game


def number_of(game: Game, step_id: str) -> int:
    number = game.timeline.number_of(step_id)
    if number is None:
        raise NotFound("That step is not in the game. A correction may have retracted it.")
    return number


def anchor_of(game: Game, step_id: str) -> int:
    """A step's number now or, once it is retracted, that of the nearest step before the gap."""
    while (number := game.timeline.number_of(step_id)) is None:
        changes = (change for revision in reversed(game.revisions) for change in revision.changes)
        step_id = next(change.follows for change in changes if change.step == step_id and not change.after)
    return number
