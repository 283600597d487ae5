"""Scout drop smoke"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from adjudicator.engine.choices import Choice
from adjudicator.engine.notation.spelling import spell
from adjudicator.engine.notation.words import Words
from adjudicator.titles.sabotage import equipment
from adjudicator.titles.sabotage.base_rules import EQUIPMENT_HELD
from adjudicator.titles.sabotage.names import item_word, read_item
from adjudicator.titles.sabotage.terms import Step
from adjudicator.titles.sabotage.verbs.action import Action
from domain.titles.sabotage import subjects
from domain.titles.sabotage.board_facts import ItemLaid
from domain.titles.sabotage.position import Piece, Tile


@dataclass
class Drop(Action):
    word = "drop"
    price = 0
    local = False

    item: str

    @classmethod
    def read(cls, step: Step, actor: Piece, words: Words) -> Self:
        return cls(actor, read_item(step.position, words))

    @classmethod
    def candidates(cls, step: Step, actor: Piece, target: str) -> Iterable[Self]:
        return () if target else [cls(actor, item) for item in equipment.at_hand(step, actor)]

    def offer(self, step: Step) -> Choice:
        return self.choice(step, f"drop {spell(self.item)}", f"Drop the {item_word(self.item)}")

    def check(self, step: Step, here: Tile) -> None:
        equipment.require(step, self.commando, self.item)

    def carry_out(self, step: Step, here: Tile) -> None:
        name = self.commando.name
        text = f"{name} drops the {self.item}."
        equipment.hand_over(step, self.commando, self.item, text)
        equipment.stir_ground(step, self.commando, self.item)
        if here.name:
            step.enact(ItemLaid(here.name, self.item), EQUIPMENT_HELD, text, (subjects.place(name),))
