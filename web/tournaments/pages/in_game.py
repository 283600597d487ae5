"""Where a tournament shows on its games' pages: the banner, and the way on from a game that was replaced."""

from typing import Any

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.blueprints import BlueprintSetupState
from werkzeug import Response

from adjudicator.services.tournaments import state_at
from domain.access.aggregate import Target
from domain.tournament.aggregate import Tournament
from web.http.addresses import is_local, site_url
from web.http.context import store
from web.http.forms import shows
from web.http.guard import Need, allow, visitor
from web.tournaments.rendering import TELL
from web.tournaments.roles import own_entrants

blueprint = Blueprint("in_game", __name__)

_LOGGING_PAGE = "live.table"


@blueprint.record_once
def _add_globals(state: BlueprintSetupState) -> None:
    state.app.jinja_env.globals.update(tell=TELL)


@blueprint.app_template_global()
def links_are_local() -> bool:
    return is_local(site_url())


@blueprint.app_template_global()
def tournament_table_of(game_id: str) -> dict[str, Any] | None:
    """Its `state` is None where new seats have replaced the game."""
    if (tournament := _tournament_of(game_id)) is None:
        return None
    table = tournament.table_of_game(game_id)
    state = state_at(store(), tournament, (table.round, table.number)) if table else None
    return {"tournament": shows(tournament), "state": state, "mine": own_entrants(tournament)}


@blueprint.get("/banners/<game_id>")
@allow(Need.READ)
def banner(game_id: str) -> str:
    """By itself, since a judge may stop the clock or change the seats while the game stays as it is."""
    return render_template("tournaments/_game_banner.html", game=store().games.get(game_id))


@blueprint.before_app_request
def _lead_to_the_new_table() -> Response | None:
    game_id = (request.view_args or {}).get("game_id", "")
    tournament = _tournament_of(game_id) if request.endpoint == _LOGGING_PAGE else None
    if tournament is None or game_id not in tournament.replaced:
        return None
    flash("The seats were changed, so that game no longer counts. Your table is shown here.", "warning")
    return redirect(url_for("tournaments.show", tournament_id=tournament.id), 303)


def _tournament_of(game_id: str) -> Tournament | None:
    tournament_id = visitor().access.sharing_of(Target.game(game_id)).tournament
    if not tournament_id or not visitor().may(Need.READ, tournament_id=tournament_id):
        return None
    return store().repository(Tournament).find(tournament_id)
