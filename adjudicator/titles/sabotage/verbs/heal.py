"""Medic heal Scout"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Self

from adjudicator.engine.choices import Choice
from adjudicator.engine.notation.words import Words
from adjudicator.titles.sabotage import equipment, knowledge
from adjudicator.titles.sabotage.base_rules import WOUND_CRITICAL
from adjudicator.titles.sabotage.casualties import most_wounds, update_condition
from adjudicator.titles.sabotage.names import FIRSTAID
from adjudicator.titles.sabotage.terms import Step
from adjudicator.titles.sabotage.verbs.action import OnPiece
from domain.core.facts import presumed
from domain.titles.sabotage import subjects
from domain.titles.sabotage.piece_facts import WoundsChanged
from domain.titles.sabotage.position import Piece, Tile


class Heal(OnPiece):
    word = "heal"
    label = "Give first aid to {}"
    price = "heal.cost"

    @staticmethod
    def suits(piece: Piece) -> bool:
        return piece.is_friend

    @classmethod
    def read(cls, step: Step, actor: Piece, words: Words) -> Self:
        return cls(actor, equipment.read_friend(step, words))

    @classmethod
    def targets(cls, step: Step, actor: Piece) -> Iterable[str]:
        return ("", *super().targets(step, actor)) if FIRSTAID in equipment.at_hand(step, actor) else ()

    @classmethod
    def candidates(cls, step: Step, actor: Piece, target: str) -> Iterator[Self]:
        patient = step.position.pieces.get(target) if target else actor
        if (
            patient
            and cls.suits(patient)
            and equipment.is_near(actor, patient)
            and most_wounds(step, patient)
        ):
            yield cls(actor, patient)

    def offer(self, step: Step) -> Choice:
        choice = super().offer(step)
        return replace(choice, target="") if self.other is self.commando else choice

    def check(self, step: Step, here: Tile) -> None:
        patient = self.other
        equipment.check_reach(step, self.commando, patient)
        equipment.require(step, self.commando, FIRSTAID)
        message = f"It is too late for first aid: {patient.name} has left play."
        step.flag(
            WOUND_CRITICAL, message, given=knowledge.gone(step.position, patient), then="it was too late"
        )

    def carry_out(self, step: Step, here: Tile) -> None:
        name, patient = self.commando.name, self.other
        equipment.use_up(step, self.commando, FIRSTAID)
        if not patient.fate:
            text, causes = f"{name}'s first aid removes {patient.name}'s wounds.", (subjects.place(name),)
            if not step.derive(WoundsChanged(patient.name, 0), WOUND_CRITICAL, text, causes, stated=True):
                step.enact(WoundsChanged(patient.name, 0), WOUND_CRITICAL, text, causes)
            step.settle((presumed(subjects.wounds(patient.name)),))
            update_condition(step, patient)
