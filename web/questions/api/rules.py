"""Each game's catalogue in the JSON API."""

from flask_smorest import Blueprint
from marshmallow import Schema, fields, validate

from adjudicator.analysis.asking import QUESTION_CHARACTERS, find_rules
from web.http.catalogues import catalogue_of
from web.http.guard import Need, allow
from web.http.schemas import authority_field, described

blueprint = Blueprint("api_rules", __name__, url_prefix="/api/rules", description="Rules and options")


class ClauseSchema(Schema):
    authority = authority_field()
    says = fields.String()


class RuleSchema(ClauseSchema):
    id = fields.String()
    topic = fields.String()
    source = fields.String()
    clauses = fields.List(fields.Nested(ClauseSchema), metadata=described("Parts of another authority."))


class RuleOptionSchema(Schema):
    name = fields.String()
    kind = fields.String(metadata=described("`reading`, `assumed`, `missing` or `record`."))
    question = fields.String()
    default = fields.String()
    answers = fields.Dict(fields.String(), fields.String(), metadata=described("Empty for a number."))
    rules = fields.List(fields.String())


class CatalogueSchema(Schema):
    game = fields.String()
    title = fields.String()
    version = fields.Integer()
    rules = fields.List(fields.Nested(RuleSchema))
    options = fields.List(fields.Nested(RuleOptionSchema))
    results = fields.Dict(fields.String(), fields.String())
    scenarios = fields.Dict(fields.String(), fields.String())


class PlainQuestionSchema(Schema):
    q = fields.String(
        required=True,
        validate=validate.Length(max=QUESTION_CHARACTERS),
        metadata=described("A question in a player's own words."),
    )


class FoundRulesSchema(Schema):
    rules = fields.List(fields.String(), metadata=described("Ids, best first. None if no rule bears on it."))


@blueprint.get("/<game>")
@blueprint.response(200, CatalogueSchema)
@allow(Need.ANYONE)
def show(game: str) -> dict[str, object]:
    """Read a game's rules, with their authorities, sources and options."""
    catalogue = catalogue_of(game)
    return vars(catalogue) | {"rules": catalogue.rules.values(), "options": catalogue.options.values()}


@blueprint.get("/<game>/ask")
@blueprint.arguments(PlainQuestionSchema, location="query")
@blueprint.response(200, FoundRulesSchema)
@allow(Need.ANYONE)
def ask(query: dict[str, str], game: str) -> dict[str, list[str]]:
    """Find the rules that answer a question in plain words."""
    return {"rules": [entry.rule.id for entry in find_rules(query["q"], catalogue_of(game).game)]}
