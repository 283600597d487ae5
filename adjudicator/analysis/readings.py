"""Does the reading matter? Replaying a game under other options."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from adjudicator.analysis.divergence import Differences, differences
from adjudicator.engine.catalogue import Kind, Option
from adjudicator.engine.checking import Progress, judge_setup
from adjudicator.engine.errors import UnreadableRecord
from adjudicator.engine.options import Options
from adjudicator.engine.referee import Referee
from adjudicator.titles import ruleset_of
from domain.game.timeline import Timeline

# A reading that is a number is tried at every value, if it has no more than this many.
_FEW_VALUES = 10


@dataclass(frozen=True)
class Alternative:
    """The game with one option at another value."""

    option: Option
    value: str
    played: str
    differences: Differences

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


def rejudge(timeline: Timeline, options: Options) -> Timeline:
    """The same lines under these options and today's rules. A line that no longer fits becomes `void`."""
    referee = Referee(ruleset_of(timeline.game), options)
    steps = iter(timeline)
    setup = next(steps)
    judgement, errors = judge_setup(referee, setup.line, timeline.position(0).scenario)
    if errors:
        raise UnreadableRecord(errors)
    version = options.catalogue.version
    judged = [replace(setup, judgement=judgement, rules_version=version)]
    judged += (
        replace(step, judgement=referee.judge_or_void(step.line), rules_version=version) for step in steps
    )
    return Timeline.of(timeline.game, judged)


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


def try_value(timeline: Timeline, options: Options, name: str, value: str) -> Alternative:
    other = rejudge(timeline, supposing(options, name, value))
    return Alternative(options.catalogue.options[name], value, options[name], differences(timeline, other))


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
    changing, harmless = [], []
    for done, (name, value) in enumerate(settings):
        if progress:
            progress(done, len(settings))
        tried = try_value(timeline, options, name, value)
        if tried.first_step is not None:
            changing.append(tried)
        elif tried.option.kind is Kind.READING:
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
    for name, option in options.catalogue.options.items():
        leant_on = option.kind is Kind.ASSUMED and name in cited and name not in options.given
        if (option.kind is Kind.READING or leant_on) if only is None else name in only:
            yield from ((name, value) for value in other_values(option, options[name]))
