"""The pages that anybody who may read a tournament sees, and its spreadsheets."""

from io import BytesIO

from flask import Blueprint, Response, render_template, request, send_file, url_for

from adjudicator.engine.errors import NotFound
from adjudicator.services.tournaments import (
    SHEETS,
    Standings,
    as_csv,
    as_xlsx,
    crossings,
    list_tournaments,
    standings,
)
from web.http.addresses import site_url
from web.http.catalogues import catalogues
from web.http.context import store
from web.http.guard import Need, allow, visitor
from web.http.responses import file_name
from web.tournaments.rendering import board_of, draw, entrant_page, round_page, version_of

blueprint = Blueprint("tournaments", __name__, url_prefix="/tournaments")

_MOST_PAGES = 1_000_000
_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


@blueprint.get("")
@allow(Need.ANYONE)
def index() -> str:
    page = min(max(request.args.get("page", 1, type=int), 1), _MOST_PAGES)
    listed, more = list_tournaments(store(), visitor().visible_tournaments(), page)
    return render_template("tournaments/index.html", listed=listed, page=page, more=more, games=catalogues())


@blueprint.get("/<tournament_id>")
@allow(Need.READ)
def show(tournament_id: str) -> str:
    return round_page(tournament_id)


@blueprint.get("/<tournament_id>/standings")
@allow(Need.READ)
def ranking(tournament_id: str) -> str:
    board = board_of(tournament_id)
    return draw("standings", board.tournament, ranked=standings(board), version=version_of(board))


@blueprint.get("/<tournament_id>/cross-table")
@allow(Need.READ)
def cross_table(tournament_id: str) -> str:
    ranked = standings(board_of(tournament_id))
    return draw("cross_table", ranked.board.tournament, ranked=ranked, crossed=crossings(ranked))


@blueprint.get("/<tournament_id>/entrants/<entrant_id>")
@allow(Need.READ)
def entrant(tournament_id: str, entrant_id: str) -> str:
    return entrant_page(tournament_id, entrant_id)


@blueprint.get("/<tournament_id>/projector")
@allow(Need.READ)
def projector(tournament_id: str) -> str:
    board = board_of(tournament_id)
    tournament = board.tournament
    by_rank = request.args.get("show") == "standings" or tournament.finished or not tournament.rounds
    return draw(
        "projector",
        tournament,
        round=tournament.rounds.get(tournament.last_round),
        states=board.in_round(tournament.last_round),
        ranked=standings(board) if by_rank else None,
        address=site_url() + url_for(".show", tournament_id=tournament_id),
        version=version_of(board),
    )


@blueprint.get("/<tournament_id>/<sheet>.csv")
@allow(Need.READ, heavy=True)
def csv(tournament_id: str, sheet: str) -> Response:
    if sheet not in SHEETS:
        raise NotFound(f"A tournament has these sheets: {', '.join(SHEETS)}.")
    ranked = standings(board_of(tournament_id))
    return _download(as_csv(ranked, sheet), "text/csv", ranked, f"-{sheet}.csv")


@blueprint.get("/<tournament_id>/workbook.xlsx")
@allow(Need.READ, heavy=True)
def xlsx(tournament_id: str) -> Response:
    ranked = standings(board_of(tournament_id))
    return _download(as_xlsx(ranked), _XLSX, ranked, ".xlsx")


def _download(content: bytes, kind: str, ranked: Standings, suffix: str) -> Response:
    name = file_name(ranked.board.tournament.title, suffix)
    return send_file(BytesIO(content), kind, as_attachment=True, download_name=name)
