"""Sapper plant tnt"""

from adjudicator.titles.sabotage import equipment
from adjudicator.titles.sabotage.expansion_rules import BLAST_POWERFUL
from adjudicator.titles.sabotage.names import TNT
from adjudicator.titles.sabotage.terms import Step
from adjudicator.titles.sabotage.verbs.action import Solo
from domain.titles.sabotage import subjects
from domain.titles.sabotage.board_facts import ChargesSet
from domain.titles.sabotage.position import Tile


class Plant(Solo):
    word = "plant"
    noun = TNT
    label = "Plant TNT"

    def check(self, step: Step, here: Tile) -> None:
        equipment.require(step, self.commando, TNT)

    def carry_out(self, step: Step, here: Tile) -> None:
        name = self.commando.name
        equipment.use_up(step, self.commando, TNT)
        equipment.stir_ground(step, self.commando, TNT)
        if here.name:
            text = f"{name} plants TNT on {here.name}."
            step.enact(ChargesSet(here.name, here.planted + 1), BLAST_POWERFUL, text, (subjects.place(name),))
