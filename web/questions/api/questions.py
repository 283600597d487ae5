"""Quick questions in the JSON API. Nothing is stored."""

from typing import Any

from flask import url_for
from flask_smorest import Blueprint
from marshmallow import Schema, fields

from adjudicator.analysis import CHARACTERS, Question, compare, from_example, why
from adjudicator.titles.examples import questions
from web.analysis.schemas import ComparisonSchema, ExplanationSchema
from web.http.guard import Need, allow
from web.http.schemas import StepSchema, UnreadableSchema, described
from web.questions.links import address_of

blueprint = Blueprint("api_questions", __name__, url_prefix="/api/questions", description="Quick questions")


class ReadyQuestionSchema(Schema):
    game = fields.String()
    name = fields.String()
    title = fields.String()
    record = fields.String()
    url = fields.String()


class ReadyQuestionsSchema(Schema):
    questions = fields.List(fields.Nested(ReadyQuestionSchema))


class QuestionSchema(Schema):
    record = fields.String(required=True, metadata=described(f"At most {CHARACTERS:,} characters."))
    why = fields.String(load_default="", metadata=described("A statement to explain, after the last step."))


class BeforeDiceSchema(Schema):
    step = fields.Integer()
    allowed = fields.Boolean(attribute="prospect.allowed")
    dice = fields.Integer(attribute="prospect.count", allow_none=True)
    sides = fields.Integer(attribute="prospect.dice.sides")
    needed = fields.Integer(attribute="prospect.needed", allow_none=True)
    odds = fields.Float(attribute="prospect.choice.odds", allow_none=True, metadata=described("From 0 to 1."))


class AnswerSchema(Schema):
    game = fields.String()
    title = fields.String()
    result = fields.String(allow_none=True)
    steps = fields.List(fields.Nested(StepSchema))
    before_dice = fields.List(fields.Nested(BeforeDiceSchema), metadata=described("Steps that give no dice."))
    expectations = fields.List(fields.Dict())
    readings = fields.Nested(ComparisonSchema)
    why = fields.Nested(ExplanationSchema, allow_none=True)
    url = fields.String(metadata=described("The page of this question; empty if it is too long for one."))


@blueprint.get("")
@blueprint.response(200, ReadyQuestionsSchema)
@allow(Need.ANYONE)
def index() -> dict[str, Any]:
    """A ready position for each classic argument."""
    ready = []
    for example in questions():
        question, names = from_example(example), {"game": example.game, "name": example.name}
        url = url_for("questions.ready", game=example.game, name=example.name)
        ready.append(names | {"title": question.record.header("title"), "record": question.text, "url": url})
    return {"questions": ready}


@blueprint.post("")
@blueprint.arguments(QuestionSchema)
@blueprint.response(200, AnswerSchema)
@blueprint.alt_response(422, schema=UnreadableSchema, description="The record cannot be read.")
@allow(Need.ANYONE, heavy=True)
def ask(body: dict[str, str]) -> dict[str, Any]:
    """Judge a short record, and say whether a reading matters."""
    question = Question(body["record"])
    options, timeline = question.report.require_readable(), question.report.timeline
    return question.verdicts.as_json() | {
        "before_dice": [{"step": number, "prospect": each} for number, each in question.before_dice.items()],
        "readings": compare(timeline, options).as_json(),
        "why": why(timeline, options, body["why"]).as_json() if body["why"] else None,
        "url": address_of(question),
    }
