"""The steps that mattered most: by their own weight, and by that of what they led to."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from heapq import nlargest
from math import log10

from msgspec import Struct

from adjudicator.analysis.review.chronicle import Chronicle, weightier
from adjudicator.analysis.review.luck import Throw
from adjudicator.analysis.review.mistakes import Cost
from adjudicator.engine.chronicle import RESULT, Happening

FEWEST, MOST = 5, 8
# Beyond the fewest, a step must weigh this much.
_WEIGHTY = 4.0
_ROUTINE, _PLAIN_MOVE = 0.3, 0.2
# A happening takes a share of what it led to, up to so many times its own weight.
_INHERITED, _LEVER = 0.7, 2.5
# The share that the lesser happenings of a step add.
_BESIDES = 0.25
# What a step counts for as the first moment of its kind, the second, and any later one.
_REPEATED = (1, 0.6, 0.4)
_LONG_ODDS = 0.1
_MISTAKE, _DECISIVE_MISTAKE = 4.5, 14.0
_SENTENCES = 3
_SHORTLIST = 60


class Moment(Struct, frozen=True):
    step: int
    step_id: str
    turn: int
    line: str
    text: str
    # 1 for the one that mattered most.
    rank: int


@dataclass
class _Candidate:
    happenings: list[Happening] = field(default_factory=list)
    # Each weight that it has earned, and its kind.
    weights: list[tuple[float, str]] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    led_to: Happening | None = None

    def add(self, kind: str, weight: float) -> None:
        self.weights.append((weight, kind))

    def favours_only(self, side: str) -> bool:
        return {each.favours for each in self.happenings if each.favours} == {side}

    @property
    def kind(self) -> str:
        return max(self.weights)[1]

    @property
    def weight(self) -> float:
        most, *others = sorted((weight for weight, _ in self.weights), reverse=True)
        return most + _BESIDES * sum(others)


def moments(chronicle: Chronicle, throws: Iterable[Throw], costs: Iterable[Cost]) -> list[Moment]:
    """In the order of play. A game in which little has happened has fewer than five."""
    candidates = _from_the_chains(chronicle)
    for throw in throws:
        if (chance := min(throw.tails)) <= _LONG_ODDS:
            candidates[throw.step].add("odds", min(7, -2.5 * log10(chance or 1e-9)))
            candidates[throw.step].remarks.append(throw.odds)
    for cost in costs:
        if cost.step:
            candidates[cost.step].add("mistake", _DECISIVE_MISTAKE if cost.changed_result else _MISTAKE)
            candidates[cost.step].remarks.append(cost.remark)

    weights = {number: each.weight for number, each in candidates.items() if each.weight > _PLAIN_MOVE}
    winner = chronicle.chronicler.winner(chronicle.position.result)
    loser = winner and chronicle.chronicler.opponent(winner)
    waiting = nlargest(_SHORTLIST, weights, key=weights.__getitem__)
    chosen: list[int] = []
    kinds: Counter[str] = Counter()
    while waiting and len(chosen) < MOST:
        worth = {n: weights[n] * _REPEATED[min(kinds[candidates[n].kind], 2)] for n in waiting}
        # The first is where the game turned, which it did not do by a success of the loser's.
        turning = [n for n in waiting if not chosen and not candidates[n].favours_only(loser)]
        best = max(turning or waiting, key=worth.__getitem__)
        if len(chosen) >= FEWEST and worth[best] < _WEIGHTY:
            break
        waiting.remove(best)
        chosen.append(best)
        kinds[candidates[best].kind] += 1

    outline = chronicle.timeline.outline
    found = [
        Moment(n, outline[n].id, outline[n].turn, outline[n].text, _text(candidates[n], chronicle), rank)
        for rank, n in enumerate(chosen, 1)
    ]
    return sorted(found, key=lambda moment: moment.step)


def _from_the_chains(chronicle: Chronicle) -> defaultdict[int, _Candidate]:
    candidates: defaultdict[int, _Candidate] = defaultdict(_Candidate)
    for number in range(1, len(chronicle.nodes)):
        for happening, node in chronicle.told(number):
            candidate = candidates[happening.step]
            candidate.happenings.append(happening)
            # A move or an arrival is among the causes of nearly everything, and is good for nobody yet.
            inherits = bool(happening.favours)
            # The result only follows from what came before, which takes its weight.
            own = _ROUTINE if happening.kind == RESULT else happening.weight
            candidate.add(happening.kind, own + inherits * min(_INHERITED * node.inherited, _LEVER * own))
            if inherits and (later := node.led_to) and later.step > number:
                candidate.led_to = weightier(candidate.led_to, later)
    return candidates


def _text(candidate: _Candidate, chronicle: Chronicle) -> str:
    happenings = candidate.happenings
    groups: dict[tuple[str, str], list[Happening]] = {}
    for each in happenings:
        if not each.deed:
            groups.setdefault((each.kind, each.group), []).append(each)
    weighed = sorted(groups.values(), key=lambda alike: -alike[0].weight)
    shown = weighed[:1] + [alike for alike in weighed[1:_SENTENCES] if alike[0].weight > _ROUTINE]
    sentences = [each.text for each in happenings if each.deed][:1]
    sentences += [
        chronicle.chronicler.merge(alike) if alike[1:] else alike[0].text
        for alike in groups.values()
        if alike in shown
    ]
    if (later := candidate.led_to) and later not in happenings:
        sentences.append(f"It led to {later.outcome} at step {later.step}.")
    return " ".join(dict.fromkeys((*sentences, *candidate.remarks[:2])))
