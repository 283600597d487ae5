"""Gunner shoot Field with mortar roll 2 4 6"""

from adjudicator.titles.sabotage import equipment
from adjudicator.titles.sabotage.expansion_rules import MORTAR_OUTDOOR, MORTAR_TARGET
from adjudicator.titles.sabotage.names import MORTAR
from adjudicator.titles.sabotage.terms import Step
from adjudicator.titles.sabotage.verbs.attack import Lob
from domain.titles.sabotage.position import Tile


class Mortar(Lob):
    price = 2

    def check(self, step: Step, here: Tile) -> None:
        target = self.target
        if here.indoor:
            step.flag(MORTAR_OUTDOOR, f"The mortar cannot be fired from {here.name}, which is indoors.")
        faults = {
            "it is indoors": target.indoor,
            "it is the shooter's own tile": target is here,
            f"it is adjacent to {here.name}": target.name in here.links,
        }
        if fault := next((fault for fault, so in faults.items() if so), ""):
            step.flag(MORTAR_TARGET, f"The mortar cannot aim at {target.name}: {fault}.")
        self.check_range(step, here)
        equipment.require(step, self.commando, MORTAR)

    def announce(self, step: Step, here: Tile) -> None:
        self.tell(step, here, MORTAR_TARGET, "fires the mortar at")
        equipment.show(step, self.commando, MORTAR)
