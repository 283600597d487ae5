"""Checking and simulating the records of whichever game is named."""

from collections.abc import Mapping
from typing import Any

from adjudicator.engine.checking import Progress, judge_record, refusal
from adjudicator.engine.errors import LineError, Unreadable
from adjudicator.engine.notation.record import Record, read_record
from adjudicator.engine.report import Report
from adjudicator.engine.ruleset import Ruleset
from adjudicator.engine.simulation import random_record
from adjudicator.titles import find_ruleset
from domain.titles import GAMES


def check(
    record: str | bytes, options: Mapping[str, str] | None = None, *, progress: Progress | None = None
) -> Report:
    """Adjudicate a record without storing it. `options` override its own. Bad input never raises."""
    return check_record(read_record(record), options, progress=progress)


def check_record(
    record: Record, options: Mapping[str, str] | None = None, *, progress: Progress | None = None
) -> Report:
    errors = list(record.errors)
    ruleset = _read_game(record, errors)
    return judge_record(ruleset, record, options, progress) if ruleset else refusal(errors)


def simulate(game: str, steps: int, seed: int, *, progress: Progress | None = None) -> str:
    """A record of at least `steps` steps. The same seed gives the same record."""
    return random_record(find_ruleset(game), steps, seed, progress)


def _read_game(record: Record, errors: list[LineError]) -> Ruleset[Any] | None:
    game = record.headers.get("game")
    if game is None:
        if not errors:
            starts = " or ".join(f"“Game: {name}”" for name in GAMES)
            errors.append(LineError(1, f"The record does not name its game. Start it with {starts}."))
        return None
    try:
        return find_ruleset(game.text)
    except Unreadable as error:
        errors.append(LineError(game.number, str(error)))
        return None
