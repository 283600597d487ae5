"""Entrants and judges, and the slips that carry their links."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from flask import Blueprint, g, url_for
from flask.typing import ResponseReturnValue

from adjudicator.services import tournaments as service
from adjudicator.services.tournaments import checked_name, entrant_of, get_tournament
from domain.access.aggregate import Role, Target
from domain.tournament.aggregate import Entrant, Tournament
from domain.tournament.table import Table
from web.access.sharing import hand_out
from web.http.addresses import link_url
from web.http.context import store
from web.http.forms import acts_on, nothing
from web.http.guard import Need, allow, stamp
from web.tournaments.forms import ByeForm, EntrantForm
from web.tournaments.rendering import draw, entrant_page, entrants_page
from web.tournaments.roles import to_withdraw
from web.tournaments.submitting import FAULTS, filled, redrawing, refuse, submit
from web.tournaments.uploads import roster

blueprint = Blueprint("people", __name__, url_prefix="/<tournament_id>")


class Slip(NamedTuple):
    name: str
    role: Role
    address: str
    entrant: str = ""
    # Their table in the latest round.
    table: Table | None = None


def _entrant(tournament: Tournament, entrant_id: str) -> Entrant:
    return tournament.entrants[entrant_id]


acts_on_entrant = acts_on(Tournament, _entrant, "this entrant", again=redrawing(entrant_page))


@blueprint.get("/entrants")
@allow(Need.READ)
def index(tournament_id: str) -> str:
    return entrants_page(tournament_id)


@blueprint.post("/entrants")
@acts_on(Tournament, nothing)
@allow(Need.ORGANISE)
def enter(tournament_id: str) -> ResponseReturnValue:
    try:
        names = roster(get_tournament(store(), tournament_id).terms).names
    except FAULTS as error:
        return refuse(error, partial(entrants_page, tournament_id))
    if "roster" in g:
        return entrants_page(tournament_id)
    return _to_list(tournament_id, partial(service.enter, store(), tournament_id, names, stamp()), "Entered.")


@blueprint.post("/entrants/<entrant_id>/byes")
@acts_on_entrant
@allow(Need.ORGANISE)
def request_bye(tournament_id: str, entrant_id: str) -> ResponseReturnValue:
    def act() -> None:
        form = filled(ByeForm)
        points = None if form["withdraw"] else form["points"]
        service.request_bye(store(), tournament_id, form["round"], entrant_id, points, stamp())

    return _to_entrant(tournament_id, entrant_id, act, "Saved.")


@blueprint.post("/entrants/<entrant_id>/withdrawal")
@acts_on_entrant
@allow(Need.PLAY)
def withdraw(tournament_id: str, entrant_id: str) -> ResponseReturnValue:
    withdrawn = not filled(EntrantForm)["back"]
    signed = to_withdraw(tournament_id, entrant_id, withdrawn=withdrawn)
    act = partial(service.set_withdrawn, store(), tournament_id, entrant_id, withdrawn, signed)
    done = "Withdrawn from later rounds. A game that is left unplayed still needs a concession or a forfeit."
    return _to_entrant(
        tournament_id, entrant_id, act, done if withdrawn else "Back in, from the next round on."
    )


@blueprint.post("/entrants/<entrant_id>/name")
@acts_on_entrant
@allow(Need.ORGANISE)
def rename(tournament_id: str, entrant_id: str) -> ResponseReturnValue:
    act = partial(service.rename, store(), tournament_id, entrant_id, filled(EntrantForm)["name"], stamp())
    return _to_entrant(tournament_id, entrant_id, act, "Saved. A changed name needs a new slip.")


@blueprint.post("/slips")
@acts_on(Tournament, nothing)
@allow(Need.ORGANISE)
def slips(tournament_id: str) -> ResponseReturnValue:
    """A link's token is never stored, so each printing hands out new links. The earlier ones still work."""
    tournament = get_tournament(store(), tournament_id)
    only = filled(EntrantForm)["entrant"]
    chosen = [entrant_of(tournament, only)] if only else tournament.active
    try:
        made = [_slip(tournament, entrant) for entrant in chosen]
    except FAULTS as error:
        return refuse(error, partial(entrants_page, tournament_id))
    made.sort(key=lambda slip: slip.table.number if slip.table else len(made))
    return draw("slips", tournament, slips=made)


@blueprint.post("/judges")
@acts_on(Tournament, nothing)
@allow(Need.ORGANISE)
def appoint(tournament_id: str) -> ResponseReturnValue:
    try:
        name = checked_name(filled(EntrantForm)["judge"])
        tournament = service.appoint_judge(store(), tournament_id, name, stamp())
        slip = Slip(name, Role.JUDGE, _address(tournament, Role.JUDGE, name))
    except FAULTS as error:
        return refuse(error, partial(entrants_page, tournament_id))
    return draw("slips", tournament, slips=[slip])


@blueprint.post("/judges/release")
@acts_on(Tournament, nothing)
@allow(Need.ORGANISE)
def release(tournament_id: str) -> ResponseReturnValue:
    act = partial(service.release_judge, store(), tournament_id, filled(EntrantForm)["name"], stamp())
    return _to_list(tournament_id, act, "Released. Their links no longer work.")


def _slip(tournament: Tournament, entrant: Entrant) -> Slip:
    table = tournament.seat_of(entrant.id, tournament.last_round)
    return Slip(entrant.name, Role.PLAYER, _address(tournament, Role.PLAYER, entrant.name), entrant.id, table)


def _address(tournament: Tournament, role: Role, name: str) -> str:
    return link_url(hand_out(Target.tournament(tournament.id), role, name).token)


def _to_list(tournament_id: str, act: Callable[[], object], done: str) -> ResponseReturnValue:
    to = url_for(".index", tournament_id=tournament_id)
    return submit(act, done=done, to=to, again=partial(entrants_page, tournament_id))


def _to_entrant(
    tournament_id: str, entrant_id: str, act: Callable[[], object], done: str
) -> ResponseReturnValue:
    to = url_for("tournaments.entrant", tournament_id=tournament_id, entrant_id=entrant_id)
    return submit(act, done=done, to=to, again=partial(entrant_page, tournament_id, entrant_id))
