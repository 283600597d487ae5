"""A tournament as a whole: its terms, people and standings."""

from flask import jsonify, request
from flask.typing import ResponseReturnValue
from flask_smorest import Blueprint

from adjudicator.services import tournaments as service
from adjudicator.services.tournaments import (
    MOST_BYTES,
    Queue,
    entrant_of,
    get_tournament,
    import_sheet,
    list_tournaments,
    standings_of,
)
from adjudicator.titles import find_ruleset
from domain.tournament.aggregate import Tournament
from domain.tournament.terms import Terms
from web.http.context import store
from web.http.guard import Need, allow, claim_tournament, stamp, visitor
from web.tournaments import answers, schemas
from web.tournaments.answers import TournamentSchema
from web.tournaments.rendering import board_of
from web.tournaments.roles import to_withdraw
from web.tournaments.schemas import Json
from web.tournaments.terms_form import default_terms

blueprint = Blueprint("api_tournaments", __name__, url_prefix="/api/tournaments", description="Tournaments")

_FILE = {"schema": {"type": "string", "format": "binary"}}
_SHEET_BODY = {"required": True, "content": dict.fromkeys(("text/csv", "application/octet-stream"), _FILE)}


@blueprint.get("")
@blueprint.arguments(schemas.TournamentListQuerySchema, location="query")
@blueprint.response(200, answers.TournamentListSchema)
@allow(Need.ANYONE)
def index(query: Json) -> Json:
    """The tournaments that the caller may see, newest first."""
    listed, more = list_tournaments(store(), visitor().visible_tournaments(), query["page"])
    return {"tournaments": listed, "more": more}


@blueprint.post("")
@blueprint.arguments(schemas.NewTournamentSchema)
@blueprint.response(201, TournamentSchema)
@allow(Need.ORGANISE)
def create(body: Json) -> Tournament:
    """Make a tournament."""
    defaults = default_terms(find_ruleset(body["game"]).catalogue.game) if body["game"] else Terms("")
    terms = schemas.terms_from(body, defaults)
    tournament = service.create_tournament(store(), terms, body["entrants"], stamp())
    claim_tournament(tournament.id)
    return tournament


@blueprint.post("/import")
@blueprint.arguments(schemas.SheetQuerySchema, location="query")
@blueprint.doc(requestBody=_SHEET_BODY)
@blueprint.response(201, answers.ImportedTournamentSchema)
@allow(Need.ORGANISE)
def import_(query: Json) -> ResponseReturnValue:
    """Make a tournament from a sheet of results, CSV or xlsx, which is the whole body."""
    data = request.get_data()[: MOST_BYTES + 1]
    tournament, notices = import_sheet(store(), data, stamp(), encoding=query["encoding"])
    claim_tournament(tournament.id)
    return jsonify(TournamentSchema().dump(tournament) | {"notices": notices}), 201


@blueprint.get("/<tournament_id>")
@blueprint.response(200, TournamentSchema)
@allow(Need.READ)
def show(tournament_id: str) -> Tournament:
    """A tournament's terms, entrants and judges."""
    return get_tournament(store(), tournament_id)


@blueprint.patch("/<tournament_id>")
@blueprint.arguments(schemas.TournamentTermsSchema(partial=True))
@blueprint.response(200, TournamentSchema)
@allow(Need.ORGANISE)
def amend(body: Json, tournament_id: str) -> Tournament:
    """Change some of the terms."""
    terms = schemas.terms_from(body, get_tournament(store(), tournament_id).terms)
    return service.amend_terms(store(), tournament_id, terms, stamp())


@blueprint.put("/<tournament_id>/finished")
@blueprint.arguments(schemas.FinishingSchema)
@blueprint.response(200, TournamentSchema)
@allow(Need.ORGANISE)
def finish(body: Json, tournament_id: str) -> Tournament:
    """Finish a tournament, or reopen it."""
    act = service.finish if body["finished"] else service.reopen
    return act(store(), tournament_id, stamp())


@blueprint.get("/<tournament_id>/standings")
@blueprint.response(200, answers.StandingsSchema)
@allow(Need.READ)
def standings(tournament_id: str) -> Json:
    """The standings, best first, as `afteraction tournament standings --json` prints them."""
    return standings_of(store(), tournament_id).as_json()


@blueprint.post("/<tournament_id>/entrants")
@blueprint.arguments(schemas.NewEntrantsSchema)
@blueprint.response(201, TournamentSchema)
@allow(Need.ORGANISE)
def enter(body: Json, tournament_id: str) -> Tournament:
    """Enter players or teams, who are paired from the next round on."""
    return service.enter(store(), tournament_id, body["names"], stamp())


@blueprint.patch("/<tournament_id>/entrants/<entrant_id>")
@blueprint.arguments(schemas.EntrantChangeSchema)
@blueprint.response(200, TournamentSchema)
@allow(Need.PLAY)
def change_entrant(body: Json, tournament_id: str, entrant_id: str) -> Tournament:
    """Rename an entrant, withdraw them, or bring them back. Players may withdraw themselves."""
    signed = to_withdraw(tournament_id, entrant_id, withdrawn=body == {"withdrawn": True})
    entrant_of(get_tournament(store(), tournament_id), entrant_id)
    if "name" in body:
        service.rename(store(), tournament_id, entrant_id, body["name"], stamp())
    if "withdrawn" in body:
        service.set_withdrawn(store(), tournament_id, entrant_id, body["withdrawn"], signed)
    return get_tournament(store(), tournament_id)


@blueprint.post("/<tournament_id>/judges")
@blueprint.arguments(schemas.JudgeNameSchema)
@blueprint.response(201, TournamentSchema)
@allow(Need.ORGANISE)
def appoint(body: Json, tournament_id: str) -> Tournament:
    """Appoint a judge. Their link is handed out as any other of the tournament."""
    return service.appoint_judge(store(), tournament_id, body["name"], stamp())


@blueprint.get("/<tournament_id>/queue")
@blueprint.response(200, answers.JudgingQueueSchema)
@allow(Need.JUDGE)
def queue(tournament_id: str) -> Queue:
    """Open disputes, tables that need a decision, and flagged steps, across all tables."""
    return service.queue_of(board_of(tournament_id))


@blueprint.post("/<tournament_id>/penalties")
@blueprint.arguments(schemas.NewPenaltySchema)
@blueprint.response(201, TournamentSchema)
@allow(Need.JUDGE)
def penalise(body: Json, tournament_id: str) -> Tournament:
    """Take points off an entrant. A retry with the same `request` is stored once."""
    penalty = (body["entrant"], body["points"], body["reason"])
    return service.penalise(store(), tournament_id, *penalty, stamp(body["request"]))


@blueprint.delete("/<tournament_id>/penalties/<penalty_id>")
@blueprint.response(200, TournamentSchema)
@allow(Need.JUDGE)
def lift(tournament_id: str, penalty_id: str) -> Tournament:
    """Lift a penalty, which stays on record."""
    return service.lift_penalty(store(), tournament_id, penalty_id, stamp())


@blueprint.post("/<tournament_id>/readings")
@blueprint.arguments(schemas.LaterReadingSchema)
@blueprint.response(201, TournamentSchema)
@allow(Need.JUDGE)
def adopt(body: Json, tournament_id: str) -> Tournament:
    """Adopt a reading for the rounds that are not paired yet."""
    setting = f"{body['option']} = {body['value']}"
    return service.adopt_reading(store(), tournament_id, setting, body["reason"], stamp())
