"""Where the rules send each enemy in the movement step."""

from collections.abc import Iterable, Sequence

from adjudicator.engine.common_rules import FORGOTTEN, UNKNOWN_STEP
from adjudicator.engine.notation.spelling import listing
from adjudicator.engine.options import Options
from adjudicator.engine.unknown import Unknown
from adjudicator.titles.sabotage import knowledge, nest
from adjudicator.titles.sabotage.base_rules import ENEMY_DIRECTION, ENEMY_MOVE
from adjudicator.titles.sabotage.knowledge import is_prey
from adjudicator.titles.sabotage.names import names_of
from adjudicator.titles.sabotage.terms import Step
from adjudicator.titles.sabotage.tiles import ANY_ROOM, distances, free_spaces
from domain.core.facts import PHASE
from domain.core.verdict import EARLIER
from domain.titles.sabotage import subjects
from domain.titles.sabotage.position import (
    ENEMIES,
    GOLIATH,
    LOCKED,
    OBJECTIVE,
    UNKNOWN,
    WALL,
    Order,
    Piece,
    SabotagePosition,
    Tile,
)
from domain.titles.sabotage.turn_facts import OrdersGiven

HUNT, PATROL, UNTOLD, ENGAGED, SENTRY = "hunt", "event", "unknown", "engaged", "sentry"
# Where it should go depends on something that the record leaves open.
UNSURE = "unsure"


def quarry_of(position: SabotagePosition) -> tuple[str, ...]:
    """The tiles that enemies make for."""
    return tuple(dict.fromkeys(piece.tile for piece in position.commandos() if is_prey(piece)))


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
        if position.unknown and _is_unsure(position, options, enemy, order):
            order = Order(UNSURE, unlocks=order.unlocks)
        if order.ways and (enemy.is_soldier or enemy.active) and open_ways(position, options, enemy, order):
            order = Order(order.motive, order.ways, due=True, unlocks=order.unlocks)
        orders[enemy.name] = order
    return orders


def _is_unsure(position: SabotagePosition, options: Options, enemy: Piece, order: Order) -> bool:
    if enemy.is_goliath and isinstance(knowledge.active(position, enemy), Unknown):
        return True
    if order.motive == SENTRY:
        return False
    terrain = position.terrain_of(enemy)
    for commando in position.commandos():
        hunted = knowledge.hunted(position, commando)
        if (commando.maybe_at and hunted) or (
            isinstance(hunted, Unknown) and position.terrain_of(commando) == terrain
        ):
            return True
    return any(piece.kind == OBJECTIVE for piece in knowledge.lost_on(position, enemy.tile)) or any(
        (
            knowledge.unseen_on(position, way)
            and free_spaces(position, options, position.tiles[way]) != ANY_ROOM
        )
        or (enemy.is_goliath and position.tiles[enemy.tile].links[way].barrier == LOCKED)
        for way in order.ways
    )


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


def open_step(step: Step) -> None:
    position = step.position
    enemies = [piece for piece in position.pieces.values() if piece.tile and piece.kind in ENEMIES]
    quarry = quarry_of(position)
    step.keep(OrdersGiven(give_orders(position, step.options, quarry, enemies), quarry))
    explain_idle_goliaths(step)


def check_step(step: Step) -> None:
    position = step.position
    for enemy, ways in moves_due(position, step.options):
        message = f"{EARLIER}{enemy.name} should have moved to {listing(ways, 'or')}."
        causes = (*motives(position, enemy, position.orders[enemy.name]), subjects.place(enemy.name))
        step.omit(ENEMY_MOVE, message, enemy.name, PHASE, causes=causes)


def flag_unsure(step: Step, enemy: Piece, order: Order) -> None:
    terrain = step.position.terrain_of(enemy)
    if order.motive == UNSURE:
        step.unchecked(
            UNKNOWN_STEP, "Where the enemy had to move depends on play that the record leaves out."
        )
    elif step.position.direction_on(terrain):
        step.unchecked(FORGOTTEN, f"Nobody remembers which way the event sent the enemies on {terrain}.")
    else:
        step.unchecked(
            ENEMY_DIRECTION, f"No event is recorded for {terrain}, so we cannot tell the direction."
        )


def post(position: SabotagePosition, enemy: Piece) -> str:
    if enemy.sentry:
        return "as a sentry"
    return "in the nest" if enemy.tile in position.nests else "to guard the objective"


def heading(position: SabotagePosition, origin: Tile, order: Order) -> str:
    if order.motive == HUNT:
        return "towards the nearest visible commando"
    return f"{position.direction_on(origin.terrain)} as the event says"


def motives(position: SabotagePosition, enemy: Piece, order: Order) -> tuple[str, ...]:
    terrain = position.tiles[enemy.tile].terrain
    causes = [subjects.active(enemy.name)] if enemy.active else []
    if order.motive == HUNT:
        for name in position.quarry:
            tile = position.tiles[name]
            if tile.terrain == terrain:
                causes += [subjects.stealth(piece.name) for piece in position.on(tile) if is_prey(piece)]
    elif position.direction_on(terrain):
        causes.append(subjects.event(terrain if terrain in position.events else ""))
    return tuple(causes)


def explain_idle_goliaths(step: Step) -> None:
    position = step.position
    idle: dict[str, list[Piece]] = {}
    for piece in position.pieces.values():
        if (
            piece.kind == GOLIATH
            and piece.tile
            and not knowledge.active(position, piece)
            and piece.name not in position.acted
        ):
            idle.setdefault(position.tile_of(piece).terrain, []).append(piece)
    for goliaths in idle.values():
        about = [aspect(name) for name in names_of(goliaths) for aspect in (subjects.place, subjects.active)]
        nest.explain_idle(step, goliaths, "move", tuple(about))
