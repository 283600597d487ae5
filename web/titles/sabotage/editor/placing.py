"""Putting pieces and tokens on the table, moving them, and taking them off."""

from collections.abc import Sequence

from adjudicator.engine.errors import Refused
from adjudicator.titles.sabotage.names import NAMELESS, given_name, item_word, names_in_use
from domain.titles.sabotage.position import (
    COMMANDO,
    DESTROY,
    ESCORT,
    OBJECTIVE,
    Piece,
    SabotagePosition,
    Tile,
)
from web.drawing.editor import PIECE, PLACE, Done, Target, fresh_name, named
from web.drawing.fields import Values, capitalised
from web.titles.sabotage.editor.terrain import CELL, FIRST_CELL, TERRAIN, lift_tile, put_tile, tiles_of

OFF_BOARD = "off-board"


def place_piece(kind: str, position: SabotagePosition, targets: Sequence[Target], values: Values) -> Done:
    if kind in NAMELESS:
        name = given_name(position, kind)
    else:
        name = fresh_name(f"{kind.title()}-", names_in_use(position))
    piece = position.pieces[name] = Piece(
        name,
        kind,
        _tile_name(position, targets[0]),
        masked=bool(values.get("masked")),
        sentry=bool(values.get("sentry")),
        visible=kind == ESCORT,
        goal=values.get("goal", DESTROY) if kind == OBJECTIVE else "",
    )
    return Done(_whereabouts(piece), Target(PIECE, name) if kind == COMMANDO else None)


def toggle_nest(position: SabotagePosition, targets: Sequence[Target], _values: Values) -> Done:
    tile = named(position.tiles, targets[0].name)
    if position.nests.pop(tile.name, None) is None:
        position.nests[tile.name] = False
    return _toggled(tile, "nest", tile.name in position.nests)


def toggle_entrance(position: SabotagePosition, targets: Sequence[Target], _values: Values) -> Done:
    tile = named(position.tiles, targets[0].name)
    tile.entrance = not tile.entrance
    return _toggled(tile, "entrance", tile.entrance)


def toggle_switch(position: SabotagePosition, targets: Sequence[Target], _values: Values) -> Done:
    tile = named(position.tiles, targets[0].name)
    tile.switch = not tile.switch
    return _toggled(tile, "alarm switch", tile.switch)


def toggle_trapdoor(position: SabotagePosition, targets: Sequence[Target], values: Values) -> Done:
    tile = named(position.tiles, targets[0].name)
    tile.trapdoor = "" if tile.trapdoor == values["trapdoor"] else values["trapdoor"]
    return _toggled(tile, "trap door", bool(tile.trapdoor))


def lay_item(position: SabotagePosition, targets: Sequence[Target], values: Values) -> Done:
    tile = named(position.tiles, targets[0].name)
    tile.items.append(values["item"])
    return Done(f"{capitalised(item_word(values['item']))} lies at {tile.name}.")


def move(position: SabotagePosition, targets: Sequence[Target], _values: Values) -> Done:
    what, where = targets
    to_empty_cell = where.kind in (CELL, FIRST_CELL)
    if what.kind == PLACE:
        if not to_empty_cell:
            raise Refused("A tile moves to an empty cell. To move a piece, tap the piece itself.")
        put_tile(position, named(position.tiles, what.name), where)
        return Done(f"{what.name} is moved.")
    piece = named(position.pieces, what.name)
    if to_empty_cell or (where.kind == OFF_BOARD and not piece.is_commando):
        raise Refused(f"{piece.name} must be on a tile.")
    piece.tile, piece.active = _tile_name(position, where), False
    return Done(_whereabouts(piece))


def erase(position: SabotagePosition, targets: Sequence[Target], _values: Values) -> Done:
    """A tile loses its tokens first, and goes itself at the next tap."""
    kind, name = targets[0]
    if kind == PIECE:
        del position.pieces[named(position.pieces, name).name]
    elif kind == TERRAIN:
        del position.terrains[named(position.terrains, name).name]
        for tile in tiles_of(position, name):
            lift_tile(position, tile)
    elif _clear_tokens(position, named(position.tiles, name)):
        return Done(f"The tokens at {name} are erased. Tap again to erase the tile.")
    else:
        lift_tile(position, position.tiles[name])
    return Done(f"{name} is erased.")


def _clear_tokens(position: SabotagePosition, tile: Tile) -> bool:
    bare = Tile(
        tile.name, tile.terrain, tile.size, tile.indoor, tile.spaces, tile.at, tile.links, tile.pieces
    )
    position.tiles[tile.name] = bare
    had_nest = position.nests.pop(tile.name, None) is not None
    return had_nest or bare != tile


def _tile_name(position: SabotagePosition, target: Target) -> str:
    return "" if target.kind == OFF_BOARD else named(position.tiles, target.name).name


def _whereabouts(piece: Piece) -> str:
    return f"{piece.name} is at {piece.tile}." if piece.tile else f"{piece.name} waits off the board."


def _toggled(tile: Tile, token: str, there: bool) -> Done:
    return Done(f"The {token} is {'put on' if there else 'taken off'} {tile.name}.")
