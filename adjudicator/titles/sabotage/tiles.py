"""What tiles mean for the rules: distance, range and space."""

from collections.abc import Collection, Iterable

from adjudicator.engine.notation.spelling import counted
from adjudicator.engine.options import Options
from adjudicator.engine.unknown import Unknown
from adjudicator.titles.sabotage import knowledge
from adjudicator.titles.sabotage.base_rules import MOVE_ADJACENT, MOVE_DOOR, MOVE_SPACE, SHOOT_RANGE
from adjudicator.titles.sabotage.expansion_rules import BARREL_SPACE
from adjudicator.titles.sabotage.terms import Step
from domain.titles.sabotage import subjects
from domain.titles.sabotage.fact import Unchanged
from domain.titles.sabotage.position import LOCKED, SMALL, WALL, Piece, SabotagePosition, Tile

ANY_ROOM = 1_000_000
STILL_LOCKED = Unknown("the door on the way was still locked", "the door on the way had been opened")

_SIDES = {(0, -1): "north", (1, 0): "east", (0, 1): "south", (-1, 0): "west"}
# The one cause of every move between tiles that the set-up forgot to link.
_LINKS = "links"


def distances(
    position: SabotagePosition,
    starts: Iterable[str],
    barred: tuple[str, ...] = (WALL,),
    limit: int = ANY_ROOM,
    *,
    hopeful: bool = False,
    avoiding: Collection[str] = (),
) -> dict[str, int]:
    """How many links each tile is from the nearest start, crossing none of the `barred` kinds.

    `hopeful` takes a door that may have been unlocked as open. No way goes on from a tile in `avoiding`.
    """
    found = dict.fromkeys(starts, 0)
    queue = list(found)
    for name in queue:
        if name in avoiding:
            continue
        distance = found[name] + 1
        if distance > limit:
            break
        for neighbour, link in position.tiles[name].links.items():
            if neighbour not in found and (
                link.barrier not in barred or (hopeful and position.is_open(subjects.door(name, neighbour)))
            ):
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


def reach_of(step: Step, shooter: str, declared: int | None = None) -> int:
    """`declared` is the range that a `weapon` line gives."""
    return step.amount(
        "range", step.options.number("weapon.range") if declared is None else declared, shooter
    )


def beyond(position: SabotagePosition, origin: str, target: Tile, reach: int) -> int:
    """How many tiles out of reach it is."""
    return distances(position, (origin,), ()).get(target.name, ANY_ROOM) - reach


def check_range(step: Step, shooter: Piece, target: Tile, declared: int | None = None) -> str | None:
    """Flag a target out of range. Gives the assumed number at fault or "", or None if all is well."""
    position, origin, reach = step.position, shooter.tile, reach_of(step, shooter.name, declared)
    if not origin or origin == target.name or target.name in in_range(position, origin, reach):
        return None
    start, causes = f"{shooter.name} cannot reach {target.name} from {origin}", _placed(shooter)
    if position.unknown and target.name in distances(
        position, (origin,), (WALL, LOCKED), reach, hopeful=True
    ):
        step.flag(MOVE_DOOR, f"{start}.", given=STILL_LOCKED)
        return None
    if target.name in distances(position, (origin,), limit=reach):
        step.flag(MOVE_DOOR, f"{start}: a locked door is in the way.", causes=causes)
    elif target.name in distances(position, (origin,), (), reach):
        step.flag(SHOOT_RANGE, f"{start}: a wall is in the way.", causes=causes)
    else:
        number = "weapon.range" if declared is None else ""
        step.flag(
            SHOOT_RANGE,
            f"{start}: it is more than {counted(reach, 'tile')} away.",
            causes=causes,
            number=number,
            by=beyond(position, origin, target, reach),
        )
        return number
    return ""


def _placed(piece: Piece) -> tuple[str, ...]:
    """The causes of a finding about its place. A commando's own lines always state his."""
    return () if piece.is_friend else (subjects.place(piece.name),)


def check_adjacent(step: Step, mover: Piece, origin: Tile, destination: Tile) -> None:
    barrier = barrier_between(origin, destination)
    if barrier not in (None, WALL):
        return
    cannot = f"{mover.name} cannot go from {origin.name or 'off the board'} to {destination.name}"
    causes = _placed(mover) if mover.name not in step.position.acted and step.doubt_in(_placed(mover)) else ()
    if origin is destination:
        step.flag(MOVE_ADJACENT, f"{mover.name} is already on {origin.name}.", causes=causes)
    elif barrier:
        step.flag(MOVE_ADJACENT, f"{cannot}: a wall is in the way.", causes=causes)
    elif side_by_side(origin, destination):
        hint = (
            "They lie side by side, but no link joins them. Does the set-up lack the line “link neighbours”?"
        )
        step.flag(MOVE_ADJACENT, f"{cannot}. {hint}", causes=(_LINKS,))
    else:
        step.flag(MOVE_ADJACENT, f"{cannot}: they are not adjacent.", causes=causes)


def side_by_side(tile: Tile, other: Tile) -> str:
    """The direction from one to the other, if they are neighbours on their terrain's grid."""
    if tile.at is None or other.at is None or tile.terrain != other.terrain:
        return ""
    return _SIDES.get((other.at[0] - tile.at[0], other.at[1] - tile.at[1]), "")


def _shrunk_by_smoke(options: Options, tile: Tile) -> bool:
    if not tile.smoke or options["smoke.space"] != SMALL:
        return False
    return tile.spaces is None or (tile.size != SMALL and tile.spaces > options.number("small.spaces"))


def _occupants(position: SabotagePosition, tile: Tile) -> int:
    return sum(piece.is_character for piece in position.on(tile))


def free_spaces(position: SabotagePosition, options: Options, tile: Tile) -> int:
    if tile.spaces is None and not tile.smoke:
        return ANY_ROOM
    spaces = options.number("small.spaces") if _shrunk_by_smoke(options, tile) else tile.spaces
    return ANY_ROOM if spaces is None else spaces - _occupants(position, tile)


def check_space(step: Step, mover: Piece, tile: Tile, needed: int = 1) -> None:
    position = step.position
    free = free_spaces(position, step.options, tile)
    if free == ANY_ROOM:
        step.lack(MOVE_SPACE)
        return
    if mover.tile == tile.name:
        return
    message = f"There is no room for {mover.name} on {tile.name}."
    if free >= needed:
        if knowledge.unseen_on(position, tile.name):
            step.flag(
                MOVE_SPACE, message, given=Unknown(f"enemies filled {tile.name}", f"{tile.name} had room")
            )
    elif tile.spaces is not None and tile.spaces - _occupants(position, tile) < needed:
        step.flag(MOVE_SPACE, message)
    else:
        step.flag(MOVE_SPACE, message, options=("smoke.space",), number="small.spaces")


def explain_room(step: Step, mover: Piece, tile: Tile) -> None:
    """After a move that took the last space."""
    position = step.position
    if free_spaces(position, step.options, tile) == 0 and any(piece.is_barrel for piece in position.on(tile)):
        step.derive(Unchanged(), BARREL_SPACE, f"{mover.name} fits on {tile.name}: a barrel takes no space.")
