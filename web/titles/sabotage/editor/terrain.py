"""Laying, linking, moving and lifting tiles."""

from collections.abc import Sequence

from adjudicator.engine.errors import Refused
from adjudicator.titles.sabotage.names import names_in_use
from domain.titles.sabotage.position import OPPOSITE, Link, SabotagePosition, Terrain, Tile
from web.drawing.editor import PLACE, Done, Target, fresh_name, named
from web.drawing.fields import Values
from web.titles.sabotage.layout import STEPS, Cell, lay_out

# An empty cell and an edge are named from a tile, as in "east T1", which holds however the terrain grows.
CELL, EDGE = "cell", "edge"
# The one cell of an empty terrain, and a terrain itself. Both bear the terrain's name.
FIRST_CELL, TERRAIN = "first-cell", "terrain"


def tiles_of(position: SabotagePosition, terrain: str) -> list[Tile]:
    return [tile for tile in position.tiles.values() if tile.terrain == terrain]


def beside(cell: Cell, direction: str) -> Cell:
    return cell[0] + STEPS[direction][0], cell[1] + STEPS[direction][1]


def add_terrain(position: SabotagePosition, _targets: Sequence[Target], _values: Values) -> Done:
    name = fresh_name("Terrain-", position.terrains)
    position.terrains[name] = Terrain(name)
    return Done(f"{name} is added.", Target(TERRAIN, name))


def lay_tile(size: str, position: SabotagePosition, targets: Sequence[Target], values: Values) -> Done:
    """On a tile that is already there, it changes that tile."""
    if targets[0].kind == PLACE:
        tile = named(position.tiles, targets[0].name)
    else:
        tile = Tile(fresh_name("T", names_in_use(position)), "", size)
        put_tile(position, tile, targets[0])
    tile.size, tile.indoor = size, bool(values["indoor"])
    return Done(f"{tile.name} is {size} and {'indoor' if tile.indoor else 'outdoor'}.")


def put_tile(position: SabotagePosition, tile: Tile, where: Target) -> None:
    """In an empty cell, linked by an open way to each neighbour there."""
    if where.kind == FIRST_CELL:
        terrain, cell = named(position.terrains, where.name).name, (0, 0)
    else:
        anchor, direction = _side(position, where)
        terrain = anchor.terrain
        cell = beside(lay_out(tiles_of(position, terrain)).cells[anchor.name], direction)
    grid = _pinned(position, terrain)
    if cell in grid:
        raise Refused(f"{grid[cell].name} already lies there.")
    _unlink_all(position, tile)
    tile.terrain, tile.at = terrain, cell
    position.tiles[tile.name] = tile
    for direction in STEPS:
        neighbour = grid.get(beside(cell, direction))
        if neighbour and neighbour is not tile:
            _link(tile, direction, neighbour, "")


def set_edge(
    barrier: str | None, position: SabotagePosition, targets: Sequence[Target], _values: Values
) -> Done:
    """With None, the two tiles are not linked at all."""
    tile, direction = _side(position, targets[0])
    grid = _pinned(position, tile.terrain)
    other = grid.get(beside(tile.at or (0, 0), direction))
    if other is None:
        raise Refused(f"No tile lies {direction} of {tile.name}.")
    if barrier is None:
        tile.links.pop(other.name, None)
        other.links.pop(tile.name, None)
    else:
        _link(tile, direction, other, barrier)
    return Done(f"The edge between {tile.name} and {other.name} is changed.")


def lift_tile(position: SabotagePosition, tile: Tile) -> None:
    """All that is on it goes too, but for commandos, who wait off the board."""
    _pinned(position, tile.terrain)
    _unlink_all(position, tile)
    del position.tiles[tile.name]


def rename_tile(position: SabotagePosition, tile: Tile, name: str) -> None:
    if name != tile.name and name in position.tiles:
        raise Refused(f"Another tile is already called {name}.")
    for other in tile.links:
        links = position.tiles[other].links
        links[name] = links.pop(tile.name)
    for piece in (*position.pieces.values(), *position.gone.values()):
        if piece.tile == tile.name:
            piece.tile = name
    if tile.name in position.nests:
        position.nests[name] = position.nests.pop(tile.name)
    tile.name = name
    position.tiles = {each.name: each for each in position.tiles.values()}


def _side(position: SabotagePosition, target: Target) -> tuple[Tile, str]:
    direction, _, name = target.name.partition(" ")
    named(STEPS, direction)
    return named(position.tiles, name), direction


def _pinned(position: SabotagePosition, terrain: str) -> dict[Cell, Tile]:
    """Fix each tile where it is drawn, so that a change of links does not move it."""
    cells = lay_out(tiles_of(position, terrain)).cells
    for name, cell in cells.items():
        position.tiles[name].at = cell
    return {cell: position.tiles[name] for name, cell in cells.items()}


def _link(tile: Tile, direction: str, other: Tile, barrier: str) -> None:
    tile.links[other.name] = Link(direction, barrier)
    other.links[tile.name] = Link(OPPOSITE[direction], barrier)


def _unlink_all(position: SabotagePosition, tile: Tile) -> None:
    for other in tile.links:
        del position.tiles[other].links[tile.name]
    tile.links.clear()
