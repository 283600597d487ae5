"""The reinforcement step."""

from adjudicator.engine.common_rules import FORGOTTEN, PIECE_GONE
from adjudicator.engine.options import Options
from adjudicator.titles.sabotage import box, omissions
from adjudicator.titles.sabotage.base_rules import MOVE_DOOR, REINFORCE_COUNT, REINFORCE_FULL, TURN_ORDER
from adjudicator.titles.sabotage.expansion_rules import GOLIATH_NO_NEST
from adjudicator.titles.sabotage.goliath import arrive_on
from adjudicator.titles.sabotage.names import KIND_NAMES, given_name
from adjudicator.titles.sabotage.terms import ASSUMED, Step, counted, excused
from adjudicator.titles.sabotage.tiles import free_spaces
from domain.titles.sabotage import subjects
from domain.titles.sabotage.piece_facts import KindChanged, PiecePlaced
from domain.titles.sabotage.position import (
    GOLIATH,
    MP40,
    PARATROOPER,
    REINFORCEMENTS,
    UNKNOWN,
    SabotagePosition,
    Tile,
)
from domain.titles.sabotage.turn_facts import ArrivalCounted


def quota(position: SabotagePosition, terrain: str) -> tuple[int, int]:
    """The fewest and most arrivals for each entrance. They differ if the alarm changed during the step."""
    alarms = (terrain in position.alarmed, position.terrains[terrain].alarm)
    return 1 + all(alarms), 1 + any(alarms)


def open_entrances(position: SabotagePosition, options: Options) -> list[Tile]:
    return [
        tile
        for tile in position.tiles.values()
        if tile.entrance and not tile.barricaded and free_spaces(position, options, tile) > 0
    ]


def arrivals_due(position: SabotagePosition, options: Options) -> list[tuple[Tile, int]]:
    """Each entrance at which enemies must still arrive, and how many."""
    return [
        (tile, missing)
        for tile in open_entrances(position, options)
        if (missing := quota(position, tile.terrain)[0] - position.arrivals.get(tile.name, 0)) > 0
    ]


def close_step(step: Step) -> None:
    position = step.position
    for tile, missing in arrivals_due(position, step.options):
        arrived = sum(
            n for name, n in position.arrivals.items() if position.tiles[name].terrain == tile.terrain
        )
        # If the terrain as a whole got its one or two, only "at each entrance" is broken.
        clause = ASSUMED if arrived >= quota(position, tile.terrain)[0] else None
        more = "more " if tile.name in position.arrivals else ""
        enemies = counted(missing, f"{more}enemy", f"{more}enemies")
        step.flag(REINFORCE_COUNT, f"{enemies} should have arrived at {tile.name}.", clause=clause)


def arrive(step: Step, name: str, tile: Tile, kind: str, masked: bool) -> None:
    """`name` is "" for a nameless token."""
    position = step.position
    omissions.close_reactions(step)
    if name in position.gone:
        step.flag(PIECE_GONE, f"{name} has left play. A new enemy needs a new name, or none.")
    flips = kind == GOLIATH and not position.nests_on(tile.terrain) and not step.waived(GOLIATH_NO_NEST)
    name = step.actor = name or given_name(position, PARATROOPER if flips else kind)
    _check_arrival(step, name, tile)
    if kind == UNKNOWN:
        step.unchecked(FORGOTTEN, f"Nobody remembers {name}'s kind.")

    token = f"{'a masked' if masked else 'an' if kind in (MP40, UNKNOWN) else 'a'} {KIND_NAMES[kind]}"
    causes = (subjects.alarm(tile.terrain),) if position.terrains[tile.terrain].alarm else ()
    placed = PiecePlaced(name, kind, tile.name, masked)
    step.enact(placed, REINFORCE_COUNT, f"{name}, {token}, arrives at {tile.name}.", causes)
    if flips:
        text = f"{name} becomes a paratrooper: {tile.terrain} has no Goliath nest."
        step.derive(KindChanged(name, PARATROOPER), GOLIATH_NO_NEST, text, (subjects.place(name),))
    box.check(step, box.token_for(kind, masked))
    arrive_on(step, position.pieces[name], None, tile)


def _check_arrival(step: Step, name: str, tile: Tile) -> None:
    position = step.position
    if not tile.entrance:
        step.flag(REINFORCE_COUNT, f"{tile.name} has no enemy entrance.", clause=ASSUMED)
    elif tile.barricaded and not (excused(step, MOVE_DOOR) or excused(step, REINFORCE_COUNT)):
        step.flag(MOVE_DOOR, f"The entrance on {tile.name} is barricaded.")
        step.flag(REINFORCE_COUNT, f"No enemy is due at {tile.name}.", clause=ASSUMED)
    if free_spaces(position, step.options, tile) <= 0:
        step.unchecked(REINFORCE_FULL, f"{tile.name} is full, and we hold no rule for an arrival there.")
    if position.phase != REINFORCEMENTS:
        step.flag(TURN_ORDER, f"{name} arrives outside the reinforcement step.")
        return
    most = quota(position, tile.terrain)[1]
    if position.arrivals.get(tile.name, 0) >= most:
        alarm = "under alarm" if most > 1 else f"with no alarm on {tile.terrain}"
        step.flag(
            REINFORCE_COUNT,
            f"{name} is one too many: {alarm}, {tile.name} gets {counted(most, 'enemy', 'enemies')}.",
        )
    step.keep(ArrivalCounted(tile.name))
