"""What all of this game's statements share."""

from abc import abstractmethod
from dataclasses import dataclass

from adjudicator.engine.errors import Unreadable
from adjudicator.engine.ruleset import Statement
from adjudicator.titles.sabotage.terms import Step
from domain.titles.sabotage.position import Piece, SabotagePosition


class Claim(Statement[SabotagePosition]):
    """A set-up line only states it. After a `set`, what the rules make follow from it follows too."""

    # True where saying it twice in a set-up means two tokens.
    repeatable = False

    @abstractmethod
    def state(self, step: Step, true: bool) -> None:
        """Make it so, or not so, when it is the other way."""

    def follow(self, step: Step, true: bool, by: str) -> None:
        """Derive the consequences of having stated it."""

    def impose(self, step: Step, true: bool, by: str) -> None:
        if self.truth(step.position) is not true:
            self.state(step, true)
            self.follow(step, true, by)

    def observe(self, step: Step, true: bool) -> None:
        position = step.position
        if self.truth(position) is not true:
            self.state(step, true)
        elif true:
            # It no longer rests on any assumption.
            step.settle(tuple(each for each in self.subjects(position) if not position.is_open(each)))


@dataclass
class PieceClaim(Claim):
    name: str

    def piece(self, position: SabotagePosition) -> Piece:
        return position.piece(self.name)

    def friend(self, step: Step) -> Piece:
        piece = self.piece(step.position)
        if not piece.is_friend:
            raise Unreadable(f"That can be said only of a commando or an escort, and {self.name} is neither.")
        return piece
