"""What tiles mean for the rules: distance, range and space."""

from collections.abc import Iterable

from adjudicator.engine.options import Options
from adjudicator.titles.sabotage.base_rules import MOVE_ADJACENT, MOVE_DOOR, MOVE_SPACE, SHOOT_RANGE
from adjudicator.titles.sabotage.expansion_rules import BARREL_SPACE
from adjudicator.titles.sabotage.terms import Step, counted
from domain.titles.sabotage.fact import Unchanged
from domain.titles.sabotage.position import LOCKED, SMALL, WALL, Piece, SabotagePosition, Tile

ANY_ROOM = 1_000_000


def distances(
    position: SabotagePosition,
    starts: Iterable[str],
    barred: tuple[str, ...] = (WALL,),
    limit: int = ANY_ROOM,
) -> dict[str, int]:
    """How many links each tile is from the nearest start, crossing none of the `barred` kinds."""
    found = dict.fromkeys(starts, 0)
    queue = list(found)
    for name in queue:
        distance = found[name] + 1
        if distance > limit:
            break
        for neighbour, link in position.tiles[name].links.items():
            if neighbour not in found and link.barrier not in barred:
                found[neighbour] = distance
                queue.append(neighbour)
    return found


def barrier_between(origin: Tile, destination: Tile) -> str | None:
    """None if the tiles are not adjacent."""
    link = origin.links.get(destination.name)
    return link.barrier if link else None


def in_range(position: SabotagePosition, origin: str, reach: int) -> dict[str, int]:
    """The tiles that a shot from `origin` reaches."""
    return distances(position, (origin,), (WALL, LOCKED), reach)


def _reach(options: Options, declared: int | None) -> int:
    return options.number("weapon.range") if declared is None else declared


def reaches(step: Step, shooter: Piece, target: Tile, declared: int | None) -> bool:
    """`declared` is the range that a `weapon` line gives."""
    origin = shooter.tile
    return not origin or target.name in in_range(step.position, origin, _reach(step.options, declared))


def check_range(step: Step, shooter: Piece, target: Tile, declared: int | None = None) -> str:
    """Flag a target out of range. Gives the assumed number at fault, or ""."""
    if reaches(step, shooter, target, declared):
        return ""
    position, origin, reach = step.position, shooter.tile, _reach(step.options, declared)
    start = f"{shooter.name} cannot reach {target.name} from {origin}"
    if target.name in distances(position, (origin,), limit=reach):
        step.flag(MOVE_DOOR, f"{start}: a locked door is in the way.")
    elif target.name in distances(position, (origin,), (), reach):
        step.flag(SHOOT_RANGE, f"{start}: a wall is in the way.")
    else:
        number = "weapon.range" if declared is None else ""
        step.flag(SHOOT_RANGE, f"{start}: it is more than {counted(reach, 'tile')} away.", number=number)
        return number
    return ""


def check_adjacent(step: Step, mover: Piece, origin: Tile, destination: Tile) -> None:
    barrier = barrier_between(origin, destination)
    if barrier not in (None, WALL):
        return
    if origin is destination:
        step.flag(MOVE_ADJACENT, f"{mover.name} is already on {origin.name}.")
    else:
        obstacle = "a wall is in the way" if barrier else "they are not adjacent"
        step.flag(
            MOVE_ADJACENT, f"{mover.name} cannot go from {origin.name} to {destination.name}: {obstacle}."
        )


def _shrunk_by_smoke(options: Options, tile: Tile) -> bool:
    if not tile.smoke or options["smoke.space"] != SMALL:
        return False
    return tile.spaces is None or (tile.size != SMALL and tile.spaces > options.number("small.spaces"))


def _occupants(position: SabotagePosition, tile: Tile) -> int:
    return sum(piece.is_character for piece in position.on(tile))


def free_spaces(position: SabotagePosition, options: Options, tile: Tile) -> int:
    spaces = options.number("small.spaces") if _shrunk_by_smoke(options, tile) else tile.spaces
    return ANY_ROOM if spaces is None else spaces - _occupants(position, tile)


def check_space(step: Step, mover: Piece, tile: Tile, needed: int = 1) -> None:
    position = step.position
    free = free_spaces(position, step.options, tile)
    if free == ANY_ROOM or mover.tile == tile.name:
        return
    message = f"There is no room for {mover.name} on {tile.name}."
    if free >= needed:
        if free == needed and any(piece.is_barrel for piece in position.on(tile)):
            step.derive(
                Unchanged(), BARREL_SPACE, f"{mover.name} fits on {tile.name}: a barrel takes no space."
            )
    elif tile.spaces is not None and tile.spaces - _occupants(position, tile) < needed:
        step.flag(MOVE_SPACE, message)
    else:
        step.flag(MOVE_SPACE, message, options=("smoke.space",), number="small.spaces")
