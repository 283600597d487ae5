"""Who plays whom in the next round, and on which side. Nothing here reads the store."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import chain, combinations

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
    # How each pair sat when they last met.
    last_seating: dict[frozenset[str], Seating] = field(default_factory=dict)

    @classmethod
    def of(cls, tables: Iterable[Table]) -> "History":
        history = cls()
        for table in sorted(tables, key=lambda table: table.round):
            if table.bye:
                # One that was asked for does not spare anybody the bye that an odd field needs.
                history.byes[table.entrants[0]] += not table.bye_points
            elif len(table.entrants) == 2:
                history.meetings[frozenset(table.entrants)] += 1
                history.last_seating[frozenset(table.entrants)] = table.entrants
                for entrant, side in zip(table.entrants, (1, -1), strict=True) if table.sided else ():
                    history.lean[entrant] += side
                    history.last_side[entrant] = side
        return history

    def met(self, one: str, other: str) -> int:
        return self.meetings[frozenset((one, other))]

    def seat(self, one: str, other: str, *, alternate: bool = False) -> Seating:
        """A rematch changes sides. Else the first goes to whoever had it less, or did not have it last."""
        if before := self.last_seating.get(frozenset((one, other))):
            return before[::-1]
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

    near = ((one, other) for one in ranking for other in ranking[place[one] + 1 : place[one] + _REACH])
    costs = {pair: cost(*pair) for pair in near}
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


def scheduled(entrants: Sequence[str], index: int, *, berger: bool = True) -> list[Seating]:
    """Round `index`, from 0, of the Berger tables. A second cycle repeats the first, sides changed.

    Without `berger`, the same rounds in the order and with the sides that format 1 gave them.
    """
    *circle, pivot = [*entrants, _NOBODY] if len(entrants) % 2 else entrants
    size = len(circle)
    cycle, turn = divmod(index, size)
    facing = turn * (size + 1) // 2 % size if berger else turn
    first = (pivot, circle[facing]) if turn % 2 else (circle[facing], pivot)
    around = [(circle[(facing + step) % size], circle[facing - step]) for step in range(1, size // 2 + 1)]
    if berger:
        pairs = [first, *around]
    else:
        pairs = [*(pair if step % 2 else pair[::-1] for step, pair in enumerate(around, 1)), first]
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
    import rustworkx

    nodes = {name: node for node, name in enumerate(dict.fromkeys(chain.from_iterable(costs)))}
    weights = [0] * len(costs)
    for parts in zip(*costs.values(), strict=True):
        # No matching's total of this cost reaches `room`. Keeping it tight fits the weights in 128 bits.
        room = max(parts) * (len(nodes) // 2) + 1
        weights = [weight * room + part for weight, part in zip(weights, parts, strict=True)]
    dearest = max(weights, default=0) + 1
    graph: rustworkx.PyGraph[str, int] = rustworkx.PyGraph()
    graph.add_nodes_from(list(nodes))
    graph.add_edges_from(
        [
            (nodes[one], nodes[other], dearest - weight)
            for (one, other), weight in zip(costs, weights, strict=True)
        ]
    )
    chosen = set(map(frozenset, rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)))
    return [(one, other) for one, other in costs if frozenset((nodes[one], nodes[other])) in chosen]
