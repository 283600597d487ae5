"""Scout take tnt"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from adjudicator.engine.choices import Choice
from adjudicator.engine.common_rules import UNKNOWN_STEP
from adjudicator.engine.notation.spelling import spell
from adjudicator.engine.notation.words import Words
from adjudicator.engine.unknown import Unknown, no
from adjudicator.titles.sabotage import equipment, knowledge
from adjudicator.titles.sabotage.base_rules import EQUIPMENT_HELD
from adjudicator.titles.sabotage.expansion_rules import TOKEN_RED
from adjudicator.titles.sabotage.names import (
    BOMBARDMENT,
    SMOKE,
    SPOTTED,
    TNT,
    item_word,
    known_items,
    read_item,
)
from adjudicator.titles.sabotage.terms import ASSUMED, Step
from adjudicator.titles.sabotage.verbs.action import Action
from domain.titles.sabotage import subjects
from domain.titles.sabotage.board_facts import ChargesSet, ItemRemoved, SmokeCleared
from domain.titles.sabotage.piece_facts import ItemGained
from domain.titles.sabotage.position import Piece, Tile


@dataclass
class Take(Action):
    word = "take"
    synonyms = ("grab",)
    price = 0

    item: str

    @classmethod
    def read(cls, step: Step, actor: Piece, words: Words) -> Self:
        return cls(actor, read_item(step.position, words))

    @classmethod
    def candidates(cls, step: Step, actor: Piece, target: str) -> Iterable[Self]:
        here = step.position.tile_of(actor)
        items = [*here.items, *[SMOKE] * here.smoke, *[TNT] * here.planted]
        # At the table, a token is drawn before it is taken.
        undrawn = step.options.from_memory and _may_be_loot(step, here)
        if not step.binds(EQUIPMENT_HELD) or "item:" in step.position.unknown or undrawn:
            items = [item for item in known_items(step.position) if item not in (SPOTTED, BOMBARDMENT)]
        return () if target else [cls(actor, item) for item in dict.fromkeys(items)]

    def offer(self, step: Step) -> Choice:
        return self.choice(step, f"take {spell(self.item)}", f"Take the {item_word(self.item)}")

    def check(self, step: Step, here: Tile) -> None:
        item, lies = self.item, knowledge.lies(step.position, here, self.item)
        if lies is True or self.commando.maybe_at:
            return
        is_red = (item == SMOKE and here.smoke) or (item == TNT and here.planted)
        if not lies and _may_be_loot(step, here) and (step.options.from_memory or not is_red):
            lies = Unknown(f"the {item} was drawn there as loot", f"no {item} was drawn there as loot")
        if not lies and item == SMOKE and here.smoke:
            step.flag(TOKEN_RED, f"The smoke on {here.name} lies red side up and cannot be taken.")
        elif not lies and item == TNT and here.planted:
            step.flag(TOKEN_RED, f"The TNT on {here.name} is planted and cannot be taken.", clause=ASSUMED)
        else:
            message = f"There is no {item} on {self.commando.name}'s tile."
            step.flag(EQUIPMENT_HELD, message, given=no(lies), then="he could not take it")

    def carry_out(self, step: Step, here: Tile) -> None:
        name, item = self.commando.name, self.item
        text = f"{name} takes the {item}."
        causes = (subjects.lying(here.name, item),) if item in here.items else ()
        step.enact(ItemGained(name, item), EQUIPMENT_HELD, text, causes)
        equipment.stir_ground(step, self.commando, item)
        if item in here.items:
            step.enact(ItemRemoved(here.name, item), EQUIPMENT_HELD, text, causes)
        elif UNKNOWN_STEP.id in step.findings:
            return
        elif item == SMOKE and here.smoke:
            step.enact(SmokeCleared(here.name), TOKEN_RED, f"The smoke is taken off {here.name}.")
        elif item == TNT and here.planted:
            step.enact(
                ChargesSet(here.name, here.planted - 1), TOKEN_RED, f"The TNT is taken off {here.name}."
            )


def _may_be_loot(step: Step, here: Tile) -> bool:
    """The token that a fallen soldier left need not be recorded. From memory, nor need where he fell."""
    position = step.position
    fell = step.options.from_memory or here.name in position.killers
    return fell and (position.loot_due > 0 or position.is_open(subjects.LOOT))
