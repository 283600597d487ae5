"""A `gap` in the record."""

from adjudicator.engine.common_rules import UNKNOWN_STEP
from adjudicator.titles.sabotage import nest, omissions, whereabouts
from adjudicator.titles.sabotage.terms import Step
from domain.core.facts import PHASE, PhaseBegun
from domain.titles.sabotage import subjects
from domain.titles.sabotage.piece_facts import ConditionChanged, WoundsChanged
from domain.titles.sabotage.position import COMMANDOS, LOCKED, OBJECTIVE, Piece, SabotagePosition, Tile
from domain.titles.sabotage.turn_facts import ActionsSaved, TurnEnded


def lose_track(step: Step) -> None:
    """Only the map, and what nothing can undo on it, stays known."""
    position = step.position
    tiles = list(position.standing_tiles())
    names = tuple(tile.name for tile in tiles)
    omissions.close(step)
    if position.turn:
        step.keep(TurnEnded())
        step.keep(PhaseBegun(COMMANDOS))
    about = [PHASE, subjects.LOOT, "life:", "has:", "item:"]
    for piece in [*position.pieces.values(), *position.gone.values()]:
        if piece.is_friend:
            about += _forget_state(step, piece)
        elif piece.kind == OBJECTIVE and not piece.used:
            about.append(subjects.used(piece.name))
        elif piece.is_barrel and piece.on_board:
            about.append(subjects.gas(piece.tile))
        if piece.is_character and names and (piece.is_friend or not piece.fate):
            home = position.terrain_of(piece)
            anywhere = tuple(sorted(names, key=lambda name: position.tiles[name].terrain != home))
            whereabouts.lose(step, (piece,), anywhere, UNKNOWN_STEP)
        elif piece.on_board:
            whereabouts.lose(step, (piece,), (piece.tile,), UNKNOWN_STEP)
    for tile in tiles:
        about += _changeable(position, tile)
    step.blur(dict.fromkeys(about), UNKNOWN_STEP, "Nobody recorded what happened here.")
    nest.refresh(step, fixing=True)


def _forget_state(step: Step, friend: Piece) -> list[str]:
    """Put the kindest guess in its place, and give its subjects."""
    name = friend.name
    if friend.wounds or friend.critical:
        step.keep(WoundsChanged(name, 0))
        step.keep(ConditionChanged(name, None))
    step.keep(ActionsSaved(name, step.options.number("save.limit")))
    aspects = (
        subjects.stealth,
        subjects.wounds,
        subjects.critical,
        subjects.actions,
        subjects.saved,
        subjects.uniform,
    )
    return [aspect(name) for aspect in aspects]


def _changeable(position: SabotagePosition, tile: Tile) -> list[str]:
    name, terrain = tile.name, position.terrains[tile.terrain]
    open_if = {
        subjects.strangers(name): True,
        subjects.alarm(terrain.name): True,
        subjects.switch(terrain.name): not terrain.silenced,
        subjects.gas(name): tile.gas is not None,
        subjects.smoke(name): not tile.smoke,
        subjects.trapdoor(name): tile.trapdoor == LOCKED,
        subjects.entrance(name): tile.entrance and not tile.barricaded,
    }
    open_if |= {subjects.door(name, other): link.barrier == LOCKED for other, link in tile.links.items()}
    return [subject for subject, opens in open_if.items() if opens]
