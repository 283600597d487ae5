"""Scout exit"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from adjudicator.engine.choices import Choice
from adjudicator.engine.notation.words import Words
from adjudicator.engine.unknown import no
from adjudicator.titles.sabotage import knowledge
from adjudicator.titles.sabotage.base_rules import MOVE_ENTER
from adjudicator.titles.sabotage.escorts import (
    check_escort,
    escorts_of,
    join_escort,
    read_escort,
    with_escort,
)
from adjudicator.titles.sabotage.routes import no_trapdoor
from adjudicator.titles.sabotage.terms import REPORTED, Step
from adjudicator.titles.sabotage.verbs.action import Action
from domain.titles.sabotage import subjects
from domain.titles.sabotage.piece_facts import PieceLeft
from domain.titles.sabotage.position import EXITED, Piece, Tile


@dataclass
class Exit(Action):
    word = "exit"
    synonyms = ("leave", "escape")

    escort: Piece | None = None

    @classmethod
    def read(cls, step: Step, actor: Piece, words: Words) -> Self:
        return cls(actor, read_escort(step, words))

    @classmethod
    def candidates(cls, step: Step, actor: Piece, target: str) -> Iterable[Self]:
        return () if target else [cls(actor, escort) for escort in escorts_of(step.position, actor)]

    def offer(self, step: Step) -> Choice:
        words, label = with_escort(self.escort)
        return self.choice(step, f"exit{words}", f"Exit by the trap door{label}")

    def prepare(self, step: Step) -> None:
        super().prepare(step)
        join_escort(step, self.commando, self.escort)

    def check(self, step: Step, here: Tile) -> None:
        if here.name:
            message, shut = (
                f"{self.commando.name} cannot exit: {no_trapdoor(here)}.",
                no(knowledge.trapdoor_open(step.position, here)),
            )
            causes = (subjects.trapdoor(here.name),)
            step.flag(
                MOVE_ENTER, message, given=shut, then="he could not exit", causes=causes, clause=REPORTED
            )
        check_escort(step, self.commando, self.escort)

    def carry_out(self, step: Step, here: Tile) -> None:
        for piece in filter(None, (self.commando, self.escort)):
            exited = PieceLeft(piece.name, EXITED, piece.tile)
            step.enact(exited, MOVE_ENTER, f"{piece.name} gets out.", (subjects.place(piece.name),))
