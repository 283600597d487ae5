"""Adjudicating a whole record."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from adjudicator.engine import limits
from adjudicator.engine.errors import LineError, Unreadable
from adjudicator.engine.notation.record import Line, Record
from adjudicator.engine.notation.spelling import QUOTED, fold
from adjudicator.engine.notation.words import Words
from adjudicator.engine.options import Options
from adjudicator.engine.referee import Referee
from adjudicator.engine.report import Expectation, Report
from adjudicator.engine.ruleset import Ruleset
from adjudicator.engine.unknown import Unknown
from domain.core.facts import Fact
from domain.core.judgement import Judgement
from domain.core.verdict import Verdict
from domain.game.heading import Heading

# Told how many lines are done, and of how many.
Progress = Callable[[int, int], None]

_VERDICTS = tuple(verdict.value for verdict in Verdict)
_LINES_PER_PROGRESS = 500


def judge_record(
    ruleset: Ruleset[Any], record: Record, options: Mapping[str, str] | None, progress: Progress | None
) -> Report:
    errors = list(record.errors)
    chosen = _read_options(ruleset, record, options or {}, errors)
    reader = _Reader(Referee(ruleset, chosen), errors)
    reader.read_setup(record.setup, record.headers.get("scenario", Line(0, "")))
    reader.read_steps(record.body, progress)
    if errors:
        return refusal(errors)
    report = reader.report
    title, date, players, scenario = map(record.header, ("title", "date", "players", "scenario"))
    report.heading = Heading(ruleset.catalogue.game, title, date, players, scenario, tuple(record.notes))
    report.options = chosen
    report.result = reader.referee.position.result
    return report


def judge_setup(referee: Referee, text: str, scenario: str) -> tuple[Judgement[Fact], list[LineError]]:
    """Judge a stored game's set-up again, with a referee whose position is empty."""
    errors: list[LineError] = []
    reader = _Reader(referee, errors)
    lines = [Line(number, line.strip()) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    reader.read_setup(lines, Line(0, scenario))
    return reader.report.setup, errors


def refusal(errors: Iterable[LineError]) -> Report:
    return Report(errors=sorted(errors, key=lambda error: error.line)[: limits.ERRORS + 1])


def _read_options(
    ruleset: Ruleset[Any], record: Record, overrides: Mapping[str, str], errors: list[LineError]
) -> Options:
    given = {}
    # An override stands on no line of the record, so its errors are on line 0.
    for line in (*record.options, *(Line(0, f"{name} = {value}") for name, value in overrides.items())):
        try:
            name, value = ruleset.catalogue.read_option(line.text)
            given[name] = value
        except Unreadable as error:
            errors.append(LineError(line.number, str(error)))
            if len(errors) > limits.ERRORS:
                break
    return Options(ruleset.catalogue, given)


def _is_piece(referee: Referee, word: str) -> bool:
    return word in map(fold, referee.ruleset.pieces(referee.position))


class _Reader:
    """Feeds lines to a referee, and goes on past bad ones so that all are reported."""

    def __init__(self, referee: Referee, errors: list[LineError]) -> None:
        self.referee = referee
        self.errors = errors
        self.report = Report()
        # Names whose declaration failed: each later use is the same mistake, not a new one.
        self._undeclared: set[str] = set()

    def read_setup(self, lines: Sequence[Line], scenario: Line) -> None:
        referee = self.referee
        parts = []
        try:
            parts.append(referee.choose_scenario(referee.ruleset.catalogue.read_scenario(scenario.text)))
        except Unreadable as error:
            self.errors.append(LineError(scenario.number, str(error)))
        text = []
        for line in lines:
            words = None
            try:
                words = Words(line.text)
                if words.accept("expect"):
                    # What is derived from the set-up so far counts, and is derived again at its end.
                    settled = referee.fork()
                    settled.finish_setup()
                    text.append(self._expect(settled, line, words))
                elif not words.done:
                    parts.append(referee.set_up(words))
                    text.append(words.canonical)
                if words.comment:
                    text.append(f"# {words.comment}")
            except Unreadable as error:
                if words and words.at == 0 and len(words.keys) > 1:
                    words.declared = words.keys[1].removeprefix(QUOTED)
                if not self._refuse(line, words, error):
                    break
        parts.append(referee.finish_setup())
        facts = tuple(fact for part in parts for fact in part.facts)
        self.report.setup = Judgement("\n".join(text), facts=facts, aside=True)

    def read_steps(self, lines: Sequence[Line], progress: Progress | None) -> None:
        report, referee = self.report, self.referee
        if len(self.errors) > limits.ERRORS or self._too_many(lines):
            return
        facts = 0
        for done, line in enumerate(lines):
            if facts > limits.FACTS:
                message = f"A record has at most {limits.FACTS:,} consequences in all. Split it into several."
                self.errors.append(LineError(line.number, message))
                return
            if progress and done % _LINES_PER_PROGRESS == 0:
                progress(done, len(lines))
            words = None
            try:
                words = Words(line.text)
                if words.peek() == "expect":
                    words.take("expect")
                    self._margin(self._expect(referee, line, words))
                elif words.keys:
                    report.steps.append(referee.judge(words))
                    report.lines.append(line.number)
                    facts += len(report.steps[-1].facts)
                if words.comment:
                    self._margin(f"# {words.comment}")
            except Unreadable as error:
                if not self._refuse(line, words, error):
                    return

    def _too_many(self, lines: Sequence[Line]) -> bool:
        if len(lines) <= limits.STEPS:
            return False
        steps = [line for line in lines if not line.text.lower().startswith(("#", "expect"))]
        if len(steps) > limits.STEPS:
            message = f"A record has at most {limits.STEPS:,} steps. Split it into several."
            self.errors.append(LineError(steps[limits.STEPS].number, message))
        return len(steps) > limits.STEPS

    def _margin(self, text: str) -> None:
        self.report.margins.setdefault(len(self.report.steps), []).append(text)

    def _expect(self, referee: Referee, line: Line, words: Words) -> str:
        if words.peek(words.peek() == "not") in _VERDICTS:
            holds = self._expect_verdict(words)
        elif words.peek(words.peek() == "not") == "unknown" and not _is_piece(referee, "unknown"):
            true = not words.accept("not")
            words.take("unknown")
            holds = isinstance(referee.claim(words)[0].truth(referee.position), Unknown) == true
        else:
            statement, true = referee.claim(words)
            holds = statement.truth(referee.position) is true
        self.report.expectations.append(Expectation(line.number, words.canonical, holds))
        return words.canonical

    def _expect_verdict(self, words: Words) -> bool:
        true = not words.accept("not")
        verdict = words.keyword(_VERDICTS, "a verdict")
        rule = "" if words.done else words.keyword(self.referee.ruleset.catalogue.rules, "a rule")
        words.end()
        if not self.report.steps:
            if self.errors:
                return False
            raise Unreadable("There is no step before this line to have a verdict. Move it after one.")
        step = self.report.steps[-1]
        return true == (step.verdict == verdict and (not rule or any(f.rule == rule for f in step.findings)))

    def _refuse(self, line: Line, words: Words | None, error: Unreadable) -> bool:
        """Note a bad line. False when there are too many to go on."""
        if error.unknown not in self._undeclared:
            self.errors.append(LineError(line.number, str(error)))
        if words and words.declared:
            self._undeclared.add(words.declared)
        if len(self.errors) < limits.ERRORS:
            return True
        self.errors.append(LineError(line.number, f"Reading stopped after {limits.ERRORS} bad lines."))
        return False
