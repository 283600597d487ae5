"""What the review's routes take and give."""

from typing import Any

from marshmallow import EXCLUDE, Schema, fields, validate

from adjudicator.analysis.review import FORMATS
from adjudicator.services.review import CHARACTERS
from web.http.schemas import StoredStepSchema, authority_field, described

MOST_STEPS = 500


def _listed(schema: type[Schema], words: str = "") -> fields.List[Any]:
    return fields.List(fields.Nested(schema), metadata=described(words) if words else {})


class _Query(Schema):
    class Meta:
        unknown = EXCLUDE


class AtRevisionSchema(_Query):
    revision = fields.Integer(metadata=described("By default the latest."))


class StepsQuerySchema(AtRevisionSchema):
    start = fields.Integer(
        load_default=1, validate=validate.Range(min=0), metadata=described("0 is the set-up.")
    )
    limit = fields.Integer(load_default=100, validate=validate.Range(min=1, max=MOST_STEPS))


class ReportQuerySchema(AtRevisionSchema):
    format = fields.String(load_default="markdown", validate=validate.OneOf(list(FORMATS)))


class GroupSchema(_Query):
    search = fields.String(data_key="q", metadata=described("Words of the title, players, scenario or date."))
    game = fields.String()
    examples = fields.Function(
        deserialize=lambda given: given not in ("", "0", "false"),
        metadata={"type": "boolean", **described("The example games, which are otherwise left out.")},
    )


class CommentFormSchema(_Query):
    step = fields.String(load_default="")
    text = fields.String(load_default="")


class NewCommentSchema(Schema):
    step = fields.String(required=True, metadata=described("The step's id, not its number."))
    text = fields.String(required=True, validate=validate.Length(1, CHARACTERS))
    request = fields.String(
        load_default="",
        validate=validate.Length(max=64),
        metadata=described("Any unique text. A retry with the same one is stored once."),
    )


class StepCommentSchema(Schema):
    id = fields.String()
    step = fields.String(metadata=described("The step's id."))
    line = fields.String(metadata=described("The step's line when the comment was made."))
    text = fields.String()
    author = fields.String()
    time = fields.String()


class StepCommentsSchema(Schema):
    comments = _listed(StepCommentSchema)


class StepPageSchema(Schema):
    steps = _listed(StoredStepSchema)
    total = fields.Integer(metadata=described("The number of the last step."))
    revision = fields.Integer()
    next = fields.String(allow_none=True, metadata=described("The next page's address, in this revision."))


class TurnStorySchema(Schema):
    turn = fields.Integer()
    text = fields.String()
    first_step = fields.Integer()
    last_step = fields.Integer()


class SeriesSchema(Schema):
    label = fields.String()
    panel = fields.String(metadata=described("Empty for a band, which is 0 or 1."))
    side = fields.String(allow_none=True)
    goals = fields.List(fields.List(fields.Raw()), metadata=described("Pairs of a value and its meaning."))
    points = fields.List(
        fields.List(fields.Integer()), metadata=described("Pairs of a step and the value from there on.")
    )


class ReviewMomentSchema(Schema):
    step = fields.Integer()
    step_id = fields.String()
    turn = fields.Integer()
    line = fields.String()
    text = fields.String()
    rank = fields.Integer(metadata=described("1 for the one that mattered most."))


class NotableRollSchema(Schema):
    step = fields.Integer()
    piece = fields.String()
    chance = fields.Float(metadata=described("Of doing so well, or so badly."))
    text = fields.String()


class LuckSchema(Schema):
    side = fields.String()
    name = fields.String()
    dice = fields.Integer(metadata=described("Rolled to hit and remembered, rerolls included."))
    hits = fields.Integer()
    expected = fields.Float()
    at_most = fields.Float(metadata=described("The exact chance that fair dice give no more hits."))
    at_least = fields.Float(metadata=described("The exact chance that they give no fewer."))
    forgotten = fields.Integer(metadata=described("Dice left out. A lone `?` counts as one."))
    verdict = fields.String()
    text = fields.String()
    luckiest = fields.Nested(NotableRollSchema, allow_none=True)
    unluckiest = fields.Nested(NotableRollSchema, allow_none=True)


class RootMistakeSchema(Schema):
    step = fields.Integer()
    rule = fields.String()
    at = fields.Integer(metadata=described("The flagged step, which for an omission is a later one."))
    piece = fields.String()
    verdict = fields.String()
    message = fields.String()
    later = fields.List(fields.Integer())


class CostSchema(Schema):
    step = fields.Integer()
    step_id = fields.String()
    line = fields.String()
    rule = fields.String()
    authority = authority_field()
    verdict = fields.String()
    message = fields.String()
    later = fields.List(fields.Integer())
    gained = fields.String(allow_none=True, metadata=described("A side. Null where the record cannot tell."))
    changed_result = fields.Boolean(allow_none=True, metadata=described("Null where the record cannot tell."))
    text = fields.String()


class ReviewedPieceSchema(Schema):
    name = fields.String()
    kind = fields.String()
    side = fields.String(allow_none=True)
    did = fields.String()
    fate = fields.String()
    entered = fields.Integer()
    step = fields.Integer(allow_none=True, metadata=described("The step that settled its fate."))


class ReviewRemarkSchema(Schema):
    step = fields.Integer()
    author = fields.String()
    text = fields.String()


class ReviewSchema(Schema):
    """As `afteraction review --json` gives it."""

    game = fields.String()
    title = fields.String()
    about = fields.String()
    steps = fields.Integer()
    result = fields.String(allow_none=True)
    verdict = fields.String()
    incomplete = fields.Boolean(metadata=described("Whether the record leaves play out."))
    turns = _listed(TurnStorySchema)
    chart = _listed(SeriesSchema)
    moments = _listed(ReviewMomentSchema)
    luck = _listed(LuckSchema)
    mistakes = _listed(RootMistakeSchema, "As in `check`.")
    costs = _listed(CostSchema, "One for each mistake.")
    pieces = _listed(ReviewedPieceSchema)
    comments = _listed(ReviewRemarkSchema)


class ScenarioResultsSchema(Schema):
    scenario = fields.String()
    games = fields.Integer()
    results = fields.Dict(fields.String(), fields.Integer())
    unfinished = fields.Integer()


class TitleAcrossSchema(Schema):
    game = fields.String()
    scenarios = _listed(ScenarioResultsSchema)
    luck = _listed(LuckSchema)


class SlipSchema(Schema):
    game_id = fields.String()
    step = fields.Integer()
    message = fields.String()


class BrokenRuleSchema(Schema):
    game = fields.String()
    rule = fields.String()
    authority = authority_field()
    says = fields.String()
    mistakes = fields.Integer()
    games = fields.Integer()
    latest = fields.Nested(SlipSchema)


class AcrossSchema(Schema):
    games = fields.Integer()
    titles = _listed(TitleAcrossSchema)
    mistakes = fields.Integer()
    crib = _listed(BrokenRuleSchema, "The rules broken in the most games.")
