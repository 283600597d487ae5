"""Scout give smoke Butcher"""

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
from adjudicator.titles.sabotage.verbs.action import OnPiece
from domain.titles.sabotage.piece_facts import ItemGained
from domain.titles.sabotage.position import Piece, Tile


@dataclass
class Give(OnPiece):
    word = "give"
    synonyms = ("hand", "pass")
    price = "give.cost"

    item: str

    @staticmethod
    def suits(piece: Piece) -> bool:
        return piece.is_friend

    @classmethod
    def read(cls, step: Step, actor: Piece, words: Words) -> Self:
        item = read_item(step.position, words)
        words.skip_filler()
        return cls(actor, equipment.read_friend(step, words), item)

    @classmethod
    def candidates(cls, step: Step, actor: Piece, target: str) -> Iterable[Self]:
        other = step.position.pieces.get(target)
        if not other or other is actor or not cls.suits(other) or not equipment.is_near(actor, other):
            return ()
        return [cls(actor, other, item) for item in equipment.at_hand(step, actor)]

    def offer(self, step: Step) -> Choice:
        name = self.other.name
        return self.choice(
            step, f"give {spell(self.item)} {spell(name)}", f"Give the {item_word(self.item)} to {name}", name
        )

    def check(self, step: Step, here: Tile) -> None:
        equipment.check_reach(step, self.commando, self.other)
        equipment.require(step, self.commando, self.item)

    def carry_out(self, step: Step, here: Tile) -> None:
        text = f"{self.commando.name} gives the {self.item} to {self.other.name}."
        equipment.hand_over(step, self.commando, self.item, text)
        step.enact(ItemGained(self.other.name, self.item), EQUIPMENT_HELD, text)
