"""Gas barrels."""

from collections.abc import Iterable

from adjudicator.titles.sabotage import alarm
from adjudicator.titles.sabotage.casualties import Harm, eliminate, spare
from adjudicator.titles.sabotage.expansion_rules import GAS_EXPIRY, GAS_KILLS, GAS_MASK, GOLIATH_GAS
from adjudicator.titles.sabotage.terms import Step
from domain.titles.sabotage import subjects
from domain.titles.sabotage.board_facts import GasExpired, GasReleased
from domain.titles.sabotage.fact import Unchanged
from domain.titles.sabotage.position import Piece, Tile


def destroy(step: Step, victims: Iterable[tuple[Piece, Harm]]) -> None:
    """Eliminate pieces that are struck together. The gas of any barrel comes after."""
    burst = [(piece, harm) for piece, harm in victims if eliminate(step, piece, harm) and piece.is_barrel]
    for barrel, harm in burst:
        release(step, barrel, harm.by)


def release(step: Step, barrel: Piece, by: str) -> None:
    position = step.position
    if not barrel.tile:
        return
    tile = position.tiles[barrel.tile]
    text = f"The gas fills {tile.name} until the end of turn {position.turn}."
    if step.derive(GasReleased(tile.name, position.turn), GAS_KILLS, text, (subjects.life(barrel.name),)):
        gas_the_tile(step, tile, by)


def gas_the_tile(step: Step, tile: Tile, by: str) -> None:
    for piece in step.position.on(tile):
        if piece.is_character:
            _breathe(step, piece, tile, by)
    alarm.stays_off(step, tile.terrain, GAS_KILLS, "gas is silent", (subjects.gas(tile.name),))


def enter(step: Step, piece: Piece, tile: Tile) -> None:
    """Gas works on whoever comes onto its tile."""
    if tile.gas is not None:
        text = f"{piece.name} enters the gas on {tile.name}, which works until the end of the turn."
        if step.derive(Unchanged(), GAS_EXPIRY, text, (subjects.gas(tile.name),)):
            _breathe(step, piece, tile, "")


def _breathe(step: Step, piece: Piece, tile: Tile, by: str) -> None:
    gas = subjects.gas(tile.name)
    equipped = (gas, subjects.kind(piece.name))
    if piece.is_goliath and spare(step, piece, GOLIATH_GAS, "gas does not affect a Goliath", equipped):
        return
    if piece.masked and spare(step, piece, GAS_MASK, "his mask saves him from the gas", equipped):
        return
    eliminate(step, piece, Harm(GAS_KILLS, "by the gas", (gas, subjects.place(piece.name)), by))


def expire(step: Step) -> None:
    for tile in step.position.tiles.values():
        if tile.gas is not None:
            text = f"The gas on {tile.name} clears with the end of the turn."
            step.derive(GasExpired(tile.name), GAS_EXPIRY, text, (subjects.gas(tile.name),))
