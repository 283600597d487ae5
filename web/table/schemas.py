"""The shapes of the API for logging."""

from typing import Any

from marshmallow import Schema, ValidationError, fields, missing, post_load, validate, validates_schema

from adjudicator.engine import limits
from adjudicator.engine.choices import Pick
from adjudicator.services.games import Seen
from adjudicator.services.logging import Card, Pointer, Taps
from domain.game.step import Source
from web.http.schemas import FindingSchema, RollSchema, StepSchema, authority_field, described

_LINE = validate.Length(max=limits.LINE_CHARACTERS)
_MANY = validate.Length(max=200)


def _printable(text: str) -> None:
    if not (text.isascii() and text.isprintable()):
        raise ValidationError("Use up to 64 ASCII characters.")


class WriteSchema(Schema):
    """Loads `revision` and `last_step` as `seen`."""

    revision = fields.Integer(
        required=True, validate=validate.Range(min=1), metadata=described("The revision that the writer saw.")
    )
    last_step = fields.String(required=True, metadata=described("The id of the last step that they saw."))
    request = fields.String(
        load_default="",
        validate=[validate.Length(max=64), _printable],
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
    dice = fields.String(load_default="physical", validate=validate.OneOf(["physical", "server"]))
    card = fields.Nested(CardSchema, load_default=None)
    despite = fields.List(
        fields.String(),
        load_default=list,
        validate=_MANY,
        metadata=described("The rules to log it in spite of."),
    )
    aim = fields.String(
        load_default="",
        validate=_MANY,
        metadata=described("The piece that was pointed at. It answers the first open pick that offers it."),
    )
    ahead = fields.Boolean(
        load_default=False,
        metadata=described("The answers were given to a forecast: ask again for any that does not suit."),
    )
    known = fields.List(
        fields.String(),
        load_default=None,
        allow_none=True,
        validate=validate.Length(max=2000),
        metadata=described("The texts of the duties that the player knew of. Any other is told of first."),
    )

    @post_load
    def with_taps(self, body: dict[str, Any], **_: Any) -> dict[str, Any]:
        said = {key: body[key] for key in ("answers", "card", "despite", "aim", "ahead", "known")}
        return body | {
            "taps": Taps(
                body["choice"] if "choice" in body else body["line"], dice=Source(body["dice"]), **said
            )
        }

    @validates_schema
    def one_of_the_two(self, body: dict[str, Any], **_: Any) -> None:
        if ("line" in body) == ("choice" in body):
            raise ValidationError("Give either a line or a choice.", "line")
        if "line" in body and body["dice"] == Source.SERVER:
            raise ValidationError("The server rolls only for a choice: a line's dice are your own.", "dice")


class SeenSchema(Schema):
    revision = fields.Integer()
    last_step = fields.String()


class LoggedSchema(StepSchema):
    id = fields.String()
    revision = fields.Integer()


class ScriptSchema(Schema):
    """A question: a pick with its `answers`, or else a roll."""

    prompt = fields.String(attribute="question.prompt")
    answers = fields.Function(
        lambda script: (
            list(script.question.answers.items()) if isinstance(script.question, Pick) else missing
        ),
        metadata=described("Each is a value and its label.")
        | {"type": "array", "items": {"type": "array", "items": {"type": "string"}}},
    )
    sides = fields.Integer(attribute="question.sides")
    count = fields.Integer(attribute="question.count")
    needed = fields.Integer(attribute="question.needed", allow_none=True)
    next = fields.Dict(
        keys=fields.String(),
        values=fields.Nested(lambda: ScriptSchema()),
        attribute="following",
        metadata=described("The question after it: by the answer, by HITS/FORGOTTEN for dice, or under `*`."),
    )


class ChoiceSchema(PointerSchema):
    label = fields.String()
    cost = fields.Integer(allow_none=True)
    odds = fields.Float(allow_none=True)
    route = fields.List(fields.String(), metadata=described("Of a move, each place that it enters."))
    script = fields.Nested(ScriptSchema, allow_none=True)


class AttemptSchema(ChoiceSchema):
    findings = fields.List(
        fields.Nested(FindingSchema), metadata=described("What it breaks, whatever the dice.")
    )


class DutySchema(Schema):
    rule = fields.String()
    authority = authority_field()
    text = fields.String()
    choices = fields.Function(
        lambda duty: [offer.line for offer in duty.offers],
        metadata=described("The lines of its offers.") | {"type": "array", "items": {"type": "string"}},
    )
    offers = fields.List(fields.Nested(ChoiceSchema), metadata=described("The choices that do it."))


class UnfinishedSchema(Schema):
    owed = fields.List(fields.Nested(DutySchema), metadata=described("Do them, or name them in `known`."))
    findings = fields.List(fields.Nested(FindingSchema), metadata=described("Name their rules in `despite`."))
    script = fields.Nested(ScriptSchema, allow_none=True)
    answers = fields.List(fields.Raw(), metadata=described("Those of yours that lead to `script`."))
    later = fields.List(fields.Raw(), metadata=described("Those of yours that come after it."))
    rolls = fields.List(
        fields.Nested(RollSchema), metadata=described("What the server has rolled and stored.")
    )


class OffersSchema(SeenSchema):
    owed = fields.List(fields.Nested(DutySchema))
    choices = fields.List(fields.Nested(ChoiceSchema))
    pieces = fields.List(fields.String())


class InHandSchema(Schema):
    card = fields.String(load_default="", validate=_MANY, metadata=described("The title of a card to play."))


class ChoiceQuerySchema(InHandSchema):
    actor = fields.String(load_default=None, metadata=described("Only this piece's choices."))


class AttemptQuerySchema(InHandSchema):
    actor = fields.String(load_default="")
    target = fields.List(fields.String(), load_default=lambda: [""], validate=validate.Length(max=4))


class CompletionQuerySchema(Schema):
    text = fields.String(load_default="", validate=_LINE)


class CompletionSchema(Schema):
    stem = fields.String()
    words = fields.List(fields.String(), metadata=described("Each may follow `stem`."))
    verdict = fields.String(allow_none=True, metadata=described("Null until the line can be read."))
    problem = fields.String()
