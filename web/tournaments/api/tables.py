"""One table of a tournament."""

from flask_smorest import Blueprint

from adjudicator.services import tournaments as service
from adjudicator.services.tournaments import Place, get_tournament, state_at
from web.http.context import store
from web.http.guard import Need, allow, stamp
from web.tournaments import schemas
from web.tournaments.as_json import Json, table_json
from web.tournaments.roles import as_player_at, link_typed

blueprint = Blueprint(
    "tables", __name__, url_prefix="/<tournament_id>/rounds/<int:round_number>/tables/<int:table_number>"
)


@blueprint.get("")
@blueprint.response(200)
@allow(Need.READ)
def show(tournament_id: str, round_number: int, table_number: int) -> Json:
    """A table's seats, game and result."""
    return _answer(tournament_id, (round_number, table_number))


@blueprint.put("/result")
@blueprint.arguments(schemas.EnteredResultSchema)
@blueprint.response(200)
@allow(Need.JUDGE)
def enter(body: Json, tournament_id: str, round_number: int, table_number: int) -> Json:
    """Enter a result that no log gives."""
    place, figures, reason = (round_number, table_number), body["figures"], body["reason"]
    service.enter_result(
        store(), tournament_id, place, body["result"], stamp(), figures=figures, reason=reason
    )
    return _answer(tournament_id, place)


@blueprint.delete("/result")
@blueprint.response(200)
@allow(Need.JUDGE)
def withdraw(tournament_id: str, round_number: int, table_number: int) -> Json:
    """Withdraw an entered result."""
    place = (round_number, table_number)
    service.withdraw_entry(store(), tournament_id, place, stamp())
    return _answer(tournament_id, place)


@blueprint.post("/confirmation")
@blueprint.arguments(schemas.ResultConfirmationSchema)
@blueprint.response(200)
@allow(Need.PLAY)
def confirm(body: Json, tournament_id: str, round_number: int, table_number: int) -> Json:
    """Confirm the result, with the token of one who plays at this table."""
    place = (round_number, table_number)
    entrant, signed = as_player_at(tournament_id, place)
    service.confirm(store(), tournament_id, place, entrant, body["fingerprint"], signed)
    return _answer(tournament_id, place)


@blueprint.post("/concession")
@blueprint.response(200)
@allow(Need.PLAY)
def concede(tournament_id: str, round_number: int, table_number: int) -> Json:
    """Concede, with the token of one who plays at this table."""
    place = (round_number, table_number)
    service.concede(store(), tournament_id, place, *as_player_at(tournament_id, place))
    return _answer(tournament_id, place)


@blueprint.put("/game")
@blueprint.arguments(schemas.TableGameSchema)
@blueprint.response(200)
@allow(Need.ORGANISE)
def link(body: Json, tournament_id: str, round_number: int, table_number: int) -> Json:
    """Link a game that was played under the round's options."""
    place = (round_number, table_number)
    link_typed(tournament_id, place, address=body["game"], record=body["record"], first=body["first"])
    return _answer(tournament_id, place)


@blueprint.delete("/game")
@blueprint.arguments(schemas.UnlinkingSchema)
@blueprint.response(200)
@allow(Need.ORGANISE)
def unlink(body: Json, tournament_id: str, round_number: int, table_number: int) -> Json:
    """Unlink the table's game, which stays in the store."""
    place = (round_number, table_number)
    service.unlink_game(store(), tournament_id, place, body["reason"], stamp())
    return _answer(tournament_id, place)


def _answer(tournament_id: str, place: Place) -> Json:
    tournament = get_tournament(store(), tournament_id)
    return table_json(tournament, state_at(store(), tournament, place))
