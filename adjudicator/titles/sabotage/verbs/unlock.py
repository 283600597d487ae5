"""Sapper unlock Hall; Sapper unlock trapdoor"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Self

from adjudicator.engine.choices import Choice
from adjudicator.engine.errors import Ambiguous
from adjudicator.engine.notation.spelling import listing, spell
from adjudicator.engine.notation.words import Words
from adjudicator.engine.unknown import no
from adjudicator.titles.sabotage import equipment, knowledge
from adjudicator.titles.sabotage.base_rules import MOVE_DOOR
from adjudicator.titles.sabotage.names import CROWBAR, read_tile
from adjudicator.titles.sabotage.terms import Step
from adjudicator.titles.sabotage.verbs.action import Action
from domain.titles.sabotage import subjects
from domain.titles.sabotage.board_facts import DoorSet, TrapdoorSet
from domain.titles.sabotage.position import LOCKED, OPEN, Piece, Tile


@dataclass
class Unlock(Action):
    word = "unlock"

    # The tile behind the door, or his own if it has one locked door. None for the trap door.
    named: Tile | None = None

    @classmethod
    def read(cls, step: Step, actor: Piece, words: Words) -> Self:
        return cls(actor, None if words.accept("trapdoor") else read_tile(step.position, words))

    @classmethod
    def targets(cls, step: Step, actor: Piece) -> Iterable[str]:
        return ("", *_locked_doors(step.position.tile_of(actor)))

    @classmethod
    def candidates(cls, step: Step, actor: Piece, target: str) -> Iterator[Self]:
        here = step.position.tile_of(actor)
        if target in _locked_doors(here):
            yield cls(actor, step.position.tiles[target])
        elif not target and here.trapdoor == LOCKED:
            yield cls(actor)

    def offer(self, step: Step) -> Choice:
        if self.named is None:
            return self.choice(step, "unlock trapdoor", "Force the trap door")
        name = self.named.name
        return self.choice(step, f"unlock {spell(name)}", f"Force the door to {name}", name)

    def check(self, step: Step, here: Tile) -> None:
        name, named = self.commando.name, self.named
        equipment.require_crowbar(step, self.commando)
        if self.commando.maybe_at:
            return
        if named is None:
            locked = here.trapdoor == LOCKED and no(knowledge.trapdoor_open(step.position, here))
            step.flag(MOVE_DOOR, f"There is no locked trap door on {name}'s tile.", given=no(locked))
        elif here.name not in _locked_doors(named) and (named is not here or not _locked_doors(named)):
            step.flag(MOVE_DOOR, f"{name} is not at a locked door of {named.name}.")
        elif named is not here:
            opened = no(knowledge.locked(step.position, here, named.name))
            step.flag(MOVE_DOOR, "", given=opened, then="there was nothing to force")

    def carry_out(self, step: Step, here: Tile) -> None:
        name, named = self.commando.name, self.named
        equipment.use_up(step, self.commando, CROWBAR, MOVE_DOOR)
        if named is None:
            if here.trapdoor == LOCKED:
                step.enact(
                    TrapdoorSet(here.name, OPEN), MOVE_DOOR, f"{name} forces the trap door on {here.name}."
                )
            return
        doors = [here.name] if here.name in _locked_doors(named) else _locked_doors(named)
        if len(doors) > 1 and not self.commando.maybe_at:
            raise Ambiguous(
                f"{named.name} has locked doors to {listing(doors)}. Name the tile behind the door."
            )
        if len(doors) == 1:
            text = f"{name} forces the door between {doors[0]} and {named.name}."
            step.enact(DoorSet(doors[0], named.name, OPEN), MOVE_DOOR, text, (subjects.place(name),))


def _locked_doors(tile: Tile) -> list[str]:
    """The tiles behind this one's locked doors."""
    return [name for name, link in tile.links.items() if link.barrier == LOCKED]
