"""The reinforcement step."""

from adjudicator.titles.sabotage import knowledge
from adjudicator.titles.sabotage.base_rules import REINFORCE_COUNT
from adjudicator.titles.sabotage.terms import ASSUMED, Step, how_many
from adjudicator.titles.sabotage.tiles import ANY_ROOM, free_spaces
from domain.core.facts import PHASE
from domain.core.verdict import EARLIER
from domain.titles.sabotage import subjects
from domain.titles.sabotage.position import (
    Tile,
)


def quota(step: Step, terrain: str) -> tuple[int, int]:
    """The fewest and most arrivals for each entrance. They differ if the alarm is unknown or changed."""
    now = knowledge.alarmed(step.position, terrain)
    alarms = (terrain in step.position.alarmed, now) if isinstance(now, bool) else (False, True)
    more = step.amount("reinforcements", 2, "") - 2
    return max(0, 1 + all(alarms) + more), 1 + any(alarms) + more


def arrivals_due(step: Step) -> list[tuple[Tile, int]]:
    """Each entrance at which enemies must still arrive, and how many."""
    position = step.position
    return [
        (tile, missing)
        for tile in (() if position.is_open(subjects.ARRIVALS) else position.tiles.values())
        if tile.entrance
        and not knowledge.barricaded(position, tile)
        and (room := free_spaces(position, step.options, tile)) > 0
        and (room == ANY_ROOM or not knowledge.unseen_on(position, tile.name))
        and (missing := quota(step, tile.terrain)[0] - position.arrivals.get(tile.name, 0)) > 0
    ]


def check_step(step: Step) -> None:
    position = step.position
    for tile, missing in arrivals_due(step):
        arrived = sum(
            n for name, n in position.arrivals.items() if position.tiles[name].terrain == tile.terrain
        )
        # If the terrain as a whole got its one or two, only "at each entrance" is broken.
        clause = ASSUMED if arrived >= quota(step, tile.terrain)[0] else None
        more = "more " if tile.name in position.arrivals else ""
        enemies = how_many(missing, f"{more}enemy", f"{more}enemies")
        message = f"{EARLIER}{enemies} should have arrived at {tile.name}."
        # With none at all, or no alarm, the alarm is not what the table overlooked.
        causes = (subjects.alarm(tile.terrain),) if more and tile.terrain in position.alarmed else ()
        step.omit(REINFORCE_COUNT, message, "", PHASE, causes=causes, clause=clause)
