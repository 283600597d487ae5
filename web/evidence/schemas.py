"""The shapes of verification and the dice audit in the JSON API."""

from typing import Any

from marshmallow import Schema, fields, validate

from adjudicator.services.evidence import FALSE_ALARM_ONE_IN, Outcome, Where
from domain.game.step import Source
from web.evidence.receipts import receipt_url
from web.http.schemas import TextOrNull, described


class ReceiptQuerySchema(Schema):
    receipt = fields.String(required=True, metadata=described("A receipt's text, or its link."))


class FileQuerySchema(Schema):
    receipt = fields.String(load_default="", metadata=described("A receipt to hold the file to."))


class FaultSchema(Schema):
    where = fields.String(validate=validate.OneOf([each.value for each in Where]))
    message = fields.String()
    id = fields.String(metadata=described("The game, tournament or other history; empty if not known."))
    event = fields.Integer(allow_none=True)


class VerificationSchema(Schema):
    sound = fields.Boolean()
    summary = fields.String()
    faults = fields.List(fields.Nested(FaultSchema), metadata=described("The first comes first."))
    notes = fields.List(fields.String())
    checked = fields.Dict(keys=fields.String(), values=fields.Integer())


class KeptReceiptSchema(Schema):
    id = fields.String()
    revision = fields.Integer(metadata=described("0 for a tournament."))
    event = fields.Integer(attribute="version")
    seal = fields.String()
    text = fields.String()
    url = fields.Function(receipt_url, metadata={"type": "string"})


class ImportedArchiveSchema(Schema):
    id = fields.String(attribute="tournament.id")
    new = fields.Boolean()
    notice = TextOrNull()


class _Judged(Schema):
    outcome = fields.Enum(Outcome, by_value=True)


class _TrialSchema(_Judged):
    source = fields.Enum(Source, by_value=True)
    sides = fields.Integer()
    dice = fields.Integer()
    expected = fields.Float()
    p = fields.Float(allow_none=True, metadata=described("Adjusted for all tests. Null for too few rolls."))


class FaceCountSchema(Schema):
    face = fields.Integer()
    count = fields.Integer()


class AuditedFacesSchema(_TrialSchema):
    counts = fields.List(fields.Nested(FaceCountSchema))

    def get_attribute(self, obj: Any, attr: str, default: Any) -> Any:
        if attr == "counts":
            return [{"face": face, "count": count} for face, count in obj.counts.items()]
        return super().get_attribute(obj, attr, default)


class NeedingSchema(Schema):
    needed = fields.Integer()
    dice = fields.Integer()
    hits = fields.Integer()
    expected = fields.Float()


class AuditedHitsSchema(_TrialSchema):
    hits = fields.Integer()
    by_number_needed = fields.List(fields.Nested(NeedingSchema), attribute="rows")


class AuditSubjectSchema(_Judged):
    name = fields.String()
    dice = fields.Integer()
    forgotten = fields.Integer()
    server_rolls_set_aside = fields.Integer(attribute="set_aside")
    faces = fields.List(fields.Nested(AuditedFacesSchema))
    hits = fields.List(fields.Nested(AuditedHitsSchema))


class AuditSchema(_Judged):
    summary = fields.String(attribute="outcome.words")
    false_alarm_rate = fields.Float(
        dump_default=1 / FALSE_ALARM_ONE_IN, metadata=described("For all of this answer's tests together.")
    )
    tests = fields.Integer()
    subjects = fields.List(fields.Nested(AuditSubjectSchema))
