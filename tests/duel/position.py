"""The position, and the facts that change it. In a real game this is `domain/titles/duel`."""

from msgspec import field

from domain.core.facts import Fact
from domain.core.model import Model
from domain.core.position import Position

SQUARES = ("A", "B", "C", "D", "E", "F")


class Strip(Position):
    squares: dict[str, str] = field(default_factory=dict)
    # The turn in which each fencer last acted.
    acted: dict[str, int] = field(default_factory=dict)

    def apart(self, fencer, square):
        return abs(SQUARES.index(self.squares[fencer]) - SQUARES.index(square))


def place(fencer):
    return f"at:{fencer}"


class DuelFact(Fact, frozen=True, tag=lambda name: f"duel.{name}"):
    pass


class Placed(DuelFact, frozen=True):
    piece: str
    square: str

    def apply(self, position):
        position.squares[self.piece] = self.square

    def subjects(self):
        return (place(self.piece),)


class Acted(DuelFact, frozen=True):
    piece: str

    def apply(self, position):
        position.acted[self.piece] = position.turn


MODEL = Model("duel", Strip, DuelFact)
