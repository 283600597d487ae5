"""Answering a form: on to the next page, or back to the form with what was typed and what is wrong."""

import re
from collections.abc import Callable

from flask import flash, g, redirect, request
from flask.typing import ResponseReturnValue

from adjudicator.engine.errors import Conflict, Refused, Unreadable, UnreadableRecord
from adjudicator.services.tournaments import MOST_BYTES, read_roster, typed_roster
from domain.tournament.terms import Terms

# What a user can mend in the form.
FAULTS = (Refused, Unreadable, UnreadableRecord, Conflict)


def submit(act: Callable[[], object], *, done: str, to: str, again: Callable[[], str]) -> ResponseReturnValue:
    """`again` draws the form's page, which finds the faults in `g.faults`."""
    try:
        act()
    except FAULTS as error:
        return refuse(error, again)
    if done:
        flash(done, "success")
    return redirect(to, 303)


def refuse(error: Exception, again: Callable[[], str]) -> ResponseReturnValue:
    g.faults = str(error).splitlines()
    return again(), 409 if isinstance(error, Conflict) else 422


def typed(name: str) -> str:
    return request.form.get(name, "")


def whole_number(name: str, what: str) -> int:
    """Zero where the field is left empty."""
    text = typed(name).strip() or "0"
    if not re.fullmatch(r"[+-]?\d{1,9}", text):
        raise Unreadable(f"{what} is a whole number, not “{text[:40]}”.")
    return int(text)


def uploaded(name: str, limit: int = MOST_BYTES) -> bytes:
    """One byte past the limit is enough for the reader to refuse it."""
    file = request.files.get(name)
    return file.read(limit + 1) if file else b""


def roster(terms: Terms) -> list[str]:
    """The names that were typed, then those in the file."""
    file = uploaded("roster")
    return [*typed_roster(typed("names")), *(read_roster(file, teams=terms.cooperative) if file else ())]
