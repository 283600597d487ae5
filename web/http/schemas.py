"""The shapes that the JSON API's routes share."""

from collections.abc import Mapping
from typing import Any

from marshmallow import EXCLUDE, INCLUDE, Schema, ValidationError, fields, validate

from adjudicator.engine.errors import Refused
from adjudicator.engine.report import step_json
from domain.core.verdict import Authority, Verdict
from domain.game.aggregate import Game


def described(words: str) -> dict[str, str]:
    return {"description": words}


def loaded(schema: Schema, form: Mapping[str, Any]) -> dict[str, Any]:
    """A page's form or query, without the fields that the schema does not know. Raises `Refused`."""
    try:
        values: dict[str, Any] = schema.load(dict(form.items()), unknown=EXCLUDE)
    except ValidationError as error:
        faults = error.messages_dict.items()
        raise Refused(" ".join(f"{name}: {' '.join(map(str, said))}" for name, said in faults)) from error
    return values


class TextOrNull(fields.String):
    """A text that is null where it is empty."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(allow_none=True, **settings)

    def _serialize(self, value: Any, attr: str | None, obj: Any, **others: Any) -> str | None:
        return super()._serialize(value or None, attr, obj, **others)


def authority_field(**settings: Any) -> fields.String:
    return fields.String(validate=validate.OneOf([each.value for each in Authority]), **settings)


class LineErrorSchema(Schema):
    line = fields.Integer()
    message = fields.String()


class UnreadableSchema(Schema):
    code = fields.Integer(metadata=described("The HTTP status."))
    message = fields.String(metadata=described("The cause, in words that a user may be shown."))
    errors = fields.Raw(
        metadata=described(
            "A record's bad lines, each a `line` and a `message`; or a request's bad fields, by name."
        )
        | {"oneOf": [{"type": "array", "items": {"type": "object"}}, {"type": "object"}]}
    )

    class Meta:
        unknown = INCLUDE


class FindingSchema(Schema):
    rule = fields.String()
    authority = authority_field()
    message = fields.String()
    options = fields.List(fields.String(), metadata=described("The options that it depends on."))


class EffectSchema(Schema):
    rule = fields.String()
    text = fields.String()
    authority = authority_field(
        allow_none=True, metadata=described("Null where the record says so outright.")
    )
    options = fields.List(fields.String(), metadata=described("The options that it depends on."))


class RollSchema(Schema):
    purpose = fields.String()
    sides = fields.Integer()
    faces = fields.List(fields.Integer(allow_none=True), metadata=described("A forgotten face is null."))
    needed = fields.Integer(allow_none=True)
    hits = fields.Integer()
    reroll = fields.Boolean()


class StepSchema(Schema):
    """A step as `afteraction check --json` gives it. Dump what `step_json` returns."""

    step = fields.Integer(metadata=described("Its number. The set-up is 0."))
    line = fields.Integer(allow_none=True, metadata=described("Its line in the record that it came from."))
    text = fields.String()
    turn = fields.Integer()
    phase = fields.String()
    verdict = fields.String(validate=validate.OneOf([each.value for each in Verdict]))
    card = fields.String(allow_none=True)
    findings = fields.List(fields.Nested(FindingSchema))
    effects = fields.List(fields.Nested(EffectSchema))
    rolls = fields.List(fields.Nested(RollSchema))
    unheld = fields.List(fields.String(), metadata=described("The rules that were not checked."))


class ErrorSchema(UnreadableSchema):
    revision = fields.Integer(
        metadata=described("With `last_step` and `steps`, what a stale write had not seen.")
    )
    last_step = fields.String()
    steps = fields.List(fields.Nested(lambda: StoredStepSchema))


class StoredStepSchema(StepSchema):
    """Dump what `stored_step` returns."""

    id = fields.String(metadata=described("Permanent, whereas a correction may shift the number."))
    revision = fields.Integer()
    author = fields.String()
    time = fields.String()
    sources = fields.List(fields.String(), metadata=described("For each roll, `physical` or `server`."))


class StepWithPositionSchema(StoredStepSchema):
    position = fields.Dict(metadata=described("The position after the step. Each game has its own keys."))


def stored_step(game: Game, number: int) -> dict[str, Any]:
    step = game.timeline.step(number)
    return step_json(number, step.source_line or None, step.judgement) | {
        "id": step.id,
        "revision": game.revision,
        "author": step.author,
        "time": step.time,
        "sources": step.sources,
    }


def seen_json(game: Game) -> dict[str, Any]:
    """What the next write must name as seen."""
    return {"revision": game.revision, "last_step": game.last_step}
