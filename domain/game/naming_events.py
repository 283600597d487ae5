"""What a game is called, and whether it is in the list. Neither touches its steps."""

from msgspec.structs import replace

from domain.core.events import Event
from domain.game.aggregate import Game


class GameRenamed(Event, frozen=True):
    topic = "game.renamed"

    title: str

    def apply(self, game: Game) -> None:
        game.heading = replace(game.heading, title=self.title)


class GamePutAway(Event, frozen=True):
    topic = "game.put-away"

    def apply(self, game: Game) -> None:
        game.put_away = True


class GameBroughtBack(Event, frozen=True):
    topic = "game.brought-back"

    def apply(self, game: Game) -> None:
        game.put_away = False
