"""Judging a game's lines again, after some of them or its options were changed."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from adjudicator.analysis.consequences import STEPS_BACK, lost_its_cause, may_follow_from
from adjudicator.analysis.course import Course
from adjudicator.engine import ordering
from adjudicator.engine.checking import judge_setup
from adjudicator.engine.errors import UnreadableRecord
from adjudicator.engine.notation.spelling import is_turn
from adjudicator.engine.options import Options
from adjudicator.engine.referee import Referee
from adjudicator.titles import ruleset_of
from domain.core.facts import Fact
from domain.core.judgement import Judgement
from domain.game.step import SETUP_ID, LoggedStep
from domain.game.timeline import Timeline

Step = LoggedStep[Fact]


class Replay:
    """Builds another course of `played`, a step at a time. The steps before `start` stand as they are.

    With `edited`, the ids of the steps that are changed by hand, a line goes when it loses its cause.
    A step that an older version of the rules judged in one of the courses `stored` keeps that verdict,
    unless the change itself makes a difference to it.
    """

    def __init__(
        self,
        played: Course,
        options: Options,
        start: int,
        *,
        edited: Collection[str] | None = None,
        stored: Sequence[Course] = (),
    ) -> None:
        self.timeline = played.timeline.copy(through=start - 1)
        self.course = Course(self.timeline, options)
        # The ids of the lines that went with their causes.
        self.gone: list[str] = []
        self._played = played
        self._edited = edited
        self._stored = [_Stored(course) for course in stored]
        self._ruleset = ruleset_of(played.timeline.game)
        self._version = options.catalogue.version
        # A step of this version needs no look at the stored courses, unless one is other than `played`.
        self._standing_version = self._version if all(course is played for course in stored) else None
        self._parted = False
        # The turn that was last tried in other orders, and what those excuse.
        self._excuses: tuple[object, dict[int, ordering.Excuse]] = (None, {})
        # By their numbers in `played`: the latest step that came, and those that do not stand as they were.
        self._reached = start - 1
        self._changed: list[int] = []
        self._referee = None if start else Referee(self._ruleset, options)

    @property
    def referee(self) -> Referee:
        """Stands where the timeline ends."""
        self._referee = self._referee or self.course.referee(self.timeline.last)
        return self._referee

    def set_up(self, step: Step, scenario: str) -> None:
        """Raises `UnreadableRecord`."""
        judgement, errors = judge_setup(self.referee, step.line, scenario)
        if errors:
            raise UnreadableRecord(errors)
        self._append(self._judged(step, judgement), judgement)
        self._parted = self.timeline.step(0) is not step

    def carry(self, step: Step, number: int | None = None) -> None:
        """Judge a step that was written for another course. `number` is its number in `played`."""
        referee, played, timeline = self._referee or self.referee, self._played.timeline, self.timeline
        fresh = referee.judge_or_void(step.line)
        if fresh.findings and ordering.may_be_order(referee, fresh):
            fresh = self._allow_for_order(fresh, number or played.number_of(step.id))
        if number:
            if number != self._reached + 1:
                self._skip_to(number)
            self._reached = number
            # The usual case: it is judged as it was, and follows from no step that changed.
            if (
                fresh == step.judgement
                and step.rules_version == self._standing_version
                and played.steps[number] is step
                and not (fresh.aside and may_follow_from(played, number, self._changed))
            ):
                timeline.steps.append(step)
                timeline.outline.append(played.outline[number])
                return
        judged, edited = self._judged(step, fresh), self._edited
        may_go = edited is not None and (edited or self._parted)
        if (
            number
            and may_go
            and lost_its_cause(self._played, number, self.course, judged.judgement, edited or ())
        ):
            self.gone.append(step.id)
            self._referee = None
        else:
            self._parted = self._parted or judged is not step
            self._append(judged, fresh)
        if number and timeline.steps[-1] is not step:
            self._changed.append(number)

    def carry_on(self, start: int, *, may_rejoin: bool) -> None:
        """All of `played` from this step on. With the same options, it may come to run as it did."""
        played = self._played.timeline
        for number in range(start, played.last + 1):
            self.carry(played.step(number), number)
            if may_rejoin and number in played.checkpoints and self.has_rejoined(number):
                self.take_over(number + 1, played.last + 1)
                return

    def has_rejoined(self, number: int) -> bool:
        """Whether all after this checkpoint of `played`, which was just reached, is sure to stand."""
        return number - max(self._changed, default=0) > STEPS_BACK and self.matches_checkpoint(number)

    def matches_checkpoint(self, number: int) -> bool:
        return self._ruleset.model.freeze(self.referee.position) == self._played.timeline.checkpoints[number]

    def add(self, step: Step) -> None:
        """A step that `referee` has just judged."""
        self.timeline.insert(self.timeline.last + 1, replace(step, rules_version=self._version))

    def take_over(self, start: int, stop: int) -> None:
        """Steps of `played` that are known to come out the same, from a position that is the same."""
        played, timeline = self._played.timeline, self.timeline
        if timeline.last + 1 == start:
            kept = played.checkpoints.copy().items()
            timeline.checkpoints.update(each for each in kept if start <= each[0] < stop)
        timeline.steps += played.steps[start:stop]
        timeline.outline += played.outline[start:stop]
        self._skip_to(start)
        self._reached = stop - 1
        self._referee = None

    def _skip_to(self, number: int) -> None:
        """The steps of `played` between the latest and this one have been replaced or left out."""
        self._changed += range(self._reached + 1, number)

    def _allow_for_order(self, fresh: Judgement[Fact], number: int | None) -> Judgement[Fact]:
        """The turn is this course's so far, and then the rest of the one that was played."""
        outline = self.timeline.outline
        start = _turn_start(self.timeline, len(outline))
        earlier = [each.text for each in outline[start + 1 :]]
        later = (
            ordering.rest_of_turn(each.text for each in self._played.timeline.outline[number + 1 :])
            if number
            else []
        )
        first = (is_turn(outline[start].text) and _turn_start(self.timeline, start)) or start
        before = [each.text for each in outline[first + 1 : start + 1]]
        turn = (first, [*earlier, fresh.text, *later])
        if self._excuses[0] != turn:
            self._excuses = (turn, ordering.excuses(self.course.referee(first), before, turn[1]))
        why = self._excuses[1].get(len(earlier))
        return ordering.excuse(self.referee, fresh, why) if why else fresh

    def _judged(self, step: Step, fresh: Judgement[Fact]) -> Step:
        kept = None
        for each in self._stored if step.rules_version != self._standing_version else ():
            kept = kept or each.kept(step, fresh, self._version)
        judgement, version = (kept.judgement, kept.rules_version) if kept else (fresh, self._version)
        return (
            step if judgement == step.judgement else replace(step, judgement=judgement, rules_version=version)
        )

    def _append(self, step: Step, fresh: Judgement[Fact]) -> None:
        self.timeline.insert(self.timeline.last + 1, step)
        if step.judgement.facts != fresh.facts:
            self._referee = None


def with_order_allowed(course: Course, number: int) -> Timeline:
    """From memory, a step that was changed may excuse an earlier line of its turn, or cease to."""
    timeline = course.timeline
    start = _turn_start(timeline, min(number, timeline.last + 1)) or min(1, timeline.last)
    referee = course.referee(start)
    if not referee.options.from_memory or not referee.ruleset.unordered(referee.position):
        return timeline
    replay = Replay(course, course.options, start + 1, stored=(course,))
    replay.carry_on(start + 1, may_rejoin=False)
    return replay.timeline


def _turn_start(timeline: Timeline, before: int) -> int:
    outline = timeline.outline
    return next((at for at in range(before - 1, 0, -1) if ordering.starts_turn(outline[at].text)), 0)


class _Stored:
    """A stored course, and what today's rules would say of its steps had nothing been changed."""

    def __init__(self, course: Course) -> None:
        self._course = course
        self._ruleset = ruleset_of(course.timeline.game)
        self._numbers = {outline.id: number for number, outline in enumerate(course.timeline.outline)}
        self._position: Any = None
        self._reached = -1

    def kept(self, step: Step, fresh: Judgement[Fact], version: int) -> Step | None:
        number = self._numbers.get(step.id)
        old = self._course.timeline.step(number) if number is not None else None
        if number is None or old is None or old.line != step.line:
            return None
        if fresh == old.judgement:
            return old
        if old.rules_version in (0, version):
            return None
        today = self._today(number)
        if fresh == today:
            return old
        if (fresh.text, fresh.findings) != (today.text, today.findings) or old.id == SETUP_ID:
            return None
        return replace(
            old, judgement=replace(fresh, verdict=old.judgement.verdict, findings=old.judgement.findings)
        )

    def _today(self, number: int) -> Judgement[Fact]:
        timeline, options = self._course
        if not number:
            scenario = timeline.position(0).scenario
            return judge_setup(Referee(self._ruleset, options), timeline.step(0).line, scenario)[0]
        if self._reached == number - 2 >= 0:
            timeline.step(number - 1).judgement.apply(self._position)
        else:
            self._position = timeline.position(number - 1)
        self._reached = number - 1
        referee = Referee(self._ruleset, options, self._ruleset.model.copy(self._position))
        return referee.judge_or_void(timeline.step(number).line)


def options_read(played: Course, start: int = 0) -> defaultdict[str, list[int]]:
    """For each option, the steps from `start` on whose judging looks at its value."""
    timeline, names = played.timeline, set[str]()
    position = timeline.position(start - 1) if start else None
    referee = Referee(ruleset_of(timeline.game), _Watched(played.options, names), position)
    reads = defaultdict[str, list[int]](list)
    for number in range(start, timeline.last + 1):
        step = timeline.step(number)
        if number:
            referee.judge_or_void(step.line)
        else:
            judge_setup(referee, step.line, timeline.position(0).scenario)
        while names:
            reads[names.pop()].append(number)
    return reads


class _Values(dict[str, str]):
    read: set[str]

    def __getitem__(self, name: str) -> str:
        self.read.add(name)
        return super().__getitem__(name)


class _Watched(Options):
    """Notes the name of each value that is asked for."""

    def __init__(self, options: Options, read: set[str]) -> None:
        super().__init__(options.catalogue, options.given, options.values)
        self.values = values = _Values(self.values)
        self._read = values.read = read

    def changed(self, changes: Mapping[str, str]) -> Options:
        return _Watched(super().changed(changes), self._read) if changes else self
