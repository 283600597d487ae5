"""Making a tournament, from a form or from a sheet; its settings; and finishing it."""

from functools import partial
from pathlib import PurePath

from flask import Blueprint, flash, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from msgspec.structs import replace

from adjudicator.engine import limits
from adjudicator.engine.errors import Refused
from adjudicator.services import tournaments as service
from adjudicator.services.evidence import is_archive
from adjudicator.services.tournaments import get_tournament, import_sheet, setup_warnings
from domain.tournament.aggregate import Tournament
from domain.tournament.terms import Terms
from web.evidence.archives import import_upload
from web.http.catalogues import catalogue_of, catalogues
from web.http.context import store
from web.http.forms import acts_on, nothing
from web.http.guard import Need, allow, claim_tournament, stamp
from web.tournaments.forms import SheetForm
from web.tournaments.rendering import draw, round_page
from web.tournaments.submitting import FAULTS, filled, redrawing, refuse, submit
from web.tournaments.terms_form import default_terms, form_context, read_terms
from web.tournaments.uploads import Upload, roster, uploaded

blueprint = Blueprint("making", __name__)

# They travel in a cookie.
_NOTICES_SHOWN = 5


@blueprint.get("/new")
@allow(Need.ORGANISE)
def new() -> str:
    if not (game := request.args.get("game")):
        return render_template("tournaments/choose_game.html", games=catalogues())
    return render_template("tournaments/new.html", **form_context(default_terms(game)))


@blueprint.post("/new")
@allow(Need.ORGANISE)
def create() -> ResponseReturnValue:
    defaults = default_terms(request.args.get("game", ""))
    try:
        names = roster(defaults).names
        terms = service.new_terms(read_terms(defaults))
        if "roster" in g:
            return new()
        tournament = service.create_tournament(store(), terms, names, stamp())
    except FAULTS as error:
        return refuse(error, new)
    claim_tournament(tournament.id)
    _warn_of_setup(tournament)
    return redirect(url_for("tournaments.show", tournament_id=tournament.id), 303)


@blueprint.get("/import")
@allow(Need.ORGANISE)
def sheet() -> str:
    return render_template("tournaments/import.html")


@blueprint.post("/import")
@allow(Need.ORGANISE)
def import_() -> ResponseReturnValue:
    form = filled(SheetForm)
    try:
        upload = uploaded("sheet", limits.ARCHIVE_BYTES) or Upload("", form["cells"].encode())
        if not upload.data:
            raise Refused("Choose a file, or paste the cells.")
        if is_archive(upload.data):
            return import_upload(upload.data)
        terms, name = Terms(form["title"].strip()), PurePath(upload.name).stem
        tournament, notices = import_sheet(
            store(), upload.data, stamp(), terms, name=name, encoding=upload.encoding
        )
    except FAULTS as error:
        return refuse(error, sheet)
    claim_tournament(tournament.id)
    for notice in notices[:_NOTICES_SHOWN]:
        flash(notice, "warning")
    if more := notices[_NOTICES_SHOWN:]:
        flash(f"{len(more)} more rows were left out or repeated.", "warning")
    return redirect(url_for("tournaments.ranking", tournament_id=tournament.id), 303)


@blueprint.get("/<tournament_id>/settings")
@allow(Need.ORGANISE)
def settings(tournament_id: str) -> str:
    tournament = get_tournament(store(), tournament_id)
    context = form_context(_with_chosen_game(tournament))
    return draw(
        "settings", tournament, games=catalogues(), options_fixed=_options_fixed(tournament), **context
    )


@blueprint.post("/<tournament_id>/settings")
@acts_on(Tournament, lambda tournament: tournament.terms, "the settings", again=redrawing(settings))
@allow(Need.ORGANISE)
def amend(tournament_id: str) -> ResponseReturnValue:
    tournament = get_tournament(store(), tournament_id)

    def act() -> None:
        terms = read_terms(_with_chosen_game(tournament), options_fixed=_options_fixed(tournament))
        _warn_of_setup(service.amend_terms(store(), tournament_id, terms, stamp()))

    to = url_for("tournaments.show", tournament_id=tournament_id)
    return submit(act, done="The settings are saved.", to=to, again=partial(settings, tournament_id))


@blueprint.post("/<tournament_id>/finish")
@acts_on(Tournament, lambda tournament: tournament.last_round, "the rounds", again=redrawing(round_page))
@allow(Need.ORGANISE)
def finish(tournament_id: str) -> ResponseReturnValue:
    return submit(
        partial(service.finish, store(), tournament_id, stamp()),
        done="The tournament is finished.",
        to=url_for("tournaments.ranking", tournament_id=tournament_id),
        again=partial(round_page, tournament_id),
    )


@blueprint.post("/<tournament_id>/reopen")
@acts_on(Tournament, nothing)
@allow(Need.ORGANISE)
def reopen(tournament_id: str) -> ResponseReturnValue:
    service.reopen(store(), tournament_id, stamp())
    return redirect(url_for("tournaments.show", tournament_id=tournament_id), 303)


def _with_chosen_game(tournament: Tournament) -> Terms:
    """One that was imported from a sheet has no game until the organiser chooses it."""
    if tournament.terms.game or not (chosen := request.args.get("game")):
        return tournament.terms
    return replace(tournament.terms, game=catalogue_of(chosen).game)


def _options_fixed(tournament: Tournament) -> bool:
    return bool(tournament.rounds and tournament.terms.game)


def _warn_of_setup(tournament: Tournament) -> None:
    for warning in setup_warnings(tournament.terms):
        flash(f"{warning} Change the set-up or scenario under More, Settings.", "warning")
