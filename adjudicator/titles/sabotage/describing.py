"""A position as set-up lines."""

from collections.abc import Iterator

from adjudicator.engine.notation.spelling import spell
from adjudicator.titles.sabotage.names import SMOKE
from domain.titles.sabotage.position import (
    ESCORT,
    LOCKED,
    OBJECTIVE,
    REMOVED,
    WALL,
    Piece,
    SabotagePosition,
    Tile,
)


def describe(position: SabotagePosition) -> Iterator[str]:
    """What only the turn under way remembers, such as actions spent, is left out."""
    for weapon in position.weapons.values():
        reach = "" if weapon.range is None else f" range {weapon.range}"
        yield f"weapon {spell(weapon.name)} dice {weapon.dice}{' silent' * weapon.silent}{reach}"
    yield from (f"item {spell(item)}" for item in position.items)
    tiles = {tile.name: tile for tile in position.standing_tiles()}
    for terrain in position.terrains.values():
        if not terrain.dismantled:
            yield f"terrain {spell(terrain.name)}"
            yield from (_tile(tile) for tile in tiles.values() if tile.terrain == terrain.name)
            if terrain.alarm:
                yield f"alarm {spell(terrain.name)}"
            if terrain.silenced:
                yield f"alarm {spell(terrain.name)} silenced"
    linked: set[str] = set()
    for tile in tiles.values():
        yield from _links(tile, linked)
        linked.add(tile.name)
    for tile in tiles.values():
        yield from _tokens(position, tile)
    for piece in position.pieces.values():
        # One that can be on a single tile is put there. Others whose place is unknown are left off the board.
        at = piece.maybe_at[0] if len(piece.maybe_at) == 1 else piece.tile
        if at in tiles or piece.is_commando:
            yield from _piece(position, piece, at if at in tiles else "")
    # Those that have left play matter only for the result.
    for piece in position.gone.values():
        if piece.fate != REMOVED and (piece.is_commando or (piece.goal and piece.tile in tiles)):
            yield from _piece(position, piece, piece.tile if piece.tile in tiles else "")
            yield f"{spell(piece.name)} {piece.fate}"


def _tile(tile: Tile) -> str:
    spaces = "" if tile.spaces is None else f" spaces {tile.spaces}"
    at = "" if tile.at is None else f" at {tile.at[0]} {tile.at[1]}"
    return f"tile {spell(tile.name)} {tile.size} {'indoor' if tile.indoor else 'outdoor'}{spaces}{at}"


def _links(tile: Tile, linked: set[str]) -> Iterator[str]:
    for other, link in tile.links.items():
        if other not in linked:
            barrier = {"": "", WALL: " wall"}.get(link.barrier, f" door {link.barrier}")
            yield f"link {spell(tile.name)} {link.direction} {spell(other)}{barrier}"


def _tokens(position: SabotagePosition, tile: Tile) -> Iterator[str]:
    at = f"at {spell(tile.name)}"
    present = {
        f"nest {at}": tile.name in position.nests,
        f"entrance {at}{' barricaded' * tile.barricaded}": tile.entrance,
        f"switch {at}": tile.switch,
        f"trapdoor {at}{' locked' * (tile.trapdoor == LOCKED)}": bool(tile.trapdoor),
        f"gas {at}": tile.gas is not None,
        f"smoke {at}": tile.smoke,
    }
    yield from (line for line, there in present.items() if there)
    yield from [f"tnt {at} planted"] * tile.planted
    yield from (f"{spell(item)} {at}{' unused' * (item == SMOKE)}" for item in tile.items)


def _piece(position: SabotagePosition, piece: Piece, tile: str) -> Iterator[str]:
    name, at, masked = spell(piece.name), f" at {spell(tile)}" if tile else "", " masked" * piece.masked
    if piece.is_commando:
        items = f" with {' '.join(map(spell, piece.items))}" if piece.items else ""
        yield f"commando {name}{at}{' visible' * piece.visible}{masked}{items}"
    elif piece.kind == ESCORT:
        yield f"escort {name}{at}{masked}"
        yield from (f"{name} has {spell(item)}" for item in dict.fromkeys(piece.items))
    elif piece.kind == OBJECTIVE:
        yield f"objective {name}{at} {piece.goal}"
    elif piece.is_barrel:
        yield f"barrel {name}{at}"
    else:
        declared = f"goliath {name}" if piece.is_goliath else f"enemy {name} {piece.kind}"
        dice = "" if piece.dice is None else f" dice {piece.dice}"
        yield f"{declared}{masked}{' sentry' * piece.sentry}{dice}{at}"
    states = {
        "stealthy": piece.kind == ESCORT and not piece.visible,
        f"wounds {piece.wounds}": piece.wounds,
        f"saved {piece.saved}": piece.saved,
        "disguised": piece.disguised,
        "used": piece.used,
        "active": piece.active
        and not any(map(position.nests.get, position.nests_on(position.tile_of(piece).terrain))),
    }
    yield from (f"{name} {state}" for state, holds in states.items() if holds)
