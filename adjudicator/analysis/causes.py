"""Why, and why not: a walk through stored facts, back to the action and the die."""

import re
from collections import deque
from collections.abc import Iterator
from itertools import islice
from typing import Any

from adjudicator.analysis.cards import decisive_cards
from adjudicator.analysis.doubts import BEYOND_THE_RULES, doubts_about
from adjudicator.analysis.explanation import Explanation, Link, Role, Weakness
from adjudicator.analysis.fact_index import FactIndex, Spot
from adjudicator.engine.catalogue import Rule
from adjudicator.engine.common_rules import SETUP
from adjudicator.engine.errors import NotFound
from adjudicator.engine.notation.words import Words
from adjudicator.engine.options import Options
from adjudicator.engine.referee import Referee
from adjudicator.engine.ruleset import Statement
from adjudicator.titles import ruleset_of
from domain.core.facts import Fact
from domain.core.verdict import Authority, weakest
from domain.game.step import SETUP_ID
from domain.game.timeline import Timeline

LINKS_SHOWN = 30
_LINKS_WALKED = 2_000
# Of the near misses and repeats since a statement became so.
_LATER_SHOWN = 3
# One that stands alone is a word of the notation.
_QUESTION_MARK = re.compile(r"(?<=\S)\?\s*$")


def why(timeline: Timeline, options: Options, statement: str, number: int | None = None) -> Explanation:
    """How `[not] STATEMENT` came to be so, or not so, after a step (by default the last).

    Raises `Unreadable` for a statement that cannot be read there, and `NotFound` for no such step.
    """
    number = timeline.last if number is None else number
    if not 0 <= number <= timeline.last:
        raise NotFound(f"There is no step {number}: this game goes from 0 (the set-up) to {timeline.last}.")
    position = timeline.position(number)
    words = Words(_QUESTION_MARK.sub("", statement))
    claim, true = Referee(ruleset_of(timeline.game), options, position).claim(words)
    is_so = claim.holds(position)

    index = FactIndex(timeline, number)
    roots, near_misses = _starting_points(index, claim, position)
    rule, absence = claim.absence(position)
    chain = _Chain(index, roots)
    links = list(decisive_cards(timeline, options, claim, number))
    if not (is_so or links or chain.left_the_setup):
        links.append(Link(0, Role.ABSENCE, 0, SETUP_ID, rule.id, options.authority(rule), absence))
    elif not (links or roots):
        links.append(
            Link(0, Role.CAUSE, 0, SETUP_ID, SETUP.id, None, "Nothing has changed it since the set-up.")
        )

    facts = [(spot.step, index.fact(spot)) for spot in (*chain.causes_proper(), *near_misses)]
    facts += [(link.step, Fact(rule=link.rule, authority=link.authority)) for link in links]
    doubts = dict.fromkeys(
        doubt for step, fact in facts for doubt in doubts_about(fact, step, timeline.step(step).judgement)
    )
    authorities = [fact.authority for _, fact in facts if fact.authority]
    authorities += [Authority.NONE for doubt in doubts if doubt.kind in BEYOND_THE_RULES]
    return Explanation(
        words.canonical,
        number,
        is_so == true,
        (*links, *chain.links(rule)),
        weakest(authorities),
        not authorities,
        tuple(dict.fromkeys(name for _, fact in facts for name in fact.options)),
        tuple(sorted(doubts, key=lambda doubt: doubt.kind is not Weakness.ILLEGAL)),
        chain.shortened,
    )


def _starting_points(
    index: FactIndex, claim: Statement[Any], position: Any
) -> tuple[dict[Spot, Role], list[Spot]]:
    """The top of the chain, and every later fact by which a rule left the statement as it was.

    The latest fact about a subject may be a mere repeat, so the chain starts where the truth last changed.
    """
    about = index.about(claim.subjects(position))
    told = [spot for spot in about if index.fact(spot).text]
    turned = index.turning_point(claim.holds)
    origin = turned or next(filter(index.changed_anything, about), None)
    if origin and not index.fact(origin).text:
        origin = next((spot for spot in told if spot.step == origin.step), None) or _told(index, origin)
    later = [spot for spot in told if not origin or spot.step > origin.step or (not turned and spot > origin)]
    latest = sorted(later[:_LATER_SHOWN])
    if turned and origin:
        roots = {origin: Role.CAUSE} | dict.fromkeys(latest, Role.SINCE)
    else:
        # It has never been otherwise, so what did not happen is the answer.
        latest.sort(key=lambda spot: -spot.step)
        roots = dict.fromkeys(filter(None, (*latest, origin)), Role.CAUSE)
    return roots, [spot for spot in later if index.fact(spot).derived]


def _told(index: FactIndex, spot: Spot) -> Spot:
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
        if fact.text and (same_step or fact.authority is None):
            return spot
        if not same_step and index.changed_anything(spot):
            return _told(index, spot)
        if fact.text:
            passed_over = passed_over or spot
    return passed_over


class _Chain:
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

    def links(self, governing: Rule) -> Iterator[Link]:
        """Bookkeeping names no rule, so at the top it cites the one that governs the statement."""
        shown = set(islice(self._causes, LINKS_SHOWN))
        said = set()
        stack = [(root, 0) for root in reversed(self._roots)]
        while stack:
            spot, depth = stack.pop()
            link = self._link(spot, depth, governing.id if spot in self._roots else "")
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
