"""enemies move; enemies move ?"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

from adjudicator.engine.choices import Choice
from adjudicator.engine.common_rules import UNKNOWN_STEP
from adjudicator.engine.errors import Ambiguous
from adjudicator.engine.judging import Judging
from adjudicator.engine.notation.spelling import listing
from adjudicator.engine.notation.words import Words
from adjudicator.engine.verbs import Verb
from adjudicator.titles.sabotage import omissions, orders, turn, unrecorded
from adjudicator.titles.sabotage.base_rules import ENEMY_MOVE, ENEMY_SENTRY, TURN_ORDER
from adjudicator.titles.sabotage.expansion_rules import GOLIATH_DOOR
from adjudicator.titles.sabotage.names import all_alike, names_of
from adjudicator.titles.sabotage.orders import ENGAGED, SENTRY, UNSURE, UNTOLD
from adjudicator.titles.sabotage.terms import ASSUMED, Step
from adjudicator.titles.sabotage.tiles import ANY_ROOM, free_spaces
from adjudicator.titles.sabotage.verbs.enemy_move import pass_on
from adjudicator.titles.sabotage.verbs.enemy_shoot import EnemyShoot
from domain.core.facts import PHASE
from domain.titles.sabotage import MODEL, subjects
from domain.titles.sabotage.fact import Unchanged
from domain.titles.sabotage.piece_facts import PieceMoved
from domain.titles.sabotage.position import MOVEMENT, SHOOTING, Order, Piece, SabotagePosition, Tile
from domain.titles.sabotage.turn_facts import EnemiesActed

_Mover = tuple[Piece, Order]


@dataclass
class EnemiesMove(Verb[SabotagePosition]):
    """Every move that is still owed."""

    word = "enemies"

    # Nobody recalls where they went.
    forgotten: bool = False

    @classmethod
    def read(cls, step: Step, actor: None, words: Words) -> Verb[SabotagePosition]:
        if words.verb(("move", "shoot", "fire"), "“move” or “shoot”") == "move":
            return cls(bool(words.accept("?")))
        words.said[-1] = "shoot"
        return EnemyShoot.read(step, (), words)

    @classmethod
    def candidates(cls, step: Step, actor: None, target: str) -> Iterator[Self]:
        position = step.position
        if target:
            return
        if position.phase == MOVEMENT and orders.moves_due(position, step.options) and are_forced(step):
            yield cls()
        if position.phase == MOVEMENT or unrecorded.unmarked(step):
            yield cls(forgotten=True)

    def offer(self, step: Step) -> Choice:
        if self.forgotten:
            return Choice("enemies move ?", "They moved, but who knows where")
        return Choice("enemies move", "Move the enemies as the rules say")

    def prepare(self, step: Step) -> None:
        position = step.position
        if position.phase != MOVEMENT and turn.may_begin(step, MOVEMENT):
            turn.begin_part(step, MOVEMENT, implied=True)
        elif self.forgotten and turn.under_way(position) and not {MOVEMENT, SHOOTING} & {*position.markers}:
            # Like `reinforcements ?`, it is its own marker.
            turn.check_part(step)
            turn.begin_part(step, MOVEMENT)

    def checks(self, step: Step) -> None:
        omissions.check_reactions(step)
        if turn.is_outside(step, MOVEMENT):
            message = "The enemies move outside the movement step. Put a “movement” line first."
            step.flag(TURN_ORDER, message, causes=(PHASE,))
        if self.forgotten:
            step.unchecked(UNKNOWN_STEP, "Nobody recalls where the enemies went.")

    def effects(self, step: Step) -> None:
        position = step.position
        omissions.close_reactions(step)
        done = [position.pieces[name] for name in position.acted if name in position.pieces]
        done = done if position.phase == MOVEMENT else []
        if self.forgotten:
            unrecorded.let_move(step, done)
            return
        if position.phase == MOVEMENT:
            waiting = orders.unmoved(position)
            orders.explain_idle_goliaths(step)
        else:
            enemies = [piece for piece in position.pieces.values() if piece.is_enemy and piece.tile]
            given = orders.give_orders(position, step.options, orders.quarry_of(position), enemies)
            waiting = [(enemy, given[enemy.name]) for enemy in enemies if enemy.is_soldier or enemy.active]
        if _movers(waiting) and step.waived(ENEMY_MOVE):
            return
        unsure = [(enemy, order) for enemy, order in waiting if _is_open(step, enemy, order)]
        for enemy, order in unsure:
            orders.flag_unsure(step, enemy, order if order.motive == UNTOLD else Order(UNSURE))
        moved = _move(step, [each for each in waiting if each not in unsure] if unsure else waiting)
        if unsure or position.unknown:
            lost = {enemy.name for enemy, _ in unsure} | {
                n for n, o in position.orders.items() if o.motive == UNSURE and n not in position.acted
            }
            unrecorded.let_move(
                step, [piece for piece in position.pieces.values() if piece.tile and piece.name not in lost]
            )
        if position.phase == MOVEMENT:
            step.keep(EnemiesActed(moved))


def are_forced(step: Step) -> bool:
    """Whether the moves that are owed leave the players no choice."""
    position, options = step.position, step.options
    waiting = orders.unmoved(position)
    ways = [orders.passable_ways(position, enemy, order) for enemy, order in _movers(waiting)]
    tiles = {way for each in ways for way in each}
    if all(free_spaces(position, options, position.tiles[name]) == ANY_ROOM for name in tiles):
        return all(len(each) < 2 for each in ways)
    # Who finds room depends on who has left, which only making the moves shows.
    try:
        EnemiesMove().effects(Judging(MODEL.copy(position), options))
    except Ambiguous:
        return False
    return True


def _is_open(step: Step, enemy: Piece, order: Order) -> bool:
    """From memory, nobody is asked which of two ways it took."""
    return order.motive in (UNTOLD, UNSURE) or (step.options.from_memory and len(order.ways) > 1)


def _move(step: Step, waiting: Sequence[_Mover]) -> tuple[str, ...]:
    movers, moved = _movers(waiting), set()
    while batch := _next_batch(step, movers):
        for enemy, order, destination in batch:
            _obey(step, enemy, order, destination)
            moved.add(enemy.name)
        movers = [(enemy, order) for enemy, order in movers if enemy.name not in moved]
    for enemy, order in waiting:
        if enemy.name not in moved:
            _explain_staying(step, enemy, order)
    return tuple(enemy.name for enemy, _ in waiting if enemy.name in moved or step.options.from_memory)


def _movers(waiting: Sequence[_Mover]) -> list[_Mover]:
    """A Goliath activated during the step moves with the rest, although it was not due at the start."""
    return [(enemy, order) for enemy, order in waiting if order.due or (enemy.is_goliath and order.ways)]


def _next_batch(step: Step, movers: Sequence[_Mover]) -> list[tuple[Piece, Order, Tile]]:
    """The moves that leave no choice. Those into a crowded tile wait for others to leave it."""
    position, options = step.position, step.options
    claims: dict[str, list[_Mover]] = {}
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
    heading = orders.heading(position, origin, order)
    text = f"{enemy.name} moves from {origin.name} to {destination.name}, {heading}."
    moved = PieceMoved(enemy.name, origin.name, destination.name)
    step.derive(moved, ENEMY_MOVE, text, orders.motives(position, enemy, order))
    pass_on(step, enemy, order, origin, destination)


def _explain_staying(step: Step, enemy: Piece, order: Order) -> None:
    position = step.position
    about = (subjects.place(enemy.name),)
    stays = f"{enemy.name} stays on {enemy.tile}"
    if order.motive == SENTRY:
        step.derive(Unchanged(about), ENEMY_SENTRY, f"{stays}, {orders.post(position, enemy)}.", about)
    elif order.ways and not orders.passable_ways(position, enemy, order):
        step.derive(
            Unchanged(about), GOLIATH_DOOR, f"{stays}: no soldier is there to unlock the door.", about
        )
    else:
        why = "a visible commando is there" if order.motive == ENGAGED else "the way is blocked"
        step.derive(Unchanged(about), ENEMY_MOVE, f"{stays}: {why}.", about, clause=ASSUMED)
