"""Where the rules send each enemy in the movement step."""

from collections.abc import Iterable, Sequence

from adjudicator.engine.options import Options
from adjudicator.titles.sabotage.enemy_fire import is_prey
from adjudicator.titles.sabotage.tiles import distances, free_spaces
from domain.titles.sabotage.position import (
    LOCKED,
    OBJECTIVE,
    UNKNOWN,
    WALL,
    Order,
    Piece,
    SabotagePosition,
    Tile,
)

HUNT, PATROL, UNTOLD, ENGAGED, SENTRY = "hunt", "event", "unknown", "engaged", "sentry"


def quarry_of(position: SabotagePosition) -> tuple[str, ...]:
    """The tiles that enemies make for."""
    return tuple(dict.fromkeys(piece.tile for piece in position.pieces.values() if is_prey(piece)))


def distances_to(position: SabotagePosition, quarry: Iterable[str], terrain: str) -> dict[str, int]:
    return distances(position, [name for name in quarry if position.tiles[name].terrain == terrain])


def nearest(position: SabotagePosition, quarry: Iterable[str], origin: Tile) -> list[str]:
    """The tiles of the quarry on this terrain that are the fewest moves away."""
    moves = distances(position, (origin.name,))
    near = [name for name in quarry if name in moves and position.tiles[name].terrain == origin.terrain]
    return [name for name in near if moves[name] == min(moves[other] for other in near)]


def give_orders(
    position: SabotagePosition, options: Options, quarry: Sequence[str], enemies: Iterable[Piece]
) -> dict[str, Order]:
    scents: dict[str, dict[str, int]] = {}
    by_tile: dict[str, Order] = {}
    orders = {}
    for enemy in enemies:
        tile = position.tiles[enemy.tile]
        if tile.name not in by_tile:
            if tile.terrain not in scents:
                scents[tile.terrain] = distances_to(position, quarry, tile.terrain)
            by_tile[tile.name] = _order_on(position, tile, scents[tile.terrain])
        order = Order(SENTRY) if enemy.sentry else by_tile[tile.name]
        if order.ways and (enemy.is_soldier or enemy.active) and open_ways(position, options, enemy, order):
            order = Order(order.motive, order.ways, due=True, unlocks=order.unlocks)
        orders[enemy.name] = order
    return orders


def _order_on(position: SabotagePosition, tile: Tile, scent: dict[str, int]) -> Order:
    present = position.on(tile)
    unlocks = any(piece.is_soldier for piece in present)
    if tile.name in position.nests or any(piece.kind == OBJECTIVE for piece in present):
        return Order(SENTRY, unlocks=unlocks)
    distance = scent.get(tile.name)
    if distance == 0:
        return Order(ENGAGED, unlocks=unlocks)
    exits = {name: link for name, link in tile.links.items() if link.barrier != WALL}
    if scent:
        nearer = [name for name in exits if distance and scent[name] < distance]
        return Order(HUNT, tuple(nearer), unlocks=unlocks)
    direction = position.direction_on(tile.terrain)
    if direction in ("", UNKNOWN):
        return Order(UNTOLD, unlocks=unlocks)
    return Order(PATROL, tuple(name for name in exits if exits[name].direction == direction), unlocks=unlocks)


def passable_ways(position: SabotagePosition, enemy: Piece, order: Order) -> list[str]:
    """The ways of its order that no door bars to it."""
    links = position.tiles[enemy.tile].links
    unlocks = enemy.is_soldier or order.unlocks
    return [way for way in order.ways if way in links and (unlocks or links[way].barrier != LOCKED)]


def open_ways(position: SabotagePosition, options: Options, enemy: Piece, order: Order) -> list[str]:
    """The passable ways that have room now."""
    ways = passable_ways(position, enemy, order)
    return [way for way in ways if free_spaces(position, options, position.tiles[way]) > 0]


def unmoved(position: SabotagePosition) -> list[tuple[Piece, Order]]:
    """The enemies that are able to move and have not, each with its order."""
    acted = set(position.acted)
    waiting = [(position.pieces[name], order) for name, order in position.orders.items() if name not in acted]
    return [(enemy, order) for enemy, order in waiting if enemy.tile and (enemy.is_soldier or enemy.active)]


def moves_due(position: SabotagePosition, options: Options) -> list[tuple[Piece, list[str]]]:
    """The enemies that must still move, each with the tiles that it may go to."""
    return [
        (enemy, ways)
        for enemy, order in unmoved(position)
        if order.due and (ways := open_ways(position, options, enemy, order))
    ]
