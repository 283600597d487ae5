"""The dice audit's pages. Those that tell players apart are for judges only."""

from flask import Blueprint, render_template

from adjudicator.services.evidence import FALSE_ALARM_ONE_IN
from adjudicator.services.tournaments import get_tournament
from domain.game.aggregate import Game
from domain.tournament.aggregate import Tournament
from web.evidence.audits import audit_by_player, audit_of
from web.http.context import store
from web.http.guard import Need, allow

blueprint = Blueprint("audit", __name__)


@blueprint.get("/games/<game_id>/dice")
@allow(Need.READ, heavy=True)
def game(game_id: str) -> str:
    return _page(store().games.get(game_id), by_player=False)


@blueprint.get("/games/<game_id>/dice/players")
@allow(Need.JUDGE)
def game_players(game_id: str) -> str:
    return _page(store().games.get(game_id), by_player=True)


@blueprint.get("/tournaments/<tournament_id>/dice")
@allow(Need.READ, heavy=True)
def tournament(tournament_id: str) -> str:
    return _page(get_tournament(store(), tournament_id), by_player=False)


@blueprint.get("/tournaments/<tournament_id>/dice/players")
@allow(Need.JUDGE)
def tournament_players(tournament_id: str) -> str:
    return _page(get_tournament(store(), tournament_id), by_player=True)


def _page(source: Game | Tournament, *, by_player: bool) -> str:
    return render_template(
        "evidence/audit.html",
        source=source,
        audit=audit_by_player(source) if by_player else audit_of(source),
        by_player=by_player,
        one_in=FALSE_ALARM_ONE_IN,
    )
