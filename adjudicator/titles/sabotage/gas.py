"""Gas barrels."""

from collections.abc import Iterable

from adjudicator.engine.catalogue import Rule
from adjudicator.engine.unknown import Truth, both, no
from adjudicator.titles.sabotage import alarm, knowledge, whereabouts
from adjudicator.titles.sabotage.casualties import Harm, eliminate, imperil_stand_ins, imperil_unseen, spare
from adjudicator.titles.sabotage.expansion_rules import GAS_EXPIRY, GAS_KILLS, GAS_MASK, GOLIATH_GAS
from adjudicator.titles.sabotage.knowledge import SOLDIER, Wanted
from adjudicator.titles.sabotage.terms import Step
from domain.titles.sabotage import subjects
from domain.titles.sabotage.board_facts import GasExpired, GasReleased
from domain.titles.sabotage.fact import Spared, Unchanged
from domain.titles.sabotage.position import Piece, Tile


def destroy(step: Step, victims: Iterable[tuple[Piece, Harm]]) -> None:
    """Eliminate pieces that are struck together. The gas of any barrel comes after."""
    fallen = [(piece, harm) for piece, harm in victims if eliminate(step, piece, harm)]
    for piece, harm in fallen:
        imperil_stand_ins(step, piece, harm)
        if piece.is_barrel:
            release(step, piece, harm.by)


def release(step: Step, barrel: Piece, by: str) -> None:
    position = step.position
    if not barrel.tile:
        return
    tile = position.tiles[barrel.tile]
    text = f"The gas fills {tile.name} until the end of turn {position.turn}."
    if step.derive(GasReleased(tile.name, position.turn), GAS_KILLS, text, (subjects.life(barrel.name),)):
        gas_the_tile(step, tile, by)


def may_fill(step: Step, tile: Tile, rule: Rule) -> None:
    """A barrel there may have burst."""
    step.blur((subjects.gas(tile.name),), rule)
    _all_breathe(step, tile, "", knowledge.gassed(step.position, tile))
    catch_unseen(step, tile)


def gas_the_tile(step: Step, tile: Tile, by: str) -> None:
    _all_breathe(step, tile, by)
    if step.position.unknown:
        catch_unseen(step, tile)
        _explain_masks(step, tile)
    alarm.stays_off(step, tile.terrain, GAS_KILLS, "gas is silent", (subjects.gas(tile.name),))


def _explain_masks(step: Step, tile: Tile) -> None:
    for piece in knowledge.lost_on(step.position, tile.name):
        if piece.is_soldier and knowledge.masked(step.position, piece) is True and step.binds(GAS_MASK):
            text = f"If {piece.name} is on {tile.name}, his mask saves him from the gas."
            step.enact(
                Spared(piece.name), GAS_MASK, text, (subjects.gas(tile.name), subjects.kind(piece.name))
            )


def catch_unseen(step: Step, tile: Tile) -> None:
    """Those who may be in the gas with no mask may be dead, and are surely not alive there."""
    unmasked = Wanted(SOLDIER, masked=False)
    if step.binds(GAS_KILLS):
        imperil_unseen(step, tile.name, unmasked, GAS_KILLS, (subjects.gas(tile.name),))
        if knowledge.gassed(step.position, tile) is True:
            for piece in whereabouts.clear(step, tile.name, unmasked):
                eliminate(
                    step, piece, Harm(GAS_KILLS, "by the gas, if not before", (subjects.gas(tile.name),))
                )


def enter(step: Step, piece: Piece, tile: Tile) -> None:
    """Gas works on whoever comes onto its tile."""
    if (gassed := knowledge.gassed(step.position, tile)) is True:
        text = f"{piece.name} enters the gas on {tile.name}, which works until the end of the turn."
        gassed = step.derive(Unchanged(), GAS_EXPIRY, text, (subjects.gas(tile.name),))
    if gassed:
        _breathe(step, piece, tile, "", gassed)


def _all_breathe(step: Step, tile: Tile, by: str, gassed: Truth = True) -> None:
    for piece in step.position.on(tile):
        if piece.is_character:
            _breathe(step, piece, tile, by, gassed)


def _breathe(step: Step, piece: Piece, tile: Tile, by: str, gassed: Truth = True) -> None:
    gas, masked = subjects.gas(tile.name), knowledge.masked(step.position, piece)
    equipped = (gas, subjects.kind(piece.name))
    if piece.is_goliath and spare(step, piece, GOLIATH_GAS, "gas does not affect a Goliath", equipped):
        return
    if masked is True and spare(step, piece, GAS_MASK, "his mask saves him from the gas", equipped):
        return
    given = gassed if masked is True else both(gassed, no(masked))
    eliminate(step, piece, Harm(GAS_KILLS, "by the gas", (gas, subjects.place(piece.name)), by, given=given))


def expire(step: Step) -> None:
    for tile in step.position.tiles.values():
        if knowledge.gassed(step.position, tile):
            text = (
                f"{'Any' if tile.gas is None else 'The'} gas on {tile.name} clears with the end of the turn."
            )
            step.derive(GasExpired(tile.name), GAS_EXPIRY, text, (subjects.gas(tile.name),), stated=True)
