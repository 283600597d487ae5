"""Odds and reach on the board of a stored game."""

from typing import Any

from flask_smorest import Blueprint
from marshmallow import Schema, fields

from adjudicator.analysis.reach import Shading, shading_of
from adjudicator.engine.referee import Referee
from adjudicator.services.games import options_of
from adjudicator.titles import ruleset_of
from web.http.context import store
from web.http.guard import Need, allow
from web.http.schemas import described
from web.questions.schemas import ShadingSchema
from web.replay.frames import require_step

blueprint = Blueprint("api_reach", __name__, url_prefix="/api/games", description="Odds and reach")


class ReachQuerySchema(Schema):
    piece = fields.String(required=True)
    step = fields.Integer(load_default=None, metadata=described("A step's number. By default the last."))


@blueprint.get("/<game_id>/reach")
@blueprint.arguments(ReachQuerySchema, location="query")
@blueprint.response(200, ShadingSchema)
@allow(Need.READ, heavy=True)
def in_game(query: dict[str, Any], game_id: str) -> Shading:
    """Where a piece can move after a step, and what it can hit with what number."""
    game = store().games.get(game_id)
    number = game.timeline.last if query["step"] is None else query["step"]
    require_step(game, number)
    ruleset = ruleset_of(game.heading.game)
    referee = Referee(ruleset, options_of(game), ruleset.model.copy(game.position(number)))
    return shading_of(referee, query["piece"])
