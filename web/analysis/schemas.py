"""The JSON forms of explanations and differences. Each describes an `as_json()` of adjudicator.analysis."""

from marshmallow import Schema, fields

from web.http.schemas import RollSchema, StepSchema, described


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
    kind = fields.String(metadata={"enum": ["set", "card", "forgotten", "unchecked", "illegal", "doubtful"]})
    step = fields.Integer()
    rule = fields.String()
    text = fields.String()


class ExplanationSchema(Schema):
    statement = fields.String()
    step = fields.Integer()
    holds = fields.Boolean()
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


class DifferencesSchema(Schema):
    steps = fields.List(fields.Nested(StepDifferenceSchema))
    result_before = fields.String(allow_none=True)
    result_after = fields.String(allow_none=True)
    position_lost = fields.List(fields.String())
    position_gained = fields.List(fields.String())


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


class ComparisonSchema(Schema):
    differences = fields.List(fields.Nested(AlternativeSchema))
    assumptions = fields.List(fields.Nested(AlternativeSchema))
    harmless = fields.List(fields.Nested(SettingSchema))
