"""A round: its pairings, the start of its games, and its clock."""

from collections.abc import Callable
from functools import partial

from flask import Blueprint, url_for
from flask.typing import ResponseReturnValue

from adjudicator.engine.errors import Refused
from adjudicator.services import tournaments as service
from adjudicator.services.tournaments import start_games
from domain.tournament.aggregate import Tournament
from web.http.context import store
from web.http.forms import acts_on, nothing
from web.http.guard import Need, allow, stamp
from web.tournaments.forms import ClockForm, PairingForm, SeatsForm
from web.tournaments.rendering import round_page
from web.tournaments.submitting import filled, redrawing, submit

blueprint = Blueprint("rounds", __name__, url_prefix="/<tournament_id>/rounds/<int:round_number>")


def _seats(tournament: Tournament, round_number: int) -> object:
    return [table.entrants for table in tournament.tables_in(round_number)]


def _time(tournament: Tournament, round_number: int) -> object:
    return tournament.rounds[round_number]


def _latest_round(tournament_id: str, round_number: int) -> str:
    return round_page(tournament_id)


acts_on_seats = acts_on(Tournament, _seats, "this round's seats", again=redrawing(_latest_round))


@blueprint.get("")
@allow(Need.READ)
def show(tournament_id: str, round_number: int) -> str:
    return round_page(tournament_id, round_number)


@blueprint.post("")
@acts_on(Tournament, nothing)
@allow(Need.ORGANISE)
def pair(tournament_id: str, round_number: int) -> ResponseReturnValue:
    despite = filled(PairingForm)["despite_unfinished"]
    act = partial(
        service.pair_round, store(), tournament_id, round_number, stamp(), despite_unfinished=despite
    )
    return _to_latest(tournament_id, act, "")


@blueprint.post("/cancellation")
@acts_on_seats
@allow(Need.ORGANISE)
def cancel(tournament_id: str, round_number: int) -> ResponseReturnValue:
    act = partial(service.cancel_round, store(), tournament_id, round_number, stamp())
    return _to_latest(tournament_id, act, f"Round {round_number} is taken back.")


@blueprint.post("/games")
@acts_on_seats
@allow(Need.ORGANISE)
def start(tournament_id: str, round_number: int) -> ResponseReturnValue:
    act = partial(start_games, store(), tournament_id, round_number, stamp())
    return _to_round(
        tournament_id, round_number, act, "Each table has its game. Players open it from their link."
    )


@blueprint.post("/seats")
@acts_on_seats
@allow(Need.ORGANISE)
def reseat(tournament_id: str, round_number: int) -> ResponseReturnValue:
    def act() -> None:
        form = filled(SeatsForm)
        one, other = form["one"], form["other"]
        if form["swap"] and other:
            service.swap(store(), tournament_id, round_number, one, other, stamp())
        elif form["swap"]:
            raise Refused("Choose two to swap.")
        else:
            service.seat(store(), tournament_id, round_number, (one, other) if other else (one,), stamp())

    return _to_round(tournament_id, round_number, act, "The pairings are changed.")


@blueprint.post("/clock")
@acts_on(Tournament, _time, "the clock", again=redrawing(round_page))
@allow(Need.JUDGE)
def set_clock(tournament_id: str, round_number: int) -> ResponseReturnValue:
    def act() -> None:
        form = filled(ClockForm)
        service.work_clock(store(), tournament_id, round_number, form["action"], form["minutes"], stamp())

    return _to_round(tournament_id, round_number, act, "")


def _to_round(tournament_id: str, number: int, act: Callable[[], object], done: str) -> ResponseReturnValue:
    to = url_for(".show", tournament_id=tournament_id, round_number=number)
    return submit(act, done=done, to=to, again=partial(round_page, tournament_id, number))


def _to_latest(tournament_id: str, act: Callable[[], object], done: str) -> ResponseReturnValue:
    to = url_for("tournaments.show", tournament_id=tournament_id)
    return submit(act, done=done, to=to, again=partial(round_page, tournament_id))
