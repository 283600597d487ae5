"""Results, criteria and conditions in words, for pages, exports and the terminal alike."""

from adjudicator.engine.notation.spelling import listing
from adjudicator.services.tournaments.numbers import show_number
from adjudicator.services.tournaments.ranking import POINTS, RESULT
from adjudicator.services.tournaments.team_ranking import PLAYED_ON
from adjudicator.services.tournaments.tiebreaks import TIE
from domain.tournament.aggregate import Tournament
from domain.tournament.table import Ending, Mark, Result, Table
from domain.tournament.terms import AtTime, TieBreak

CRITERIA = {
    POINTS: "Points",
    RESULT: "Result",
    TieBreak.HEAD_TO_HEAD: "Head-to-head",
    TieBreak.BUCHHOLZ: "Buchholz",
    TieBreak.SONNEBORN_BERGER: "Sonneborn-Berger",
    TieBreak.WINS: "Wins",
    TieBreak.BUCHHOLZ_CUT_1: "Buchholz cut 1",
    TieBreak.SCORE_DIFFERENCE: "Score difference",
    PLAYED_ON: "Played on",
    TIE: "Shared rank",
}
TIEBREAKS = {
    TieBreak.HEAD_TO_HEAD: "Points from all meetings among those who are level. If some have not met, "
    "it lifts only one whom nobody could have caught.",
    TieBreak.BUCHHOLZ: "The sum of the opponents’ points.",
    TieBreak.SONNEBORN_BERGER: "The points of each opponent beaten, and half those of each one drawn with.",
    TieBreak.WINS: "Games won, by forfeit too. A bye is not a win.",
    TieBreak.BUCHHOLZ_CUT_1: "The sum of the opponents’ points, without the lowest opponent.",
    TieBreak.SCORE_DIFFERENCE: "A player’s own scores less the opponents’, where a game’s score is given.",
}
AT_TIME = {
    AtTime.BOTH_LOSE: (
        "Lost by all",
        "An unfinished game is a loss for all who play it, so nobody gains by stalling.",
    ),
    AtTime.JUDGED: (
        "A judge decides",
        "An unfinished game goes to the judges, who can find against whoever stalled.",
    ),
    AtTime.SCORED: ("Scored as it stands", "An unfinished game ends there. This favours whoever is ahead."),
    AtTime.DRAW: ("Drawn", "An unfinished game is a draw. This favours whoever is behind."),
}

_SCORES = {Mark.WIN: "1", Mark.DRAW: "½", Mark.LOSS: "0", Mark.ABSENT: "0"}
_TEAM_MARKS = {Mark.WIN: "Won", Mark.DRAW: "Drew", Mark.LOSS: "Lost", Mark.ABSENT: "Absent", Mark.BYE: "Bye"}
_OCCASIONS = {Ending.TIME: " when time was called", Ending.TURN_LIMIT: " at the turn limit"}


def criterion_label(name: str) -> str:
    return CRITERIA.get(name) or name.capitalize()


def short_result(result: Result) -> str:
    """Such as 1–0, whatever a win is worth."""
    if len(result.marks) == 1:
        return _TEAM_MARKS[result.marks[0]]
    return "–".join(_SCORES[mark] for mark in result.marks)


def tell_result(tournament: Tournament, table: Table, result: Result) -> str:
    seats = list(zip(tournament.names_at(table), result.marks, strict=True))

    def those(*marks: Mark) -> str:
        return listing(name for name, mark in seats if mark in marks)

    if result.ending is Ending.BYE:
        worth = f", worth {show_number(table.bye_points)}" if table.bye_points else ""
        return f"{those(Mark.BYE)} has a bye{worth}"
    if result.ending is Ending.ABANDONED:
        return "The game was abandoned"
    if result.ending is Ending.CONCEDED:
        return f"{those(Mark.LOSS)} conceded"
    if result.ending is Ending.FORFEITED:
        return f"{those(Mark.ABSENT)} forfeited"
    mark = min(result.marks, key=list(Mark).index)
    figures = ", ".join(f"{name}: {show_number(value)}" for name, value in result.figures)
    told = f"{those(mark)} {_TEAM_MARKS[mark].lower()}{_OCCASIONS.get(result.ending, '')}"
    detail = figures or "–".join(map(show_number, result.scores))
    return f"{told} ({detail})" if detail else told
