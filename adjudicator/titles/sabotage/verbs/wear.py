"""Scout wear uniform"""

from collections.abc import Iterator
from typing import Self

from adjudicator.titles.sabotage import equipment
from adjudicator.titles.sabotage.base_rules import STEALTH_UNIFORM
from adjudicator.titles.sabotage.names import UNIFORM
from adjudicator.titles.sabotage.terms import Step
from adjudicator.titles.sabotage.verbs.action import Solo
from domain.titles.sabotage import subjects
from domain.titles.sabotage.piece_facts import UniformChanged
from domain.titles.sabotage.position import Piece, Tile


class Wear(Solo):
    word = "wear"
    noun = UNIFORM
    label = "Put on the uniform"
    price = "wear.cost"
    local = False

    @classmethod
    def candidates(cls, step: Step, actor: Piece, target: str) -> Iterator[Self]:
        return super().candidates(step, actor, target) if not actor.disguised else iter(())

    def check(self, step: Step, here: Tile) -> None:
        equipment.require(step, self.commando, UNIFORM)

    def carry_out(self, step: Step, here: Tile) -> None:
        name = self.commando.name
        equipment.show(step, self.commando, UNIFORM)
        causes = (subjects.held(name, UNIFORM),) if UNIFORM in self.commando.items else ()
        step.enact(UniformChanged(name, worn=True), STEALTH_UNIFORM, f"{name} puts on the uniform.", causes)
