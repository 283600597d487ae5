"""A tournament as a whole: its terms, people and standings."""

from flask import request
from flask_smorest import Blueprint

from adjudicator.services import tournaments as service
from adjudicator.services.tournaments import (
    MOST_BYTES,
    entrant_of,
    get_tournament,
    import_sheet,
    list_tournaments,
    standings_of,
)
from adjudicator.titles import find_ruleset
from domain.tournament.terms import Terms
from web.http.context import store
from web.http.guard import Need, allow, claim_tournament, stamp, visitor
from web.tournaments import schemas
from web.tournaments.as_json import Json, queue_json, tournament_json
from web.tournaments.rendering import board_of
from web.tournaments.terms_form import default_terms

blueprint = Blueprint("api_tournaments", __name__, url_prefix="/api/tournaments", description="Tournaments")

_SHEET_BODY = {"required": True, "content": {"text/csv": {}, "application/octet-stream": {}}}


@blueprint.get("")
@blueprint.arguments(schemas.TournamentListQuerySchema, location="query")
@blueprint.response(200)
@allow(Need.ANYONE)
def index(query: Json) -> Json:
    """The tournaments that the caller may see, newest first."""
    listed, more = list_tournaments(store(), visitor().visible_tournaments(), query["page"])
    rows = [
        each._asdict() | {"cooperative": bool(each.cooperative), "finished": bool(each.finished)}
        for each in listed
    ]
    return {"tournaments": rows, "more": more}


@blueprint.post("")
@blueprint.arguments(schemas.NewTournamentSchema)
@blueprint.response(201)
@allow(Need.ORGANISE)
def create(body: Json) -> Json:
    """Make a tournament."""
    defaults = default_terms(find_ruleset(body["game"]).catalogue.game) if body["game"] else Terms("")
    terms = schemas.terms_from(body, defaults)
    tournament = service.create_tournament(store(), terms, body["entrants"], stamp())
    claim_tournament(tournament.id)
    return tournament_json(tournament)


@blueprint.post("/import")
@blueprint.doc(requestBody=_SHEET_BODY)
@blueprint.response(201)
@allow(Need.ORGANISE)
def import_() -> Json:
    """Make a tournament from a sheet of results, CSV or xlsx, which is the whole body."""
    tournament, notices = import_sheet(store(), request.get_data()[: MOST_BYTES + 1], stamp())
    claim_tournament(tournament.id)
    return tournament_json(tournament) | {"notices": notices}


@blueprint.get("/<tournament_id>")
@blueprint.response(200)
@allow(Need.READ)
def show(tournament_id: str) -> Json:
    """A tournament's terms, entrants and judges."""
    return tournament_json(get_tournament(store(), tournament_id))


@blueprint.patch("/<tournament_id>")
@blueprint.arguments(schemas.TournamentTermsSchema(partial=True))
@blueprint.response(200)
@allow(Need.ORGANISE)
def amend(body: Json, tournament_id: str) -> Json:
    """Change some of the terms."""
    terms = schemas.terms_from(body, get_tournament(store(), tournament_id).terms)
    return tournament_json(service.amend_terms(store(), tournament_id, terms, stamp()))


@blueprint.put("/<tournament_id>/finished")
@blueprint.arguments(schemas.FinishingSchema)
@blueprint.response(200)
@allow(Need.ORGANISE)
def finish(body: Json, tournament_id: str) -> Json:
    """Finish a tournament, or reopen it."""
    act = service.finish if body["finished"] else service.reopen
    return tournament_json(act(store(), tournament_id, stamp()))


@blueprint.get("/<tournament_id>/standings")
@blueprint.response(200)
@allow(Need.READ)
def standings(tournament_id: str) -> Json:
    """The standings, best first, as `afteraction tournament standings --json` prints them."""
    return standings_of(store(), tournament_id).as_json()


@blueprint.post("/<tournament_id>/entrants")
@blueprint.arguments(schemas.NewEntrantsSchema)
@blueprint.response(201)
@allow(Need.ORGANISE)
def enter(body: Json, tournament_id: str) -> Json:
    """Enter players or teams, who are paired from the next round on."""
    return tournament_json(service.enter(store(), tournament_id, body["names"], stamp()))


@blueprint.patch("/<tournament_id>/entrants/<entrant_id>")
@blueprint.arguments(schemas.EntrantChangeSchema)
@blueprint.response(200)
@allow(Need.ORGANISE)
def change_entrant(body: Json, tournament_id: str, entrant_id: str) -> Json:
    """Rename an entrant, withdraw them, or bring them back."""
    entrant_of(get_tournament(store(), tournament_id), entrant_id)
    if "name" in body:
        service.rename(store(), tournament_id, entrant_id, body["name"], stamp())
    if "withdrawn" in body:
        service.set_withdrawn(store(), tournament_id, entrant_id, body["withdrawn"], stamp())
    return tournament_json(get_tournament(store(), tournament_id))


@blueprint.post("/<tournament_id>/judges")
@blueprint.arguments(schemas.JudgeNameSchema)
@blueprint.response(201)
@allow(Need.ORGANISE)
def appoint(body: Json, tournament_id: str) -> Json:
    """Appoint a judge. Their link is handed out as any other of the tournament."""
    return tournament_json(service.appoint_judge(store(), tournament_id, body["name"], stamp()))


@blueprint.get("/<tournament_id>/queue")
@blueprint.response(200)
@allow(Need.JUDGE)
def queue(tournament_id: str) -> Json:
    """Open disputes, tables that need a decision, and flagged steps, across all tables."""
    return queue_json(service.queue_of(board_of(tournament_id)))


@blueprint.post("/<tournament_id>/penalties")
@blueprint.arguments(schemas.NewPenaltySchema)
@blueprint.response(201)
@allow(Need.JUDGE)
def penalise(body: Json, tournament_id: str) -> Json:
    """Take points off an entrant. A retry with the same `request` is stored once."""
    penalty = (body["entrant"], body["points"], body["reason"])
    return tournament_json(service.penalise(store(), tournament_id, *penalty, stamp(body["request"])))


@blueprint.delete("/<tournament_id>/penalties/<penalty_id>")
@blueprint.response(200)
@allow(Need.JUDGE)
def lift(tournament_id: str, penalty_id: str) -> Json:
    """Lift a penalty, which stays on record."""
    return tournament_json(service.lift_penalty(store(), tournament_id, penalty_id, stamp()))


@blueprint.post("/<tournament_id>/readings")
@blueprint.arguments(schemas.LaterReadingSchema)
@blueprint.response(201)
@allow(Need.JUDGE)
def adopt(body: Json, tournament_id: str) -> Json:
    """Adopt a reading for the rounds that are not paired yet."""
    setting = f"{body['option']} = {body['value']}"
    return tournament_json(service.adopt_reading(store(), tournament_id, setting, body["reason"], stamp()))
