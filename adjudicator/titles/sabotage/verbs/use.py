"""Scout use plans"""

from typing import Self

from adjudicator.engine.errors import Unreadable
from adjudicator.engine.notation.words import Words
from adjudicator.titles.sabotage.base_rules import OBJECTIVE_USE
from adjudicator.titles.sabotage.mentions import read_piece
from adjudicator.titles.sabotage.terms import Step
from adjudicator.titles.sabotage.verbs.action import OnPiece
from domain.titles.sabotage import subjects
from domain.titles.sabotage.piece_facts import ObjectiveUsed
from domain.titles.sabotage.position import OBJECTIVE, Piece, Tile


class Use(OnPiece):
    word = "use"
    label = "Use {}"

    @staticmethod
    def suits(piece: Piece) -> bool:
        return piece.kind == OBJECTIVE and not piece.used

    @classmethod
    def read(cls, step: Step, actor: Piece, words: Words) -> Self:
        objective = read_piece(step, words, "an objective")
        if objective.kind != OBJECTIVE:
            raise Unreadable(f"{objective.name} is not an objective. Name one that is.")
        return cls(actor, objective)

    def prepare(self, step: Step) -> None:
        super().prepare(step)
        self.take_as_there(step, self.other)

    def check(self, step: Step, here: Tile) -> None:
        message = f"{self.commando.name} cannot use {self.other.name}: it is not on his tile."
        self.check_there(step, self.other, here, OBJECTIVE_USE, message)

    def carry_out(self, step: Step, here: Tile) -> None:
        name, objective = self.commando.name, self.other.name
        step.enact(
            ObjectiveUsed(objective), OBJECTIVE_USE, f"{name} uses {objective}.", (subjects.place(name),)
        )
