"""A quick question: a short record that is judged, altered and judged again, and never stored."""

from dataclasses import dataclass
from functools import cached_property

from adjudicator.analysis.lines import with_die
from adjudicator.engine.errors import LineError, NotFound, Refused
from adjudicator.engine.notation.decoding import split_lines
from adjudicator.engine.notation.record import Record, read_record
from adjudicator.engine.notation.spelling import fold, tokenise
from adjudicator.engine.referee import Referee
from adjudicator.engine.report import Report
from adjudicator.titles import ruleset_of
from adjudicator.titles.examples import Example, questions
from adjudicator.titles.records import check_record

# Anyone may ask, each question is replayed under every reading, and its text travels in a link.
CHARACTERS = 8_000
STEPS = 120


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
        if len(self.text) <= CHARACTERS:
            report = check_record(self.record)
            if len(report.steps) <= STEPS:
                return report
        message = (
            f"A quick question has at most {CHARACTERS:,} characters and {STEPS} steps. "
            "Shorten it, or add it as a game."
        )
        return Report(errors=[LineError(0, message)])

    @property
    def blurb(self) -> str:
        return " ".join(note.removeprefix("Note:").lstrip("# ") for note in self.record.notes)

    def with_die(self, number: int, die: int, face: str) -> "Question":
        options, timeline = self.report.require_readable(), self.report.timeline
        if not 1 <= number <= timeline.last:
            raise Refused(f"There is no step {number} any more.")
        step, lines = timeline.step(number), self.lines.copy()
        referee = Referee(ruleset_of(timeline.game), options, timeline.position(number - 1))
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


def ready_question(game: str, name: str) -> Question:
    for example in questions():
        if (example.game, example.name) == (game, name):
            return from_example(example)
    raise NotFound("There is no such ready question.")


def from_example(example: Example) -> Question:
    """Without its `expect` lines, which the first alteration would make false."""
    return Question("\n".join(line for line in split_lines(example.text) if not line.startswith("expect ")))
