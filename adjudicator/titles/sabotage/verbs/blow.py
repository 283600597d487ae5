"""Scout blow g1"""

from typing import Self

from adjudicator.engine.notation.words import Words
from adjudicator.engine.unknown import Unknown
from adjudicator.titles.sabotage import goliath, knowledge, whereabouts
from adjudicator.titles.sabotage.expansion_rules import GOLIATH_CONTROL
from adjudicator.titles.sabotage.knowledge import ANY_SOLDIER
from adjudicator.titles.sabotage.terms import Step
from adjudicator.titles.sabotage.verbs.action import OnPiece
from domain.titles.sabotage import subjects
from domain.titles.sabotage.fact import Unchanged
from domain.titles.sabotage.position import Piece, Tile

_CONTESTED = "nest.contested"


class Control(OnPiece):
    """What a commando does to a Goliath from a nest."""

    meets_enemy = True

    @staticmethod
    def suits(piece: Piece) -> bool:
        return piece.is_goliath

    def prepare(self, step: Step) -> None:
        super().prepare(step)
        whereabouts.put_back(step, self.other)

    def check(self, step: Step, here: Tile) -> None:
        position, machine = step.position, self.other
        cannot = f"{self.commando.name} cannot control {machine.name}"
        terrains = knowledge.terrains_under(position, machine)
        if self.commando.maybe_at:
            return
        if here.name not in position.nests:
            step.flag(
                GOLIATH_CONTROL,
                f"{cannot}: he is not in a Goliath nest.",
                causes=(subjects.place(self.commando.name),),
            )
        elif terrains != [here.terrain]:
            maybe = Unknown(f"{machine.name} was on another terrain", f"{machine.name} was on {here.terrain}")
            given = maybe if here.terrain in terrains else True
            step.flag(
                GOLIATH_CONTROL,
                f"{cannot}: it is not on his terrain.",
                given=given,
                then="he could not control it",
            )
        elif step.options[_CONTESTED] == "forbidden":
            shared = knowledge.present(position, here, ANY_SOLDIER)
            step.flag(
                GOLIATH_CONTROL,
                f"{cannot}: a soldier shares the nest.",
                given=shared,
                then="he could not control it",
                options=(_CONTESTED,),
            )

    def explain_company(self, step: Step, here: Tile) -> None:
        if GOLIATH_CONTROL.id not in step.findings and any(
            piece.is_soldier for piece in step.position.on(here)
        ):
            text = f"{self.commando.name} controls {self.other.name}, although a soldier shares the nest."
            step.derive(Unchanged(), GOLIATH_CONTROL, text, options=(_CONTESTED,))


class Blow(Control):
    word = "blow"
    label = "Blow up {}"

    @classmethod
    def read(cls, step: Step, actor: Piece, words: Words) -> Self:
        return cls(actor, goliath.read_goliath(step, words, ""))

    def carry_out(self, step: Step, here: Tile) -> None:
        name, machine = self.commando.name, self.other
        self.explain_company(step, here)
        text = f"{name} blows up {machine.name}{f' on {machine.tile}' if machine.tile else ''}."
        goliath.blow_up(
            step, machine, GOLIATH_CONTROL, text, (subjects.place(name), subjects.place(machine.name)), name
        )
