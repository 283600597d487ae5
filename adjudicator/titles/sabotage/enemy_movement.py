"""The enemy movement step."""

from collections.abc import Sequence

from adjudicator.engine.common_rules import FORGOTTEN
from adjudicator.engine.errors import Ambiguous
from adjudicator.engine.notation.spelling import listing
from adjudicator.titles.sabotage import nest, omissions, orders
from adjudicator.titles.sabotage.actions import put_back
from adjudicator.titles.sabotage.base_rules import (
    ENEMY_DIRECTION,
    ENEMY_DOOR,
    ENEMY_MOVE,
    ENEMY_SENTRY,
    TURN_ORDER,
)
from adjudicator.titles.sabotage.enemy_fire import is_prey
from adjudicator.titles.sabotage.expansion_rules import GOLIATH_DOOR
from adjudicator.titles.sabotage.goliath import arrive_on
from adjudicator.titles.sabotage.names import all_alike, names_of
from adjudicator.titles.sabotage.orders import ENGAGED, HUNT, SENTRY, UNTOLD
from adjudicator.titles.sabotage.terms import ASSUMED, Step
from adjudicator.titles.sabotage.tiles import (
    barrier_between,
    check_adjacent,
    check_space,
    distances,
    free_spaces,
)
from domain.titles.sabotage import subjects
from domain.titles.sabotage.board_facts import DoorSet
from domain.titles.sabotage.fact import Unchanged
from domain.titles.sabotage.piece_facts import PieceMoved
from domain.titles.sabotage.position import LOCKED, MOVEMENT, OPEN, Order, Piece, SabotagePosition, Tile
from domain.titles.sabotage.turn_facts import EnemiesActed, OrdersGiven


def open_step(step: Step) -> None:
    position = step.position
    enemies = [piece for piece in position.pieces.values() if piece.is_enemy and piece.tile]
    quarry = orders.quarry_of(position)
    step.keep(OrdersGiven(orders.give_orders(position, step.options, quarry, enemies), quarry))
    _explain_idle_goliaths(step)


def close_step(step: Step) -> None:
    for enemy, ways in orders.moves_due(step.position, step.options):
        step.flag(ENEMY_MOVE, f"{enemy.name} should have moved to {listing(ways, 'or')}.")


def move(step: Step, enemy: Piece, destination: Tile) -> None:
    position, name = step.position, enemy.name
    omissions.close_reactions(step)
    put_back(step, enemy)
    origin = position.tile_of(enemy)
    if enemy.is_goliath:
        nest.require_active(step, enemy, "move")
    check_adjacent(step, enemy, origin, destination)
    check_space(step, enemy, destination)
    order = position.orders.get(name)
    if position.phase != MOVEMENT:
        step.flag(TURN_ORDER, f"{name} moves outside the enemy movement step.")
    elif origin.name:
        if order is None or name in position.acted:
            order = orders.give_orders(position, step.options, position.quarry, (enemy,))[name]
        _check_order(step, enemy, order, origin, destination)
        step.keep(EnemiesActed((name,)))
    text = f"{name} moves from {origin.name} to {destination.name}."
    causes = _motives(position, enemy, order) if order and destination.name in order.ways else ()
    step.enact(PieceMoved(name, origin.name, destination.name), ENEMY_MOVE, text, causes)
    _pass(step, enemy, order, origin, destination)


def _check_order(step: Step, enemy: Piece, order: Order, origin: Tile, destination: Tile) -> None:
    position, name = step.position, enemy.name
    if name in position.acted:
        step.flag(ENEMY_MOVE, f"{name} has already moved one tile in this step.", clause=ASSUMED)
    if destination.name in order.ways:
        return
    if order.motive == SENTRY:
        step.flag(ENEMY_SENTRY, f"{name} should stay on {origin.name}, {_post(position, enemy)}.")
    elif order.motive == UNTOLD:
        _flag_no_direction(step, origin.terrain)
    elif order.motive == ENGAGED:
        step.flag(
            ENEMY_MOVE, f"{name} should stay on {origin.name}, with a visible commando.", clause=ASSUMED
        )
    elif not orders.open_ways(position, step.options, enemy, order):
        step.flag(ENEMY_MOVE, f"{name} should stay on {origin.name}: the way is blocked.", clause=ASSUMED)
    else:
        message = f"{name} should move to {listing(order.ways, 'or')}, {_heading(position, origin, order)}."
        arguable = _arguable(step, enemy, order, origin, destination)
        step.flag(ENEMY_MOVE, message, clause=ASSUMED if arguable else None)


def _arguable(step: Step, enemy: Piece, order: Order, origin: Tile, destination: Tile) -> bool:
    """Whether the move is wrong only by what we assume: the shortest path, or the moment it is judged at."""
    position = step.position
    if order.motive == HUNT:
        scent = distances(position, orders.nearest(position, position.quarry, origin))
        if destination.name in scent and scent[destination.name] <= scent.get(origin.name, 0):
            return True
    now = orders.give_orders(position, step.options, orders.quarry_of(position), (enemy,))
    return destination.name in now[enemy.name].ways


def _flag_no_direction(step: Step, terrain: str) -> None:
    if step.position.direction_on(terrain):
        step.unchecked(FORGOTTEN, f"Nobody remembers which way the event sent the enemies on {terrain}.")
    else:
        step.unchecked(
            ENEMY_DIRECTION, f"No event is recorded for {terrain}, so we cannot tell the direction."
        )


def _post(position: SabotagePosition, enemy: Piece) -> str:
    if enemy.sentry:
        return "as a sentry"
    return "in the nest" if enemy.tile in position.nests else "to guard the objective"


def _heading(position: SabotagePosition, origin: Tile, order: Order) -> str:
    if order.motive == HUNT:
        return "towards the nearest visible commando"
    return f"{position.direction_on(origin.terrain)} as the event says"


def _motives(position: SabotagePosition, enemy: Piece, order: Order) -> tuple[str, ...]:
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


def _pass(step: Step, enemy: Piece, order: Order | None, origin: Tile, destination: Tile) -> None:
    """What follows from a move just made: the door, then whatever waits on the new tile."""
    if barrier_between(origin, destination) == LOCKED:
        door = f"door between {origin.name} and {destination.name}"
        helped = (order and order.unlocks) or any(piece.is_soldier for piece in step.position.on(origin))
        if enemy.is_soldier or helped:
            opener = enemy.name if enemy.is_soldier else f"A soldier with {enemy.name}"
            opened = DoorSet(origin.name, destination.name, OPEN)
            text = f"{opener} unlocks the {door}, which stays open."
            step.derive(opened, ENEMY_DOOR, text, (subjects.place(enemy.name),), clause=ASSUMED)
        else:
            step.flag(
                GOLIATH_DOOR, f"{enemy.name} cannot pass the locked {door}: no soldier was there to open it."
            )
    arrive_on(step, enemy, origin, destination)


def move_all(step: Step) -> None:
    """`enemies move`: every move still owed."""
    position = step.position
    omissions.close_reactions(step)
    if position.phase != MOVEMENT:
        step.flag(TURN_ORDER, "The enemies move outside the movement step. Put a “movement” line first.")
        enemies = [piece for piece in position.pieces.values() if piece.is_enemy and piece.tile]
        given = orders.give_orders(position, step.options, orders.quarry_of(position), enemies)
        waiting = [(enemy, given[enemy.name]) for enemy in enemies if enemy.is_soldier or enemy.active]
    else:
        waiting = orders.unmoved(position)
        _explain_idle_goliaths(step)
    movers = movers_among(waiting)
    if movers and step.waived(ENEMY_MOVE):
        return
    moved: list[str] = []
    while batch := _next_batch(step, movers):
        for enemy, order, destination in batch:
            _obey(step, enemy, order, destination)
            moved.append(enemy.name)
        gone_ahead = set(moved)
        movers = [(enemy, order) for enemy, order in movers if enemy.name not in gone_ahead]
    if position.phase == MOVEMENT:
        step.keep(EnemiesActed(tuple(moved)))
    for enemy, order in waiting:
        if enemy.name not in moved:
            _explain_staying(step, enemy, order)


def movers_among(waiting: Sequence[tuple[Piece, Order]]) -> list[tuple[Piece, Order]]:
    """A Goliath activated during the step moves with the rest, although it was not due at the start."""
    return [(enemy, order) for enemy, order in waiting if order.due or (enemy.is_goliath and order.ways)]


def _next_batch(step: Step, movers: Sequence[tuple[Piece, Order]]) -> list[tuple[Piece, Order, Tile]]:
    """The moves that leave no choice. Those into a crowded tile wait for others to leave it."""
    position, options = step.position, step.options
    claims: dict[str, list[tuple[Piece, Order]]] = {}
    for enemy, order in movers:
        ways = orders.open_ways(position, options, enemy, order)
        if len(ways) > 1:
            raise Ambiguous(
                f"{enemy.name} could move to {listing(ways, 'or')}. Give its move a line of its own first."
            )
        if ways:
            claims.setdefault(ways[0], []).append((enemy, order))
    room = {name: free_spaces(position, options, position.tiles[name]) for name in claims}
    fitting = [name for name in claims if len(claims[name]) <= room[name]]
    for name in fitting or claims:
        rivals = [enemy for enemy, _ in claims[name]]
        if not fitting and not all_alike(rivals):
            raise Ambiguous(
                f"{name} has no room for all of {listing(names_of(rivals))}. "
                "Give the moves of those who went lines of their own first."
            )
    return [
        (enemy, order, position.tiles[name])
        for name in fitting or claims
        for enemy, order in claims[name][: room[name]]
    ]


def _obey(step: Step, enemy: Piece, order: Order, destination: Tile) -> None:
    position = step.position
    origin = position.tiles[enemy.tile]
    text = (
        f"{enemy.name} moves from {origin.name} to {destination.name}, {_heading(position, origin, order)}."
    )
    moved = PieceMoved(enemy.name, origin.name, destination.name)
    step.derive(moved, ENEMY_MOVE, text, _motives(position, enemy, order))
    _pass(step, enemy, order, origin, destination)


def _explain_staying(step: Step, enemy: Piece, order: Order) -> None:
    position = step.position
    about = (subjects.place(enemy.name),)
    stays = f"{enemy.name} stays on {enemy.tile}"
    if order.motive == UNTOLD:
        _flag_no_direction(step, position.tile_of(enemy).terrain)
    elif order.motive == SENTRY:
        step.derive(Unchanged(about), ENEMY_SENTRY, f"{stays}, {_post(position, enemy)}.", about)
    elif order.ways and not orders.passable_ways(position, enemy, order):
        step.derive(
            Unchanged(about), GOLIATH_DOOR, f"{stays}: no soldier is there to unlock the door.", about
        )
    else:
        why = "a visible commando is there" if order.motive == ENGAGED else "the way is blocked"
        step.derive(Unchanged(about), ENEMY_MOVE, f"{stays}: {why}.", about, clause=ASSUMED)


def _explain_idle_goliaths(step: Step) -> None:
    position = step.position
    idle: dict[str, list[Piece]] = {}
    for piece in position.pieces.values():
        if piece.is_goliath and not piece.active and piece.name not in position.acted:
            idle.setdefault(position.tile_of(piece).terrain, []).append(piece)
    for goliaths in idle.values():
        about = [aspect(name) for name in names_of(goliaths) for aspect in (subjects.place, subjects.active)]
        nest.explain_idle(step, goliaths, "move", tuple(about))
