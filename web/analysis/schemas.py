"""The API's descriptions of explanations and differences, whose JSON the command line prints too."""

from typing import Any

from marshmallow import Schema, ValidationError, fields, pre_dump

from adjudicator.services.games import Departure, Supposition
from web.http.schemas import RollSchema, StepSchema, described


class SuppositionField(fields.String):
    """`STEP CHANGE LINE`, which fits in an address."""

    def _deserialize(self, *sent: Any, **options: Any) -> Any:
        step, change, line = [*super()._deserialize(*sent, **options).split(" ", 2), "", ""][:3]
        if change not in tuple(Departure):
            raise ValidationError("Give a step’s id, a change and any line, as in “s12 replace fr1 move C4”.")
        return Supposition(step, Departure(change), line.replace("\r\n", "\n"))


def written(change: Supposition) -> str:
    return " ".join(change).strip()


class UnansweredSchema(Schema):
    number = fields.Integer(metadata=described("The changed step that calls for more."))
    text = fields.String()
    after = fields.String(metadata=described("The id of the step after which an answer is inserted."))
    answers = fields.Dict(fields.String(), fields.String(), metadata=described("Each line, with its label."))


class _AsTheCommandPrints(Schema):
    @pre_dump
    def _json(self, found: Any, **_: Any) -> Any:
        return found if isinstance(found, dict) else found.as_json()


class LinkSchema(Schema):
    step = fields.Integer(metadata=described("0 is the set-up."))
    step_id = fields.String()
    depth = fields.Integer(metadata=described("A link's causes follow it, one deeper."))
    role = fields.String(metadata={"enum": ["cause", "since", "absence"]})
    rule = fields.String()
    authority = fields.String(allow_none=True, metadata=described("Null where the record says so."))
    text = fields.String()
    options = fields.List(fields.String())
    line = fields.String(allow_none=True)
    verdict = fields.String(allow_none=True)
    rolls = fields.List(fields.Nested(RollSchema))


class DoubtSchema(Schema):
    kind = fields.String(
        metadata={"enum": ["set", "card", "forgotten", "unknown", "unchecked", "illegal", "doubtful"]}
    )
    step = fields.Integer()
    rule = fields.String()
    text = fields.String()


class ExplanationSchema(_AsTheCommandPrints):
    statement = fields.String()
    step = fields.Integer()
    holds = fields.Boolean(allow_none=True, metadata=described("Null where the record leaves it open."))
    asked = fields.String(metadata=described("The question as typed, unless that was the notation."))
    remarks = fields.List(fields.String(), metadata=described("On whatever else the question mentions."))
    because = fields.List(fields.Nested(LinkSchema))
    authority = fields.String(metadata=described("The weakest that the answer rests on."))
    options = fields.List(fields.String())
    doubts = fields.List(fields.Nested(DoubtSchema))
    shortened = fields.Boolean()


class StepDifferenceSchema(Schema):
    step_id = fields.String()
    kind = fields.String(
        metadata={"enum": ["added", "removed", "replaced", "stranded", "restored", "rejudged"]}
    )
    changes_verdict = fields.Boolean()
    changes_position = fields.Boolean()
    before = fields.Nested(StepSchema, allow_none=True)
    after = fields.Nested(StepSchema, allow_none=True)


class DifferencesSchema(_AsTheCommandPrints):
    steps = fields.List(fields.Nested(StepDifferenceSchema))
    result_before = fields.String(allow_none=True)
    result_after = fields.String(allow_none=True)
    position_lost = fields.List(fields.String())
    position_gained = fields.List(fields.String())


class ConsequencesSchema(Schema):
    consequences = fields.List(
        fields.String(),
        metadata=described("The ids of the lines that only recorded a changed step’s outcome, and go."),
    )
    unanswered = fields.List(fields.Nested(UnansweredSchema))


class SettingSchema(Schema):
    option = fields.String()
    value = fields.String()


class AlternativeSchema(SettingSchema):
    first_step = fields.Integer(allow_none=True)
    played = fields.String()
    question = fields.String()
    meaning = fields.String()
    steps_changed = fields.Integer()
    first = fields.Nested(StepDifferenceSchema, allow_none=True)
    result_before = fields.String(allow_none=True)
    result_after = fields.String(allow_none=True)


class ComparisonSchema(_AsTheCommandPrints):
    differences = fields.List(fields.Nested(AlternativeSchema))
    assumptions = fields.List(fields.Nested(AlternativeSchema))
    harmless = fields.List(fields.Nested(SettingSchema))
