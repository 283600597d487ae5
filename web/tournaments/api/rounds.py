"""A tournament's rounds."""

from flask_smorest import Blueprint

from adjudicator.services import tournaments as service
from adjudicator.services.tournaments import start_games
from domain.tournament.aggregate import Tournament
from web.http.context import store
from web.http.guard import Need, allow, stamp
from web.tournaments import schemas
from web.tournaments.answers import InRound, TournamentRoundSchema, TournamentSchema
from web.tournaments.rendering import board_of
from web.tournaments.schemas import Json

blueprint = Blueprint("rounds", __name__, url_prefix="/<tournament_id>/rounds")


@blueprint.post("")
@blueprint.arguments(schemas.NewRoundSchema)
@blueprint.response(201, TournamentRoundSchema)
@allow(Need.ORGANISE)
def pair(body: Json, tournament_id: str) -> InRound:
    """Pair the next round."""
    seatings = None if body["tables"] is None else list(map(tuple, body["tables"]))
    number, despite = body["number"], body["despite_unfinished"]
    service.pair_round(store(), tournament_id, number, stamp(), seatings=seatings, despite_unfinished=despite)
    return InRound.of(board_of(tournament_id), number)


@blueprint.get("/<int:round_number>")
@blueprint.response(200, TournamentRoundSchema)
@allow(Need.READ)
def show(tournament_id: str, round_number: int) -> InRound:
    """A round's conditions, clock, tables and results."""
    return InRound.of(board_of(tournament_id), round_number)


@blueprint.delete("/<int:round_number>")
@blueprint.response(200, TournamentSchema)
@allow(Need.ORGANISE)
def cancel(tournament_id: str, round_number: int) -> Tournament:
    """Take back the latest round, if nothing has been played in it."""
    return service.cancel_round(store(), tournament_id, round_number, stamp())


@blueprint.post("/<int:round_number>/swaps")
@blueprint.arguments(schemas.SeatSwapSchema)
@blueprint.response(200, TournamentRoundSchema)
@allow(Need.ORGANISE)
def swap(body: Json, tournament_id: str, round_number: int) -> InRound:
    """Two entrants change places, or sides if they share a table."""
    service.swap(store(), tournament_id, round_number, body["one"], body["other"], stamp())
    return InRound.of(board_of(tournament_id), round_number)


@blueprint.post("/<int:round_number>/tables")
@blueprint.arguments(schemas.SeatingSchema)
@blueprint.response(200, TournamentRoundSchema)
@allow(Need.ORGANISE)
def seat(body: Json, tournament_id: str, round_number: int) -> InRound:
    """Give entrants a table of their own. The opponents whom they leave meet, or one gets a bye."""
    service.seat(store(), tournament_id, round_number, tuple(body["entrants"]), stamp())
    return InRound.of(board_of(tournament_id), round_number)


@blueprint.post("/<int:round_number>/games")
@blueprint.response(200, TournamentRoundSchema)
@allow(Need.ORGANISE)
def start(tournament_id: str, round_number: int) -> InRound:
    """Start a game for each table that has neither a game nor a result."""
    start_games(store(), tournament_id, round_number, stamp())
    return InRound.of(board_of(tournament_id), round_number)


@blueprint.post("/<int:round_number>/clock")
@blueprint.arguments(schemas.ClockOrderSchema)
@blueprint.response(200, TournamentRoundSchema)
@allow(Need.JUDGE)
def set_clock(body: Json, tournament_id: str, round_number: int) -> InRound:
    """Start or stop the clock, add minutes to it, call time, or take that back with `resume`."""
    service.work_clock(store(), tournament_id, round_number, body["action"], body["minutes"], stamp())
    return InRound.of(board_of(tournament_id), round_number)


@blueprint.put("/<int:round_number>/byes/<entrant_id>")
@blueprint.arguments(schemas.ByeRequestSchema)
@blueprint.response(200, TournamentSchema)
@allow(Need.ORGANISE)
def request_bye(body: Json, tournament_id: str, round_number: int, entrant_id: str) -> Tournament:
    """Give an entrant a bye with its own points, in this round or one to come."""
    return service.request_bye(store(), tournament_id, round_number, entrant_id, body["points"], stamp())


@blueprint.delete("/<int:round_number>/byes/<entrant_id>")
@blueprint.response(200, TournamentSchema)
@allow(Need.ORGANISE)
def withdraw_bye(tournament_id: str, round_number: int, entrant_id: str) -> Tournament:
    """Withdraw the request for a bye in a round that is not paired yet."""
    return service.request_bye(store(), tournament_id, round_number, entrant_id, None, stamp())
