"""A round: its pairings, the start of its games, and its clock."""

from collections.abc import Callable
from functools import partial

from flask import Blueprint, get_template_attribute, url_for
from flask.typing import ResponseReturnValue

from adjudicator.engine.errors import Refused
from adjudicator.services import tournaments as service
from adjudicator.services.tournaments import get_tournament, round_of, start_games
from domain.tournament.aggregate import Round
from web.http.context import store
from web.http.guard import Need, allow, stamp
from web.tournaments.rendering import round_page
from web.tournaments.submitting import submit, typed, whole_number

blueprint = Blueprint("rounds", __name__, url_prefix="/<tournament_id>/rounds/<int:round_number>")


@blueprint.get("")
@allow(Need.READ)
def show(tournament_id: str, round_number: int) -> str:
    return round_page(tournament_id, round_number)


@blueprint.post("")
@allow(Need.ORGANISE)
def pair(tournament_id: str, round_number: int) -> ResponseReturnValue:
    despite = bool(typed("despite_unfinished"))
    act = partial(
        service.pair_round, store(), tournament_id, round_number, stamp(), despite_unfinished=despite
    )
    return _to_latest(tournament_id, act, "")


@blueprint.post("/cancellation")
@allow(Need.ORGANISE)
def cancel(tournament_id: str, round_number: int) -> ResponseReturnValue:
    act = partial(service.cancel_round, store(), tournament_id, round_number, stamp())
    return _to_latest(tournament_id, act, f"Round {round_number} is taken back.")


@blueprint.post("/games")
@allow(Need.ORGANISE)
def start(tournament_id: str, round_number: int) -> ResponseReturnValue:
    act = partial(start_games, store(), tournament_id, round_number, stamp())
    return _to_round(
        tournament_id, round_number, act, "Each table has its game. Players open it from their link."
    )


@blueprint.post("/seats")
@allow(Need.ORGANISE)
def reseat(tournament_id: str, round_number: int) -> ResponseReturnValue:
    def act() -> None:
        one, other = typed("one"), typed("other")
        if typed("swap") and other:
            service.swap(store(), tournament_id, round_number, one, other, stamp())
        elif typed("swap"):
            raise Refused("Choose two to swap.")
        else:
            service.seat(store(), tournament_id, round_number, (one, other) if other else (one,), stamp())

    return _to_round(tournament_id, round_number, act, "The pairings are changed.")


@blueprint.get("/clock")
@allow(Need.READ)
def show_clock(tournament_id: str, round_number: int) -> str:
    """The clock alone, for the banner on a game's page."""
    face: Callable[[Round], str] = get_template_attribute("tournaments/_macros.html", "clock")
    return face(round_of(get_tournament(store(), tournament_id), round_number))


@blueprint.post("/clock")
@allow(Need.JUDGE)
def set_clock(tournament_id: str, round_number: int) -> ResponseReturnValue:
    def act() -> None:
        minutes = whole_number("minutes", "The number of minutes") if typed("action") == "add" else 0
        service.work_clock(store(), tournament_id, round_number, typed("action"), minutes, stamp())

    return _to_round(tournament_id, round_number, act, "")


def _to_round(tournament_id: str, number: int, act: Callable[[], object], done: str) -> ResponseReturnValue:
    to = url_for(".show", tournament_id=tournament_id, round_number=number)
    return submit(act, done=done, to=to, again=partial(round_page, tournament_id, number))


def _to_latest(tournament_id: str, act: Callable[[], object], done: str) -> ResponseReturnValue:
    to = url_for("tournaments.show", tournament_id=tournament_id)
    return submit(act, done=done, to=to, again=partial(round_page, tournament_id))
