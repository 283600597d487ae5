"""Disputes in the API."""

from flask import Response
from flask_smorest import Blueprint

from adjudicator.services import disputes as service
from adjudicator.services.disputes import Proposal, as_disputed, dispute_of, propose, written_by
from web.disputes.answers import (
    Disputed,
    DisputeSchema,
    DisputesSchema,
    DisputeStateSchema,
    Json,
    ProposalSchema,
)
from web.disputes.schemas import CounterclaimSchema, NewDisputeSchema, NewRemarkSchema
from web.http.context import store
from web.http.guard import Need, allow, stamp, visitor
from web.http.responses import tagged_json

blueprint = Blueprint("api_disputes", __name__, url_prefix="/api/games", description="Disputes")


@blueprint.get("/<game_id>/disputes")
@blueprint.response(200, DisputesSchema)
@allow(Need.READ)
def index(game_id: str) -> Json:
    """A game's disputes with their rulings, oldest first."""
    game = store().games.get(game_id)
    return {"disputes": [Disputed(game, dispute) for dispute in game.disputes.values()]}


@blueprint.post("/<game_id>/disputes")
@blueprint.arguments(NewDisputeSchema)
@blueprint.response(201, DisputeSchema)
@allow(Need.PLAY)
def create(body: Json, game_id: str) -> Disputed:
    """Raise a dispute on a step. 409 if that step was corrected after the revision named."""
    signed = stamp(body["request"])
    game = service.raise_dispute(store(), game_id, body["step"], body["claim"], signed, body["revision"])
    return Disputed(game, written_by(game.disputes, signed))


@blueprint.get("/<game_id>/disputes/<dispute_id>")
@blueprint.response(200, DisputeSchema)
@allow(Need.READ)
def show(game_id: str, dispute_id: str) -> Disputed:
    """One dispute."""
    game = store().games.get(game_id)
    return Disputed(game, dispute_of(game, dispute_id))


@blueprint.get("/<game_id>/disputes/<dispute_id>/state")
@blueprint.response(200, DisputeStateSchema)
@blueprint.alt_response(304, description="Nothing is new since the ETag that was sent.")
@allow(Need.READ)
def state(game_id: str, dispute_id: str) -> Response:
    """To poll for a new claim, comment, appeal or ruling."""
    game = store().games.get(game_id)
    seal = service.news_of(game, dispute_of(game, dispute_id))
    return tagged_json({"seal": seal}, seal)


@blueprint.get("/<game_id>/disputes/<dispute_id>/proposal")
@blueprint.response(200, ProposalSchema)
@allow(Need.READ, heavy=True)
def proposal(game_id: str, dispute_id: str) -> Proposal:
    """The finding that the rules suggest, how sure it is, and whether it matters."""
    game = store().games.get(game_id)
    dispute = dispute_of(game, dispute_id)
    return propose(as_disputed(store(), game, dispute), dispute)


@blueprint.post("/<game_id>/disputes/<dispute_id>/claims")
@blueprint.arguments(CounterclaimSchema)
@blueprint.response(201, DisputeSchema)
@allow(Need.PLAY)
def answer(body: Json, game_id: str, dispute_id: str) -> Disputed:
    """Add the other side's claim to an open dispute."""
    game = service.add_claim(store(), game_id, dispute_id, body["claim"], stamp(body["request"]))
    return Disputed(game, dispute_of(game, dispute_id))


@blueprint.post("/<game_id>/disputes/<dispute_id>/comments")
@blueprint.arguments(NewRemarkSchema)
@blueprint.response(201, DisputeSchema)
@allow(Need.PLAY)
def comment(body: Json, game_id: str, dispute_id: str) -> Disputed:
    """Comment on a dispute."""
    game = service.comment(store(), game_id, dispute_id, body["text"], stamp(body["request"]))
    return Disputed(game, dispute_of(game, dispute_id))


@blueprint.post("/<game_id>/disputes/<dispute_id>/appeal")
@blueprint.arguments(NewRemarkSchema)
@blueprint.response(201, DisputeSchema)
@allow(Need.PLAY)
def appeal(body: Json, game_id: str, dispute_id: str) -> Disputed:
    """Appeal a dispute's ruling, which stays in force until a judge decides."""
    game = service.appeal(store(), game_id, dispute_id, body["text"], stamp(body["request"]))
    return Disputed(game, dispute_of(game, dispute_id))


@blueprint.post("/<game_id>/disputes/<dispute_id>/withdrawal")
@blueprint.arguments(NewRemarkSchema)
@blueprint.response(201, DisputeSchema)
@allow(Need.PLAY)
def withdraw(body: Json, game_id: str, dispute_id: str) -> Disputed:
    """Withdraw a dispute, or its appeal. Only whoever brought it may, or a judge."""
    judge = visitor().may(Need.JUDGE, game_id=game_id)
    game = service.withdraw(store(), game_id, dispute_id, body["text"], stamp(body["request"]), judge=judge)
    return Disputed(game, dispute_of(game, dispute_id))
