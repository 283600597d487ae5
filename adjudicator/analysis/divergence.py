"""What differs between two courses of one game. Steps are matched by id; mere wording is no difference."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, NamedTuple, TypeVar

import msgspec
from msgspec.structs import replace

from adjudicator.engine.report import step_json
from adjudicator.engine.ruleset import Ruleset
from adjudicator.titles import ruleset_of
from domain.core.facts import Fact
from domain.core.judgement import Judgement
from domain.core.verdict import Finding
from domain.game.timeline import Timeline

T = TypeVar("T")


class Alteration(StrEnum):
    ADDED = "added"
    REMOVED = "removed"
    REPLACED = "replaced"
    # Its line no longer fits, and is now `void`.
    STRANDED = "stranded"
    # It was `void`, and fits again.
    RESTORED = "restored"
    REJUDGED = "rejudged"


class Placed(NamedTuple):
    number: int
    judgement: Judgement[Fact]


@dataclass(frozen=True)
class StepDifference:
    """`before` is None for an added step, and `after` for a removed one."""

    id: str
    kind: Alteration
    before: Placed | None
    after: Placed | None
    # The step of each timeline whose board shows it: its own or, where it is absent, the one before.
    boards: tuple[int, int]
    findings_lost: Sequence[Finding]
    findings_gained: Sequence[Finding]
    effects_lost: Sequence[Fact]
    effects_gained: Sequence[Fact]
    changes_position: bool

    @property
    def changes_verdict(self) -> bool:
        before, after = self.before, self.after
        return bool(before and after and before.judgement.verdict is not after.judgement.verdict)

    @property
    def changes_account(self) -> bool:
        return any((self.findings_lost, self.findings_gained, self.effects_lost, self.effects_gained))

    @property
    def matters(self) -> bool:
        """False where only the account differs, such as the number that a die needed."""
        return self.kind is not Alteration.REJUDGED or self.changes_verdict or self.changes_position

    def as_json(self) -> dict[str, Any]:
        return {
            "step_id": self.id,
            "kind": self.kind.value,
            "changes_verdict": self.changes_verdict,
            "changes_position": self.changes_position,
            "before": self.before and step_json(self.before.number, None, self.before.judgement),
            "after": self.after and step_json(self.after.number, None, self.after.judgement),
        }


@dataclass(frozen=True)
class Differences:
    """Falsy when nothing differs."""

    steps: Sequence[StepDifference]
    # Keys of the catalogue's results; "" for none.
    result_before: str
    result_after: str
    # The set-up lines that describe only one of the two last positions.
    position_lost: Sequence[str]
    position_gained: Sequence[str]
    # The record leaves something open there, which those lines give as it was last known.
    has_unknowns: bool = False

    def __bool__(self) -> bool:
        return bool(self.steps)

    @property
    def first(self) -> StepDifference | None:
        """The first step whose line, verdict or position differs."""
        return next((step for step in self.steps if step.matters), None)

    @property
    def changes_result(self) -> bool:
        return self.result_before != self.result_after

    def as_json(self) -> dict[str, Any]:
        return {
            "steps": [step.as_json() for step in self.steps],
            "result_before": self.result_before or None,
            "result_after": self.result_after or None,
            "position_lost": list(self.position_lost),
            "position_gained": list(self.position_gained),
        }


def differences(before: Timeline, after: Timeline) -> Differences:
    ruleset = ruleset_of(before.game)
    pairs = enumerate(zip(before.steps, after.steps, strict=False))
    start = next((at for at, (one, other) in pairs if one is not other), min(before.last, after.last) + 1)
    old, new = (before.position(start - 1) if start else ruleset.model.empty() for _ in range(2))
    steps = []
    boards = (max(start - 1, 0),) * 2
    parted = False
    for step_id, was, now in _paired(before, after, start):
        boards = (was.number if was else boards[0], now.number if now else boards[1])
        for placed, position in ((was, old), (now, new)):
            if placed:
                placed.judgement.apply(position)
        if was and now and (was.judgement is now.judgement or was.judgement == now.judgement):
            continue
        step = _compare_step(step_id, was, now, boards, _Positions(ruleset, old, new, parted))
        parted = parted or step.changes_position
        if step.matters or step.changes_account:
            steps.append(step)
    lines = ruleset.describe(old), ruleset.describe(new)
    lost, gained = _lost_and_gained(*lines, key=str)
    is_open = any(values is not None for each in (old, new) for values in each.unknown.values())
    return Differences(steps, old.result, new.result, lost, gained, is_open)


def _paired(
    before: Timeline, after: Timeline, start: int
) -> Iterator[tuple[str, Placed | None, Placed | None]]:
    """Every step of either from `start` on, in order."""
    numbers = {outline.id: number for number, outline in enumerate(after.outline)}

    def added(start: int, stop: int) -> Iterator[tuple[str, None, Placed]]:
        for number in range(start, stop):
            yield after.outline[number].id, None, Placed(number, after.step(number).judgement)

    reached = start
    for number in range(start, before.last + 1):
        step = before.step(number)
        match = numbers.get(step.id)
        if match is None or match < reached:
            yield step.id, Placed(number, step.judgement), None
        else:
            yield from added(reached, match)
            yield step.id, Placed(number, step.judgement), Placed(match, after.step(match).judgement)
            reached = match + 1
    yield from added(reached, after.last + 1)


class _Positions(NamedTuple):
    ruleset: Ruleset[Any]
    old: Any
    new: Any
    # They differed before this step, so a difference now is not of its making.
    parted: bool

    def differ_at_all(self) -> bool:
        return bool(replace(self.old, latest=(), readings={}) != replace(self.new, latest=(), readings={}))

    def differ_on_the_table(self) -> bool:
        describe = self.ruleset.describe
        return bool(self.old.result != self.new.result or set(describe(self.old)) != set(describe(self.new)))


def _compare_step(
    step_id: str, was: Placed | None, now: Placed | None, boards: tuple[int, int], positions: _Positions
) -> StepDifference:
    old, new = (placed.judgement if placed else Judgement("") for placed in (was, now))
    findings = _lost_and_gained(old.findings, new.findings, key=_gist)
    effects = _lost_and_gained(old.effects, new.effects, key=substance)
    # A sentence that both have tells of no difference, whatever detail of its fact has changed.
    effects = _lost_and_gained(*effects, key=lambda fact: fact.text)
    # A position also holds bookkeeping, which counts only where an effect or the table shows it.
    changes_position = (
        _facts_differ(old.facts, new.facts)
        and positions.differ_at_all()
        and (any(effects) or (not positions.parted and positions.differ_on_the_table()))
    )
    return StepDifference(
        step_id, _alteration(was, now), was, now, boards, *findings, *effects, changes_position
    )


def _alteration(was: Placed | None, now: Placed | None) -> Alteration:
    if not was or not now:
        return Alteration.REMOVED if was else Alteration.ADDED
    old, new = was.judgement.text, now.judgement.text
    if new == f"void {old}":
        return Alteration.STRANDED
    if old == f"void {new}":
        return Alteration.RESTORED
    return Alteration.REJUDGED if old == new else Alteration.REPLACED


def alike(one: Judgement[Fact], other: Judgement[Fact]) -> bool:
    """Whether they differ in wording at most."""
    return one == other or (
        (one.text, len(one.facts)) == (other.text, len(other.facts))
        and list(map(_gist, one.findings)) == list(map(_gist, other.findings))
        and not _facts_differ(one.facts, other.facts)
    )


def _gist(finding: Finding) -> Hashable:
    return finding.rule, finding.authority


def _facts_differ(old: Sequence[Fact], new: Sequence[Fact]) -> bool:
    pairs = zip(old, new, strict=False)
    return len(old) != len(new) or any(
        one != other and substance(one) != substance(other) for one, other in pairs
    )


def substance(fact: Fact) -> bytes:
    """What a fact says, apart from how it is told."""
    return msgspec.msgpack.encode(replace(fact, text="", authority=None, causes=(), options=()))


def _lost_and_gained(
    old: Sequence[T], new: Sequence[T], key: Callable[[T], Hashable]
) -> tuple[list[T], list[T]]:
    """Where there are more or fewer of something, such as hits, it is all given on both sides."""
    if old == new:
        return [], []
    had, has = Counter(map(key, old)), Counter(map(key, new))
    changed = {each for each in had.keys() | has.keys() if had[each] != has[each]}
    return [each for each in old if key(each) in changed], [each for each in new if key(each) in changed]
