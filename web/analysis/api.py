"""Why, compare and what if, in the JSON API."""

from typing import Any

from flask import url_for
from flask_smorest import Blueprint
from marshmallow import Schema, fields, validate
from msgspec.structs import asdict

from adjudicator.analysis import differences, why
from adjudicator.services.games import TITLE_CHARACTERS, Departure, WhatIf, options_of, what_if
from web.analysis.branches import as_played, keep_for_visitor
from web.analysis.games import comparison_of
from web.analysis.schemas import (
    ComparisonSchema,
    ConsequencesSchema,
    DifferencesSchema,
    ExplanationSchema,
    SuppositionField,
)
from web.http.context import store
from web.http.guard import Need, allow
from web.http.schemas import described

blueprint = Blueprint(
    "api_analysis", __name__, url_prefix="/api/games", description="Causes, other readings and branches"
)


class WhySchema(Schema):
    statement = fields.String(
        required=True,
        metadata=described("What may follow `expect` in a record, or a question in plain words."),
    )
    step = fields.Integer(load_default=None, metadata=described("A step's number. By default the last."))


class WhatIfSchema(Schema):
    step = fields.String(required=True, metadata=described("The id of the step at which to branch."))
    change = fields.Enum(
        Departure,
        by_value=True,
        load_default=Departure.REPLACE,
        metadata=described("`insert` adds a step after it; `stop` ends the branch with it."),
    )
    line = fields.String(load_default="", metadata=described("For `replace` and `insert`."))
    also = fields.List(
        SuppositionField(),
        load_default=list,
        metadata=described(
            "More changes, each as a step's id, a change and any line: `s9 insert set de1 out`."
        ),
    )


class WhatIfAnswerSchema(DifferencesSchema, ConsequencesSchema):
    pass


class NewBranchSchema(WhatIfSchema):
    title = fields.String(load_default="", validate=validate.Length(max=TITLE_CHARACTERS))
    request = fields.String(
        load_default="", metadata=described("Any unique text. A retry with the same one is stored once.")
    )


class BranchSchema(ConsequencesSchema):
    id = fields.String()
    url = fields.String(metadata=described("The replay page."))
    title = fields.String()
    differences = fields.Nested(DifferencesSchema)


class OriginSchema(Schema):
    game = fields.String(metadata=described("The id of the game as played."))
    revision = fields.Integer()
    step = fields.String()
    number = fields.Integer()
    differences = fields.Nested(DifferencesSchema)


@blueprint.get("/<game_id>/why")
@blueprint.arguments(WhySchema, location="query")
@blueprint.response(200, ExplanationSchema)
@allow(Need.READ)
def explain(query: dict[str, Any], game_id: str) -> dict[str, Any]:
    """The chain of causes behind a statement, or behind its absence."""
    game = store().games.get(game_id)
    return why(game.timeline, options_of(game), query["statement"], query["step"]).as_json()


@blueprint.get("/<game_id>/compare")
@blueprint.response(200, ComparisonSchema)
@allow(Need.READ, heavy=True)
def readings(game_id: str) -> dict[str, Any]:
    """Each other reading that would change the game, and the first step that it changes."""
    return comparison_of(store().games.get(game_id)).as_json()


@blueprint.get("/<game_id>/what-if")
@blueprint.arguments(WhatIfSchema, location="query")
@blueprint.response(200, WhatIfAnswerSchema)
@allow(Need.READ, heavy=True)
def preview(query: dict[str, Any], game_id: str) -> dict[str, Any]:
    """What would differ if some steps had gone otherwise. Nothing is stored."""
    course = _course(game_id, query)
    return course.differences.as_json() | _consequences(course)


@blueprint.post("/<game_id>/branches")
@blueprint.arguments(NewBranchSchema)
@blueprint.response(201, BranchSchema)
@allow(Need.CREATE)
def branch(body: dict[str, Any], game_id: str) -> tuple[dict[str, Any], int, dict[str, str]]:
    """Keep a what-if as a new game. The game as played does not change."""
    course = _course(game_id, body)
    kept = keep_for_visitor(course, body["title"], body["request"])
    url = url_for("replay.game", game_id=kept.id)
    return (
        {"id": kept.id, "url": url, "title": kept.title, "differences": course.differences.as_json()}
        | _consequences(course),
        201,
        {"Location": url},
    )


@blueprint.get("/<game_id>/origin")
@blueprint.response(200, OriginSchema)
@allow(Need.READ, heavy=True)
def origin(game_id: str) -> dict[str, Any]:
    """Where a branch left the game as played, and how the two differ."""
    game = store().games.get(game_id)
    left, played = as_played(game)
    return asdict(left) | {
        "game": played.id,
        "differences": differences(played.timeline, game.timeline).as_json(),
    }


def _course(game_id: str, sent: dict[str, Any]) -> WhatIf:
    return what_if(store().games.get(game_id), sent["step"], sent["change"], sent["line"], sent["also"])


def _consequences(course: WhatIf) -> dict[str, Any]:
    return {"consequences": course.revised.consequences, "unanswered": course.unanswered}
