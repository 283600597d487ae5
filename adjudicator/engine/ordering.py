"""From memory, the order in which pieces took their go may be missing. One step cannot show that, so a
flagged one is tried against its whole turn and the one before. Its facts stay those of the order written, and
whatever a better order would leave otherwise is unknown.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import islice, takewhile
from typing import NamedTuple

from msgspec.structs import replace

from adjudicator.engine.common_rules import UNKNOWN_STEP
from adjudicator.engine.errors import Unreadable
from adjudicator.engine.notation.spelling import is_turn
from adjudicator.engine.notation.words import Words
from adjudicator.engine.referee import Referee
from domain.core.facts import Blurred, Fact
from domain.core.judgement import Judgement
from domain.core.verdict import Authority, Finding, Verdict

# No real turn is longer, and each order that is tried judges all of it again.
_MOST_LINES, _MOST_PIECES = 60, 8


class Excuse(NamedTuple):
    condition: str
    # The subjects that hang on the order.
    about: tuple[str, ...]


class _Outcome(NamedTuple):
    """Some lines in one order: where they end, those that are flagged, and the last fact on each subject."""

    referee: Referee
    flagged: frozenset[int] = frozenset()
    facts: Mapping[str, Fact] = {}

    def then(self, lines: Iterable[tuple[int, str]], within: Collection[int] | None = None) -> "_Outcome":
        """A line that no longer fits counts as flagged. It stops at one that is not `within` these."""
        referee, flagged, facts = self.referee.fork(), set(self.flagged), dict(self.facts)
        for at, line in lines:
            try:
                judgement = referee.judge(line)
            except Unreadable:
                judgement = Judgement(line, Verdict.ILLEGAL)
            facts |= {each: fact for fact in judgement.facts if fact.settles for each in fact.subjects()}
            if judgement.verdict.flagged:
                flagged.add(at)
                if within is not None and at not in within:
                    break
        return _Outcome(referee, frozenset(flagged), facts)


def starts_turn(line: str) -> bool:
    """Or adopts a reading, which no line may be moved across."""
    return is_turn(line) or line.lower().startswith("adopt ")


def may_be_order(referee: Referee, judgement: Judgement[Fact]) -> bool:
    """Whether the step that the referee has just judged is worth trying in another order."""
    return (
        referee.options.from_memory
        and judgement.verdict.flagged
        and len(referee.ruleset.unordered(referee.position)) > 1
    )


def rest_of_turn(lines: Iterable[str]) -> list[str]:
    return list(islice(takewhile(lambda line: not starts_turn(line), lines), _MOST_LINES + 1))


def excuses(start: Referee, before: Sequence[str], lines: Sequence[str]) -> dict[int, Excuse]:
    """By their place among a turn's lines, those that are flagged only in the order written.

    `before` are the lines from the referee to these: the turn before and this one's number, or none.
    """
    if len(lines) > _MOST_LINES:
        return {}
    orders = list(_other_orders(start, lines, "this turn"))
    earlier = list(_other_orders(start, before[:-1], "the turn before")) if len(before) <= _MOST_LINES else []
    if not (orders or earlier):
        return {}
    past, now = list(enumerate(before, -len(before))), list(enumerate(lines))
    begun = _Outcome(start).then(past)
    written = begun.then(now)
    others = [(why, begun.then((now[at] for at in order), written.flagged)) for why, order in orders]
    for why, order in earlier:
        other = _Outcome(start).then([*(past[at] for at in order), past[-1]], begun.flagged)
        if other.flagged <= begun.flagged and any(_differences(begun, other)):
            others.append((why, other.then(now, written.flagged)))
    found: dict[int, Excuse] = {}
    for condition, other in others:
        if other.flagged < written.flagged:
            about = tuple(_differences(written, other))
            for at in written.flagged - other.flagged:
                known = found.get(at, Excuse(condition, ()))
                found[at] = known._replace(about=tuple(dict.fromkeys(known.about + about)))
    return found


def excuse(referee: Referee, judgement: Judgement[Fact], why: Excuse) -> Judgement[Fact]:
    """Of the step that the referee has just judged."""
    breaches = [finding.message for finding in judgement.findings if finding.verdict.flagged]
    open_points = [each.message for each in judgement.findings if each.rule == UNKNOWN_STEP.id]
    message = " ".join((f"{why.condition}, this broke a rule:", *breaches, *open_points))
    others = [
        each for each in judgement.findings if not each.verdict.flagged and each.rule != UNKNOWN_STEP.id
    ]
    findings = (Finding(UNKNOWN_STEP.id, Authority.NONE, message), *others)
    facts = judgement.facts
    if about := tuple(each for each in why.about if each not in referee.position.held_open):
        text = "What follows depends on the order of play, which the record does not give."
        facts += (Blurred(about, for_the_turn=True, rule=UNKNOWN_STEP.id, text=text),)
        referee.append(facts[-1])
    return replace(judgement, verdict=Verdict.UNCHECKED, findings=findings, facts=facts)


def _goes(start: Referee, lines: Sequence[str]) -> list[str]:
    """Whose go each line belongs to; "" for those before the first, and after the last."""
    names = start.ruleset.unordered(start.position)
    goes = [_actor(line, names) for line in lines]
    last = max((at for at, piece in enumerate(goes) if piece), default=0)
    # A `set` tells what came of the line before.
    last += len(list(takewhile(lambda line: line.lower().startswith(("set ", "note ")), lines[last + 1 :])))
    for at in range(1, min(last + 1, len(lines))):
        goes[at] = goes[at] or goes[at - 1]
    return goes


def _actor(line: str, names: Sequence[str]) -> str:
    try:
        return Words(line).find(names) or ""
    except Unreadable:
        return ""


def _other_orders(start: Referee, lines: Sequence[str], when: str) -> Iterator[tuple[str, list[int]]]:
    """Each piece last and each first, which puts any two in either order; and all in reverse."""
    goes = _goes(start, lines)
    pieces = tuple(dict.fromkeys(filter(None, goes)))
    if not 1 < len(pieces) <= _MOST_PIECES:
        return
    conditions: dict[tuple[str, ...], str] = {}
    for piece in pieces:
        others = tuple(each for each in pieces if each != piece)
        conditions.setdefault((*others, piece), f"If {piece} did not have his go last")
        conditions.setdefault((piece, *others), f"If {piece} did not have his go first")
    conditions.setdefault(pieces[::-1], "If they did not go in the reverse order")
    movable = [at for at, piece in enumerate(goes) if piece]
    before, after = range(movable[0]), range(movable[-1] + 1, len(goes))
    for turns, condition in conditions.items():
        if (moved := [at for piece in turns for at in movable if goes[at] == piece]) != movable:
            yield f"{condition} in {when}", [*before, *moved, *after]


def _differences(one: _Outcome, other: _Outcome) -> Iterator[str]:
    """The subjects on which either order's last word would change the position that the other reaches."""

    def changes(fact: Fact | None, referee: Referee) -> bool:
        if fact is None:
            return False
        changed = referee.ruleset.model.copy(referee.position)
        try:
            fact.apply(changed)
        except (LookupError, ValueError):
            # It speaks of a piece or a thing that the other order does not have.
            return True
        return bool(changed != referee.position)

    here, there = (set(each.referee.ruleset.pieces(each.referee.position)) for each in (one, other))
    for subject in {**one.facts, **other.facts}:
        if not (there - here).isdisjoint(subject.split(":")[1:]):
            # A token that only the other order brings in is nothing to be unsure of in this one.
            continue
        mine, theirs = one.facts.get(subject), other.facts.get(subject)
        is_same = mine == theirs or _bare(mine) == _bare(theirs)
        if not is_same and (changes(mine, other.referee) or changes(theirs, one.referee)):
            yield subject


def _bare(fact: Fact | None) -> Fact | None:
    """Without its explanation."""
    return fact and replace(fact, rule="", text="", authority=None, causes=(), options=())
