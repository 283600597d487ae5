"""Where a tournament touches its games: the banner on a game's page, and recording a result that changed."""

from secrets import token_hex
from typing import Any

from flask import Blueprint, Response, current_app, request
from flask.blueprints import BlueprintSetupState

from adjudicator.engine.errors import AfterActionError
from adjudicator.services.tournaments import record_results, state_at
from domain.access.aggregate import Target
from domain.game.aggregate import Game
from domain.tournament.aggregate import Tournament
from web.http.addresses import is_local, site_url
from web.http.context import store
from web.http.guard import Need, stamp, visitor
from web.tournaments.rendering import TELL
from web.tournaments.roles import own_entrants

blueprint = Blueprint("hooks", __name__)


@blueprint.record_once
def _add_globals(state: BlueprintSetupState) -> None:
    state.app.jinja_env.globals.update(tell=TELL, tournament_request_id=lambda: token_hex(8))


@blueprint.app_template_global()
def links_are_local() -> bool:
    return is_local(site_url())


@blueprint.app_template_global()
def tournament_table_of(game: Game) -> dict[str, Any] | None:
    tournament_id = _tournament_id_of(game.id)
    if not tournament_id or not visitor().may(Need.READ, tournament_id=tournament_id):
        return None
    tournament = store().repository(Tournament).find(tournament_id)
    if tournament is None or (table := tournament.table_of_game(game.id)) is None:
        return None
    state = state_at(store(), tournament, (table.round, table.number))
    return {"tournament": tournament, "state": state, "mine": own_entrants(tournament)}


@blueprint.after_app_request
def _record_changed_result(response: Response) -> Response:
    game_id = (request.view_args or {}).get("game_id")
    wrote = request.method not in ("GET", "HEAD", "OPTIONS") and response.status_code < 400
    if wrote and game_id and (tournament_id := _tournament_id_of(game_id)):
        try:
            record_results(store(), tournament_id, stamp(), game_id=game_id)
        except AfterActionError as error:
            # The write itself is stored. Standings follow the game anyway, and the next pairing records it.
            current_app.logger.warning("The result of game %s was not recorded: %s", game_id, error)
    return response


def _tournament_id_of(game_id: str) -> str:
    return visitor().access.sharing_of(Target.game(game_id)).tournament
