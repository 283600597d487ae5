"""Logging through the API: whole lines, taps and undo, and what may be tapped or typed."""

from typing import Any

from flask import Response, jsonify
from flask_smorest import Blueprint

from adjudicator.engine.report import step_json
from adjudicator.services.games import log_step, referee_at
from adjudicator.services.logging import (
    Completion,
    Logged,
    Offer,
    attempts,
    complete,
    legal,
    log_taps,
    logged_by,
    owed,
    undo,
)
from web.http.context import store
from web.http.guard import Need, allow, stamp, visitor
from web.http.schemas import seen_json
from web.table import schemas

blueprint = Blueprint("api_steps", __name__, url_prefix="/api/games", description="Logging steps")


@blueprint.post("/<game_id>/steps")
@blueprint.arguments(schemas.NewStepSchema)
@blueprint.response(201, schemas.LoggedSchema)
@allow(Need.PLAY)
def create(body: dict[str, Any], game_id: str) -> Response:
    """Judge a line and append it, whatever its verdict. A stale write gets 409 and the newer steps."""
    writer = stamp(body["request"])
    game = log_step(store(), game_id, body["line"], body["seen"], writer, judge=_is_judge(game_id))
    return _created(logged_by(store(), game, writer))


@blueprint.post("/<game_id>/taps")
@blueprint.arguments(schemas.TapsSchema)
@blueprint.response(201, schemas.LoggedSchema)
@blueprint.alt_response(
    200, schema=schemas.UnfinishedSchema, description="A warning or a question comes first."
)
@allow(Need.PLAY)
def tap(body: dict[str, Any], game_id: str) -> Response:
    """Log a line or a choice, unless there is a rule to warn of or a question to ask."""
    writer = stamp(body["request"])
    outcome = log_taps(store(), game_id, body["taps"], body["seen"], writer, judge=_is_judge(game_id))
    return (
        _created(outcome)
        if isinstance(outcome, Logged)
        else jsonify(schemas.UnfinishedSchema().dump(outcome))
    )


@blueprint.post("/<game_id>/undo")
@blueprint.arguments(schemas.UndoSchema)
@blueprint.response(200, schemas.SeenSchema)
@allow(Need.PLAY)
def undo_latest(body: dict[str, Any], game_id: str) -> dict[str, Any]:
    """Retract the latest step, in a revision of its own."""
    judge = _is_judge(game_id)
    return seen_json(
        undo(store(), game_id, body["seen"], stamp(body["request"]), body["reason"], judge=judge)
    )


@blueprint.get("/<game_id>/choices")
@blueprint.arguments(schemas.ChoiceQuerySchema, location="query")
@blueprint.response(200, schemas.OffersSchema)
@allow(Need.READ, heavy=True)
def choices(query: dict[str, Any], game_id: str) -> dict[str, Any]:
    """What is owed, and every legal choice."""
    game = store().games.get(game_id)
    referee = referee_at(game)
    return seen_json(game) | {
        "owed": owed(referee),
        "choices": map(Offer.of, legal(referee, query["actor"], query["card"])),
        "pieces": referee.ruleset.pieces(referee.position),
    }


@blueprint.get("/<game_id>/attempts")
@blueprint.arguments(schemas.AttemptQuerySchema, location="query")
@blueprint.response(200, schemas.AttemptSchema(many=True))
@allow(Need.READ, heavy=True)
def other_attempts(query: dict[str, Any], game_id: str) -> list[Offer]:
    """What a table might do with a piece and any of the targets, legal or not."""
    referee = referee_at(store().games.get(game_id))
    return list(attempts(referee, query["actor"], query["target"], query["card"]))


@blueprint.get("/<game_id>/completions")
@blueprint.arguments(schemas.CompletionQuerySchema, location="query")
@blueprint.response(200, schemas.CompletionSchema)
@allow(Need.READ, heavy=True)
def completions(query: dict[str, str], game_id: str) -> Completion:
    """The words that could come next in a line."""
    return complete(referee_at(store().games.get(game_id)), query["text"])


def _is_judge(game_id: str) -> bool:
    return visitor().may(Need.JUDGE, game_id=game_id)


def _created(logged: Logged) -> Response:
    response = jsonify(
        step_json(logged.number, None, logged.judgement) | {"id": logged.id, "revision": logged.revision}
    )
    response.status_code = 201
    return response
