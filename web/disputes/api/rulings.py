"""Rulings and precedents in the API."""

from flask_smorest import Blueprint

from adjudicator.services.disputes import (
    Heard,
    Order,
    Preview,
    find_precedents,
    preview_ruling,
    rule,
    ruling_of,
    seal_of,
    written_by,
)
from adjudicator.services.games import Seen
from domain.game.aggregate import Game
from domain.game.ruling import Ruling
from web.disputes.answers import (
    Json,
    PrecedentsSchema,
    Ruled,
    RulingPreviewSchema,
    RulingSchema,
)
from web.disputes.schemas import NewRulingSchema, PrecedentQuerySchema, RulingDraftSchema
from web.http.context import store
from web.http.guard import Need, allow, stamp, visitor

blueprint = Blueprint("api_rulings", __name__, url_prefix="/api", description="Rulings and precedents")


@blueprint.post("/games/<game_id>/disputes/<dispute_id>/rulings/preview")
@blueprint.arguments(RulingDraftSchema)
@blueprint.response(200, RulingPreviewSchema)
@allow(Need.JUDGE)
def preview(body: Json, game_id: str, dispute_id: str) -> Preview:
    """All that a ruling would change. Nothing is stored."""
    game = store().games.get(game_id)
    return Preview(game, *preview_ruling(store(), game, dispute_id, _order(body), stamp()))


@blueprint.post("/games/<game_id>/disputes/<dispute_id>/rulings")
@blueprint.arguments(NewRulingSchema)
@blueprint.response(201, RulingSchema)
@allow(Need.JUDGE)
def create(body: Json, game_id: str, dispute_id: str) -> Ruled:
    """Rule, and carry out the remedies. 409 if another judge was first, or what was seen has changed."""
    heard = Heard(Seen(body["revision"], body["last_step"]), body["version"])
    signed = stamp(body["request"])
    game = rule(store(), game_id, dispute_id, _order(body), heard, signed)
    return _sealed(game, written_by(game.rulings, signed))


@blueprint.get("/games/<game_id>/rulings/<ruling_id>")
@blueprint.response(200, RulingSchema)
@allow(Need.READ)
def show(game_id: str, ruling_id: str) -> Ruled:
    """One ruling, with its seal."""
    game = store().games.get(game_id)
    return _sealed(game, ruling_of(game, ruling_id))


@blueprint.get("/precedents")
@blueprint.arguments(PrecedentQuerySchema, location="query")
@blueprint.response(200, PrecedentsSchema)
@allow(Need.ANYONE, heavy=True)
def precedents(query: Json) -> Json:
    """Twenty rulings, newest first, from games that are public or the caller's."""
    found = find_precedents(
        store(),
        search=query["q"],
        game=query["game"],
        rules=query["rule"],
        card=query["card"],
        among=visitor().visible_games(),
        skip=query["skip"],
    )
    return {"precedents": found}


def _order(body: Json) -> Order:
    return Order(body["decision"], body["reason"], body["remedies"], body["rules"], body["overturns"])


def _sealed(game: Game, ruling: Ruling) -> Ruled:
    return Ruled(game, ruling, seal_of(store(), game, ruling))
