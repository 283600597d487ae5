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

Text = str | bytes


def check(
    record: Text,
    options: Mapping[str, str] | None = None,
    *,
    box: Text | None = None,
    progress: Progress | None = None,
) -> Report:
    """Adjudicate a record without storing it. Bad input never raises.

    `options` override its own. A `box` gives the options, cards and items that it does not give itself.
    """
    return check_record(read_record(record), options, box=box, progress=progress)


def check_record(
    record: Record,
    options: Mapping[str, str] | None = None,
    *,
    box: Text | None = None,
    progress: Progress | None = None,
) -> Report:
    errors = list(record.errors)
    ruleset = _read_game(record, errors)
    if ruleset is None:
        return refusal(errors)
    return judge_record(ruleset, record, options, progress, None if box is None else _read_box(ruleset, box))


def simulate(
    game: str, steps: int, seed: int, *, box: Text | None = None, progress: Progress | None = None
) -> str:
    """A record of at least `steps` steps. The same seed gives the same record."""
    ruleset = find_ruleset(game)
    return random_record(ruleset, steps, seed, Record() if box is None else _read_box(ruleset, box), progress)


def _read_box(ruleset: Ruleset[Any], text: Text) -> Record:
    box = read_record(text)
    its_game = _read_game(box, box.errors)
    if its_game and its_game is not ruleset:
        message = f"This box is for {its_game.catalogue.short_title}, not {ruleset.catalogue.short_title}."
        return Record(errors=[LineError(box.headers["game"].number, message)])
    if box.body:
        box.errors.append(LineError(box.body[0].number, "A box holds no play. Is this a game's record?"))
    return Record(errors=box.errors) if box.errors else box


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
