"""dismantle Depot"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from adjudicator.engine.choices import Choice
from adjudicator.engine.notation.spelling import spell
from adjudicator.engine.notation.words import Words
from adjudicator.engine.verbs import Verb
from adjudicator.titles.sabotage import knowledge, omissions, whereabouts
from adjudicator.titles.sabotage.base_rules import TERRAIN_DISMANTLED
from adjudicator.titles.sabotage.expansion_rules import SMOKE_LASTS
from adjudicator.titles.sabotage.names import read_terrain
from adjudicator.titles.sabotage.terms import Step
from domain.titles.sabotage import subjects
from domain.titles.sabotage.board_facts import SmokeCleared, TerrainDismantled
from domain.titles.sabotage.piece_facts import PieceLeft, PieceMoved
from domain.titles.sabotage.position import REMOVED, Piece, SabotagePosition
from domain.titles.sabotage.turn_facts import CheckClosed


@dataclass
class Dismantle(Verb[SabotagePosition]):
    """Commandos on the terrain go off the board, from where they may enter another. All else leaves play."""

    word = "dismantle"

    terrain: str

    @classmethod
    def read(cls, step: Step, actor: None, words: Words) -> Self:
        return cls(read_terrain(step.position, words))

    @classmethod
    def candidates(cls, step: Step, actor: None, target: str) -> Iterable[Self]:
        standing = [name for name, terrain in step.position.terrains.items() if not terrain.dismantled]
        return [cls(name) for name in standing] if len(standing) > 1 and not target else ()

    def offer(self, step: Step) -> Choice:
        return Choice(f"dismantle {spell(self.terrain)}", f"Dismantle {self.terrain}")

    def checks(self, step: Step) -> None:
        position = step.position
        if any(
            position.terrain_of(position.piece(owed.commando)) != self.terrain for owed in position.reactions
        ):
            omissions.check_reactions(step)

    def effects(self, step: Step) -> None:
        position, terrain = step.position, self.terrain
        text = f"{terrain} is dismantled, and all that is on it is removed."
        cleared = [subjects.alarm(terrain)]
        for tile in position.tiles.values():
            if tile.terrain != terrain:
                continue
            if tile.smoke:
                step.enact(
                    SmokeCleared(tile.name), SMOKE_LASTS, f"The smoke on {tile.name} goes with {terrain}."
                )
            cleared += [subjects.gas(tile.name), subjects.lying(tile.name, "tnt")]
            cleared += [subjects.lying(tile.name, item) for item in tile.items]
            for piece in (
                *position.on(tile),
                *(p for p in knowledge.lost_on(position, tile.name) if _only_on(position, p, terrain)),
            ):
                if piece.is_commando:
                    step.keep(CheckClosed(piece.name))
                    step.enact(PieceMoved(piece.name, tile.name, ""), TERRAIN_DISMANTLED, text)
                else:
                    step.enact(PieceLeft(piece.name, REMOVED, tile.name), TERRAIN_DISMANTLED, text)
        step.enact(TerrainDismantled(terrain, tuple(cleared)), TERRAIN_DISMANTLED, text)
        for tile in position.tiles.values():
            if tile.terrain == terrain:
                step.settle(
                    (subjects.strangers(tile.name), subjects.gas(tile.name), subjects.smoke(tile.name))
                )
                for piece in knowledge.lost_on(position, tile.name):
                    whereabouts.rule_out(step, piece, tile.name)
        omissions.close_reactions(step)


def _only_on(position: SabotagePosition, piece: Piece, terrain: str) -> bool:
    return all(position.tiles[name].terrain == terrain for name in piece.maybe_at)
