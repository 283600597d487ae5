"""Sapper barricade"""

from collections.abc import Iterator
from typing import Self

from adjudicator.titles.sabotage import equipment
from adjudicator.titles.sabotage.base_rules import MOVE_DOOR
from adjudicator.titles.sabotage.names import CROWBAR
from adjudicator.titles.sabotage.terms import Step
from adjudicator.titles.sabotage.verbs.action import Solo
from domain.titles.sabotage.board_facts import EntranceSet
from domain.titles.sabotage.position import Piece, Tile


class Barricade(Solo):
    word = "barricade"
    label = "Barricade the entrance"
    price = "barricade.cost"

    @classmethod
    def candidates(cls, step: Step, actor: Piece, target: str) -> Iterator[Self]:
        here = step.position.tile_of(actor)
        if not target and not here.barricaded and (here.entrance or CROWBAR in actor.items):
            yield cls(actor)

    def check(self, step: Step, here: Tile) -> None:
        equipment.require_crowbar(step, self.commando)
        if not here.entrance and not self.commando.maybe_at:
            step.flag(MOVE_DOOR, f"There is no entrance on {self.commando.name}'s tile to barricade.")

    def carry_out(self, step: Step, here: Tile) -> None:
        equipment.use_up(step, self.commando, CROWBAR, MOVE_DOOR)
        if here.entrance:
            text = f"{self.commando.name} barricades the entrance on {here.name}."
            step.enact(EntranceSet(here.name, barricaded=True), MOVE_DOOR, text)
