"""One pass over a game, which gathers what happened and what led to what."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import NamedTuple

from adjudicator.engine.chronicle import Chronicler, Happening, Measure
from adjudicator.titles import ruleset_of
from domain.core.facts import Fact, RuledOut, Settled, TrackLost, Withheld
from domain.game.timeline import Timeline

# The share of a happening's weight that passes to its cause.
_PASSED_ON = 0.85
# Following one step's effects stops here, so that many mistakes cost no more than their number.
_EFFECTS_FOLLOWED = 100
_BOOKKEEPING = (Settled, RuledOut, Withheld)


def chronicler_of(game: str) -> Chronicler:
    return _kind_of_chronicler(game)(ruleset_of(game).catalogue)


@cache
def _kind_of_chronicler(game: str) -> type[Chronicler]:
    module = f"adjudicator.titles.{game}.review"
    try:
        found = find_spec(module)
    except (ModuleNotFoundError, ValueError):
        found = None
    kind: type[Chronicler] = import_module(module).CHRONICLER if found else Chronicler
    return kind


@dataclass(eq=False, slots=True)
class Node:
    """A fact in the web of causes."""

    fact: Fact
    happening: Happening | None
    effects: list["Node"] = field(default_factory=list)
    # What it takes from its weightiest effect, however remote, and the weightiest that has a name.
    inherited: float = 0
    led_to: Happening | None = None

    def continues(self, cause: "Node") -> bool:
        """The entries of a running total, such as wounds or a score, count alike."""
        return type(self.fact) is type(cause.fact) and self.fact.subjects() == cause.fact.subjects()


class Turn(NamedTuple):
    turn: int
    steps: range


class Chronicle:
    def __init__(self, timeline: Timeline) -> None:
        self.timeline = timeline
        self.chronicler = chronicler_of(timeline.game)
        self.position = ruleset_of(timeline.game).model.empty()
        # By the step that recorded them.
        self.nodes: list[list[Node]] = []
        # Each value, with the step from which it holds.
        self.series: defaultdict[str, list[tuple[int, int]]] = defaultdict(list)
        self.measures: dict[str, Measure] = {}
        self.has_unknowns = False
        self._read()
        self._weigh()

    def told(self, number: int) -> Iterator[tuple[Happening, Node]]:
        """What a step brought about, but for what the table took back."""
        for node in self.nodes[number] if number else ():
            if (happening := node.happening) and happening.weight and not happening.undone:
                yield happening, node

    @property
    def turns(self) -> list[Turn]:
        outline = self.timeline.outline
        starts = [n for n in range(1, len(outline)) if n == 1 or outline[n].turn != outline[n - 1].turn]
        ends = [*starts[1:], len(outline)]
        return [
            Turn(outline[start].turn, range(start, end)) for start, end in zip(starts, ends, strict=False)
        ]

    def following(self, numbers: list[int]) -> list[Happening]:
        """What these steps brought about and what followed from that, nearest first."""
        reached = [node for number in numbers for node in self.nodes[number]]
        seen = set(reached)
        for node in reached:
            for effect in node.effects[: max(0, _EFFECTS_FOLLOWED - len(reached))]:
                # Later points are no consequence of earlier ones.
                scoring = effect.happening and effect.happening.points and effect.continues(node)
                if effect not in seen and not scoring:
                    seen.add(effect)
                    reached.append(effect)
        return [node.happening for node in reached if node.happening and not node.happening.undone]

    def _read(self) -> None:
        position, hear, inert = self.position, self.chronicler.hear, self.chronicler.inert
        latest: dict[str, Node] = {}
        for number, step in enumerate(self.timeline):
            judgement = step.judgement
            judgement.apply(position)
            nodes, eventful = [], not number
            for fact in judgement.facts:
                if isinstance(fact, inert) or type(fact) in _BOOKKEEPING:
                    continue
                if type(fact) is TrackLost:
                    # No chain of causes can be followed across a gap.
                    latest.clear()
                if happening := hear(fact, number, judgement, position):
                    happening.step = happening.step or number
                    eventful = eventful or not 0 < happening.weight <= 0.2 or judgement.aside
                if (subjects := fact.subjects()) or happening:
                    nodes.append(node := Node(fact, happening))
                    for cause in fact.causes:
                        if cause in latest:
                            latest[cause].effects.append(node)
                    for subject in subjects:
                        latest[subject] = node
            self.nodes.append(nodes)
            self.has_unknowns = self.has_unknowns or bool(position.unknown)
            if eventful:
                self._measure(number)

    def _measure(self, number: int) -> None:
        for measure, value in self.chronicler.measures(self.position):
            name = f"{measure.panel} {measure.label}"
            self.measures[name] = measure
            if not (points := self.series[name]) or points[-1][1] != value:
                points.append((number, int(value)))

    def _weigh(self) -> None:
        """Effects come after their causes, so one pass backwards carries each weight down its chain."""
        for nodes in reversed(self.nodes):
            for node in reversed(nodes):
                for effect in node.effects:
                    happening = effect.happening
                    if happening and happening.undone:
                        continue
                    weight = max(effect.inherited, happening.weight if happening else 0)
                    if not effect.continues(node):
                        weight *= _PASSED_ON
                    elif happening and happening.points:
                        weight = effect.inherited
                    node.inherited = max(node.inherited, weight)
                    for later in (happening, effect.led_to):
                        if later and later.outcome:
                            node.led_to = weightier(node.led_to, later)


def weightier(one: Happening | None, other: Happening) -> Happening:
    """Of two that weigh the same, the earlier."""
    return one if one and (one.weight, other.step) >= (other.weight, one.step) else other
