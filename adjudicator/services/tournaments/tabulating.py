"""Standings, results and the cross-table as rows, for spreadsheets and pages."""

from collections.abc import Iterator
from dataclasses import dataclass

from adjudicator.services.tournaments.loading import sides_at
from adjudicator.services.tournaments.numbers import plain_number
from adjudicator.services.tournaments.ranking import Standings
from adjudicator.services.tournaments.results import Scoreboard
from adjudicator.services.tournaments.sheets import wording
from adjudicator.services.tournaments.table_state import TableState
from adjudicator.services.tournaments.terms import say_criterion, team_criteria
from domain.tournament.table import Mark

Cell = str | int | float

LETTERS = {Mark.WIN: "W", Mark.DRAW: "D", Mark.LOSS: "L", Mark.ABSENT: "A", Mark.BYE: "Bye"}


@dataclass(frozen=True)
class Crossing:
    """One entrant's table in one round."""

    state: TableState
    mark: Mark | None
    # The opponent's row, from 1; 0 where there is none.
    opponent: int
    side: str

    @property
    def text(self) -> str:
        if points := self.state.table.bye_points:
            return wording.bye_word(points)
        return f"{LETTERS[self.mark] if self.mark else '?'}{self.opponent or ''}"


def crossings(ranked: Standings) -> dict[str, dict[int, Crossing]]:
    """By entrant, then round."""
    rows = {row.entrant.id: number for number, row in enumerate(ranked.rows, 1)}
    found: dict[str, dict[int, Crossing]] = {entrant: {} for entrant in rows}
    for state in ranked.board.tables:
        table = state.table
        for entrant, side in zip(table.entrants, sides_at(ranked.board.tournament, table), strict=True):
            opponent = rows.get(table.opponent_of(entrant), 0)
            found[entrant][table.round] = Crossing(state, state.mark_of(entrant), opponent, side)
    return found


def standings_rows(ranked: Standings) -> Iterator[list[Cell]]:
    yield ["rank", _who(ranked.board), "points", *ranked.measures, "decided by", "byes", "penalty", "remarks"]
    for row in ranked.rows:
        remarks = {
            "provisional": row.provisional,
            "withdrawn": row.entrant.withdrawn,
            "annulled": row.annulled,
        }
        yield [
            row.rank,
            row.entrant.name,
            plain_number(row.tally.points),
            *("" if each is None else plain_number(each) for each in row.measures.values()),
            row.decided_by,
            row.byes_counted,
            plain_number(row.tally.penalty),
            ", ".join(remark for remark, holds in remarks.items() if holds),
        ]


def cross_table_rows(ranked: Standings) -> Iterator[list[Cell]]:
    rounds = sorted(ranked.board.tournament.rounds)
    crossed = crossings(ranked)
    yield ["no.", _who(ranked.board), *(f"round {number}" for number in rounds), "total"]
    for number, row in enumerate(ranked.rows, 1):
        own = crossed[row.entrant.id]
        games = (own[each].text if each in own else "" for each in rounds)
        yield [number, row.entrant.name, *games, plain_number(row.tally.points)]


def results_rows(ranked: Standings) -> Iterator[list[Cell]]:
    """As a results sheet has them, so that they import again."""
    tournament = ranked.board.tournament
    criteria = team_criteria(tournament.terms)
    teams = tournament.terms.cooperative
    who = ["team"] if teams else ["player", "opponent"]
    scored = any(state.result and state.result.scores for state in ranked.board.tables)
    yield [
        "round",
        "table",
        *who,
        "result",
        *(["player score", "opponent score"] if scored else []),
        *map(say_criterion, criteria),
        "side",
        "ending",
        "log",
        "remarks",
    ]
    for state in ranked.board.tables:
        table, result = state.table, state.result
        figures = dict(result.figures) if result else {}
        yield [
            table.round,
            table.number,
            *[*tournament.names_at(table), ""][: len(who)],
            _result_word(state),
            *(map(plain_number, result.scores) if result and result.scores else ["", ""] * scored),
            *(plain_number(figures[each.name]) if each.name in figures else "" for each in criteria),
            sides_at(tournament, table)[0],
            result.ending.value if result else "",
            table.game,
            _remark(ranked.board, state),
        ]


def _who(board: Scoreboard) -> str:
    return "team" if board.tournament.terms.cooperative else "player"


def _remark(board: Scoreboard, state: TableState) -> str:
    remarks = {
        "annulled": board.is_annulled(state.table),
        "provisional": state.provisional,
        "claimed": state.claimed,
        "no log": state.result and not (state.logged or state.table.bye),
    }
    return next((remark for remark, holds in remarks.items() if holds), "")


def _result_word(state: TableState) -> str:
    if points := state.table.bye_points:
        return wording.bye_word(points)
    # Words, since a spreadsheet would make a date of 1-0.
    marks = state.result.marks if state.result else (None, None)
    return next(wording.word_for(said) for said in wording.WORDS if said[: len(marks)] == marks)
