"""What the API takes for disputes, rulings and corrections."""

from typing import Any

from marshmallow import Schema, ValidationError, fields, post_load, validate
from msgspec import ValidationError as Misshapen
from msgspec import convert

from adjudicator.engine import limits
from adjudicator.services.disputes import CHARACTERS, CORRECTIONS, POINTS, REMEDIES
from domain.game.dispute import Claim
from domain.game.ruling import Correct, Decision, Manner, Remedy

_KINDS = ("stand", "correct", "rewind", "adopt", "result", "warning", "penalty", "take-back")
_RULES = 50


def text(most: int, says: str = "", **options: Any) -> fields.String:
    return fields.String(
        validate=validate.Length(max=most), metadata={"description": says} if says else {}, **options
    )


def _revision(**options: Any) -> fields.Integer:
    described = {"description": "The revision that the writer saw."}
    return fields.Integer(strict=True, validate=validate.Range(min=1), metadata=described, **options)


class WriteSchema(Schema):
    request = text(64, "Any unique text. A retry with the same one is stored once.", load_default="")


class ConfirmationSchema(WriteSchema):
    revision = _revision(required=True)
    last_step = text(20, "The id of the last step that the writer saw.", required=True)


class NewClaimSchema(Schema):
    party = text(limits.NAME_CHARACTERS, "The side or player who claims it.", required=True)
    words = text(CHARACTERS, "Needed unless there is a statement or another version.", load_default="")
    statement = text(limits.LINE_CHARACTERS, "`[not] STATEMENT` or `[not] VERDICT [RULE]`.", load_default="")
    instead = text(limits.LINE_CHARACTERS, "The line that should have been logged.", load_default="")

    @post_load
    def _claim(self, data: dict[str, str], **_: Any) -> Claim:
        return Claim(**data)


class CounterclaimSchema(WriteSchema):
    claim = fields.Nested(NewClaimSchema, required=True)


class NewDisputeSchema(CounterclaimSchema):
    step = text(20, "The step’s permanent id, such as `s14`.", required=True)
    revision = _revision(required=True)


class NewRemarkSchema(WriteSchema):
    text = text(CHARACTERS, load_default="")


class StepChangeSchema(Schema):
    step = text(20, "A step’s id. The set-up’s is `setup`.", required=True)
    manner = fields.Enum(Manner, by_value=True, load_default=Manner.REPLACE)
    line = text(limits.RECORD_BYTES, "The new line; for the set-up, all its lines.", load_default="")

    @post_load
    def _correction(self, data: dict[str, Any], **_: Any) -> Correct:
        return convert(data, Correct)


class CorrectionDraftSchema(Schema):
    changes = fields.List(
        fields.Nested(StepChangeSchema), required=True, validate=validate.Length(1, CORRECTIONS)
    )
    reason = text(CHARACTERS, required=True)


class NewCorrectionSchema(CorrectionDraftSchema, ConfirmationSchema):
    pass


class NewRemedySchema(Schema):
    kind = fields.String(required=True, validate=validate.OneOf(_KINDS))
    step = text(20, "`correct`: the step to change. `rewind`: the last step to keep.")
    manner = fields.Enum(Manner, by_value=True, metadata={"description": "`correct`; by default `replace`."})
    line = text(limits.RECORD_BYTES, "`correct`")
    option = text(100, "`adopt`")
    value = text(100, "`adopt`")
    whole_game = fields.Boolean(metadata={"description": "`adopt`; by default from the disputed step on."})
    result = text(100, "`result`")
    against = text(limits.NAME_CHARACTERS, "`warning` and `penalty`: a side, a player or a team.")
    points = fields.Integer(
        strict=True, validate=validate.Range(1, POINTS), metadata={"description": "`penalty`"}
    )

    @post_load
    def _remedy(self, data: dict[str, Any], **_: Any) -> Remedy:
        try:
            remedy: Remedy = convert(data, Remedy)
        except Misshapen as error:
            raise ValidationError(f"This is not a whole “{data['kind']}” remedy. {error}.") from error
        if strays := sorted(data.keys() - {"kind", *remedy.__struct_fields__}):
            raise ValidationError(f"A “{data['kind']}” remedy has no {strays[0]}.")
        return remedy


class RulingDraftSchema(Schema):
    decision = fields.Enum(Decision, by_value=True, required=True)
    reason = text(CHARACTERS, required=True)
    rules = fields.List(text(100), load_default=list, validate=validate.Length(max=_RULES))
    remedies = fields.List(
        fields.Nested(NewRemedySchema), required=True, validate=validate.Length(1, REMEDIES)
    )
    overturns = fields.Boolean(
        load_default=False,
        metadata={"description": "On an appeal: whether the earlier ruling is overturned."},
    )


class NewRulingSchema(RulingDraftSchema, ConfirmationSchema):
    version = fields.Integer(
        strict=True, required=True, metadata={"description": "The dispute’s, as it was seen."}
    )


class PrecedentQuerySchema(Schema):
    q = text(200, "Words that must all be in it.", load_default="")
    game = text(40, load_default="")
    rule = fields.List(text(100), load_default=list, validate=validate.Length(max=_RULES))
    card = text(200, load_default="")
    skip = fields.Integer(load_default=0, validate=validate.Range(0, 1_000_000))
