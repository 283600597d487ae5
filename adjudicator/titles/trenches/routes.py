"""The arithmetic of a move: what each area costs, the cheapest route, and how far a man reaches."""

from collections.abc import Collection, Iterator, Sequence
from heapq import heappop, heappush
from itertools import count, takewhile
from typing import NamedTuple

from adjudicator.engine.options import Options
from adjudicator.engine.unknown import Truth, some
from adjudicator.titles.trenches.knowledge import IN_PLAY, known_among, lies, lost, states
from adjudicator.titles.trenches.tables import Allowance, Costs
from adjudicator.titles.trenches.tables.movement import BLOCKED
from domain.titles.trenches.grid import beeline, distance
from domain.titles.trenches.position import Man, TrenchesPosition

HAZARDS = ("wire", "trunk", "surprise", "gas")
# What a route would rather pay than enter one blocked area: more than any way round.
_WALL = 1_000_000

Path = tuple[str, ...]


class Route(NamedTuple):
    # Every area entered, in order.
    path: Path
    cost: int
    # The areas on it that the owner's table closes. Each is charged as a plain one.
    blocked: tuple[str, ...] = ()


class Going:
    """What each area costs one man. An area that is several things costs the dearest of them.

    Only what the record knows to be there is charged, unless it is asked for the `worst`.
    """

    def __init__(self, position: TrenchesPosition, options: Options, man: Man, *, walls: bool = True) -> None:
        self.position, self.man = position, man
        self.table = Costs.of(options)
        cells = self.table.cells.items() if self.table else ()
        self._rows = [(trait, cost) for trait, cost in cells if walls or cost != BLOCKED]
        self._tolls: dict[tuple[str, bool], tuple[int, str]] = {}

    def toll(self, area: str, *, worst: bool = False) -> tuple[int, str]:
        """What it costs to enter, and the trait that closes it, if one does."""
        if not self._rows:
            return 1, ""
        if (area, worst) not in self._tolls:
            dearest, closed_by = 1, ""
            for trait, cost in self._rows:
                there = lies(self.position, trait, area, (self.man.name,))
                if there is True or (there and worst):
                    closed_by = trait if cost == BLOCKED else closed_by
                    dearest = dearest if cost == BLOCKED else max(dearest, int(cost))
            self._tolls[area, worst] = dearest, closed_by
        return self._tolls[area, worst]

    def along(self, path: Sequence[str], *, worst: bool = False) -> Route:
        if not self._rows:
            return Route(tuple(path), len(path))
        tolls = [self.toll(area, worst=worst) for area in path]
        closed = tuple(area for area, (_, closed_by) in zip(path, tolls, strict=True) if closed_by)
        return Route(tuple(path), sum(cost for cost, _ in tolls), closed)

    def risk(self, path: Sequence[str]) -> Truth:
        """Whether something that would hinder him lay on it, beyond what is known."""
        dearer = (area for area in path if self.toll(area, worst=True) != self.toll(area))
        truths = (lies(self.position, trait, a, (self.man.name,)) for a in dearer for trait, _ in self._rows)
        return some(truth for truth in truths if truth is not True)

    def hazards(self, path: Collection[str]) -> list[str]:
        """The kinds of marker that it is known to meet."""
        markers = self.position.markers
        return [kind for kind in HAZARDS if markers.get(kind) and known_among(self.position, kind, path)]

    def cheapest(self, goal: str, start: str = "", *, shy: bool = False) -> Route:
        """Through closed areas only if there is no way round. Of equals, the one with fewest hazards.

        A `shy` man goes round hazards too, whatever that costs.
        """
        start = start or self.man.area
        direct = self.along(beeline(start, goal))
        if direct.cost == len(direct.path) and not direct.blocked and not self.hazards(direct.path[:-1]):
            return direct
        return self.along(next(path for area, _, path in self._spread(start, goal, shy=shy) if area == goal))

    def reach(self, points: int) -> dict[str, Route]:
        """The cheapest route to each other area that so many points pay for."""
        paid = takewhile(lambda found: found[1] <= points, self._spread(self.man.area))
        return {area: Route(path, cost) for area, cost, path in paid if path}

    def _spread(self, start: str, goal: str = "", *, shy: bool = False) -> Iterator[tuple[str, int, Path]]:
        """Each area with its cost and path, cheapest first; or, given a goal, the most promising first."""
        position = self.position
        hazards = {area for hazard in HAZARDS for area in position.counters(hazard)} - {goal}
        queue: list[tuple[tuple[int, ...], int, int, str, Path]] = [((), 0, 0, start, ())]
        reached, order = set(), count()
        while queue:
            _, met, cost, area, path = heappop(queue)
            if area in reached:
                continue
            reached.add(area)
            yield area, cost, path
            for there in position.neighbours(area):
                if there not in reached:
                    (toll, closed_by), hazard = self.toll(there), there in hazards
                    paid = cost + (_WALL if (closed_by and there != goal) or (shy and hazard) else toll)
                    left = distance(there, goal) if goal else 0
                    rank = (paid + left, met + hazard, left, next(order))
                    heappush(queue, (rank, met + hazard, paid, there, (*path, there)))


def allowances(position: TrenchesPosition, options: Options, man: Man) -> list[int]:
    """His allowance, or each that he may have if his wound is unknown; none if no table is given."""
    if not (table := Allowance.of(options)):
        return []
    wounds = {state == "wounded" for state in states(position, man) if state in IN_PLAY} or {man.wounded}
    return sorted(table.areas(wounded=wounded) for wounded in wounds)


def points_left(position: TrenchesPosition, options: Options, man: Man) -> int | None:
    """The most that may remain of his allowance in this turn, or None if none is given."""
    possible = allowances(position, options, man)
    return possible[-1] - position.conduct_of(man.name).movement_cost if possible else None


def cheapest(position: TrenchesPosition, options: Options, man: Man, goal: str) -> Route:
    return Going(position, options, man).cheapest(goal)


def reach(position: TrenchesPosition, options: Options, man: Man) -> dict[str, Route] | None:
    """Where his allowance still takes him in this turn, or None if it or his place is unknown."""
    points = points_left(position, options, man)
    return None if points is None or lost(position, man) else Going(position, options, man).reach(points)
