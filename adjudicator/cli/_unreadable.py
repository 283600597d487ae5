"""Refusing unreadable input in JSON, for a program that asked for JSON."""

from collections.abc import Iterator
from contextlib import contextmanager

from adjudicator.cli._shared import print_json
from adjudicator.engine.errors import LineError, Unreadable, UnreadableRecord


@contextmanager
def errors_as_json(as_json: bool) -> Iterator[None]:
    """Prints `errors` as `check` does, and lets the error go on to give the message and exit status."""
    try:
        yield
    except (Unreadable, UnreadableRecord) as error:
        if as_json:
            errors = error.errors if isinstance(error, UnreadableRecord) else [LineError(0, str(error))]
            print_json({"errors": errors})
        raise
