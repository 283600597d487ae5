"""What the API gives back for disputes, rulings and corrections."""

from typing import Any

from marshmallow import Schema, fields
from msgspec.structs import asdict

from adjudicator.analysis import differences
from adjudicator.engine.report import step_json
from adjudicator.services.disputes import AS_PLAYED, Conclusion, Course, Proposal, Weighed, drafts_of
from domain.game.aggregate import Game
from domain.game.dispute import Dispute, Status
from domain.game.ruling import Decision, Ruling
from web.analysis.schemas import DifferencesSchema, ExplanationSchema
from web.disputes.schemas import NewRemedySchema, RulingDraftSchema
from web.disputes.template_globals import remedy_words
from web.http.schemas import described, seen_json

Json = dict[str, Any]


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


class DisputesSchema(Schema):
    disputes = fields.List(fields.Nested(DisputeSchema))


class GroundSchema(Schema):
    rule = fields.String()
    authority = fields.String()
    text = fields.String()


class WeighedSchema(Schema):
    statement = fields.String()
    holds = fields.Boolean(allow_none=True, metadata=described("By the rules; null if they cannot tell."))
    account = fields.String()
    causes = fields.Nested(ExplanationSchema, allow_none=True)


class CourseSchema(Schema):
    stakes = fields.String(metadata=described("Whether it matters, as a sentence."))
    differences = fields.Nested(DifferencesSchema)


class OtherVersionSchema(CourseSchema):
    party = fields.String()
    line = fields.String()


class OtherReadingSchema(CourseSchema):
    option = fields.String()
    value = fields.String()
    holds = fields.Boolean(allow_none=True)
    decides = fields.Boolean()


class ProposalSchema(Schema):
    finding = fields.Enum(Conclusion, by_value=True)
    summary = fields.String()
    certainty = fields.String(allow_none=True, metadata=described("Null where the record says so outright."))
    weakest = fields.Nested(GroundSchema, allow_none=True)
    grounds = fields.List(fields.Nested(GroundSchema))
    cautions = fields.List(fields.String())
    rules = fields.List(fields.String())
    step = fields.Dict(metadata=described("As `check` gives it, with who logged it and when."))
    statements = fields.List(fields.Nested(WeighedSchema, allow_none=True))
    versions = fields.List(fields.Nested(OtherVersionSchema))
    readings = fields.List(fields.Nested(OtherReadingSchema))
    readings_from = fields.Integer(metadata=described("The step from which readings were tried."))
    stakes = fields.String(allow_none=True)
    draft = fields.Nested(RulingDraftSchema, metadata=described("A ruling to start from."))


class RevisionPreviewSchema(Schema):
    differences = fields.Nested(DifferencesSchema)
    revision = fields.Integer(metadata=described("With `last_step`, what to name when confirming."))
    last_step = fields.String()


class RejudgementSchema(RevisionPreviewSchema):
    outdated = fields.Boolean(metadata=described("True too where only the wording differs."))


class RulingPreviewSchema(RevisionPreviewSchema):
    ruling = fields.Nested(RulingSchema)
    version = fields.Integer()


class ChangeSchema(SignedSchema):
    step = fields.String()
    number = fields.Integer()
    before = fields.String(metadata=described("Empty for an inserted step."))
    after = fields.String(metadata=described("Empty for a retracted step."))


class RevisionSchema(SignedSchema):
    number = fields.Integer()
    occasion = fields.String()
    reason = fields.String()
    changes = fields.List(fields.Nested(ChangeSchema))
    options = fields.Function(lambda revision: dict(revision.options), metadata={"type": "object"})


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
    rules = fields.List(fields.String())
    overturned = fields.Boolean()


class PrecedentsSchema(Schema):
    precedents = fields.List(fields.Nested(PrecedentSchema))


def ruling_json(game: Game, ruling: Ruling) -> Json:
    remedies = [
        asdict(each) | {"kind": each.kind, "text": remedy_words(each, game)} for each in ruling.remedies
    ]
    return asdict(ruling) | {"remedies": remedies, "overturned_by": ruling.overturned_by or None}


def dispute_json(game: Game, dispute: Dispute) -> Json:
    rulings = [ruling_json(game, ruling) for ruling in game.rulings_on(dispute.id)]
    return (
        asdict(dispute)
        | seen_json(game)
        | {"number": game.timeline.number_of(dispute.step), "rulings": rulings}
    )


def preview_json(game: Game, after: Game) -> Json:
    return seen_json(game) | {"differences": differences(game.timeline, after.timeline).as_json()}


def proposal_json(proposal: Proposal) -> Json:
    played, other = proposal.played, proposal.other_course
    step = played.timeline.step(played.number)
    return {
        "finding": proposal.conclusion,
        "summary": proposal.summary,
        "certainty": proposal.certainty,
        "weakest": proposal.weakest,
        "grounds": proposal.grounds,
        "cautions": list(proposal.cautions),
        "rules": proposal.rules,
        "step": step_json(played.number, None, step.judgement) | {"author": step.author, "time": step.time},
        "statements": [each and _weighed_json(each) for each in proposal.statements],
        "versions": [
            {"party": each.claim.party, "line": each.claim.instead} | _course_json(each.course)
            for each in proposal.versions
        ],
        "readings": [
            {"option": each.option.name, "value": each.value, "holds": each.holds, "decides": each.decides}
            | _course_json(each)
            for each in proposal.readings
        ],
        "readings_from": proposal.start,
        "stakes": other and other.stakes,
        "draft": drafts_of(proposal)[AS_PLAYED],
    }


def _weighed_json(weighed: Weighed) -> Json:
    return vars(weighed) | {"causes": weighed.explanation and weighed.explanation.as_json()}


def _course_json(course: Course) -> Json:
    return {"stakes": course.stakes, "differences": course.differences.as_json()}
