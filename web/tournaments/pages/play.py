"""One table: its game, its result, and the players' confirmation."""

from collections.abc import Callable
from functools import partial

from flask import Blueprint, request, url_for
from flask.typing import ResponseReturnValue

from adjudicator.services import tournaments as service
from adjudicator.services.tournaments import Place
from domain.tournament.aggregate import Tournament
from web.http.context import store
from web.http.forms import acts_on, nothing
from web.http.guard import Need, allow, stamp
from web.tournaments.forms import PlayerForm, ResultForm, UnlinkingForm
from web.tournaments.rendering import table_page
from web.tournaments.roles import as_player_at, link_typed
from web.tournaments.schemas import TableGameSchema
from web.tournaments.submitting import filled, redrawing, submit

blueprint = Blueprint(
    "play", __name__, url_prefix="/<tournament_id>/rounds/<int:round_number>/tables/<int:table_number>"
)

_FIGURE = "figure:"


def _seats_and_result(tournament: Tournament, round_number: int, table_number: int) -> object:
    table = tournament.tables[round_number, table_number]
    return table.entrants, table.game, table.entry, table.receipt and table.receipt.result


acts_on_table = acts_on(Tournament, _seats_and_result, "this table", again=redrawing(table_page))
# These forms carry the fingerprint of the very result that they answer.
acts_on_fingerprint = acts_on(Tournament, nothing)


@blueprint.get("")
@allow(Need.READ)
def table(tournament_id: str, round_number: int, table_number: int) -> str:
    return table_page(tournament_id, round_number, table_number)


@blueprint.post("/result")
@acts_on_table
@allow(Need.JUDGE)
def enter(tournament_id: str, round_number: int, table_number: int) -> ResponseReturnValue:
    form = filled(ResultForm)
    figures = {
        name.removeprefix(_FIGURE): value for name, value in request.form.items() if name.startswith(_FIGURE)
    }

    def act(place: Place) -> None:
        details = {
            "figures": figures,
            "scores": form["score"],
            "reason": form["reason"],
            "seen": form["fingerprint"],
        }
        service.enter_result(store(), tournament_id, place, form["result"], stamp(), **details)

    if form["from_round"]:
        round_ = url_for("tournaments.rounds.show", tournament_id=tournament_id, round_number=round_number)
        return _at_table(
            tournament_id, (round_number, table_number), act, "", f"{round_}#table-{table_number}"
        )
    return _at_table(tournament_id, (round_number, table_number), act, "The result is entered.")


@blueprint.post("/result/withdrawal")
@acts_on_table
@allow(Need.JUDGE)
def withdraw(tournament_id: str, round_number: int, table_number: int) -> ResponseReturnValue:
    def act(place: Place) -> None:
        service.withdraw_entry(store(), tournament_id, place, stamp())

    return _at_table(tournament_id, (round_number, table_number), act, "The entered result is withdrawn.")


@blueprint.post("/confirmation")
@acts_on_fingerprint
@allow(Need.PLAY)
def confirm(tournament_id: str, round_number: int, table_number: int) -> ResponseReturnValue:
    def act(place: Place) -> None:
        form = filled(PlayerForm)
        entrant, signed = as_player_at(tournament_id, place, form["entrant"])
        service.confirm(store(), tournament_id, place, entrant, form["fingerprint"], signed)

    return _at_table(tournament_id, (round_number, table_number), act, "You have confirmed the result.")


@blueprint.post("/agreement")
@acts_on_fingerprint
@allow(Need.JUDGE)
def agree(tournament_id: str, round_number: int, table_number: int) -> ResponseReturnValue:
    def act(place: Place) -> None:
        service.agree(store(), tournament_id, place, filled(PlayerForm)["fingerprint"], stamp())

    return _at_table(tournament_id, (round_number, table_number), act, "The result counts.")


@blueprint.post("/concession")
@acts_on_table
@allow(Need.PLAY)
def concede(tournament_id: str, round_number: int, table_number: int) -> ResponseReturnValue:
    def act(place: Place) -> None:
        entrant, signed = as_player_at(tournament_id, place, filled(PlayerForm)["entrant"])
        service.concede(store(), tournament_id, place, entrant, signed)

    return _at_table(tournament_id, (round_number, table_number), act, "You have conceded.")


@blueprint.post("/game")
@acts_on_table
@allow(Need.ORGANISE)
def link(tournament_id: str, round_number: int, table_number: int) -> ResponseReturnValue:
    def act(place: Place) -> None:
        link_typed(tournament_id, place, **filled(TableGameSchema))

    return _at_table(tournament_id, (round_number, table_number), act, "The game is linked to this table.")


@blueprint.post("/game/removal")
@acts_on_table
@allow(Need.ORGANISE)
def unlink(tournament_id: str, round_number: int, table_number: int) -> ResponseReturnValue:
    def act(place: Place) -> None:
        service.unlink_game(store(), tournament_id, place, filled(UnlinkingForm)["why"], stamp())

    return _at_table(tournament_id, (round_number, table_number), act, "The game no longer counts here.")


def _at_table(
    tournament_id: str, place: Place, act: Callable[[Place], None], done: str, to: str = ""
) -> ResponseReturnValue:
    to = to or url_for(".table", tournament_id=tournament_id, round_number=place[0], table_number=place[1])
    return submit(partial(act, place), done=done, to=to, again=partial(table_page, tournament_id, *place))
