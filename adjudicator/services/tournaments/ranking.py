"""The standings that follow from a scoreboard."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from msgspec.structs import asdict

from adjudicator.services.tournaments import tiebreaks
from adjudicator.services.tournaments.loading import get_tournament
from adjudicator.services.tournaments.names import name_key
from adjudicator.services.tournaments.numbers import plain_number, show_number
from adjudicator.services.tournaments.results import Scoreboard, scoreboard
from adjudicator.services.tournaments.team_ranking import team_figures, team_order
from adjudicator.services.tournaments.tiebreaks import Meeting, Splitter, Tallies, Tally
from adjudicator.store import Store
from domain.tournament.aggregate import Entrant
from domain.tournament.table import Mark
from domain.tournament.terms import Scoring, Terms, TieBreak

POINTS = "points"
# Teams are ranked by the points of their results too, but nobody calls them that.
RESULT = "result"
ANNULLED = "annulled"

_MEASURES = {
    TieBreak.BUCHHOLZ: tiebreaks.buchholz,
    TieBreak.SONNEBORN_BERGER: tiebreaks.sonneborn_berger,
    TieBreak.WINS: tiebreaks.wins,
    TieBreak.BUCHHOLZ_CUT_1: tiebreaks.buchholz_cut_1,
    TieBreak.SCORE_DIFFERENCE: tiebreaks.score_difference,
}


@dataclass(frozen=True)
class Standing:
    rank: int
    entrant: Entrant
    tally: Tally
    # The last criterion that was needed to set this row apart, or "tie" where its rank is shared.
    decided_by: str
    # By tie-break or criterion. None where a team has no such figure.
    measures: dict[str, Fraction | None]
    byes_counted: str
    provisional: bool
    # How many of its results no log gives.
    unlogged: int
    annulled: bool

    def as_json(self) -> dict[str, Any]:
        tally = self.tally
        return {
            "rank": self.rank,
            "player": self.entrant.name,
            "points": plain_number(tally.points),
            "decided_by": self.decided_by,
            "id": self.entrant.id,
            "wins": tally.count(Mark.WIN),
            "draws": tally.count(Mark.DRAW),
            "losses": tally.count(Mark.LOSS),
            "defaults": tally.count(Mark.ABSENT),
            "byes": tally.count(Mark.BYE),
            "byes_counted": self.byes_counted,
            "penalty": plain_number(tally.penalty),
            "tiebreaks": {
                name: None if each is None else plain_number(each) for name, each in self.measures.items()
            },
            "provisional": self.provisional,
            "without_log": self.unlogged,
            "withdrawn": self.entrant.withdrawn,
            "annulled": self.annulled,
        }


@dataclass(frozen=True)
class Standings:
    board: Scoreboard
    rows: list[Standing]
    # The criteria, first to last.
    order: list[str]

    @property
    def measures(self) -> list[str]:
        """The criteria that have a number to show for each row."""
        return _measure_names(self.board.tournament.terms)

    @property
    def provisional(self) -> bool:
        return any(row.provisional for row in self.rows)

    def as_json(self) -> dict[str, Any]:
        tournament = self.board.tournament
        return {
            "id": tournament.id,
            "title": tournament.title,
            "rounds": len(tournament.rounds),
            "final": self.board.final,
            "provisional": self.provisional,
            "order": self.order,
            "standings": [row.as_json() for row in self.rows],
        }


def standings_of(store: Store, tournament_id: str) -> Standings:
    return standings(scoreboard(store, get_tournament(store, tournament_id)))


def standings(board: Scoreboard) -> Standings:
    tournament, terms = board.tournament, board.tournament.terms
    tallies = _tallies(board)
    measures = {entrant: _measures(terms, tallies, entrant) for entrant in tallies}
    order = list(_order(terms, tallies, measures))
    provisional = {entrant for state in board.tables if state.provisional for entrant in state.table.entrants}
    unlogged = Counter(
        entrant
        for state in board.tables
        if state.result and not (state.logged or state.table.bye)
        for entrant in state.table.entrants
    )
    # Those who share a rank are listed by name, so that the order of a sheet's rows makes no difference.
    by_name = sorted(tallies, key=lambda entrant: name_key(tournament.entrants[entrant].name))
    rows: list[Standing] = []
    counted = [each for each in by_name if each not in board.annulled]
    annulled = [([each for each in by_name if each in board.annulled], ANNULLED)]
    for group, decided_by in [*tiebreaks.ranked(counted, order), *annulled]:
        rank = len(rows) + 1
        rows += [
            Standing(
                rank,
                tournament.entrants[each],
                tallies[each],
                decided_by,
                measures[each],
                _byes_counted(tallies[each]),
                each in provisional,
                unlogged[each],
                each in board.annulled,
            )
            for each in group
        ]
    return Standings(board, rows, list(dict.fromkeys(name for name, _ in order)))


def points_by_mark(scoring: Scoring) -> dict[Mark, Fraction]:
    return {Mark(name): Fraction(points) for name, points in asdict(scoring).items()} | {
        Mark.ABSENT: Fraction(0)
    }


def _tallies(board: Scoreboard) -> dict[str, Tally]:
    points = points_by_mark(board.tournament.terms.scoring)
    tallies = {entrant: Tally() for entrant in board.tournament.entrants}
    for state in board.tables:
        table = state.table
        if (result := state.result) and not board.is_annulled(table):
            scores = list(map(Fraction, result.scores))
            for seat, (entrant, mark) in enumerate(zip(table.entrants, result.marks, strict=True)):
                scored = Fraction(table.bye_points) if table.bye_points else points[mark]
                difference = scores[seat] - scores[1 - seat] if scores else Fraction(0)
                tallies[entrant].meetings.append(
                    Meeting(table.opponent_of(entrant), mark, scored, result, difference)
                )
                tallies[entrant].scored += scored
    for penalty in board.penalties:
        if penalty.entrant:
            tallies[penalty.entrant].penalty += penalty.points
    return tallies


def _measure_names(terms: Terms) -> list[str]:
    if terms.cooperative:
        return team_figures(terms)
    return [tiebreak.value for tiebreak in terms.tiebreaks if tiebreak in _MEASURES]


def _measures(terms: Terms, tallies: Tallies, entrant: str) -> dict[str, Fraction | None]:
    names = _measure_names(terms)
    if terms.cooperative:
        figures = {name: tallies[entrant].figures(name) for name in names}
        return {name: sum(each, Fraction(0)) if each else None for name, each in figures.items()}
    return {name: _MEASURES[TieBreak(name)](tallies, entrant) for name in names}


def _order(
    terms: Terms, tallies: Tallies, measures: Mapping[str, Mapping[str, Fraction | None]]
) -> Iterator[tuple[str, Splitter]]:
    def by_measure(name: str) -> Splitter:
        return tiebreaks.by_value(lambda entrant: measures[entrant][name])

    yield RESULT if terms.cooperative else POINTS, tiebreaks.by_value(lambda entrant: tallies[entrant].points)
    if terms.cooperative:
        yield from team_order(terms, tallies)
        return
    head_to_head = tiebreaks.by_head_to_head(tallies, Fraction(terms.scoring.win))
    for tiebreak in terms.tiebreaks:
        yield tiebreak.value, head_to_head if tiebreak is TieBreak.HEAD_TO_HEAD else by_measure(tiebreak)


def _byes_counted(tally: Tally) -> str:
    if not (byes := tally.count(Mark.BYE)):
        return ""
    points = sum((each.points for each in tally.meetings if each.mark is Mark.BYE), Fraction(0))
    worth = f"{show_number(points)} {'point' if 0 < points <= 1 else 'points'}"
    return f"{byes} {'bye' if byes == 1 else 'byes'}: {worth}, and nothing in tie-breaks"
