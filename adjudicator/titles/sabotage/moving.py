"""A commando's moves: entering play, walking, sneaking and leaving."""

from adjudicator.engine.errors import Unreadable
from adjudicator.titles.sabotage import gas, reaction, stealth
from adjudicator.titles.sabotage.actions import Action, put_back
from adjudicator.titles.sabotage.base_rules import MOVE_ADJACENT, MOVE_DOOR, MOVE_ENTER
from adjudicator.titles.sabotage.names import read_piece, read_tile
from adjudicator.titles.sabotage.terms import REPORTED, Step
from adjudicator.titles.sabotage.tiles import barrier_between, check_adjacent, check_space
from domain.titles.sabotage import subjects
from domain.titles.sabotage.piece_facts import PieceLeft, PieceMoved
from domain.titles.sabotage.position import ESCORT, EXITED, LOCKED, OPEN, Piece, Tile

SNEAK_COST = 2


def move(action: Action) -> None:
    _go(action, sneaking=False)


def sneak(action: Action) -> None:
    _go(action, sneaking=True)


def _go(action: Action, *, sneaking: bool) -> None:
    step, commando = action.step, action.commando
    destination = read_tile(step.position, action.words)
    escort = _read_escort(action)
    origin = action.begin(SNEAK_COST if sneaking else 1, entering=True)
    party = _party(step, commando, escort)
    _check_the_way(step, commando, origin, destination)
    check_space(step, commando, destination, len(party))

    was_visible = commando.visible
    for piece in party:
        if piece.tile:
            rule, goes = MOVE_ADJACENT, f"{'sneaks' if sneaking else 'moves'} from {piece.tile} to"
        else:
            rule, goes = MOVE_ENTER, "enters play on"
        moved = PieceMoved(piece.name, piece.tile, destination.name)
        step.enact(moved, rule, f"{piece.name} {goes} {destination.name}.")
    for piece in party:
        gas.enter(step, piece, destination)
    if commando.fate:
        return
    stealth.enter(step, commando, destination, sneaking=sneaking)
    if was_visible or commando.visible:
        if origin is not destination:
            reaction.provoke(step, commando, origin, leaving=True, revealed=not was_visible)
        reaction.provoke(step, commando, destination, revealed=not was_visible)


def _check_the_way(step: Step, commando: Piece, origin: Tile, destination: Tile) -> None:
    if not origin.name:
        if destination.trapdoor != OPEN:
            step.flag(MOVE_ENTER, f"{commando.name} cannot enter play there: {_no_trapdoor(destination)}.")
    elif barrier_between(origin, destination) == LOCKED:
        step.flag(MOVE_DOOR, f"The door between {origin.name} and {destination.name} is locked.")
    else:
        check_adjacent(step, commando, origin, destination)


def leave(action: Action) -> None:
    step, commando = action.step, action.commando
    escort = _read_escort(action)
    here = action.begin(1)
    if here.name and here.trapdoor != OPEN:
        step.flag(MOVE_ENTER, f"{commando.name} cannot exit: {_no_trapdoor(here)}.", clause=REPORTED)
    for piece in _party(step, commando, escort):
        exited = PieceLeft(piece.name, EXITED, piece.tile)
        step.enact(exited, MOVE_ENTER, f"{piece.name} gets out.", (subjects.place(piece.name),))


def _no_trapdoor(tile: Tile) -> str:
    return f"the trap door on {tile.name} is locked" if tile.trapdoor else f"{tile.name} has no trap door"


def _read_escort(action: Action) -> Piece | None:
    if not action.words.accept("with"):
        return None
    escort = read_piece(action.step.position, action.words, "an escort")
    if escort.kind != ESCORT:
        raise Unreadable(f"{escort.name} is not an escort. Give each commando a line of his own.")
    return escort


def _party(step: Step, commando: Piece, escort: Piece | None) -> list[Piece]:
    if escort is None:
        return [commando]
    put_back(step, escort)
    if escort.tile != commando.tile:
        step.flag(MOVE_ADJACENT, f"{escort.name} is not on {commando.name}'s tile, and cannot go with him.")
    return [commando, escort]
