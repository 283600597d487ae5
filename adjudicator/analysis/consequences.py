"""Lines that only record what followed from another step, and so go when that step no longer gives it.

Such are the damage of a hit, the token drawn for a kill, and the check that a move called for.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice, takewhile
from typing import NamedTuple

from adjudicator.analysis.course import Course
from adjudicator.analysis.divergence import substance
from adjudicator.analysis.lines import answers
from adjudicator.engine.choices import Duty
from adjudicator.engine.errors import Unreadable
from adjudicator.engine.notation.spelling import tokenise
from adjudicator.engine.notation.words import Words
from adjudicator.engine.referee import Referee
from domain.core.facts import Fact, ResultReached
from domain.core.judgement import Judgement
from domain.game.step import LoggedStep
from domain.game.timeline import Timeline

# No line follows from a step that is further back.
STEPS_BACK = 200
# `may_follow_from` looks no further than this, and says yes if there is more.
_QUICK = 4
# The most steps that may lie between a deed and a line that it called for.
_OWED_FOR = 12
# The one line besides `set` that is nobody's deed and that no rule requires.
_DRAW = "loot "


class _Ground(NamedTuple):
    """The fact that a `set` rests on, the subject by which it does, and the step that holds the fact."""

    number: int
    step: LoggedStep[Fact]
    subject: str
    fact: Fact

    def among(self, judgement: Judgement[Fact]) -> int:
        return sum(
            type(each) is type(self.fact) and self.subject in each.subjects() for each in judgement.facts
        )


def may_follow_from(timeline: Timeline, number: int, others: Sequence[int]) -> bool:
    """A quick test, which may say yes in vain: is it a `set` that rests on one of these earlier steps?"""
    line, outline = timeline.step(number).judgement, timeline.outline
    if not line.text.startswith("set "):
        return False
    subjects = {subject for fact in line.facts for subject in fact.causes or fact.subjects()}
    for looked, at in enumerate(reversed(others)):
        if number - at > STEPS_BACK or (outline[at].turn != outline[number - 1].turn and not _credited(line)):
            break
        facts = timeline.step(at).judgement.facts
        if looked > _QUICK or not all(subjects.isdisjoint(fact.subjects()) for fact in facts):
            return True
    return False


def lost_its_cause(
    played: Course, number: int, other: Course, now: Judgement[Fact], edited: Collection[str]
) -> bool:
    """Whether step `number` of `played` goes. It would come next in `other`, and be judged as `now` there."""
    step = played.timeline.step(number)
    if step.judgement.card or now.text.startswith("void "):
        return False
    if step.line.startswith("set "):
        return _set_goes(played, number, other, now)
    if step.judgement.verdict.flagged or not now.verdict.flagged:
        return False
    return step.line.startswith(_DRAW) or (bool(edited) and _no_longer_owed(played, number, other, edited))


def _set_goes(played: Course, number: int, other: Course, now: Judgement[Fact]) -> bool:
    was = played.timeline.step(number).judgement
    reasoned = " because " in was.text and "because" in Words(was.text).keys
    if reasoned and any(isinstance(fact, ResultReached) and not fact.derived for fact in was.facts):
        return False
    ground = _own_ground(played.timeline, number, reasoned)
    if ground is None:
        return was != now and not reasoned and _only_repeated(played, number, other)
    there = other.timeline.number_of(ground.step.id)
    changed = other.timeline.step(there).judgement if there is not None else Judgement("")
    facts = ground.step.judgement.facts
    if changed.facts is facts or list(map(substance, changed.facts)) == list(map(substance, facts)):
        return False
    grounds = _grounds(other.timeline, other.timeline.last + 1, now, reasoned)
    found = next((each for each in grounds if each.step.id == ground.step.id), None)
    if found is None:
        return True
    if substance(found.fact) != substance(ground.fact) and _fails_now(ground.step.judgement, changed):
        return True
    if type(found.fact) is type(ground.fact):
        # Of two lines that give the damage of a burst, the second goes with the second hit.
        earlier = sum(1 for _ in _resting_on(other.timeline, found))
        if ground.among(changed) <= min(earlier, ground.among(ground.step.judgement) - 1):
            return True
    elif now.verdict.flagged and not was.verdict.flagged:
        return True
    return _only_repeated(played, number, other)


def _own_ground(timeline: Timeline, number: int, reasoned: bool) -> _Ground | None:
    """Of several hits whose damage is given together, the last line belongs to the last hit."""
    line = timeline.step(number).judgement
    credited = _credited(line)
    alike: list[_Ground] = []
    for each in _grounds(timeline, number, line, reasoned):
        if not alike or type(each.fact) is type(alike[0].fact):
            if each.step.judgement.actor == credited:
                return each
            alike.append(each)
    if not alike:
        return None
    following = takewhile(
        lambda step: step.judgement.aside, map(timeline.step, range(number + 1, timeline.last + 1))
    )
    later = sum(_rests_on(step, alike[0].subject) for step in following)
    # An earlier hit whose damage came before this one was struck is settled.
    settled = next(
        (at for at in range(1, len(alike)) if _is_settled(timeline, alike[at], alike[0])), len(alike)
    )
    return alike[min(later, settled - 1)]


def _is_settled(timeline: Timeline, earlier: _Ground, latest: _Ground) -> bool:
    between = range(earlier.number + 1, latest.number)
    return any(_rests_on(timeline.step(at), earlier.subject) for at in between)


def _credited(line: Judgement[Fact]) -> str | None:
    """The piece after `by`."""
    raw, keys, _ = tokenise(line.text if " by " in line.text else "")
    return raw[keys.index("by") + 1] if "by" in keys[:-1] else None


def _grounds(timeline: Timeline, number: int, line: Judgement[Fact], reasoned: bool) -> Iterator[_Ground]:
    """What its causes name in this turn, latest first; else what the latest step derived of the same thing.

    A line that credits a piece may rest on an earlier turn.
    """
    stated = [fact for fact in line.facts if not fact.derived]
    causes = {cause for fact in stated for cause in fact.causes}
    subjects = causes or {subject for fact in stated for subject in fact.subjects()}
    for back, step in enumerate(_before(timeline, number, any_turn=bool(causes and _credited(line))), 1):
        if step.judgement.aside:
            continue
        for fact in reversed(step.judgement.facts):
            if (causes or fact.derived) and (shared := subjects.intersection(fact.subjects())):
                yield _Ground(number - back, step, min(shared), fact)
        # A line that gives a reason of its own is a consequence only where it comes straight after.
        if reasoned or not causes:
            break


def _before(timeline: Timeline, number: int, *, any_turn: bool = False) -> Iterator[LoggedStep[Fact]]:
    """The earlier steps of the turn, latest first."""
    turn = timeline.outline[number - 1].turn
    for at in range(number - 1, max(number - STEPS_BACK, 0), -1):
        if timeline.outline[at].turn != turn and not any_turn:
            return
        yield timeline.step(at)


def _resting_on(timeline: Timeline, ground: _Ground) -> Iterator[LoggedStep[Fact]]:
    for step in _before(timeline, timeline.last + 1):
        if step.id == ground.step.id:
            return
        if _rests_on(step, ground.subject):
            yield step


def _rests_on(step: LoggedStep[Fact], subject: str) -> bool:
    return step.line.startswith("set ") and any(subject in fact.causes for fact in step.judgement.facts)


def _fails_now(was: Judgement[Fact], now: Judgement[Fact]) -> bool:
    remembered = "miss" in Words(now.text).keys and "miss" not in Words(was.text).keys
    return remembered or any(
        old.hits and not new.hits and not new.forgotten
        for old, new in zip(was.rolls[:1], now.rolls, strict=False)
    )


def _only_repeated(played: Course, number: int, other: Course) -> bool:
    """It said what was so already, and would now make it so."""
    line = played.timeline.step(number).line
    return _is_so(played.referee(number - 1), line) and not _is_so(other.referee(other.timeline.last), line)


def _is_so(referee: Referee, line: str) -> bool:
    words = Words(line.removeprefix("set "))
    true = not words.accept("not")
    with suppress(Unreadable):
        return referee.ruleset.statement(referee.position, words).holds(referee.position) == true
    return False


def _no_longer_owed(played: Course, number: int, other: Course, edited: Collection[str]) -> bool:
    """It did what an edited step had made a duty."""
    if not any(step.id in edited for step in islice(_before(played.timeline, number), _OWED_FOR)):
        return False
    line = played.timeline.step(number).line
    rules = _answered(played.owed(number - 1), line)
    if not rules or rules & _answered(other.owed(other.timeline.last), line):
        return False
    for at, step in enumerate(_before(played.timeline, number), 2):
        if not rules & {duty.rule for duty in played.owed(number - at)}:
            return step.id in edited
    return False


def _answered(duties: Iterable[Duty], line: str) -> set[str]:
    return {duty.rule for duty in duties if answers(line, duty)}
