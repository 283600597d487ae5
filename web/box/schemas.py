"""The JSON of boxes, saved set-ups and the editor's taps."""

from typing import Any

from marshmallow import Schema, fields, post_dump, validate

from domain.titles import GAMES
from web.http.schemas import described

# Every area of the largest map, and a man in each.
_MOST_TARGETS = 6_000


class KeptQuerySchema(Schema):
    game = fields.String(load_default="", metadata=described("Only this game's."))


class KeptSchema(Schema):
    id = fields.String(dump_only=True)
    game = fields.String(required=True, validate=validate.OneOf(GAMES))
    name = fields.String(required=True)


def _options(**loading: Any) -> fields.Dict:
    answered = described("Only what the table has answered: an option's value, or `on` or `off` for a rule.")
    return fields.Dict(fields.String(), fields.String(), data_key="options", metadata=answered, **loading)


def _unless_empty(dumped: dict[str, Any], key: str) -> dict[str, Any]:
    return {name: value for name, value in dumped.items() if value or name != key}


class ProfileSchema(KeptSchema):
    given = _options(load_default=dict)
    lines = fields.List(
        fields.String(),
        metadata=described("Its equipment and cards as set-up lines, if any. A PUT without it keeps them."),
    )

    @post_dump
    def _tidy(self, dumped: dict[str, Any], **_: object) -> dict[str, Any]:
        return _unless_empty(dumped, "lines")


class SavedSetupSchema(KeptSchema):
    scenario = fields.String(load_default="")
    text = fields.String(required=True, metadata=described("Set-up lines, as in a record."))
    given = _options()

    @post_dump
    def _tidy(self, dumped: dict[str, Any], **_: object) -> dict[str, Any]:
        return _unless_empty(dumped, "options")


def _target() -> fields.Tuple:
    return fields.Tuple((fields.String(), fields.String()))


class TapSchema(Schema):
    """With `targets` the tool is used; with `sheet` that one is filled in; else the board is only drawn."""

    form = fields.Dict(fields.String(), fields.String(), required=True)
    tool = fields.String(load_default="")
    targets = fields.List(_target(), validate=validate.Length(max=_MOST_TARGETS))
    sheet = _target()
    values = fields.Dict(fields.String(), fields.String(), load_default=dict)
