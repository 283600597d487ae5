"""What the API gives back for disputes, rulings and corrections."""

from typing import Any, NamedTuple

from marshmallow import Schema, fields, post_dump, pre_dump
from msgspec.structs import asdict

from adjudicator.engine.report import step_json
from adjudicator.services.disputes import AS_PLAYED, Conclusion, Preview, Proposal, describe, drafts_of
from domain.game.aggregate import Game
from domain.game.dispute import Dispute, Status
from domain.game.ruling import Decision, Ruling
from web.analysis.schemas import ConsequencesSchema, DifferencesSchema, ExplanationSchema
from web.disputes.schemas import NewRemedySchema, RulingDraftSchema
from web.http.schemas import described

Json = dict[str, Any]


class Ruled(NamedTuple):
    game: Game
    ruling: Ruling
    seal: str = ""


class Disputed(NamedTuple):
    game: Game
    dispute: Dispute


class SignedSchema(Schema):
    author = fields.String()
    time = fields.String()


class ClaimSchema(SignedSchema):
    party = fields.String()
    words = fields.String()
    statement = fields.String()
    instead = fields.String()


class RemarkSchema(SignedSchema):
    occurrence = fields.String(metadata={"enum": ["comment", "appeal", "withdrawal"]})
    text = fields.String()


class CitationSchema(Schema):
    rule = fields.String()
    authority = fields.String()
    says = fields.String()
    source = fields.String()
    clauses = fields.List(
        fields.List(fields.String()), metadata=described("Each an authority and its words.")
    )


class RemedySchema(NewRemedySchema):
    text = fields.String(metadata=described("The remedy as a sentence."))
    seat = fields.String(metadata=described("Who sat on the side that it is `against`, in a tournament."))

    @post_dump
    def _seat_if_any(self, remedy: Json, **_: Any) -> Json:
        return {name: value for name, value in remedy.items() if value or name != "seat"}


class RulingSchema(Schema):
    id = fields.String()
    dispute = fields.String()
    judge = fields.String()
    time = fields.String()
    decision = fields.Enum(Decision, by_value=True)
    reason = fields.String()
    citations = fields.List(fields.Nested(CitationSchema))
    remedies = fields.List(fields.Nested(RemedySchema))
    revision_seen = fields.Integer()
    revision = fields.Integer(metadata=described("The revision that the ruling left the game in."))
    on_appeal = fields.Boolean()
    overturns = fields.Boolean()
    overturned_by = fields.String(allow_none=True)
    seal = fields.String(metadata=described("Only where one stored ruling is asked for."))
    reinstates = fields.List(fields.String(), metadata=described("The rulings that it puts in force again."))
    clashes = fields.List(fields.String(), metadata=described("Where its take-back met what came after."))

    @pre_dump
    def _in_words(self, ruled: Ruled, **_: Any) -> Json:
        game, ruling, seal = ruled
        remedies = [
            asdict(each) | {"kind": each.kind, "text": describe(each, ruling, game)}
            for each in ruling.remedies
        ]
        told = {"remedies": remedies, "overturned_by": ruling.overturned_by or None}
        return asdict(ruling) | told | ({"seal": seal} if seal else {})


class DisputeSchema(Schema):
    id = fields.String()
    status = fields.Enum(Status, by_value=True)
    step = fields.String(metadata=described("The step’s permanent id."))
    number = fields.Integer(allow_none=True, metadata=described("Its number now; null if retracted."))
    line = fields.String(metadata=described("The line as it was disputed."))
    claims = fields.List(fields.Nested(ClaimSchema))
    remarks = fields.List(fields.Nested(RemarkSchema))
    rulings = fields.List(fields.Nested(RulingSchema))
    version = fields.Integer(metadata=described("With `revision` and `last_step`, what a ruling names."))
    revision = fields.Integer(metadata=described("The game’s revision now."))
    last_step = fields.String()

    @pre_dump
    def _as_it_stands(self, disputed: Disputed, **_: Any) -> Json:
        game, dispute = disputed
        return asdict(dispute) | {
            "number": game.timeline.number_of(dispute.step),
            "rulings": [Ruled(game, ruling) for ruling in game.rulings_on(dispute.id)],
            "revision": game.revision,
            "last_step": game.last_step,
        }


class DisputesSchema(Schema):
    disputes = fields.List(fields.Nested(DisputeSchema))


class DisputeStateSchema(Schema):
    seal = fields.String(metadata=described("Also its ETag."))


class GroundSchema(Schema):
    rule = fields.String()
    authority = fields.String()
    text = fields.String()


class WeighedSchema(Schema):
    statement = fields.String()
    holds = fields.Boolean(allow_none=True, metadata=described("By the rules; null if they cannot tell."))
    account = fields.String()
    causes = fields.Nested(ExplanationSchema, attribute="explanation", allow_none=True)


class OtherVersionSchema(Schema):
    party = fields.String(attribute="claim.party")
    line = fields.String(attribute="claim.instead")
    stakes = fields.String(attribute="course.stakes")
    differences = fields.Nested(DifferencesSchema, attribute="course.differences")


class OtherReadingSchema(Schema):
    stakes = fields.String(metadata=described("Whether it matters, as a sentence."))
    differences = fields.Nested(DifferencesSchema)
    option = fields.String(attribute="option.name")
    value = fields.String()
    holds = fields.Boolean(allow_none=True)
    decides = fields.Boolean()


class ProposalSchema(Schema):
    finding = fields.Enum(Conclusion, by_value=True, attribute="conclusion")
    summary = fields.String()
    certainty = fields.String(allow_none=True, metadata=described("Null where the record says so outright."))
    weakest = fields.Nested(GroundSchema, allow_none=True)
    grounds = fields.List(fields.Nested(GroundSchema))
    cautions = fields.List(fields.String())
    rules = fields.List(fields.String())
    step = fields.Method(
        "_step", metadata={"type": "object", **described("As `check` gives it, with its author and time.")}
    )
    statements = fields.List(fields.Nested(WeighedSchema, allow_none=True))
    versions = fields.List(fields.Nested(OtherVersionSchema))
    readings = fields.List(fields.Nested(OtherReadingSchema))
    readings_from = fields.Integer(
        attribute="start", metadata=described("The step from which readings were tried.")
    )
    stakes = fields.String(attribute="other_course.stakes", dump_default=None, allow_none=True)
    draft = fields.Nested(RulingDraftSchema, metadata=described("A ruling to start from."))

    def get_attribute(self, proposal: Proposal, name: str, default: Any) -> Any:
        return (
            drafts_of(proposal)[AS_PLAYED]
            if name == "draft"
            else super().get_attribute(proposal, name, default)
        )

    def _step(self, proposal: Proposal) -> Json:
        number = proposal.played.number
        step = proposal.played.timeline.step(number)
        return step_json(number, None, step.judgement) | {"author": step.author, "time": step.time}


class _PreviewSchema(Schema):
    differences = fields.Nested(DifferencesSchema)
    revision = fields.Integer(
        attribute="game.revision", metadata=described("With `last_step`, what to name when confirming.")
    )
    last_step = fields.String(attribute="game.last_step")


class RevisionPreviewSchema(_PreviewSchema, ConsequencesSchema):
    pass


class RejudgementSchema(_PreviewSchema):
    outdated = fields.Function(
        lambda preview: preview.after is not preview.game,
        metadata={"type": "boolean", **described("True too where only the wording differs.")},
    )


class RulingPreviewSchema(RevisionPreviewSchema):
    ruling = fields.Nested(RulingSchema)
    version = fields.Function(
        lambda preview: preview.game.disputes[preview.ruling.dispute].version, metadata={"type": "integer"}
    )

    def get_attribute(self, preview: Preview, name: str, default: Any) -> Any:
        found = super().get_attribute(preview, name, default)
        return Ruled(preview.after, found) if name == "ruling" else found


class ChangeSchema(SignedSchema):
    step = fields.String()
    number = fields.Integer()
    before = fields.String(metadata=described("Empty for an inserted step."))
    after = fields.String(metadata=described("Empty for a retracted step."))
    consequence = fields.Boolean(
        metadata=described("It went with a changed step, whose outcome it recorded.")
    )
    restored = fields.Boolean(metadata=described("A take-back put it back."))


class RevisionSchema(SignedSchema):
    number = fields.Integer()
    occasion = fields.String()
    reason = fields.String()
    changes = fields.List(fields.Nested(ChangeSchema))
    options = fields.Function(lambda revision: dict(revision.options), metadata={"type": "object"})
    unset = fields.List(fields.String())


class RevisionsSchema(Schema):
    revisions = fields.List(fields.Nested(RevisionSchema))


class PrecedentSchema(Schema):
    game_id = fields.String()
    ruling = fields.String()
    dispute = fields.String()
    game = fields.String()
    title = fields.String()
    line = fields.String()
    card = fields.String()
    claim = fields.String()
    judge = fields.String()
    time = fields.String()
    decision = fields.String()
    reason = fields.String()
    remedies = fields.String()
    rules = fields.Function(
        lambda each: each.rules.split(), metadata={"type": "array", "items": {"type": "string"}}
    )
    overturned = fields.Boolean()


class PrecedentsSchema(Schema):
    precedents = fields.List(fields.Nested(PrecedentSchema))
