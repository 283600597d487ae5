"""Games in the JSON API: storing a record, and reading games and their steps."""

from typing import Any

from flask import Response, jsonify, request, url_for
from flask_smorest import Blueprint

from adjudicator.engine.errors import UnreadableRecord
from adjudicator.engine.notation.decoding import decode
from adjudicator.engine.report import position_json
from adjudicator.services.games import amend_listing, at_revision, export_game, list_games
from domain.game.aggregate import Game
from web.games.importing import import_for_visitor
from web.games.schemas import (
    EncodingQuerySchema,
    GamePageSchema,
    GameQuerySchema,
    GameSchema,
    ImportedGameSchema,
    ListingSchema,
    RevisionQuerySchema,
)
from web.http.context import store
from web.http.guard import Need, allow, stamp, visitor
from web.http.schemas import (
    LineErrorSchema,
    StepWithPositionSchema,
    UnreadableSchema,
    stored_step,
)
from web.replay.frames import require_step

blueprint = Blueprint("api_games", __name__, url_prefix="/api/games", description="Games and their steps")

_PLAIN_TEXT = {"text/plain": {"schema": {"type": "string"}}}


def _game(game_id: str, query: dict[str, int]) -> Game:
    game = store().games.get(game_id)
    return at_revision(store(), game, query.get("revision", game.revision))


@blueprint.get("")
@blueprint.arguments(GameQuerySchema, location="query")
@blueprint.response(200, GamePageSchema)
@allow(Need.ANYONE)
def index(query: dict[str, Any]) -> object:
    """List the games that you may see, newest first."""
    return list_games(store(), among=visitor().visible_games(), wait=False, **query)


@blueprint.post("")
@blueprint.doc(requestBody={"required": True, "content": _PLAIN_TEXT})
@blueprint.arguments(EncodingQuerySchema, location="query")
@blueprint.response(201, ImportedGameSchema)
@blueprint.alt_response(
    200, schema=ImportedGameSchema, description="An export of a game that is already here."
)
@blueprint.alt_response(422, schema=UnreadableSchema, description="Unreadable. Nothing was stored.")
@allow(Need.CREATE)
def create(query: dict[str, str]) -> tuple[object, int, dict[str, str]] | tuple[Response, int]:
    """Judge and store a record, or restore an export."""
    try:
        imported = import_for_visitor(_body(query.get("encoding", "")))
    except UnreadableRecord as refusal:
        errors = LineErrorSchema(many=True).dump(refusal.errors)
        return jsonify(message="The record cannot be read, so nothing was stored.", errors=errors), 422
    location = url_for("replay.game", game_id=imported.game.id)
    return imported, 201 if imported.new else 200, {"Location": location}


def _body(encoding: str) -> str | bytes:
    # Many programs say UTF-8 of whatever they send, so that is left for the bytes to show.
    declared = request.mimetype_params.get("charset", "")
    encoding = encoding or (
        "" if declared.lower() in ("utf-8", "utf8", "us-ascii", "iso-8859-1") else declared
    )
    return decode(request.get_data(), encoding) if encoding else request.get_data()


@blueprint.get("/<game_id>")
@blueprint.arguments(RevisionQuerySchema, location="query")
@blueprint.response(200, GameSchema)
@allow(Need.READ)
def show(query: dict[str, int], game_id: str) -> Game:
    """Read a game's heading, options and result."""
    return _game(game_id, query)


@blueprint.patch("/<game_id>")
@blueprint.arguments(ListingSchema)
@blueprint.response(200, GameSchema)
@allow(Need.ORGANISE)
def amend(body: dict[str, Any], game_id: str) -> Game:
    """Rename a game, put it away or bring it back."""
    return amend_listing(store(), game_id, stamp(), **body)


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
