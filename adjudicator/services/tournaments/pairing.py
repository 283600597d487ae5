"""Who plays whom in the next round, and on which side. Nothing here reads the store."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import combinations

from domain.tournament.table import Table

# Entrants' ids in the order of the sides. Whoever sits alone has a bye.
Seating = tuple[str, ...]

# Nobody is paired further down the standings than this, which keeps a large field quick to pair.
_REACH = 64
_NOBODY = ""


@dataclass
class History:
    """What the rounds so far have used up."""

    meetings: Counter[frozenset[str]] = field(default_factory=Counter)
    byes: Counter[str] = field(default_factory=Counter)
    # Games on the first side, less games on the second; and the last side, as 1 or -1.
    lean: Counter[str] = field(default_factory=Counter)
    last_side: dict[str, int] = field(default_factory=dict)

    @classmethod
    def of(cls, tables: Iterable[Table]) -> "History":
        history = cls()
        for table in sorted(tables, key=lambda table: table.round):
            if table.bye:
                history.byes[table.entrants[0]] += 1
            elif len(table.entrants) == 2:
                history.meetings[frozenset(table.entrants)] += 1
                for entrant, side in zip(table.entrants, (1, -1), strict=True) if table.sided else ():
                    history.lean[entrant] += side
                    history.last_side[entrant] = side
        return history

    def met(self, one: str, other: str) -> int:
        return self.meetings[frozenset((one, other))]

    def seat(self, one: str, other: str, *, alternate: bool = False) -> Seating:
        """The first side goes to whoever has had it less, then to whoever did not have it last."""
        pair = (other, one) if alternate else (one, other)
        return tuple(sorted(pair, key=lambda entrant: (self.lean[entrant], self.last_side.get(entrant, 0))))


def swiss(ranking: Sequence[str], points: Mapping[str, Fraction], history: History) -> list[Seating]:
    """The pairing that costs least over the whole field, which `ranking` lists best first.

    Worst first, the costs are: a repeat; a second bye; a bye for one who has yet to play, or a side three
    times more than the other; a gap in points; two who are due the same side; and straying from top half
    against bottom half of a score group.
    """
    place = {entrant: index for index, entrant in enumerate(ranking)}
    scores = sorted({points[entrant] for entrant in ranking})
    level = {entrant: scores.index(points[entrant]) for entrant in ranking}
    sizes = Counter(level.values())

    def cost(one: str, other: str) -> tuple[int, ...]:
        lean = (history.lean[one], history.lean[other])
        clash = min(map(abs, lean)) if lean[0] * lean[1] > 0 else 0
        half = sizes[level[one]] // 2 if level[one] == level[other] else 1
        gap, stray = level[one] - level[other], place[other] - place[one] - half
        return (history.met(one, other), 0, int(clash > 1), gap**2, clash, stray**2)

    costs = {
        pair: cost(*pair) for pair in combinations(ranking, 2) if place[pair[1]] - place[pair[0]] < _REACH
    }
    if len(ranking) % 2:
        played = {entrant for pair in history.meetings for entrant in pair}
        for from_bottom, entrant in enumerate(reversed(ranking)):
            newcomer, height = int(entrant not in played), level[entrant] + 1
            costs[entrant, _NOBODY] = (0, history.byes[entrant], newcomer, height**2, from_bottom, 0)
    return [
        (one,) if other == _NOBODY else history.seat(one, other, alternate=bool(index % 2))
        for index, (one, other) in enumerate(_cheapest(costs))
    ]


def cycle_length(entrants: int) -> int:
    """The rounds that a round robin takes."""
    return entrants - 1 + entrants % 2


def scheduled(entrants: Sequence[str], index: int) -> list[Seating]:
    """Round `index`, from 0, of the Berger tables. A second cycle repeats the first, sides changed."""
    *circle, pivot = [*entrants, _NOBODY] if len(entrants) % 2 else entrants
    cycle, turn = divmod(index, len(circle))
    around = [
        (circle[(turn + step) % len(circle)], circle[turn - step]) for step in range(1, len(circle) // 2 + 1)
    ]
    pairs = [pair if step % 2 else pair[::-1] for step, pair in enumerate(around, 1)]
    pairs.append((pivot, circle[turn]) if turn % 2 else (circle[turn], pivot))
    return [tuple(filter(None, pair[::-1] if cycle % 2 else pair)) for pair in pairs]


def unmet(entrants: Sequence[str], history: History, meetings: int) -> list[Seating]:
    """As many games as can be played at once among those who have met fewer than `meetings` times."""
    owed = [pair for pair in combinations(entrants, 2) if history.met(*pair) < meetings]
    waiting = Counter(entrant for pair in owed for entrant in pair)
    # Those with most games still to play must not be the ones who sit out.
    costs = {
        pair: (history.met(*pair), 2 * len(entrants) - waiting[pair[0]] - waiting[pair[1]]) for pair in owed
    }
    return [history.seat(*pair) for pair in _cheapest(costs)]


def _cheapest(costs: Mapping[tuple[str, str], Sequence[int]]) -> list[tuple[str, str]]:
    """The largest matching of least cost, where any amount of one cost outweighs all those after it."""
    import networkx

    base = len(costs) * max((max(each) for each in costs.values()), default=0) + 1
    graph: networkx.Graph[str] = networkx.Graph()
    for (one, other), parts in costs.items():
        graph.add_edge(
            one, other, weight=sum(part * base**power for power, part in enumerate(reversed(parts)))
        )
    chosen = {frozenset(pair) for pair in networkx.min_weight_matching(graph)}
    return [pair for pair in costs if frozenset(pair) in chosen]
