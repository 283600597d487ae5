"""Does the reading matter? Replaying a game under other options."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from adjudicator.analysis.course import Course
from adjudicator.analysis.divergence import Differences, alike, differences
from adjudicator.analysis.replaying import Replay, Step, options_read
from adjudicator.engine.catalogue import Kind, Option
from adjudicator.engine.checking import Progress
from adjudicator.engine.options import Options
from domain.core.facts import ReadingAdopted
from domain.game.timeline import Timeline

# So many steps cost less to judge than the position after them costs to fetch.
_CHEAPER_TO_JUDGE = 4
# A reading that is a number is tried at every value, if it has no more than this many.
_FEW_VALUES = 10


@dataclass(frozen=True)
class Alternative:
    """The game with one option at another value."""

    option: Option
    value: str
    # The value that was in force at the first step that differs.
    played: str
    differences: Differences
    course: Course

    @property
    def first_step(self) -> int | None:
        """The first step whose verdict or position differs; None if the value makes no difference."""
        first = self.differences.first
        return first.boards[0] if first else None

    @property
    def meaning(self) -> str:
        return self.option.answers.get(self.value, self.value)

    def as_json(self) -> dict[str, Any]:
        first = self.differences.first
        return {
            "option": self.option.name,
            "value": self.value,
            "first_step": self.first_step,
            "played": self.played,
            "question": self.option.question,
            "meaning": self.meaning,
            "steps_changed": sum(step.matters for step in self.differences.steps),
            "first": first and first.as_json(),
            "result_before": self.differences.result_before or None,
            "result_after": self.differences.result_after or None,
        }


@dataclass(frozen=True)
class Comparison:
    """The lists that change the game are in the order of their first steps."""

    readings: list[Alternative]
    # Assumed values that the game cites, and that would change it if they were a little different.
    assumptions: list[Alternative]
    # The readings that change nothing.
    harmless: list[Alternative]

    def as_json(self) -> dict[str, Any]:
        return {
            "differences": [each.as_json() for each in self.readings],
            "assumptions": [each.as_json() for each in self.assumptions],
            "harmless": [{"option": each.option.name, "value": each.value} for each in self.harmless],
        }


def rejudge(timeline: Timeline, options: Options, start: int = 0) -> Timeline:
    """The same lines under these options and today's rules. A line that no longer fits becomes `void`."""
    replay = Replay(Course(timeline, options), options, start)
    if not start:
        replay.set_up(timeline.step(0), timeline.position(0).scenario)
    for number in range(max(start, 1), timeline.last + 1):
        replay.carry(timeline.step(number))
    return replay.timeline


def under_todays_rules(timeline: Timeline, options: Options) -> Timeline:
    """What to compare a reading with, so that a later fix to a rule is not blamed on the reading."""
    # An unstored step has no version: it has only just been judged.
    current = all(step.rules_version in (0, options.catalogue.version) for step in timeline)
    return timeline if current else rejudge(timeline, options)


def supposing(options: Options, name: str, value: str) -> Options:
    """An assumed number that is only tried stays assumed, so that trying it makes no finding surer."""
    if options.catalogue.options[name].kind is Kind.ASSUMED and name not in options.given:
        return Options(options.catalogue, options.given, options.values | {name: value})
    return options.changed({name: value})


def retried(played: Course, name: str, value: str, reads: Sequence[int], *, follow: bool = True) -> Course:
    """The game with one option at this value throughout, whatever an `adopt` line says of it.

    `reads` are the steps at which the option is tried. Others are judged only while the positions differ.
    With `follow`, a line goes when it loses its cause.
    """
    timeline, options = played.timeline, supposing(played.options, name, value)
    adopting = [at for at, each in enumerate(timeline.outline) if each.text.startswith(f"adopt {name} ")]
    due = iter(sorted({*reads, *adopting, timeline.last + 1}))
    number = read = next(due)
    replay, parted = Replay(played, options, number, edited=() if follow else None), False
    while number <= timeline.last:
        step = timeline.step(number)
        if number in adopting:
            replay.add(_adopting(replay, step, name, value))
        elif number:
            replay.carry(step, number)
        else:
            replay.set_up(step, timeline.position(0).scenario)
        latest = replay.timeline.step(replay.timeline.last)
        parted = parted or latest.id != step.id or not alike(step.judgement, latest.judgement)
        if parted and number in timeline.checkpoints:
            parted = not replay.matches_checkpoint(number)
        number += 1
        while read < number:
            read = next(due)
        if not (parted or adopting) and read - number > _CHEAPER_TO_JUDGE:
            replay.take_over(number, read)
            number = read
    return replay.course


def _adopting(replay: Replay, step: Step, name: str, value: str) -> Step:
    """It keeps its wording, so that the line itself is no difference."""
    replay.referee.judge(f"adopt {name} = {value}")
    facts = tuple(
        replace(fact, value=value) if isinstance(fact, ReadingAdopted) else fact
        for fact in step.judgement.facts
    )
    return replace(step, judgement=replace(step.judgement, facts=facts))


def try_value(
    timeline: Timeline, options: Options, name: str, value: str, reads: Sequence[int] | None = None
) -> Alternative:
    played = Course(timeline, options)
    other = retried(played, name, value, range(timeline.last + 1) if reads is None else reads)
    found = differences(timeline, other.timeline)
    in_force = _in_force(played, name, found.first.boards[0] if found.first else timeline.last)
    return Alternative(options.catalogue.options[name], value, in_force, found, other)


def _in_force(played: Course, name: str, number: int) -> str:
    return str(played.timeline.position(number).readings.get(name, played.options[name]))


def compare(
    timeline: Timeline,
    options: Options,
    only: Collection[str] | None = None,
    *,
    progress: Progress | None = None,
) -> Comparison:
    """Replay under every other reading, one at a time. `only` names the options to try instead."""
    timeline = under_todays_rules(timeline, options)
    settings = list(_settings(timeline, options, only))
    # This leaves every checkpoint made.
    timeline.position(timeline.last)
    reads = options_read(Course(timeline, options))
    changing, harmless = [], []
    for done, (name, value) in enumerate(settings):
        if progress:
            progress(done, len(settings))
        tried = try_value(timeline, options, name, value, reads[name])
        if tried.first_step is not None:
            changing.append(tried)
        elif tried.option.kind is Kind.READING and value != tried.played:
            harmless.append(tried)
    changing.sort(key=lambda tried: tried.first_step or 0)
    return Comparison(
        [tried for tried in changing if tried.option.kind is Kind.READING],
        [tried for tried in changing if tried.option.kind is not Kind.READING],
        harmless,
    )


def other_values(option: Option, played: str) -> list[str]:
    if option.answers:
        return [value for value in option.answers if value != played]
    if option.parse or not played.isdecimal():
        return []
    possible, number = range(option.low, option.high + 1), int(played)
    every = option.kind is Kind.READING and len(possible) <= _FEW_VALUES
    return [str(value) for value in possible if value != number and (every or abs(value - number) == 1)]


def cited_options(timeline: Timeline) -> set[str]:
    """The options that some effect or finding says that it depends on."""
    cited: set[str] = set()
    for step in timeline:
        cited.update(name for fact in step.judgement.facts for name in fact.options)
        cited.update(name for finding in step.judgement.findings for name in finding.options)
    return cited


def _settings(
    timeline: Timeline, options: Options, only: Collection[str] | None
) -> Iterator[tuple[str, str]]:
    cited = cited_options(timeline)
    adoptions = [each.text.split(" ", 3) for each in timeline.outline if each.text.startswith("adopt ")]
    for name, option in options.catalogue.options.items():
        # A value is no alternative only if it was in force from first to last.
        held = dict.fromkeys([options[name], *(words[3] for words in adoptions if words[1] == name)])
        leant_on = option.kind is Kind.ASSUMED and name in cited and name not in options.given
        if (option.kind is Kind.READING or leant_on) if only is None else name in only:
            others = dict.fromkeys(value for played in held for value in other_values(option, played))
            yield from ((name, value) for value in others)
