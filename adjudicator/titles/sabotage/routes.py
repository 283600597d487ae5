"""The ways that a commando can take across the tiles."""

from adjudicator.titles.sabotage import knowledge
from adjudicator.titles.sabotage.tiles import distances
from domain.titles.sabotage.position import LOCKED, WALL, Piece, SabotagePosition, Tile

# Which locked doors a way may pass.
SURELY_OPEN, MAYBE_OPEN, ANY_DOOR = "surely", "maybe", "any"


def moves_from(position: SabotagePosition, commando: Piece, doors: str) -> dict[str, int]:
    """How many moves away each tile is. From off the board, the first is onto a trap door."""
    barred = (WALL,) if doors == ANY_DOOR else (WALL, LOCKED)
    if commando.tile:
        return distances(position, (commando.tile,), barred, hopeful=doors == MAYBE_OPEN)
    ways_in = [
        tile.name
        for tile in position.standing_tiles()
        if (is_open := knowledge.trapdoor_open(position, tile)) is True or (is_open and doors != SURELY_OPEN)
    ]
    return {
        name: far + 1
        for name, far in distances(position, ways_in, barred, hopeful=doors == MAYBE_OPEN).items()
    }


def route_to(position: SabotagePosition, commando: Piece, goal: str, doors: str) -> tuple[str, ...]:
    """The tiles entered on a shortest way, or none if there is no way."""
    moves = {} if commando.maybe_at else moves_from(position, commando, doors)
    if not moves.get(goal):
        return ()
    route = [goal]
    while moves[route[-1]] > 1:
        links = position.tiles[route[-1]].links
        nearer = [
            name for name in links if moves.get(name) == moves[route[-1]] - 1 and links[name].barrier != WALL
        ]
        route.append(min(nearer, key=lambda name: links[name].barrier == LOCKED))
    return tuple(reversed(route))


def no_trapdoor(tile: Tile) -> str:
    return f"the trap door on {tile.name} is locked" if tile.trapdoor else f"{tile.name} has no trap door"
