"""Scout drive g1 Yard"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

from adjudicator.engine.choices import Choice
from adjudicator.engine.common_rules import UNKNOWN_STEP
from adjudicator.engine.notation.spelling import spell
from adjudicator.engine.notation.words import Words
from adjudicator.titles.sabotage import goliath, knowledge
from adjudicator.titles.sabotage.expansion_rules import GOLIATH_CONTROL
from adjudicator.titles.sabotage.names import read_tile
from adjudicator.titles.sabotage.terms import ASSUMED, Step
from adjudicator.titles.sabotage.tiles import barrier_between, check_space, explain_room
from adjudicator.titles.sabotage.verbs.blow import Control
from domain.titles.sabotage import subjects
from domain.titles.sabotage.piece_facts import PieceMoved
from domain.titles.sabotage.position import WALL, Piece, Tile


@dataclass
class Drive(Control):
    word = "drive"

    destination: Tile

    @classmethod
    def read(cls, step: Step, actor: Piece, words: Words) -> Self:
        machine = goliath.read_goliath(step, words, "")
        words.skip_filler()
        return cls(actor, machine, read_tile(step.position, words))

    @classmethod
    def candidates(cls, step: Step, actor: Piece, target: str) -> Iterator[Self]:
        position = step.position
        if (machine := position.pieces.get(target)) and cls.suits(machine):
            near = machine.tile and step.binds(GOLIATH_CONTROL)
            tiles = (
                map(position.tiles.__getitem__, position.tile_of(machine).links)
                if near
                else position.standing_tiles()
            )
            yield from (cls(actor, machine, tile) for tile in tiles if tile.name != machine.tile)

    def offer(self, step: Step) -> Choice:
        name, tile = self.other.name, self.destination.name
        return self.choice(step, f"drive {spell(name)} {spell(tile)}", f"Drive {name} to {tile}", name)

    def check(self, step: Step, here: Tile) -> None:
        super().check(step, here)
        position, name, tile = step.position, self.other.name, self.destination
        origin, causes = position.tile_of(self.other), (subjects.place(name),)
        barrier = barrier_between(origin, tile)
        if self.other.maybe_at:
            step.unchecked(
                UNKNOWN_STEP, f"If {name} was not next to {tile.name}, it could not be driven there."
            )
        elif barrier is None:
            step.flag(
                GOLIATH_CONTROL, f"{name} moves one tile, and {tile.name} is not next to it.", causes=causes
            )
        elif stopped := barrier == WALL or knowledge.locked(position, origin, tile.name):
            message = f"A {'wall' if barrier == WALL else 'locked door'} stops {name} short of {tile.name}."
            step.flag(GOLIATH_CONTROL, message, given=stopped, clause=ASSUMED)
        check_space(step, self.other, tile)

    def carry_out(self, step: Step, here: Tile) -> None:
        name, machine, tile = self.commando.name, self.other, self.destination
        origin = step.position.tile_of(machine)
        self.explain_company(step, here)
        text = f"{name} drives {machine.name}{f' from {origin.name}' if origin.name else ''} to {tile.name}."
        step.enact(
            PieceMoved(machine.name, origin.name, tile.name), GOLIATH_CONTROL, text, (subjects.place(name),)
        )
        explain_room(step, machine, tile)
        goliath.arrive_on(step, machine, origin, tile)
