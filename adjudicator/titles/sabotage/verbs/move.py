"""Scout move Hall; Scout sneak Yard; Scout move ? Bunker"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import ClassVar, NamedTuple, Self

from adjudicator.engine.choices import Choice
from adjudicator.engine.notation.spelling import spell
from adjudicator.engine.notation.words import Words
from adjudicator.engine.unknown import Truth, no
from adjudicator.titles.sabotage import actions, gas, knowledge, reaction, stealth
from adjudicator.titles.sabotage.base_rules import (
    ACTION_POINTS,
    MOVE_ADJACENT,
    MOVE_DOOR,
    MOVE_ENTER,
    STEALTH_TILE,
)
from adjudicator.titles.sabotage.escorts import (
    check_escort,
    escorts_of,
    join_escort,
    read_escort,
    with_escort,
)
from adjudicator.titles.sabotage.knowledge import ANY_ENEMY
from adjudicator.titles.sabotage.names import read_tile
from adjudicator.titles.sabotage.routes import (
    ANY_DOOR,
    MAYBE_OPEN,
    SURELY_OPEN,
    check_way,
    moves_from,
    must_be_seen,
    no_trapdoor,
    route_to,
)
from adjudicator.titles.sabotage.terms import ASSUMED, Step
from adjudicator.titles.sabotage.tiles import (
    STILL_LOCKED,
    barrier_between,
    check_adjacent,
    check_space,
    distances,
    explain_room,
)
from adjudicator.titles.sabotage.verbs.action import Action
from domain.core.cards import ONCE_A_GAME, ONCE_A_TURN
from domain.titles.sabotage import subjects
from domain.titles.sabotage.fact import Unchanged
from domain.titles.sabotage.piece_facts import PieceMoved
from domain.titles.sabotage.position import (
    LOCKED,
    MEDIUM,
    OPEN,
    SMALL,
    WALL,
    Check,
    Piece,
    SabotagePosition,
    Tile,
)
from domain.titles.sabotage.turn_facts import CheckOwed


class _Route(NamedTuple):
    """The tiles entered, and whether a locked door bars them. With no tiles there is no way."""

    tiles: tuple[str, ...]
    barred: Truth = False


@dataclass
class Move(Action):
    word = "move"
    synonyms: ClassVar[tuple[str, ...]] = ("go", "walk", "run", "enter")
    enters = True

    destination: Tile
    escort: Piece | None = None
    # The line does not give the route, so he is charged for the cheapest.
    unrouted: bool = False
    _route: _Route | None = field(default=None, init=False)
    _detours: Sequence[Tile] = field(default=(), init=False)
    _seen_on: Tile | None = field(default=None, init=False)

    @classmethod
    def read(cls, step: Step, actor: Piece, words: Words) -> Self:
        unrouted = bool(words.peek() == "?" and words.take("?"))
        words.skip_filler()
        tile = read_tile(step.position, words)
        unrouted = unrouted or (step.options.from_memory and not _is_next(step.position, actor, tile))
        return cls(actor, tile, read_escort(step, words), unrouted)

    @classmethod
    def targets(cls, step: Step, actor: Piece) -> Iterable[str]:
        position = step.position
        if actor.tile and step.binds(MOVE_ADJACENT) and not step.options.from_memory:
            return position.tiles[actor.tile].links
        tiles = position.standing_tiles()
        anywhere = actor.tile or actor.maybe_at or step.options.from_memory or not step.binds(MOVE_ENTER)
        return [tile.name for tile in tiles if anywhere or tile.trapdoor]

    @classmethod
    def candidates(cls, step: Step, actor: Piece, target: str) -> Iterator[Self]:
        position = step.position
        tile = position.tiles.get(target)
        if tile is None or target == actor.tile or (cls is Sneak and tile.size != MEDIUM):
            return
        far = not _is_next(position, actor, tile)
        for escort in escorts_of(position, actor):
            yield cls(actor, tile, escort, far and step.options.from_memory)

    def offer(self, step: Step) -> Choice:
        name = self.destination.name
        verb = (
            "Sneak to"
            if self.word == Sneak.word
            else "Move to"
            if self.commando.tile or self.commando.maybe_at
            else "Enter at"
        )
        words, label = with_escort(self.escort)
        choice = self.choice(
            step, f"{self.word} {'? ' * self.unrouted}{spell(name)}{words}", f"{verb} {name}{label}", name
        )
        return replace(choice, route=self.route(step).tiles if self.unrouted else (name,))

    def cost(self, step: Step) -> tuple[int, str]:
        last = super().cost(step)[0]
        if not self.unrouted or self.stated_cost is not None:
            return last, ""
        if self.commando.tile == self.destination.name:
            return 0, ""
        return last + self._on_the_way(step, self.route(step).tiles), ""

    def _on_the_way(self, step: Step, route: Sequence[str]) -> int:
        """What the moves before the last one cost. A card with a limit pays for only one move in all."""
        moves, by_card = max(len(route) - 1, 0), step.cost(Move.word)
        card = step.hand and step.hand.played
        if by_card is None or not moves:
            return moves
        if (
            card
            and card.limit in (ONCE_A_TURN, ONCE_A_GAME)
            and any(Move.word in e.names for e in card.effects)
        ):
            return moves if self.word == Move.word else moves - 1 + by_card
        return moves * by_card

    def route(self, step: Step) -> _Route:
        """The cheapest that is lawful or, if he cannot pay for that, the cheapest through locked doors."""
        if self._route is None:
            position, commando, goal = step.position, self.commando, self.destination.name
            sure, hoped, forced = (
                route_to(position, commando, goal, doors) for doors in (SURELY_OPEN, MAYBE_OPEN, ANY_DOOR)
            )
            budget = actions.spendable(position, commando) - super().cost(step)[0]
            lawful = hoped and (len(hoped) == len(forced) or self._on_the_way(step, hoped) <= budget)
            if not step.binds(MOVE_DOOR):
                self._route = _Route(forced, len(forced) != len(sure))
            elif lawful or (hoped and self._on_the_way(step, forced) > budget):
                self._route = _Route(sure) if len(sure) == len(hoped) else _Route(hoped, STILL_LOCKED)
            else:
                self._route = _Route(forced, True)
        return self._route

    def prepare(self, step: Step) -> None:
        super().prepare(step)
        join_escort(step, self.commando, self.escort)

    def check(self, step: Step, here: Tile) -> None:
        commando, tile = self.commando, self.destination
        spaces = 2 if self.escort else 1
        check_escort(step, commando, self.escort)
        if commando.maybe_at or (self.unrouted and here is tile):
            pass
        elif self.unrouted and (route := self.route(step)).tiles:
            step.flag(
                MOVE_DOOR,
                f"A locked door bars {commando.name}'s way to {tile.name}.",
                given=route.barred,
                then=f"{commando.name} could not pass",
            )
            if route.barred is not True:
                check_way(step, commando, route.tiles, self._most_moves(step), spaces)
        elif not here.name:
            message = f"{commando.name} cannot enter play there: {no_trapdoor(tile)}."
            shut = no(knowledge.trapdoor_open(step.position, tile))
            step.flag(MOVE_ENTER, message, given=shut, causes=(subjects.trapdoor(tile.name),))
        elif locked := knowledge.locked(step.position, here, tile.name):
            message, causes = (
                f"The door between {here.name} and {tile.name} is locked.",
                (subjects.door(here.name, tile.name),),
            )
            step.flag(MOVE_DOOR, message, given=locked, then=f"{commando.name} could not pass", causes=causes)
        else:
            check_adjacent(step, commando, here, tile)
        check_space(step, commando, tile, spaces)

    def effects(self, step: Step) -> None:
        # What he could pay for is known only before he pays.
        self._detours = self._may_pass(step) if self.unrouted and not self.commando.maybe_at else ()
        if self._detours and (route := self.route(step)).barred is not True and self.stated_cost is None:
            for_the_way = actions.spendable(step.position, self.commando) - (self.word == Sneak.word)
            self._seen_on = must_be_seen(step, self.commando, route.tiles, for_the_way)
        is_detour = self.unrouted and len(self.route(step).tiles) > len(
            route_to(step.position, self.commando, self.destination.name, ANY_DOOR)
        )
        super().effects(step)
        if is_detour and step.options.authority(MOVE_DOOR) is ASSUMED:
            # Only by that rule did he pay for the way round a locked door.
            step.settle((subjects.actions(self.commando.name),), MOVE_DOOR.id)

    def carry_out(self, step: Step, here: Tile) -> None:
        position, commando, tile = step.position, self.commando, self.destination
        if self.unrouted and here is tile:
            step.enact(Unchanged(), MOVE_ADJACENT, f"{commando.name} ends where he was, on {tile.name}.")
            stealth.may_be_spotted(step, commando, STEALTH_TILE, "He may have gone somewhere and come back.")
            for name in (tile.name, *tile.links):
                reaction.may_provoke(step, commando, name)
            return
        was = knowledge.visible(position, commando)
        party = (commando, self.escort) if self.escort else (commando,)
        for piece in party:
            self._tell(step, piece)
        explain_room(step, commando, tile)
        if self._seen_on:
            reason = f"he could not get round {self._seen_on.name}, a {self._seen_on.size} tile, unseen"
            causes = (subjects.place(commando.name),)
            stealth.spotted(step, commando, stealth.reveal(step, commando, STEALTH_TILE, reason, causes))
        if self._detours:
            _cross(step, commando, self._detours, surely=self._goes_on(step))
        for piece in party:
            gas.enter(step, piece, tile)
        if commando.fate:
            return
        arriving = knowledge.visible(position, commando)
        stealth.enter(step, commando, tile, sneaking=self.word == Sneak.word)
        if now := was or knowledge.visible(position, commando):
            if here.name and here is not tile:
                reaction.provoke(step, commando, here, leaving=True, revealed=not was, seen=now)
            reaction.provoke(step, commando, tile, revealed=not arriving, seen=arriving or now)

    def _tell(self, step: Step, piece: Piece) -> None:
        goes, goes_on = "sneaks" if self.word == Sneak.word else "moves", self._goes_on(step)
        if piece.tile or piece.maybe_at:
            rule, goes = MOVE_ADJACENT, f"{goes} from {piece.tile} to" if piece.tile else f"{goes} to"
        else:
            rule, goes = MOVE_ENTER, "enters play, and goes on to" if goes_on else "enters play on"
        way = ", by a route that is not recorded" if goes_on else ""
        if way and barrier_between(step.position.tile_of(piece), self.destination) == WALL:
            way += ", round the wall"
        moved = PieceMoved(piece.name, piece.tile, self.destination.name)
        step.enact(moved, rule, f"{piece.name} {goes} {self.destination.name}{way}.")

    def _goes_on(self, step: Step) -> bool:
        """Whether even his shortest way crosses another tile."""
        return self.unrouted and len(self.route(step).tiles) > 1

    def _most_moves(self, step: Step) -> int:
        # A card may give him any number.
        if step.cost(Move.word) == 0 or (step.hand and step.hand.played) or not step.binds(ACTION_POINTS):
            return len(step.position.tiles)
        return max(len(self.route(step).tiles), actions.spendable(step.position, self.commando))

    def _may_pass(self, step: Step) -> list[Tile]:
        """The tiles that any route he could pay for may have crossed."""
        position, commando, goal = step.position, self.commando, self.destination.name
        if not (cheapest := self.route(step).tiles):
            return []
        moves = self._most_moves(step)
        out = moves_from(position, commando, MAYBE_OPEN)
        back = distances(position, (goal,), (WALL, LOCKED), hopeful=True)
        on_the_way = [
            name for name, far in out.items() if far and name != goal and far + back.get(name, moves) <= moves
        ]
        return [position.tiles[name] for name in on_the_way or cheapest[:-1]]


class Sneak(Move):
    word = "sneak"
    synonyms = ("creep",)
    price = 2


def _is_next(position: SabotagePosition, commando: Piece, tile: Tile) -> bool:
    if not commando.tile:
        return tile.trapdoor == OPEN
    return barrier_between(position.tiles[commando.tile], tile) in ("", OPEN)


def _cross(step: Step, commando: Piece, tiles: Sequence[Tile], *, surely: bool) -> None:
    """What may have happened to his stealth on the way. `surely`: he crossed at least one of them."""
    position, name = step.position, commando.name
    watched = [tile.name for tile in tiles if knowledge.present(position, tile, ANY_ENEMY)]
    exposed = any(tile.size != SMALL and knowledge.smoked(position, tile) is not True for tile in tiles)
    sheltered = any(tile.size == SMALL or knowledge.smoked(position, tile) for tile in tiles)
    seen = knowledge.visible(position, commando)
    text = f"The record does not say who saw {name} on his way."
    if (
        (watched or exposed)
        and (seen is not True or sheltered)
        and knowledge.disguised(position, commando) is not True
    ):
        stealth.may_be_spotted(step, commando, STEALTH_TILE, text)
    elif seen and surely and not (watched or exposed):
        stealth.hide(
            step,
            commando,
            STEALTH_TILE,
            "his way leads over small tiles with no enemy",
            (subjects.place(name),),
        )
    elif seen and sheltered:
        step.blur((subjects.stealth(name),), STEALTH_TILE, f"{name} may have hidden on his way.")
    for tile in watched:
        reaction.may_provoke(step, commando, tile)
    if watched and knowledge.visible(position, commando) is not True:
        step.keep(CheckOwed(name, Check((), unsure=True)))
