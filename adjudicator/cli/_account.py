"""A report as a readable, coloured account."""

from collections import Counter
from collections.abc import Iterator, Sequence

from adjudicator.cli._terminal import style
from adjudicator.engine.errors import LineError
from adjudicator.engine.notation.spelling import counted, listing
from adjudicator.engine.report import Report
from domain.core.facts import Fact
from domain.core.judgement import Judgement, Roll
from domain.core.verdict import Verdict

_LOOK = {
    Verdict.LEGAL: ("✓", "green"),
    Verdict.UNCHECKED: ("·", "blue"),
    Verdict.DOUBTFUL: ("?", "yellow"),
    Verdict.ILLEGAL: ("✗", "red"),
}
_INDENT = " " * 10


def account(report: Report) -> Iterator[str]:
    catalogue = report.require_readable().catalogue
    yield style(report.heading.title or "Untitled game", bold=True)
    yield catalogue.title
    turn = None
    for number, step in enumerate(report.steps, 1):
        if step.turn != turn:
            turn = step.turn
            yield ""
        yield from _step(number, step)
    yield ""
    for expectation in report.expectations:
        if not expectation.holds:
            yield style(f"Line {expectation.line} does not hold: {expectation.text}", fg="red")
    yield from _mistakes(report)
    counts = Counter(step.verdict for step in report.steps)
    tally = [style(f"{counts[v]} {v}", fg=_LOOK[v][1]) for v in reversed(Verdict) if counts[v]]
    steps = counted(len(report.steps), "step")
    yield f"{steps}: {listing(tally)}." if tally else "No steps: the record is a set-up only."
    if report.expectations:
        held = sum(expectation.holds for expectation in report.expectations)
        yield f"Expectations that hold: {held} of {len(report.expectations)}."
    if report.result:
        yield style(f"Result: {catalogue.results[report.result]}", bold=True)


def _mistakes(report: Report) -> Iterator[str]:
    if report.mistakes:
        yield style(f"{counted(len(report.mistakes), 'mistake')}:", bold=True)
    for mistake in report.mistakes:
        mark, colour = _LOOK[mistake.verdict]
        steps = f"{'steps' if mistake.later[1:] else 'step'} {listing(map(str, mistake.later))}"
        told = mistake.message + (f" It also shows at {steps}." if mistake.later else "")
        yield f"{mistake.step:>5} {style(mark, fg=colour)} {told} {style(f'[{mistake.rule}]', dim=True)}"


def refusal(errors: Sequence[LineError], lines: Sequence[str]) -> Iterator[str]:
    for error in errors:
        if 0 < error.line <= len(lines):
            yield style(f"Line {error.line}: ", fg="red", bold=True) + lines[error.line - 1][:200]
        yield f"    {error.message}"
    yield "The record cannot be read, so nothing was judged."


def _step(number: int, step: Judgement[Fact]) -> Iterator[str]:
    mark, colour = _LOOK[step.verdict]
    verdict = "" if step.verdict is Verdict.LEGAL else style(f"  {step.verdict}", fg=colour)
    yield f"{number:>5} {style(mark, fg=colour)} {style(step.text, bold=True)}{verdict}"
    for roll in step.rolls:
        yield _INDENT + roll_line(roll)
    for finding in step.findings:
        message = style(finding.message, fg=_LOOK[finding.verdict][1])
        yield f"{_INDENT}{message} {style(f'[{finding.rule}, {finding.authority}]', dim=True)}"
    if step.unheld:
        yield _INDENT + style(f"Not checked: {listing(step.unheld)}.", dim=True)
    for fact in step.effects:
        cited = f"[{fact.rule}, {fact.authority}]" if fact.derived else ""
        yield f"{_INDENT}{fact.text} {style(cited, dim=True) if cited else ''}".rstrip()


def roll_line(roll: Roll) -> str:
    faces = " ".join(f"[{'?' if face is None else face}]" for face in roll.faces)
    needed = "" if roll.needed is None else f", needs {roll.needed}+"
    return f"{faces} D{roll.sides}, {roll.purpose}{needed}"
