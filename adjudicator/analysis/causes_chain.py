"""A chain of causes: a walk through stored facts, back to the action and the die."""

from collections import deque
from collections.abc import Iterator
from itertools import islice

from adjudicator.analysis.explanation import Link, Role
from adjudicator.analysis.fact_index import FactIndex, Spot
from adjudicator.engine.common_rules import SETUP
from domain.core.facts import Blurred

LINKS_SHOWN = 30
_LINKS_WALKED = 2_000


def told_spot(index: FactIndex, spot: Spot) -> Spot:
    """Bookkeeping has no sentence, so the deed of its step stands in for it."""
    facts = index.facts(spot.step)
    if facts[spot.place].text:
        return spot
    deeds = (place for place, fact in enumerate(facts) if fact.text and not fact.derived)
    return Spot(spot.step, next(deeds, spot.place))


def _cause(index: FactIndex, subject: str, effect: Spot) -> Spot | None:
    """The latest earlier fact about a subject, looking past those that only left it as it was."""
    passed_over = None
    for spot in index.earlier(subject, effect):
        fact = index.fact(spot)
        same_step = spot.step == effect.step
        if isinstance(fact, Blurred) and not same_step:
            # What the record held before it lost track explains nothing after.
            return passed_over or told_spot(index, spot)
        if fact.text and (same_step or fact.authority is None):
            return spot
        if not same_step and index.changed_anything(spot):
            return told_spot(index, spot)
        if fact.text:
            passed_over = passed_over or spot
    return passed_over


class Chain:
    """A tree in which each fact stands once, as near to the top as it can."""

    def __init__(self, index: FactIndex, roots: dict[Spot, Role]) -> None:
        self._index = index
        self._roots = roots
        # Each fact and its causes, nearest first.
        self._causes: dict[Spot, list[Spot]] = {root: [] for root in roots}
        waiting = deque(root for root, role in roots.items() if role is Role.CAUSE)
        while waiting and len(self._causes) < _LINKS_WALKED:
            effect = waiting.popleft()
            for subject in index.fact(effect).causes:
                cause = _cause(index, subject, effect)
                if cause is not None and cause not in self._causes:
                    self._causes[cause] = []
                    self._causes[effect].append(cause)
                    waiting.append(cause)

    @property
    def shortened(self) -> bool:
        return len(self._causes) > LINKS_SHOWN

    @property
    def left_the_setup(self) -> bool:
        """Whether any step, or any rule at work in the set-up, bears on the statement."""
        return any(root.step or self._index.fact(root).derived for root in self._roots)

    def causes_proper(self) -> list[Spot]:
        return [spot for spot in self._causes if self._roots.get(spot) is not Role.SINCE]

    def links(self, governing: str) -> Iterator[Link]:
        """Bookkeeping names no rule, so at the top it cites the one that governs the statement."""
        shown = set(islice(self._causes, LINKS_SHOWN))
        said = set()
        stack = [(root, 0) for root in reversed(self._roots)]
        while stack:
            spot, depth = stack.pop()
            link = self._link(spot, depth, governing if spot in self._roots else "")
            # Several facts may share one sentence, such as those of a set-up line.
            new = (link.step, link.text) not in said
            if new:
                said.add((link.step, link.text))
                yield link
            causes = [cause for cause in reversed(self._causes[spot]) if cause in shown]
            stack += [(cause, depth) for cause in causes if self._continues(spot, cause)]
            stack += [(cause, depth + new) for cause in causes if not self._continues(spot, cause)]

    def _continues(self, effect: Spot, cause: Spot) -> bool:
        """The entries of a running total, such as a score, read as a list and not as ever remoter causes."""
        later, earlier = self._index.fact(effect), self._index.fact(cause)
        return type(later) is type(earlier) and later.subjects() == earlier.subjects()

    def _link(self, spot: Spot, depth: int, fallback_rule: str) -> Link:
        step, fact = self._index.timeline.step(spot.step), self._index.fact(spot)
        source = f"the line “{step.judgement.text}”" if spot.step else "the set-up"
        text = fact.text or f"It became so with {source}."
        if fact.rule == SETUP.id:
            text = f"The set-up says “{fact.text}”."
        return Link(
            depth,
            self._roots.get(spot, Role.CAUSE),
            spot.step,
            step.id,
            fact.rule or fallback_rule,
            fact.authority,
            text,
            fact.options,
            step.judgement if spot.step else None,
        )
