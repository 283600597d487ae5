"""The arithmetic of a move: what each area costs, the cheapest route, and how far a man reaches."""

from collections.abc import Collection, Iterable, Iterator
from heapq import heappop, heappush
from typing import NamedTuple

from adjudicator.engine.options import Options
from adjudicator.titles.trenches.tables import Allowance, Costs
from adjudicator.titles.trenches.tables.movement import BLOCKED
from domain.titles.trenches.grid import distance
from domain.titles.trenches.position import Man, TrenchesPosition

HAZARDS = ("wire", "trunk", "surprise", "gas")
# What a route would rather pay than enter one blocked area: more than any way round.
_WALL = 1_000_000


class Route(NamedTuple):
    # Every area entered, in order.
    path: tuple[str, ...]
    cost: int
    # The areas on it that the owner's table closes. Each is charged as a plain one.
    blocked: tuple[str, ...] = ()


class Going:
    """What each area costs one man. An area that is several things costs the dearest of them.

    Traits in `ignoring` cost nothing, and the men in `absent` are in nobody's way.
    """

    def __init__(
        self,
        position: TrenchesPosition,
        options: Options,
        man: Man,
        ignoring: Collection[str] = (),
        absent: Collection[str] = (),
    ) -> None:
        self.position, self.man = position, man
        self.costs: dict[str, int] = {}
        # Each closed area, and the trait that closes it.
        self.closed: dict[str, str] = {}
        table = Costs.of(options)
        for trait, cost in table.cells.items() if table else ():
            for area in () if trait in ignoring else position.having(trait, (man.name, *absent)):
                if cost == BLOCKED:
                    self.closed[area] = trait
                else:
                    self.costs[area] = max(int(cost), self.costs.get(area, 0))

    def along(self, path: Iterable[str]) -> Route:
        """An area that is jumped over is charged as a plain one."""
        path = tuple(path)
        cost = sum(map(distance, (self.man.area, *path), path))
        if not self.costs and not self.closed:
            return Route(path, cost)
        cost += sum(self.costs.get(area, 1) - 1 for area in path)
        return Route(path, cost, tuple(area for area in path if area in self.closed))

    def cheapest(self, goal: str) -> Route:
        """Through closed areas only if there is no way round. Of equals, the one with fewest hazards."""
        return self.along(next(path for area, _, path in self._spread(goal) if area == goal))

    def reach(self, points: int) -> dict[str, Route]:
        """The cheapest route to each other area that so many points pay for."""
        routes = {}
        for area, cost, path in self._spread():
            if cost > points:
                break
            if path:
                routes[area] = Route(path, cost)
        return routes

    def _spread(self, goal: str = "") -> Iterator[tuple[str, int, tuple[str, ...]]]:
        """Each area with its cost and path, cheapest first; or, given a goal, the most promising first."""
        position = self.position
        hazards = {area for hazard in HAZARDS for area in position.counters(hazard)}
        queue: list[tuple[int, int, int, int, int, str, tuple[str, ...]]] = [
            (0, 0, 0, 0, 0, self.man.area, ())
        ]
        reached, order = set(), 0
        while queue:
            _, met, _, _, cost, area, path = heappop(queue)
            if area in reached:
                continue
            reached.add(area)
            yield area, cost, path
            for there in position.neighbours(area):
                if there not in reached:
                    order += 1
                    paid = cost + (_WALL if there in self.closed else self.costs.get(there, 1))
                    left = distance(there, goal) if goal else 0
                    rank = (paid + left, met + (there in hazards), left, order)
                    heappush(queue, (*rank, paid, there, (*path, there)))


def points_left(position: TrenchesPosition, options: Options, man: Man) -> int | None:
    """What remains of his allowance in this turn, or None if none is given."""
    table = Allowance.of(options)
    return table.areas(wounded=man.wounded) - position.conduct_of(man.name).movement_cost if table else None


def cheapest(position: TrenchesPosition, options: Options, man: Man, goal: str) -> Route:
    return Going(position, options, man).cheapest(goal)


def reach(position: TrenchesPosition, options: Options, man: Man) -> dict[str, Route] | None:
    """Where his allowance still takes him in this turn, or None if none is given."""
    points = points_left(position, options, man)
    return None if points is None else Going(position, options, man).reach(points)
