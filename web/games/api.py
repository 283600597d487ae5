"""Games in the JSON API: storing a record, and reading games and their steps."""

from typing import Any

from flask import Response, jsonify, request, url_for
from flask_smorest import Blueprint
from marshmallow import EXCLUDE, Schema, fields

from adjudicator.engine.errors import UnreadableRecord
from adjudicator.engine.report import position_json
from adjudicator.services.games import Listed, at_revision, export_game, list_games, options_of
from domain.game.aggregate import Game
from web.games.importing import import_for_visitor
from web.http.context import store
from web.http.guard import Need, allow, visitor
from web.http.schemas import (
    GameSummarySchema,
    StepWithPositionSchema,
    UnreadableSchema,
    described,
    stored_step,
)
from web.replay.frames import require_step
from web.replay.landmarks import Landmarks

blueprint = Blueprint("api_games", __name__, url_prefix="/api/games", description="Games and their steps")

_PLAIN_TEXT = {"text/plain": {"schema": {"type": "string"}}}


class GameQuerySchema(Schema):
    class Meta:
        unknown = EXCLUDE

    search = fields.String(data_key="q", metadata=described("Words of the title, players, scenario or date."))
    game = fields.String()
    result = fields.String(metadata=described("`none` finds games with no result."))
    flagged = fields.Boolean(metadata=described("Only games with an illegal or doubtful step."))
    before = fields.String(metadata=described("A page's `older`."))
    after = fields.String(metadata=described("A page's `newer`, or `0` for the last page."))


class RevisionQuerySchema(Schema):
    class Meta:
        unknown = EXCLUDE

    revision = fields.Integer(metadata=described("By default the latest."))


class GamePageSchema(Schema):
    games = fields.List(fields.Nested(GameSummarySchema))
    newer = fields.String(allow_none=True)
    older = fields.String(allow_none=True)


class GameSchema(GameSummarySchema):
    scenario = fields.String()
    notes = fields.List(fields.String())
    options = fields.Dict(fields.String(), fields.String(), metadata=described("Defaults included."))
    flagged = fields.List(fields.Integer(), metadata=described("The illegal and doubtful steps."))
    revision = fields.Integer()
    last_step = fields.String(metadata=described("The id of the last step, which a write names."))
    seal = fields.String()


class ImportedGameSchema(GameSchema):
    notice = fields.String(allow_none=True, metadata=described("What to know of how an export was taken."))


def _listed(game: Listed) -> dict[str, Any]:
    return game._asdict() | {"url": url_for("replay.game", game_id=game.id), "result": game.result or None}


def _whole(game: Game) -> dict[str, Any]:
    heading, position, landmarks = game.heading, game.position(), Landmarks(game.timeline.outline)
    return {
        "id": game.id,
        "url": url_for("replay.game", game_id=game.id),
        "game": heading.game,
        "title": game.title,
        "players": heading.players,
        "date": heading.date,
        "started": game.started,
        "steps": game.timeline.last,
        "turns": position.turn,
        "illegal": len(landmarks.illegal),
        "doubtful": len(landmarks.doubtful),
        "result": position.result or None,
        "scenario": heading.scenario,
        "notes": heading.notes,
        "options": options_of(game).values,
        "flagged": landmarks.flagged,
        "revision": game.revision,
        "last_step": game.last_step,
        "seal": game.seal,
    }


def _game(game_id: str, query: dict[str, int]) -> Game:
    game = store().games.get(game_id)
    return at_revision(store(), game, query.get("revision", game.revision))


@blueprint.get("")
@blueprint.arguments(GameQuerySchema, location="query")
@blueprint.response(200, GamePageSchema)
@allow(Need.ANYONE)
def index(query: dict[str, Any]) -> dict[str, Any]:
    """List the games that you may see, newest first."""
    page = list_games(store(), among=visitor().visible_games(), **query)
    return {"games": map(_listed, page.games), "newer": page.newer or None, "older": page.older or None}


@blueprint.post("")
@blueprint.doc(requestBody={"required": True, "content": _PLAIN_TEXT})
@blueprint.response(201, ImportedGameSchema)
@blueprint.alt_response(
    200, schema=ImportedGameSchema, description="An export of a game that is already here."
)
@blueprint.alt_response(422, schema=UnreadableSchema, description="Unreadable. Nothing was stored.")
@allow(Need.CREATE)
def create() -> tuple[dict[str, Any], int, dict[str, str]] | tuple[Response, int]:
    """Judge and store a record, or restore an export."""
    try:
        imported = import_for_visitor(request.get_data())
    except UnreadableRecord as refusal:
        unreadable = {
            "message": "The record cannot be read, so nothing was stored.",
            "errors": refusal.errors,
        }
        return jsonify(UnreadableSchema().dump(unreadable)), 422
    body = _whole(imported.game) | {"notice": imported.notice or None}
    return body, 201 if imported.new else 200, {"Location": str(body["url"])}


@blueprint.get("/<game_id>")
@blueprint.arguments(RevisionQuerySchema, location="query")
@blueprint.response(200, GameSchema)
@allow(Need.READ)
def show(query: dict[str, int], game_id: str) -> dict[str, Any]:
    """Read a game's heading, options and result."""
    return _whole(_game(game_id, query))


@blueprint.get("/<game_id>/steps/<int:number>")
@blueprint.arguments(RevisionQuerySchema, location="query")
@blueprint.response(200, StepWithPositionSchema)
@allow(Need.READ)
def step(query: dict[str, int], game_id: str, number: int) -> dict[str, Any]:
    """Read a step as `check` gives it, with the position after it. Step 0 is the set-up."""
    game = _game(game_id, query)
    require_step(game, number)
    return stored_step(game, number) | {"position": position_json(game.position(number))}


@blueprint.get("/<game_id>/export")
@blueprint.doc(responses={200: {"description": "The export.", "content": _PLAIN_TEXT}})
@allow(Need.READ, heavy=True)
def export(game_id: str) -> Response:
    """Export the canonical record, then its sealed events."""
    return Response(export_game(store(), game_id), mimetype="text/plain")
