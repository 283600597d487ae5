"""Adjudicating a whole record."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from adjudicator.engine import limits
from adjudicator.engine.errors import LineError, Unreadable
from adjudicator.engine.notation.record import Line, Record
from adjudicator.engine.options import Options
from adjudicator.engine.reader import Progress, Reader
from adjudicator.engine.referee import Referee
from adjudicator.engine.report import Report
from adjudicator.engine.ruleset import Ruleset
from domain.core.facts import Fact
from domain.core.judgement import Judgement
from domain.game.heading import Heading


def judge_record(
    ruleset: Ruleset[Any],
    record: Record,
    options: Mapping[str, str] | None,
    progress: Progress | None,
    box: Record | None = None,
) -> Report:
    """A `box` gives the options and set-up lines that the record itself does not."""
    errors = list(record.errors)
    if box:
        record = replace(record, options=[*_from_box(box.options), *record.options])
        errors += (LineError(-error.line, error.message) for error in box.errors)
    chosen = _read_options(ruleset, record, options or {}, errors)
    reader = Reader(Referee(ruleset, chosen), errors)
    setup = sorted((*record.setup, *record.strays)) if record.strays else record.setup
    reader.strays = set(record.strays)
    reader.read_setup(setup, record.headers.get("scenario", Line(0, "")), _from_box(box.setup) if box else ())
    notes = [note for note in record.notes if note not in reader.read_strays]
    reader.read_steps(record.body, progress)
    if errors:
        return refusal(errors)
    report = reader.report
    title, date, players, scenario = map(record.header, ("title", "date", "players", "scenario"))
    report.heading = Heading(ruleset.catalogue.game, title, date, players, scenario, tuple(notes))
    report.options = chosen
    report.result = reader.referee.position.result
    return report


def judge_setup(referee: Referee, text: str, scenario: str) -> tuple[Judgement[Fact], list[LineError]]:
    """Judge a stored game's set-up again, with a referee whose position is empty."""
    errors: list[LineError] = []
    reader = Reader(referee, errors)
    lines = [Line(number, line.strip()) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    reader.read_setup(lines, Line(0, scenario))
    return reader.report.setup, errors


def refusal(errors: Iterable[LineError]) -> Report:
    told = (
        error if error.line >= 0 else LineError(0, f"Line {-error.line} of the box: {error.message}")
        for error in errors
    )
    return Report(errors=sorted(told, key=lambda error: error.line)[: limits.ERRORS + 1])


def _from_box(lines: Iterable[Line]) -> list[Line]:
    """A box's lines are numbered below zero, to tell them from the record's."""
    return [Line(-line.number, line.text) for line in lines]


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


__all__ = ["Progress", "judge_record", "judge_setup", "refusal"]
