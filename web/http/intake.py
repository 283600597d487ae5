"""Keeping out the two characters that a database cannot hold: NUL, and half a surrogate pair."""

import json
import re
from collections.abc import Iterable, Mapping
from typing import Any

from flask import Request, request
from werkzeug.datastructures import ImmutableMultiDict
from werkzeug.exceptions import BadRequest, NotFound

from adjudicator.engine.errors import Refused

_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


class _CleanFields(ImmutableMultiDict[str, Any]):
    """A form keeps all else that was typed."""

    def __init__(self, fields: Mapping[str, Any] | Iterable[tuple[str, Any]] | None = None) -> None:
        if fields is not None and not isinstance(fields, Mapping):
            fields = [(_clean(name), _clean(value)) for name, value in fields]
        super().__init__(fields)


def _clean(value: Any) -> Any:
    return _UNSTORABLE.sub("\N{REPLACEMENT CHARACTER}", value) if isinstance(value, str) else value


class CleanRequest(Request):
    parameter_storage_class = _CleanFields


def check_path() -> None:
    if _UNSTORABLE.search(request.path):
        raise NotFound


def check_json() -> None:
    if not request.is_json or not (body := request.get_data()):
        return
    try:
        unstorable = _holds_unstorable(json.loads(body))
    except (ValueError, RecursionError):
        raise BadRequest("The body is not valid JSON.") from None
    if unstorable:
        raise Refused("The text holds a NUL or half a surrogate pair, which cannot be stored.")


def _holds_unstorable(value: Any) -> bool:
    if isinstance(value, dict):
        value = [*value, *value.values()]
    if isinstance(value, list):
        return any(_holds_unstorable(each) for each in value)
    return isinstance(value, str) and _UNSTORABLE.search(value) is not None
