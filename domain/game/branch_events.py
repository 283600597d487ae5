"""What a branch stores besides the steps that it copies."""

from domain.core.events import Event
from domain.game.aggregate import Game


class StepIdsReserved(Event, frozen=True):
    """Copied steps keep their ids, gaps and all, so new ones must start past all that the origin gave out."""

    topic = "game.step-ids-reserved"

    minted: int

    def apply(self, game: Game) -> None:
        game.minted = max(game.minted, self.minted)
