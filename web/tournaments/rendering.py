"""Drawing a tournament's pages. A form that is refused draws its own page again through these."""

from typing import Any

from flask import render_template

from adjudicator.services import tournaments as service
from adjudicator.services.tournaments import (
    Place,
    Scoreboard,
    TableState,
    as_read_by,
    crossings,
    entrant_of,
    get_tournament,
    is_running,
    may_pair,
    queue_of,
    repeats,
    results_for,
    round_of,
    say_criterion,
    scoreboard,
    seconds_left,
    show_number,
    sides_at,
    stage_of,
    standings,
    state_at,
    team_criteria,
    why_settled,
)
from adjudicator.store.codec import now
from domain.tournament.aggregate import Round, Tournament
from web.http.catalogues import catalogue_of
from web.http.context import store
from web.http.guard import Need, visitor
from web.tournaments.roles import own_entrants


def clock_face(round_: Round) -> dict[str, Any]:
    seconds = seconds_left(round_, now())
    return {"seconds": seconds, "running": is_running(round_), "text": f"{seconds // 60}:{seconds % 60:02}"}


# The templates know these as `tell`.
TELL = {
    "number": show_number,
    "score": service.short_result,
    "result": service.tell_result,
    "label": service.criterion_label,
    "criterion": say_criterion,
    "tiebreaks": service.TIEBREAKS,
    "at_time": service.AT_TIME,
    "sides": sides_at,
    "clock": clock_face,
    "stage": stage_of,
    "settled": why_settled,
    "criteria": team_criteria,
}


def board_of(tournament_id: str) -> Scoreboard:
    """As this visitor may read it. Pages, sheets and the API all start here, or at `table_of`."""
    return scoreboard(store(), get_tournament(store(), tournament_id)).as_read_by(_may_read)


def table_of(tournament: Tournament, place: Place) -> TableState:
    return as_read_by(state_at(store(), tournament, place), _may_read)


def _may_read(game_id: str) -> bool:
    return visitor().may(Need.READ, game_id=game_id)


def draw(name: str, tournament: Tournament, **context: Any) -> str:
    terms = tournament.terms
    shared = {
        "tournament": tournament,
        "terms": terms,
        "catalogue": catalogue_of(terms.game) if terms.game else None,
        "noun": "team" if terms.cooperative else "player",
        "mine": own_entrants(tournament),
        "judges": visitor().may(Need.JUDGE, tournament_id=tournament.id),
        "organises": visitor().may(Need.ORGANISE, tournament_id=tournament.id),
    }
    return render_template(f"tournaments/{name}.html", **shared | context)


def version_of(board: Scoreboard) -> str:
    """Changes whenever the tournament or one of its games does, so that a page knows when to redraw."""
    return f"{board.tournament.version}.{sum(state.game.version for state in board.tables if state.game)}"


def round_page(tournament_id: str, round_number: int | None = None) -> str:
    """By default the latest round, or the empty page before the first."""
    board = board_of(tournament_id)
    tournament = board.tournament
    shown = (
        round_of(tournament, round_number)
        if round_number is not None
        else tournament.rounds.get(tournament.last_round)
    )
    return draw(
        "round",
        tournament,
        board=board,
        more_rounds=may_pair(tournament),
        round=shown,
        states=board.in_round(shown.number) if shown else [],
        repeats=repeats(tournament, shown.number) if shown and not tournament.terms.cooperative else (),
        version=version_of(board),
    )


def table_page(tournament_id: str, round_number: int, table_number: int) -> str:
    tournament = get_tournament(store(), tournament_id)
    state = table_of(tournament, (round_number, table_number))
    choices = results_for(state.table)
    return draw(
        "table",
        tournament,
        state=state,
        table=state.table,
        round=tournament.rounds[round_number],
        choices=choices,
    )


def entrants_page(tournament_id: str) -> str:
    return draw("entrants", get_tournament(store(), tournament_id))


def queue_page(tournament_id: str) -> str:
    board = board_of(tournament_id)
    return draw("queue", board.tournament, board=board, queue=queue_of(board), version=version_of(board))


def entrant_page(tournament_id: str, entrant_id: str) -> str:
    ranked = standings(board_of(tournament_id))
    tournament = ranked.board.tournament
    entrant = entrant_of(tournament, entrant_id)
    return draw(
        "entrant",
        tournament,
        entrant=entrant,
        row=next(row for row in ranked.rows if row.entrant == entrant),
        crossed=crossings(ranked)[entrant.id],
        penalties=[each for each in ranked.board.penalties if each.entrant == entrant.id],
        warnings=[each for each in ranked.board.warnings if each.entrant == entrant.id],
    )
