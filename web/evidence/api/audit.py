"""The dice audit in the API."""

from flask_smorest import Blueprint

from adjudicator.services.evidence import Audit
from adjudicator.services.tournaments import get_tournament
from web.evidence.audits import audit_by_player, audit_of
from web.evidence.schemas import AuditSchema
from web.http.context import store
from web.http.guard import Need, allow

blueprint = Blueprint("api_audit", __name__, url_prefix="/api", description="The dice audit")


@blueprint.get("/games/<game_id>/dice")
@blueprint.response(200, AuditSchema)
@allow(Need.READ, heavy=True)
def game(game_id: str) -> Audit:
    """A game's dice against expectation."""
    return audit_of(store().games.get(game_id))


@blueprint.get("/games/<game_id>/dice/players")
@blueprint.response(200, AuditSchema)
@allow(Need.JUDGE)
def game_players(game_id: str) -> Audit:
    """Each side's dice, for judges only."""
    return audit_by_player(store().games.get(game_id))


@blueprint.get("/tournaments/<tournament_id>/dice")
@blueprint.response(200, AuditSchema)
@allow(Need.READ, heavy=True)
def tournament(tournament_id: str) -> Audit:
    """The dice of all of a tournament's games against expectation."""
    return audit_of(get_tournament(store(), tournament_id))


@blueprint.get("/tournaments/<tournament_id>/dice/players")
@blueprint.response(200, AuditSchema)
@allow(Need.JUDGE)
def tournament_players(tournament_id: str) -> Audit:
    """Each player's or team's dice, for judges only, allowing for how many are tested."""
    return audit_by_player(get_tournament(store(), tournament_id))
