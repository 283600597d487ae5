"""What the tournament pages' forms hold, where that is not what the API accepts."""

from typing import Any

from marshmallow import Schema, fields

from domain.tournament.terms import AtTime, System


def _text(**settings: Any) -> fields.String:
    return fields.String(load_default="", **settings)


def _ticked() -> fields.Boolean:
    return fields.Boolean(load_default=False)


class Count(fields.Integer):
    """Zero where it is left empty."""

    default_error_messages = {"invalid": "This is a whole number."}

    def __init__(self) -> None:
        super().__init__(load_default=0)

    def _deserialize(self, value: Any, *arguments: Any, **keywords: Any) -> int:
        return super()._deserialize(value.strip() or "0", *arguments, **keywords)


class TermsForm(Schema):
    title = _text()
    system = fields.Enum(System, by_value=True)
    rounds = Count()
    minutes = Count()
    turn_limit = Count()
    at_time = fields.Enum(AtTime, by_value=True)
    annuls_leavers = _ticked()
    source = _text()
    setup = _text()
    scenario = _text()
    profile = _text()
    win = _text()
    draw = _text()
    loss = _text()
    bye = _text()
    order = fields.List(fields.String(), load_default=list)


class NamesForm(Schema):
    names = _text()


class UploadForm(Schema):
    kept = _text()
    kept_name = _text()
    encoding = _text()


class SheetForm(Schema):
    title = _text()
    cells = _text()


class EntrantForm(Schema):
    """Any form about one entrant or judge."""

    entrant = _text()
    name = _text()
    judge = _text()
    back = _ticked()


class ByeForm(Schema):
    round = Count()
    points = _text()
    withdraw = _ticked()


class PairingForm(Schema):
    despite_unfinished = _ticked()


class SeatsForm(Schema):
    one = _text()
    other = _text()
    swap = _ticked()


class ClockForm(Schema):
    action = _text()
    minutes = Count()


class ResultForm(Schema):
    result = _text()
    reason = _text()
    fingerprint = _text()
    from_round = _ticked()
    score = fields.List(fields.String(), load_default=list)


class PlayerForm(Schema):
    entrant = _text()
    fingerprint = _text()


class UnlinkingForm(Schema):
    why = _text()


class ReadingForm(Schema):
    setting = _text()
    grounds = _text()
