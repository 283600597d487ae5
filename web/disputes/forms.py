"""What the forms of disputes, rulings and corrections share."""

from collections.abc import Iterator
from secrets import token_hex
from typing import NamedTuple

from flask import request
from werkzeug.datastructures import MultiDict

from adjudicator.engine.errors import Conflict, NotFound, Refused, Unreadable, UnreadableRecord
from adjudicator.services.games import Seen
from adjudicator.store.codec import Stamp
from domain.game.aggregate import Game
from domain.game.ruling import Correct, Manner
from web.http.guard import stamp

Form = MultiDict[str, str]

# The errors that a form shows above what was typed.
FAULTS = (Unreadable, UnreadableRecord, Refused, Conflict, NotFound)

_REQUEST_CHARACTERS = 64


def status_of(fault: Exception | None) -> int:
    return 200 if fault is None else 409 if isinstance(fault, Conflict) else 422


def request_id() -> str:
    """For a form to carry, so that a double tap stores it once."""
    return token_hex(8)


def form_stamp() -> Stamp:
    return stamp(request.form.get("request", "")[:_REQUEST_CHARACTERS])


def seen_in(form: Form) -> Seen:
    return Seen(whole_number(form.get("revision", "")) or 0, form.get("last_step", ""))


def whole_number(text: str) -> int | None:
    text = text.strip()
    return int(text) if text.isdecimal() and len(text) < 10 else None


def step_numbered(game: Game, text: str) -> str:
    """The id of the step whose number was typed."""
    number = whole_number(text)
    if number is None or number > game.timeline.last:
        raise Refused(f"Give a step’s number, from 0 (the set-up) to {game.timeline.last}.")
    return game.timeline.outline[number].id


class CorrectionRow(NamedTuple):
    """One change to a step, as it is typed."""

    number: str = ""
    manner: str = Manner.REPLACE.value
    line: str = ""


def correction_rows(form: Form) -> list[CorrectionRow]:
    return [CorrectionRow(*row) for row in zip(*map(form.getlist, CorrectionRow._fields), strict=False)]


def add_row(form: Form, row: CorrectionRow) -> None:
    for name, value in row._asdict().items():
        form.add(name, value)


def corrections_in(form: Form, game: Game) -> Iterator[Correct]:
    """A row that was left empty is no correction."""
    for row in correction_rows(form):
        if row.manner not in tuple(Manner):
            raise Refused("Choose whether to replace the step, insert one after it, or retract it.")
        if row.number.strip() or row.line.strip():
            yield Correct(step_numbered(game, row.number), row.line, Manner(row.manner))
