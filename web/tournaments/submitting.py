"""Answering a form: on to the next page, or back to the form with what was typed and what is wrong."""

from collections.abc import Callable
from typing import Any

from flask import flash, g, redirect, request
from flask.typing import ResponseReturnValue
from marshmallow import EXCLUDE, Schema, ValidationError
from webargs.multidictproxy import MultiDictProxy

from adjudicator.engine.errors import Conflict, Refused, Unreadable, UnreadableRecord
from adjudicator.engine.notation.decoding import UnclearEncoding

# What a user can mend in the form.
FAULTS = (Refused, Unreadable, UnreadableRecord, Conflict)


def filled(kind: type[Schema]) -> dict[str, Any]:
    """The form that was sent, read through its schema."""
    schema = kind(unknown=EXCLUDE)
    try:
        form: dict[str, Any] = schema.load(MultiDictProxy(request.form, schema))
    except ValidationError as error:
        faults = error.messages_dict.items()
        raise Unreadable("\n".join(f"{_label(name)}: {_first(fault)}" for name, fault in faults)) from error
    return form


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
    if isinstance(error, UnclearEncoding):
        g.faults = [
            "This file's encoding is unclear. Choose below how its names are spelt, and send it again."
        ]
        g.encodings = error.choices
    return again(), 409 if isinstance(error, Conflict) else 422


def redrawing(page: Callable[..., str]) -> Callable[..., str]:
    """For `acts_on`: the page as it is now, under the refusal. `page` takes the route's arguments."""

    def again(refusal: Exception, **arguments: object) -> str:
        g.faults = [str(refusal)]
        return page(**arguments)

    return again


def _label(name: str) -> str:
    return name.replace("_", " ").capitalize()


def _first(fault: Any) -> str:
    return _first(next(iter(fault.values()))) if isinstance(fault, dict) else str(fault[0])
