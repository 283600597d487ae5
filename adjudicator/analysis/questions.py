"""A quick question: a short record that is judged, altered and judged again, and never stored."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

from adjudicator.analysis.lines import with_die
from adjudicator.analysis.reach import Prospect, prospect_of
from adjudicator.engine.errors import LineError, NotFound, Refused, Unreadable
from adjudicator.engine.notation.decoding import split_lines
from adjudicator.engine.notation.record import Line, Record, read_record
from adjudicator.engine.notation.spelling import fold, tokenise
from adjudicator.engine.referee import Referee
from adjudicator.engine.report import Report
from adjudicator.titles import ruleset_of
from adjudicator.titles.examples import Example, questions
from adjudicator.titles.records import check_record

# Anyone may ask, each question is replayed under every reading, and its text travels in a link.
CHARACTERS = 8_000
STEPS = 120
_MIDGAME_TURN = 3


@dataclass(frozen=True)
class Question:
    """Its text is all that there is to it. Each alteration gives a new question."""

    text: str

    @cached_property
    def lines(self) -> list[str]:
        return split_lines(self.text)

    @cached_property
    def record(self) -> Record:
        return read_record(self.text)

    @cached_property
    def report(self) -> Report:
        """A line with no dice is played with dice that nobody knows, and a far move by the cheapest route."""
        steps = [line for line in self.record.body if not line.text.lower().startswith(("#", "expect"))]
        if len(self.text) > CHARACTERS or len(steps) > STEPS:
            message = (
                f"A quick question has at most {CHARACTERS:,} characters and {STEPS} steps. "
                "Shorten it, or add it as a game."
            )
            return Report(errors=[LineError(0, message)])
        waiting = self._waiting
        body = [Line(at, waiting[at].line if at in waiting else text) for at, text in self.record.body]
        return check_record(replace(self.record, body=body))

    @cached_property
    def completed(self) -> dict[int, Prospect]:
        """By number, the steps that leave out their dice or their route."""
        lines = enumerate(self.report.lines, 1)
        return {number: self._waiting[line] for number, line in lines if line in self._waiting}

    @property
    def before_dice(self) -> dict[int, Prospect]:
        return {number: prospect for number, prospect in self.completed.items() if prospect.dice}

    @cached_property
    def verdicts(self) -> Report:
        """The report as it is told: dice that are still to be rolled are no finding."""
        steps = self.report.steps.copy()
        for number, prospect in self.before_dice.items():
            steps[number - 1] = prospect.judgement
        return replace(self.report, steps=steps)

    @cached_property
    def _waiting(self) -> dict[int, Prospect]:
        """By the number of its line."""
        start, waiting = check_record(replace(self.record, body=[])), {}
        if start.errors:
            return {}
        referee = _referee(start, 0)
        for number, line in self.record.body:
            if prospect := prospect_of(referee, line):
                waiting[number] = prospect
            # The report tells of a bad line. This also passes over comments and `expect`.
            with suppress(Unreadable):
                referee.judge(prospect.line if prospect else line)
        return waiting

    def referee(self, number: int) -> Referee:
        """Standing just after this step."""
        return _referee(self.report, number)

    @property
    def blurb(self) -> str:
        return " ".join(note.removeprefix("Note:").lstrip("# ") for note in self.record.notes)

    def with_die(self, number: int, die: int, face: str) -> "Question":
        timeline = self.report.timeline
        if not 1 <= number <= timeline.last:
            raise Refused(f"There is no step {number} any more.")
        step, lines = timeline.step(number), self.lines.copy()
        referee = self.referee(number - 1)
        line, comment = with_die(referee, step.line, die, face), tokenise(lines[step.source_line - 1])[2]
        lines[step.source_line - 1] = f"{line}  # {comment}" if comment else line
        return Question("\n".join(lines))

    def with_option(self, setting: str) -> "Question":
        """`NAME = VALUE` takes the place of any header that gave this option."""
        name, value = self.report.require_readable().catalogue.read_option(setting)
        superseded = {
            line.number for line in self.record.options if fold(line.text.partition("=")[0].strip()) == name
        }
        last_header = max(line.number for line in self.record.headers.values())
        lines = []
        for number, line in enumerate(self.lines, 1):
            if number not in superseded:
                lines.append(line)
            if number == last_header:
                lines.append(f"Option: {name} = {value}")
        return Question("\n".join(lines))

    def with_step(self, number: int, line: str) -> "Question":
        """The line follows that step, in place of all that did."""
        later = self.report.lines[number:]
        kept = self.lines[: later[0] - 1] if later else self.lines
        turn = [] if self.report.lines[:number] else ["turn 1"]
        return Question("\n".join((*kept, *turn, " ".join(line.split()))))

    def with_setup(self, setup: Sequence[str], scenario: str) -> "Question":
        """It keeps its options, and the steps that can still be read. Its title was for the old position."""
        record = self.record
        headers = [f"Game: {record.header('game')}", *([f"Scenario: {scenario}"] if scenario else [])]
        front = [*headers, *(f"Option: {line.text}" for line in record.options), "", *setup, ""]
        body = [line.text for line in record.body[1:]]
        # A scenario's first turns have duties, such as a full set-up, that a few pieces would seem to break.
        first = record.body[0].text if body else f"turn {_MIDGAME_TURN if scenario else 1}"
        changed = Question("\n".join((*front, first, *body)))
        unreadable = {error.line for error in changed.report.errors if error.line > len(front)}
        return Question("\n".join(line for at, line in enumerate(changed.lines, 1) if at not in unreadable))


def _referee(report: Report, number: int) -> Referee:
    ruleset, timeline = ruleset_of(report.heading.game), report.timeline
    return Referee(ruleset, report.require_readable(), ruleset.model.copy(timeline.position(number)))


def ready_question(game: str, name: str) -> Question:
    for example in questions():
        if (example.game, example.name) == (game, name):
            return from_example(example)
    raise NotFound("There is no such ready question.")


def from_example(example: Example) -> Question:
    """Without its `expect` lines, which the first alteration would make false."""
    return Question("\n".join(line for line in split_lines(example.text) if not line.startswith("expect ")))
