"""The shapes of the API for logging."""

from typing import Any

from marshmallow import Schema, ValidationError, fields, post_load, validate, validates_schema

from adjudicator.engine import limits
from adjudicator.services.games import Seen
from adjudicator.services.logging import Card, Pointer
from domain.game.step import Source
from web.http.schemas import FindingSchema, RollSchema, StepSchema, described

_LINE = validate.Length(max=limits.LINE_CHARACTERS)
_MANY = validate.Length(max=200)


class WriteSchema(Schema):
    """Loads `revision` and `last_step` as `seen`."""

    revision = fields.Integer(
        required=True, validate=validate.Range(min=1), metadata=described("The revision that the writer saw.")
    )
    last_step = fields.String(required=True, metadata=described("The id of the last step that they saw."))
    request = fields.String(
        load_default="",
        validate=validate.Regexp(r"[ -~]{0,64}\Z", error="Use up to 64 ASCII characters."),
        metadata=described("Any unique text. A retry with the same one is stored once."),
    )

    @post_load
    def with_seen(self, body: dict[str, Any], **_: Any) -> dict[str, Any]:
        return body | {"seen": Seen(body["revision"], body["last_step"])}


class NewStepSchema(WriteSchema):
    line = fields.String(required=True, validate=_LINE)


class UndoSchema(WriteSchema):
    reason = fields.String(load_default="")


class PointerSchema(Schema):
    line = fields.String(required=True, validate=_LINE)
    actor = fields.String(load_default="")
    target = fields.String(load_default="")

    @post_load
    def pointer(self, body: dict[str, str], **_: Any) -> Pointer:
        return Pointer(**body)


class CardSchema(Schema):
    title = fields.String(required=True, validate=_MANY)
    waives = fields.List(fields.String(), load_default=list, validate=_MANY)

    @post_load
    def card(self, body: dict[str, Any], **_: Any) -> Card:
        return Card(body["title"], tuple(body["waives"]))


class TapsSchema(WriteSchema):
    line = fields.String(validate=_LINE, metadata=described("A whole line, in place of `choice`."))
    choice = fields.Nested(PointerSchema)
    answers = fields.List(
        fields.Raw(),
        load_default=list,
        validate=_MANY,
        metadata=described(
            "A pick's value, or a roll's faces (null: forgotten). With server dice, picks only."
        ),
    )
    dice = fields.Enum(Source, by_value=True, load_default=Source.PHYSICAL)
    card = fields.Nested(CardSchema, load_default=None)
    despite = fields.List(
        fields.String(),
        load_default=list,
        validate=_MANY,
        metadata=described("The rules to log it in spite of."),
    )

    @validates_schema
    def one_of_the_two(self, body: dict[str, Any], **_: Any) -> None:
        if ("line" in body) == ("choice" in body):
            raise ValidationError("Give either a line or a choice.", "line")
        if "line" in body and body["dice"] is Source.SERVER:
            raise ValidationError("The server rolls only for a choice: a line's dice are your own.", "dice")


class SeenSchema(Schema):
    revision = fields.Integer()
    last_step = fields.String()


class LoggedSchema(StepSchema):
    id = fields.String()
    revision = fields.Integer()


def _script() -> fields.Dict:
    return fields.Dict(
        allow_none=True,
        metadata=described(
            "A question: `prompt`, and `answers` or else `sides`, `count` and `needed`. `next` forecasts the "
            "question after it, by the answer picked, by HITS/FORGOTTEN for dice, or under `*`."
        ),
    )


class UnfinishedSchema(Schema):
    findings = fields.List(fields.Nested(FindingSchema), metadata=described("Name their rules in `despite`."))
    script = _script()
    rolls = fields.List(
        fields.Nested(RollSchema), metadata=described("What the server has rolled and stored.")
    )


class ChoiceSchema(PointerSchema):
    label = fields.String()
    cost = fields.Integer(allow_none=True)
    odds = fields.Float(allow_none=True)
    script = _script()


class AttemptSchema(ChoiceSchema):
    findings = fields.List(
        fields.Nested(FindingSchema), metadata=described("What it breaks, whatever the dice.")
    )


class DutySchema(Schema):
    rule = fields.String()
    authority = fields.String()
    text = fields.String()
    choices = fields.List(fields.String(), metadata=described("The lines of the choices that do it."))


class OffersSchema(SeenSchema):
    owed = fields.List(fields.Nested(DutySchema))
    choices = fields.List(fields.Nested(ChoiceSchema))
    pieces = fields.List(fields.String())


class AttemptQuerySchema(Schema):
    actor = fields.String(load_default="")
    target = fields.List(fields.String(), load_default=lambda: [""], validate=validate.Length(max=4))


class CompletionQuerySchema(Schema):
    text = fields.String(load_default="", validate=_LINE)


class CompletionSchema(Schema):
    stem = fields.String()
    words = fields.List(fields.String(), metadata=described("Each may follow `stem`."))
    verdict = fields.String(allow_none=True, metadata=described("Null until the line can be read."))
    problem = fields.String()
