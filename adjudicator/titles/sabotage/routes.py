"""The ways that a commando can take across the tiles."""

from collections.abc import Callable, Collection, Sequence

from adjudicator.engine.common_rules import PIECE_GONE
from adjudicator.titles.sabotage import knowledge
from adjudicator.titles.sabotage.base_rules import ACTION_POINTS, MOVE_ADJACENT, MOVE_DOOR, MOVE_ENTER
from adjudicator.titles.sabotage.expansion_rules import GAS_EXPIRY, GAS_KILLS
from adjudicator.titles.sabotage.terms import Step
from adjudicator.titles.sabotage.tiles import check_space, distances, free_spaces
from domain.titles.sabotage import subjects
from domain.titles.sabotage.position import LARGE, LOCKED, MEDIUM, WALL, Piece, SabotagePosition, Tile

# Which locked doors a way may pass.
SURELY_OPEN, MAYBE_OPEN, ANY_DOOR = "surely", "maybe", "any"


def moves_from(
    position: SabotagePosition, commando: Piece, doors: str, avoiding: Collection[str] = ()
) -> dict[str, int]:
    """How many moves away each tile is. From off the board, the first is onto a trap door."""
    barred = (WALL,) if doors == ANY_DOOR else (WALL, LOCKED)
    if commando.tile:
        return distances(position, (commando.tile,), barred, hopeful=doors == MAYBE_OPEN, avoiding=avoiding)
    ways_in = [
        tile.name
        for tile in position.standing_tiles()
        if (is_open := knowledge.trapdoor_open(position, tile)) is True or (is_open and doors != SURELY_OPEN)
    ]
    return {
        name: far + 1
        for name, far in distances(
            position, ways_in, barred, hopeful=doors == MAYBE_OPEN, avoiding=avoiding
        ).items()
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


def _unavoidable(
    step: Step, commando: Piece, route: Sequence[str], moves: int, shunned: Callable[[Tile], bool]
) -> Tile | None:
    """The first such tile on this shortest route, unless so many moves lead round them all."""
    position = step.position
    if not all(map(step.binds, (MOVE_ADJACENT, MOVE_DOOR, MOVE_ENTER))):
        return None

    def bars(tile: Tile) -> bool:
        return tile.name != commando.tile and shunned(tile)

    if not (first := next(filter(bars, (position.tiles[name] for name in route[:-1])), None)):
        return None
    barring = {tile.name for tile in position.tiles.values() if bars(tile)}
    way_round = moves_from(position, commando, MAYBE_OPEN, barring).get(route[-1], moves + 1)
    return first if way_round > moves else None


def check_way(step: Step, commando: Piece, route: Sequence[str], moves: int, spaces: int) -> None:
    """Flags gas or a full tile on an unrecorded route, unless he could get round it in so many moves."""
    position = step.position
    chokes = (
        step.binds(GAS_KILLS) and step.binds(GAS_EXPIRY) and knowledge.masked(position, commando) is False
    )

    def is_deadly(tile: Tile) -> bool:
        return chokes and knowledge.gassed(position, tile) is True

    def bars(tile: Tile) -> bool:
        return free_spaces(position, step.options, tile) < spaces or is_deadly(tile)

    if not (first := _unavoidable(step, commando, route, moves, bars)):
        return
    if is_deadly(first):
        message = f"{commando.name} would have died in the gas on {first.name}, and could not get round it."
        step.flag(PIECE_GONE, message, causes=(subjects.gas(first.name),))
    else:
        check_space(step, commando, first, spaces)


def must_be_seen(step: Step, commando: Piece, route: Sequence[str], actions: int) -> Tile | None:
    """A tile on this shortest route that gave him away, if so many actions paid for no hidden way."""
    position = step.position
    if (
        step.hand
        or not step.binds(ACTION_POINTS)
        or len(route) > actions
        or knowledge.disguised(position, commando)
    ):
        return None
    # With an action to spare, he may have sneaked.
    sizes = (LARGE,) if len(route) < actions else (LARGE, MEDIUM)

    def is_bare(tile: Tile) -> bool:
        return tile.size in sizes and not knowledge.smoked(position, tile)

    return _unavoidable(step, commando, route, actions, is_bare)


def no_trapdoor(tile: Tile) -> str:
    return f"the trap door on {tile.name} is locked" if tile.trapdoor else f"{tile.name} has no trap door"
