"""loot grenade at Yard"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from typing import Self

from adjudicator.engine.choices import Choice, Dialogue, Pick
from adjudicator.engine.notation.spelling import spell
from adjudicator.engine.notation.words import Words
from adjudicator.engine.unknown import Unknown
from adjudicator.engine.verbs import Verb
from adjudicator.titles.sabotage import knowledge, stealth
from adjudicator.titles.sabotage.base_rules import LOOT_DRAW
from adjudicator.titles.sabotage.names import BOMBARDMENT, SPOTTED, known_items, read_item, read_tile
from adjudicator.titles.sabotage.terms import ASSUMED, Step
from domain.titles.sabotage import subjects
from domain.titles.sabotage.board_facts import ItemLaid
from domain.titles.sabotage.fact import Unchanged
from domain.titles.sabotage.position import SabotagePosition, Tile
from domain.titles.sabotage.turn_facts import LootDrawn


@dataclass
class Loot(Verb[SabotagePosition]):
    word = "loot"

    tile: Tile
    item: str = ""

    @classmethod
    def read(cls, step: Step, actor: None, words: Words) -> Self:
        item = read_item(step.position, words)
        words.keyword(("at",), "“at” and a tile")
        return cls(read_tile(step.position, words), item)

    @classmethod
    def targets(cls, step: Step, actor: None) -> Iterable[str]:
        return step.position.killers

    @classmethod
    def candidates(cls, step: Step, actor: None, target: str) -> Iterable[Self]:
        position = step.position
        return (cls(position.tiles[target]),) if target and target in position.killers else ()

    def offer(self, step: Step) -> Choice:
        name = self.tile.name
        ask = partial(_ask, step.position, name)
        return Choice(f"loot at {spell(name)}", f"Draw a token on {name}", target=name, dialogue=ask)

    def checks(self, step: Step) -> None:
        if not step.position.loot_due:
            maybe = Unknown("no other soldier had fallen", "another soldier had fallen")
            message = "No token is due: there is at most one for each soldier eliminated."
            step.flag(
                LOOT_DRAW,
                message,
                given=maybe if step.position.is_open(subjects.LOOT) else True,
                then="no token was due",
            )

    def effects(self, step: Step) -> None:
        position, tile, item = step.position, self.tile.name, self.item
        step.keep(LootDrawn())
        if item != SPOTTED:
            step.enact(ItemLaid(tile, item), LOOT_DRAW, f"The token drawn on {tile} is the {item}.")
            return
        drawn = (subjects.lying(tile, item),)
        step.enact(Unchanged(drawn), LOOT_DRAW, f"The token drawn on {tile} is Spotted.")
        killer = position.pieces.get(position.killers.get(tile, position.killers.get("", "")))
        if position.is_open(subjects.LOOT) and not (
            killer and killer.tile == tile and tile in position.killers
        ):
            for commando in position.commandos():
                if knowledge.visible(position, commando) is not True:
                    stealth.may_be_spotted(
                        step, commando, LOOT_DRAW, f"It may have revealed {commando.name}."
                    )
        elif killer and killer.is_commando:
            turned = stealth.reveal(
                step, killer, LOOT_DRAW, "he draws the Spotted token", drawn, clause=ASSUMED
            )
            stealth.spotted(step, killer, turned)


def _ask(position: SabotagePosition, tile: str) -> Dialogue:
    items = [item for item in known_items(position) if item != BOMBARDMENT]
    answers = {spell(item): "Spotted!" if item == SPOTTED else item for item in items}
    item = yield Pick("Which token was drawn?", answers)
    return f"loot {item} at {spell(tile)}"
