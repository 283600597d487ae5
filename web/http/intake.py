"""Keeping out the two characters that a database cannot hold: NUL, and half a surrogate pair."""

import json
from typing import Any

from flask import Request, request
from werkzeug.datastructures import ImmutableMultiDict, MultiDict
from werkzeug.exceptions import BadRequest, NotFound
from werkzeug.formparser import FormDataParser
from werkzeug.utils import cached_property

from adjudicator.engine.errors import Refused
from adjudicator.store.database import storable


def _cleaned(fields: MultiDict[str, str]) -> ImmutableMultiDict[str, str]:
    return ImmutableMultiDict([(storable(name), storable(value)) for name, value in fields.items(multi=True)])


class CleanRequest(Request):
    """A form keeps all else that was typed."""

    @cached_property
    def args(self) -> ImmutableMultiDict[str, str]:
        return _cleaned(super().args)

    def make_form_data_parser(self) -> FormDataParser:
        parser = super().make_form_data_parser()
        parse = parser.parse

        def parse_cleanly(*arguments: Any, **settings: Any) -> Any:
            stream, form, files = parse(*arguments, **settings)
            return stream, _cleaned(form), files

        vars(parser)["parse"] = parse_cleanly
        return parser


def check_path() -> None:
    if storable(request.path) != request.path:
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
    return isinstance(value, str) and storable(value) != value
