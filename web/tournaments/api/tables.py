"""One table of a tournament."""

from flask_smorest import Blueprint

from adjudicator.services import tournaments as service
from adjudicator.services.tournaments import Place, get_tournament
from web.http.context import store
from web.http.guard import Need, allow, stamp
from web.tournaments import schemas
from web.tournaments.answers import AtTable, TournamentTableSchema
from web.tournaments.rendering import table_of
from web.tournaments.roles import as_player_at, link_typed
from web.tournaments.schemas import Json

blueprint = Blueprint(
    "tables", __name__, url_prefix="/<tournament_id>/rounds/<int:round_number>/tables/<int:table_number>"
)


@blueprint.get("")
@blueprint.response(200, TournamentTableSchema)
@allow(Need.READ)
def show(tournament_id: str, round_number: int, table_number: int) -> AtTable:
    """A table's seats, game and result."""
    return _answer(tournament_id, (round_number, table_number))


@blueprint.put("/result")
@blueprint.arguments(schemas.EnteredResultSchema)
@blueprint.response(200, TournamentTableSchema)
@allow(Need.JUDGE)
def enter(body: Json, tournament_id: str, round_number: int, table_number: int) -> AtTable:
    """Enter a result that no log gives."""
    place = (round_number, table_number)
    result, seen = body.pop("result"), body.pop("fingerprint")
    service.enter_result(store(), tournament_id, place, result, stamp(), seen=seen, **body)
    return _answer(tournament_id, place)


@blueprint.delete("/result")
@blueprint.response(200, TournamentTableSchema)
@allow(Need.JUDGE)
def withdraw(tournament_id: str, round_number: int, table_number: int) -> AtTable:
    """Withdraw an entered result."""
    place = (round_number, table_number)
    service.withdraw_entry(store(), tournament_id, place, stamp())
    return _answer(tournament_id, place)


@blueprint.post("/confirmation")
@blueprint.arguments(schemas.ResultConfirmationSchema)
@blueprint.response(200, TournamentTableSchema)
@allow(Need.PLAY)
def confirm(body: Json, tournament_id: str, round_number: int, table_number: int) -> AtTable:
    """Confirm the result or the opponent's claim, with the token of one who plays at this table."""
    place = (round_number, table_number)
    entrant, signed = as_player_at(tournament_id, place)
    service.confirm(store(), tournament_id, place, entrant, body["fingerprint"], signed)
    return _answer(tournament_id, place)


@blueprint.post("/agreement")
@blueprint.arguments(schemas.ResultConfirmationSchema)
@blueprint.response(200, TournamentTableSchema)
@allow(Need.JUDGE)
def agree(body: Json, tournament_id: str, round_number: int, table_number: int) -> AtTable:
    """As a judge, agree to the result that a player claims."""
    place = (round_number, table_number)
    service.agree(store(), tournament_id, place, body["fingerprint"], stamp())
    return _answer(tournament_id, place)


@blueprint.post("/concession")
@blueprint.response(200, TournamentTableSchema)
@allow(Need.PLAY)
def concede(tournament_id: str, round_number: int, table_number: int) -> AtTable:
    """Concede, with the token of one who plays at this table."""
    place = (round_number, table_number)
    service.concede(store(), tournament_id, place, *as_player_at(tournament_id, place))
    return _answer(tournament_id, place)


@blueprint.put("/game")
@blueprint.arguments(schemas.TableGameSchema)
@blueprint.response(200, TournamentTableSchema)
@allow(Need.ORGANISE)
def link(body: Json, tournament_id: str, round_number: int, table_number: int) -> AtTable:
    """Link a game that was played under the round's options."""
    place = (round_number, table_number)
    link_typed(tournament_id, place, **body)
    return _answer(tournament_id, place)


@blueprint.delete("/game")
@blueprint.arguments(schemas.UnlinkingSchema)
@blueprint.response(200, TournamentTableSchema)
@allow(Need.ORGANISE)
def unlink(body: Json, tournament_id: str, round_number: int, table_number: int) -> AtTable:
    """Unlink the table's game, which stays in the store."""
    place = (round_number, table_number)
    service.unlink_game(store(), tournament_id, place, body["reason"], stamp())
    return _answer(tournament_id, place)


def _answer(tournament_id: str, place: Place) -> AtTable:
    tournament = get_tournament(store(), tournament_id)
    return AtTable(tournament, table_of(tournament, place))
