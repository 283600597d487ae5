"""Statements about the board, and the result."""

from dataclasses import dataclass

from adjudicator.engine.catalogue import Rule
from adjudicator.engine.common_rules import UNKNOWN_STEP
from adjudicator.engine.errors import Unreadable
from adjudicator.engine.unknown import Truth
from adjudicator.titles.sabotage import base_rules as base
from adjudicator.titles.sabotage import gas, knowledge, nest, smoke, victory, whereabouts
from adjudicator.titles.sabotage.claim import Claim
from adjudicator.titles.sabotage.expansion_rules import GAS_EXPIRY, GAS_KILLS, SMOKE_SMALL
from adjudicator.titles.sabotage.knowledge import SOLDIER, Wanted
from adjudicator.titles.sabotage.names import TNT, given_name
from adjudicator.titles.sabotage.terms import WIN, Step
from domain.core.facts import RESULT, ResultReached
from domain.titles.sabotage import subjects
from domain.titles.sabotage.board_facts import (
    AlarmStopped,
    AlarmTriggered,
    ChargesSet,
    DoorSet,
    GasExpired,
    GasReleased,
    ItemLaid,
    ItemRemoved,
    SmokeCleared,
    SmokeLaid,
    SwitchUsed,
)
from domain.titles.sabotage.piece_facts import PieceLeft, PiecePlaced
from domain.titles.sabotage.position import (
    ELIMINATED,
    GOLIATH,
    LOCKED,
    OPEN,
    REMOVED,
    UNKNOWN,
    SabotagePosition,
)


@dataclass
class Alarm(Claim):
    terrain: str

    def holds(self, position: SabotagePosition) -> bool:
        return position.terrains[self.terrain].alarm

    def subjects(self, position: SabotagePosition) -> tuple[str, ...]:
        return (subjects.alarm(self.terrain),)

    def state(self, step: Step, true: bool) -> None:
        step.keep(AlarmTriggered(self.terrain) if true else AlarmStopped(self.terrain))

    def absence(self, position: SabotagePosition) -> tuple[Rule, str]:
        return base.ALARM_SPOTTED, f"No commando has been spotted or made a noise on {self.terrain}."


@dataclass
class Silenced(Alarm):
    """The terrain's alarm has been turned off once."""

    def holds(self, position: SabotagePosition) -> bool:
        return position.terrains[self.terrain].silenced

    def subjects(self, position: SabotagePosition) -> tuple[str, ...]:
        return (subjects.switch(self.terrain),)

    def state(self, step: Step, true: bool) -> None:
        step.keep(SwitchUsed(self.terrain, true))

    def absence(self, position: SabotagePosition) -> tuple[Rule, str]:
        return base.ALARM_OFF, f"Nobody has turned off the alarm of {self.terrain}."


@dataclass
class Gas(Claim):
    tile: str

    def holds(self, position: SabotagePosition) -> bool:
        return position.tiles[self.tile].gas is not None

    def subjects(self, position: SabotagePosition) -> tuple[str, ...]:
        return (subjects.gas(self.tile),)

    def state(self, step: Step, true: bool) -> None:
        step.keep(GasReleased(self.tile, step.position.turn) if true else GasExpired(self.tile))

    def follow(self, step: Step, true: bool, by: str) -> None:
        if true:
            gas.gas_the_tile(step, step.position.tiles[self.tile], by)

    def absence(self, position: SabotagePosition) -> tuple[Rule, str]:
        if any(piece.is_barrel and piece.tile == self.tile for piece in position.gone.values()):
            return GAS_EXPIRY, f"The gas on {self.tile} lasted only to the end of its turn."
        return GAS_KILLS, f"No barrel has been destroyed on {self.tile}."


@dataclass
class Smoke(Claim):
    tile: str

    def holds(self, position: SabotagePosition) -> bool:
        return position.tiles[self.tile].smoke

    def subjects(self, position: SabotagePosition) -> tuple[str, ...]:
        return (subjects.smoke(self.tile),)

    def state(self, step: Step, true: bool) -> None:
        step.keep(SmokeLaid(self.tile) if true else SmokeCleared(self.tile))

    def follow(self, step: Step, true: bool, by: str) -> None:
        if true:
            smoke.hide_those_on(step, step.position.tiles[self.tile])

    def absence(self, position: SabotagePosition) -> tuple[Rule, str]:
        return SMOKE_SMALL, f"Nobody has thrown smoke at {self.tile}."


@dataclass
class Lies(Claim):
    """An item lies on the tile. Planted TNT counts."""

    item: str
    tile: str
    repeatable = True

    def holds(self, position: SabotagePosition) -> bool:
        tile = position.tiles[self.tile]
        return self.item in tile.items or (self.item == TNT and tile.planted > 0)

    def subjects(self, position: SabotagePosition) -> tuple[str, ...]:
        return (subjects.lying(self.tile, self.item),)

    def state(self, step: Step, true: bool) -> None:
        tile = step.position.tiles[self.tile]
        guessed = self.truth(step.position) is not True and self.holds(step.position)
        step.settle(self.subjects(step.position))
        if true:
            if not guessed:
                step.keep(ItemLaid(self.tile, self.item))
            return
        while self.item in tile.items:
            step.keep(ItemRemoved(self.tile, self.item))
        if self.item == TNT and tile.planted:
            step.keep(ChargesSet(self.tile, 0))

    def absence(self, position: SabotagePosition) -> tuple[Rule, str]:
        return base.LOOT_DRAW, f"No {self.item} has been laid, dropped or drawn on {self.tile}."


@dataclass
class Planted(Lies):
    def holds(self, position: SabotagePosition) -> bool:
        return position.tiles[self.tile].planted > 0

    def state(self, step: Step, true: bool) -> None:
        step.keep(ChargesSet(self.tile, step.position.tiles[self.tile].planted + 1 if true else 0))


@dataclass
class Stands(Claim):
    """Some token of a kind is on a tile."""

    wanted: Wanted
    repeatable = True

    def holds(self, position: SabotagePosition) -> bool:
        return any(map(self.wanted.fits, position.pieces.values()))

    def truth(self, position: SabotagePosition) -> Truth:
        if not position.unknown:
            return self.holds(position)
        return knowledge.present(position, position.tiles[self.wanted.tile], self.wanted._replace(tile=""))

    def subjects(self, position: SabotagePosition) -> tuple[str, ...]:
        wanted = self.wanted
        if here := [subjects.place(name) for name, piece in position.pieces.items() if wanted.fits(piece)]:
            return tuple(here)
        lost = [
            subjects.place(p.name)
            for p in knowledge.lost_on(position, wanted.tile)
            if wanted.could_be(position, p)
        ]
        fallen = [subjects.life(name) for name, piece in position.gone.items() if wanted.fits(piece)]
        return (*lost, *fallen, *[subjects.strangers(wanted.tile)] * bool(position.unknown))

    def observe(self, step: Step, true: bool) -> None:
        position = step.position
        if not true:
            # Those that the record has there are somewhere else.
            wrong = [
                piece for piece in position.pieces.values() if self.wanted.fits(piece) and piece.is_enemy
            ]
            whereabouts.lose(
                step, wrong, tuple(tile.name for tile in position.standing_tiles()), UNKNOWN_STEP
            )
        super().observe(step, true)

    def state(self, step: Step, true: bool) -> None:
        position, (kind, masked, tile) = step.position, self.wanted
        if not true:
            for piece in list(filter(self.wanted.fits, position.pieces.values())):
                step.keep(PieceLeft(piece.name, REMOVED, tile))
            for piece in whereabouts.clear(step, tile, self.wanted._replace(tile="")):
                step.keep(PieceLeft(piece.name, ELIMINATED, tile))
        elif not (
            position.turn and position.unknown and whereabouts.bring_in(step, self.wanted, (tile,), ())
        ):
            kind = UNKNOWN if kind == SOLDIER else kind
            name = given_name(position, kind)
            step.keep(PiecePlaced(name, kind, tile, bool(masked)))
            step.settle((subjects.life(name),))
            if kind == GOLIATH:
                nest.connect(step, position.pieces[name])

    def absence(self, position: SabotagePosition) -> tuple[Rule, str]:
        return base.ENEMY_MOVE, f"There is no {self.wanted}."


@dataclass
class Door(Claim):
    tile: str
    other: str
    setting: str

    def holds(self, position: SabotagePosition) -> bool:
        link = position.tiles[self.tile].links.get(self.other)
        return link is not None and link.barrier == self.setting

    def subjects(self, position: SabotagePosition) -> tuple[str, ...]:
        return (subjects.door(self.tile, self.other),)

    def state(self, step: Step, true: bool) -> None:
        if self.other not in step.position.tiles[self.tile].links:
            raise Unreadable(f"{self.tile} and {self.other} are not linked. Add a “link” line first.")
        step.keep(DoorSet(self.tile, self.other, OPEN if (self.setting == OPEN) == true else LOCKED))

    def absence(self, position: SabotagePosition) -> tuple[Rule, str]:
        link = position.tiles[self.tile].links.get(self.other)
        if link and link.barrier in (OPEN, LOCKED):
            return base.MOVE_DOOR, f"The door between {self.tile} and {self.other} is {link.barrier}."
        return base.MOVE_DOOR, f"There is no door between {self.tile} and {self.other}."


@dataclass
class Result(Claim):
    result: str

    def holds(self, position: SabotagePosition) -> bool:
        return position.result == self.result

    def subjects(self, position: SabotagePosition) -> tuple[str, ...]:
        return (RESULT,)

    def state(self, step: Step, true: bool) -> None:
        step.keep(ResultReached(self.result if true else ""))

    def absence(self, position: SabotagePosition) -> tuple[Rule, str]:
        lacking = victory.shortfall(position) if self.result == WIN else ""
        return base.VICTORY, f"The game is not decided yet{f', and {lacking}' if lacking else ''}."
