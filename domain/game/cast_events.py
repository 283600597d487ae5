"""The server's dice are stored as they fall, before anybody sees them and before their step is whole."""

from domain.core.events import Event
from domain.core.judgement import Roll
from domain.game.aggregate import Game
from domain.game.cast import Cast


class DiceCast(Event, frozen=True):
    topic = "game.dice-cast"

    follows: str
    choice: str
    label: str
    actor: str
    target: str
    place: int
    roll: Roll

    def apply(self, game: Game) -> None:
        purpose = (self.follows, self.choice, self.label, self.actor, self.target, self.place)
        game.casts.append(Cast(game.version, *purpose, self.roll, self.author, self.time))


class CastsLogged(Event, frozen=True):
    """Stored with the step that holds these casts, each named by its version."""

    topic = "game.casts-logged"

    step: str
    casts: tuple[int, ...]

    def apply(self, game: Game) -> None:
        game.casts = [cast for cast in game.casts if cast.version not in self.casts]
