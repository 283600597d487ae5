"""Sapper detonate Hall"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Self

from adjudicator.engine.choices import Choice
from adjudicator.engine.notation.spelling import spell
from adjudicator.engine.notation.words import Words
from adjudicator.engine.unknown import no
from adjudicator.titles.sabotage import alarm, explosives, knowledge, stealth
from adjudicator.titles.sabotage.base_rules import ALARM_NOISE, EQUIPMENT_HELD, TNT_LOOSE
from adjudicator.titles.sabotage.expansion_rules import BLAST_POWERFUL
from adjudicator.titles.sabotage.names import TNT, read_tile
from adjudicator.titles.sabotage.terms import ASSUMED, Step
from adjudicator.titles.sabotage.verbs.action import Action
from domain.titles.sabotage import subjects
from domain.titles.sabotage.board_facts import ChargesSet
from domain.titles.sabotage.piece_facts import Exploded
from domain.titles.sabotage.position import Piece, Tile


@dataclass
class Detonate(Action):
    word = "detonate"
    price = 0
    local = False

    tile: Tile

    @classmethod
    def read(cls, step: Step, actor: Piece, words: Words) -> Self:
        return cls(actor, read_tile(step.position, words))

    @classmethod
    def targets(cls, step: Step, actor: Piece) -> Iterable[str]:
        return [tile.name for tile in step.position.tiles.values() if tile.planted]

    @classmethod
    def candidates(cls, step: Step, actor: Piece, target: str) -> Iterator[Self]:
        if (tile := step.position.tiles.get(target)) and tile.planted:
            yield cls(actor, tile)

    def offer(self, step: Step) -> Choice:
        name = self.tile.name
        return self.choice(step, f"detonate {spell(name)}", f"Detonate the TNT on {name}", name)

    def check(self, step: Step, here: Tile) -> None:
        tile = self.tile
        lies = knowledge.lies(step.position, tile, TNT)
        if lies is True and not tile.planted:
            step.unchecked(TNT_LOOSE, f"TNT lies on {tile.name}, but the record does not show it planted.")
        elif lies is not True and (lies or not tile.planted):
            message = f"No TNT is planted on {tile.name}."
            step.flag(EQUIPMENT_HELD, message, given=no(lies), then="nothing could explode")

    def carry_out(self, step: Step, here: Tile) -> None:
        commando, tile = self.commando, self.tile
        causes = (subjects.lying(tile.name, TNT),) if tile.planted or TNT in tile.items else ()
        text, blast = f"{commando.name} detonates the TNT on {tile.name}.", (subjects.attack(commando.name),)
        step.enact(Exploded(commando.name, tile.name), BLAST_POWERFUL, text, causes)
        if tile.planted:
            step.enact(ChargesSet(tile.name, 0), BLAST_POWERFUL, text, blast)
        alarm.trigger(step, tile.terrain, ALARM_NOISE, "TNT explodes", blast, clause=ASSUMED)
        if not commando.visible and commando.tile != tile.name:
            stealth.stays(step, commando, ALARM_NOISE, "TNT does not give him away", blast, clause=ASSUMED)
        explosives.blast(step, commando, tile, "by the TNT")
