"""The judges' queue, penalties, and readings for later rounds."""

from collections.abc import Callable
from functools import partial

from flask import Blueprint, url_for
from flask.typing import ResponseReturnValue

from adjudicator.services import tournaments as service
from domain.tournament.aggregate import Tournament
from web.http.context import store
from web.http.forms import acts_on, nothing
from web.http.guard import Need, allow, stamp
from web.tournaments.forms import ReadingForm
from web.tournaments.rendering import queue_page
from web.tournaments.schemas import NewPenaltySchema
from web.tournaments.submitting import filled, submit

blueprint = Blueprint("judges", __name__, url_prefix="/<tournament_id>")


@blueprint.get("/queue")
@allow(Need.JUDGE)
def queue(tournament_id: str) -> str:
    return queue_page(tournament_id)


@blueprint.post("/penalties")
@acts_on(Tournament, nothing)
@allow(Need.JUDGE)
def penalise(tournament_id: str) -> ResponseReturnValue:
    def act() -> None:
        form = filled(NewPenaltySchema)
        service.penalise(store(), tournament_id, form["entrant"], form["points"], form["reason"], stamp())

    return _to_queue(tournament_id, act, "The penalty counts in the standings.")


@blueprint.post("/penalties/<penalty_id>/lifting")
@acts_on(Tournament, nothing)
@allow(Need.JUDGE)
def lift(tournament_id: str, penalty_id: str) -> ResponseReturnValue:
    act = partial(service.lift_penalty, store(), tournament_id, penalty_id, stamp())
    return _to_queue(tournament_id, act, "The penalty is lifted.")


@blueprint.post("/readings")
@acts_on(Tournament, nothing)
@allow(Need.JUDGE)
def adopt(tournament_id: str) -> ResponseReturnValue:
    def act() -> None:
        form = filled(ReadingForm)
        service.adopt_reading(store(), tournament_id, form["setting"], form["grounds"], stamp())

    return _to_queue(tournament_id, act, "The reading holds from the next round to be paired.")


def _to_queue(tournament_id: str, act: Callable[[], object], done: str) -> ResponseReturnValue:
    to = url_for(".queue", tournament_id=tournament_id)
    return submit(act, done=done, to=to, again=partial(queue_page, tournament_id))
