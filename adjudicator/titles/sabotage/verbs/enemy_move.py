"""guard move Yard"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Self

from adjudicator.engine.choices import Choice
from adjudicator.engine.notation.spelling import listing, spell
from adjudicator.engine.notation.words import Words
from adjudicator.engine.unknown import Truth, Unknown, both, no
from adjudicator.engine.verbs import Verb
from adjudicator.titles.sabotage import goliath, knowledge, nest, omissions, orders, turn, whereabouts
from adjudicator.titles.sabotage.base_rules import (
    ENEMY_DOOR,
    ENEMY_MOVE,
    ENEMY_SENTRY,
    MOVE_ADJACENT,
    TURN_ORDER,
)
from adjudicator.titles.sabotage.expansion_rules import GOLIATH_DOOR
from adjudicator.titles.sabotage.knowledge import ANY_SOLDIER, Wanted
from adjudicator.titles.sabotage.mentions import Mention, pick_enemies
from adjudicator.titles.sabotage.names import all_alike, read_tile
from adjudicator.titles.sabotage.orders import ENGAGED, HUNT, SENTRY, UNSURE, UNTOLD
from adjudicator.titles.sabotage.terms import ASSUMED, Step
from adjudicator.titles.sabotage.tiles import (
    barrier_between,
    check_adjacent,
    check_space,
    distances,
    explain_room,
)
from domain.core.facts import PHASE
from domain.titles.sabotage import subjects
from domain.titles.sabotage.board_facts import DoorSet
from domain.titles.sabotage.piece_facts import PieceMoved
from domain.titles.sabotage.position import LOCKED, MOVEMENT, OPEN, WALL, Order, Piece, SabotagePosition, Tile
from domain.titles.sabotage.turn_facts import EnemiesActed

_OPEN = (UNTOLD, UNSURE)


@dataclass
class EnemyMove(Verb[SabotagePosition]):
    word = "move"

    enemy: Piece
    destination: Tile

    @classmethod
    def read(cls, step: Step, actor: Sequence[Mention], words: Words) -> Self:
        position = step.position
        tile = read_tile(position, words)
        known = [mention for mention in actor if isinstance(mention, Piece)]
        fitting = known or [piece for piece in position.pieces.values() if _fits(actor[0], piece)]
        turn.reach(step, MOVEMENT, fitting if all_alike(fitting) else ())
        waiting = {
            enemy.name for enemy, order in orders.unmoved(position) if order.ways or order.motive in _OPEN
        }
        near = tile.links if position.unknown else ()
        return cls(pick_enemies(step, actor, "move", near, lambda enemy: enemy.name in waiting)[0], tile)

    @classmethod
    def targets(cls, step: Step, actor: Piece) -> Iterable[str]:
        if actor.tile and step.binds(MOVE_ADJACENT):
            return (
                ()
                if turn.is_outside(step, MOVEMENT) and step.binds(TURN_ORDER)
                else step.position.tile_of(actor).links
            )
        return [tile.name for tile in step.position.standing_tiles()]

    @classmethod
    def candidates(cls, step: Step, actor: Piece, target: str) -> Iterator[Self]:
        if target in step.position.tiles and target != actor.tile:
            yield cls(actor, step.position.tiles[target])

    def offer(self, step: Step) -> Choice:
        name, tile = self.enemy.name, self.destination.name
        return Choice(
            f"{spell(name)} move {spell(tile)}", f"Move {name} to {tile}", name, tile, route=(tile,)
        )

    def prepare(self, step: Step) -> None:
        whereabouts.put_back(step, self.enemy)

    def checks(self, step: Step) -> None:
        position, enemy, tile = step.position, self.enemy, self.destination
        origin = position.tile_of(enemy)
        omissions.check_reactions(step)
        if enemy.is_goliath:
            nest.require_active(step, enemy, "move")
        if enemy.maybe_at:
            ways = [
                name for name, link in tile.links.items() if link.barrier != WALL and name in enemy.maybe_at
            ]
            maybe = Unknown(
                f"{enemy.name} was not next to {tile.name}", f"{enemy.name} was next to {tile.name}"
            )
            step.flag(
                MOVE_ADJACENT,
                f"{enemy.name} cannot have been next to {tile.name}.",
                given=maybe if ways else True,
                then="it could not move there",
            )
        else:
            check_adjacent(step, enemy, origin, tile)
        check_space(step, enemy, tile)
        if turn.is_outside(step, MOVEMENT):
            step.flag(TURN_ORDER, f"{enemy.name} moves outside the enemy movement step.", causes=(PHASE,))
        elif origin.name:
            self._check_order(step, self._order(step), origin)
        if enemy.is_goliath and (locked := knowledge.locked(position, origin, tile.name)):
            door = f"the locked door between {origin.name} and {tile.name}"
            message = f"{enemy.name} cannot pass {door}: no soldier was there to open it."
            alone = no(_is_helped(position, origin, position.orders.get(enemy.name)))
            step.flag(GOLIATH_DOOR, message, given=both(locked, alone), then=f"{enemy.name} could not pass")

    def effects(self, step: Step) -> None:
        position, enemy, tile = step.position, self.enemy, self.destination
        name, origin = enemy.name, position.tile_of(enemy)
        omissions.close_reactions(step)
        order = self._order(step) if position.phase == MOVEMENT and origin.name else position.orders.get(name)
        if position.phase == MOVEMENT:
            step.keep(EnemiesActed((name,)))
        text = f"{name} moves{f' from {origin.name}' if origin.name else ''} to {tile.name}."
        causes = orders.motives(position, enemy, order) if order and tile.name in order.ways else ()
        step.enact(PieceMoved(name, origin.name, tile.name), ENEMY_MOVE, text, causes)
        explain_room(step, enemy, tile)
        pass_on(step, enemy, order, origin, tile)

    def _order(self, step: Step) -> Order:
        position, name = step.position, self.enemy.name
        if name in position.orders and name not in position.acted:
            return position.orders[name]
        quarry = position.quarry if position.phase == MOVEMENT else orders.quarry_of(position)
        return orders.give_orders(position, step.options, quarry, (self.enemy,))[name]

    def _check_order(self, step: Step, order: Order, origin: Tile) -> None:
        position, enemy = step.position, self.enemy
        name = enemy.name
        if name in position.acted and position.phase == MOVEMENT:
            step.flag(ENEMY_MOVE, f"{name} has already moved one tile in this step.", clause=ASSUMED)
        if self.destination.name in order.ways:
            return
        if order.motive == SENTRY:
            step.flag(ENEMY_SENTRY, f"{name} should stay on {origin.name}, {orders.post(position, enemy)}.")
        elif order.motive in _OPEN:
            orders.flag_unsure(step, enemy, order)
        elif order.motive == ENGAGED:
            step.flag(
                ENEMY_MOVE, f"{name} should stay on {origin.name}, with a visible commando.", clause=ASSUMED
            )
        elif not orders.open_ways(position, step.options, enemy, order):
            step.flag(ENEMY_MOVE, f"{name} should stay on {origin.name}: the way is blocked.", clause=ASSUMED)
        else:
            heading = orders.heading(position, origin, order)
            message = f"{name} should move to {listing(order.ways, 'or')}, {heading}."
            causes = orders.motives(position, enemy, order)
            arguable = _arguable(step, enemy, order, origin, self.destination) or step.doubt_in(
                (subjects.place(name),)
            )
            step.flag(ENEMY_MOVE, message, causes=causes, clause=ASSUMED if arguable else None)


def _fits(mention: Mention, piece: Piece) -> bool:
    return isinstance(mention, Wanted) and bool(mention.tile) and mention.fits(piece)


def _is_helped(position: SabotagePosition, origin: Tile, order: Order | None) -> Truth:
    """Whether a soldier is at hand to unlock a door."""
    return bool(order and order.unlocks) or knowledge.present(position, origin, ANY_SOLDIER)


def pass_on(step: Step, enemy: Piece, order: Order | None, origin: Tile, destination: Tile) -> None:
    """What follows from a move just made: the door, then whatever waits on the new tile."""
    position = step.position
    if barrier_between(origin, destination) == LOCKED and (
        helped := enemy.is_soldier or _is_helped(position, origin, order)
    ):
        opener = enemy.name if enemy.is_soldier else f"A soldier with {enemy.name}"
        text = f"{opener} unlocks the door between {origin.name} and {destination.name}, which stays open."
        opened = DoorSet(origin.name, destination.name, OPEN)
        step.derive(opened, ENEMY_DOOR, text, (subjects.place(enemy.name),), given=helped, clause=ASSUMED)
    elif not origin.name:
        doors = (
            subjects.door(destination.name, name)
            for name, link in destination.links.items()
            if link.barrier == LOCKED
        )
        step.blur(doors, ENEMY_DOOR, f"{enemy.name} may have come through a locked door.")
    goliath.arrive_on(step, enemy, origin, destination)


def _arguable(step: Step, enemy: Piece, order: Order, origin: Tile, destination: Tile) -> bool:
    """Whether the move is wrong only by what we assume: the shortest path, or the moment it is judged at."""
    position = step.position
    if order.motive == HUNT:
        scent = distances(position, orders.nearest(position, position.quarry, origin))
        if destination.name in scent and scent[destination.name] <= scent.get(origin.name, 0):
            return True
    now = orders.give_orders(position, step.options, orders.quarry_of(position), (enemy,))
    return destination.name in now[enemy.name].ways
