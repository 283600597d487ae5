"""Finding the row of headings, and what each column holds."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache

from adjudicator.engine.catalogue import letters
from adjudicator.services.tournaments.sheets.grid import Grid, Row, refusal
from adjudicator.services.tournaments.sheets.opening import TOP_ROWS


class Column(StrEnum):
    ROUND = "round"
    PLAYER = "player"
    OPPONENT = "opponent"
    RESULT = "result"


# Where a sheet has several of a column's names, the one that comes first here is meant.
_NAMES = {
    Column.ROUND: "round, rounds, round no, round number, round nr, rnd, rd, r, runde, ronde, ronda",
    Column.PLAYER: "player, player name, player 1, player a, player one, first player, p1, players, white, "
    "home, home player, home team, entrant, participant, competitor, team 1, team a, name, full name, "
    "team, team name, teams, names, spieler, joueur, jugador",
    Column.OPPONENT: "opponent, opponent name, opponents name, player 2, player b, player two, "
    "second player, p2, opponents, black, away, away player, away team, opponent team, opposing team, "
    "team 2, team b, against, versus, opp, vs, v, gegner, adversaire, oponente, rival",
    Column.RESULT: "result, results, player result, players result, game result, match result, final result, "
    "outcome, res, win loss, win loss draw, win draw loss, wl, wld, wdl, winner, score, points, pts, "
    "ergebnis, résultat, resultado",
}
_MEANINGS = {
    letters(name): (column, preference)
    for column, names in _NAMES.items()
    for preference, name in enumerate(names.split(", "))
}
_TEAM = ("team", "teamname", "teams")
_FIRST_SEAT = "player|player1|playera|p1|white|home|team1|teama|own|for|1|a|"
_SECOND_SEAT = "opponent|opponents|opp|player2|playerb|p2|black|away|team2|teamb|against|2|b"
_SCORE = "scores?|goals|vps?|victorypoints"
_SIDED = ("white", "home")
_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")


@dataclass(frozen=True, eq=False)
class Layout:
    """A grid's headings, and the place of each column that we know."""

    grid: Grid
    headings: Row
    columns: Mapping[Column, int]
    # The game's own score: a column for each seat, or one for both.
    scores: tuple[int, ...] = ()

    @property
    def is_our_export(self) -> bool:
        return {"ending", "log", "side"} <= set(self.headings.cells)

    @property
    def names_sides(self) -> bool:
        """Whether the order of the names says who played which side."""
        return letters(self.cell(self.headings, Column.PLAYER)).startswith(_SIDED)

    @property
    def titles(self) -> list[Row]:
        return [row for row in self.grid.rows if row.number < self.headings.number]

    @property
    def body(self) -> list[Row]:
        """Without the headings, which a long sheet may repeat."""
        repeat = [letters(self.headings[place]) for place in self.columns.values()]
        below = (row for row in self.grid.rows if row.number > self.headings.number)
        return [row for row in below if [letters(row[place]) for place in self.columns.values()] != repeat]

    @property
    def names_winners(self) -> bool:
        return letters(self.headings[self.columns.get(Column.RESULT)]) == "winner"

    def cell(self, row: Row, column: Column) -> str:
        if column is Column.RESULT and self.columns.get(column) in self.scores:
            return self.score(row)
        return row[self.columns.get(column)]

    def score(self, row: Row) -> str:
        return "-".join(row[place] for place in self.scores if row[place])

    def headed(self, row: Row, *headings: str) -> str:
        """The cell in another column, if the sheet has one of these."""
        return next((row[place] for place, cell in self.others() if letters(cell) in headings), "")

    def others(self) -> Iterator[tuple[int, str]]:
        """The place and heading of each other column."""
        known = self.columns.values()
        return (
            (place, cell) for place, cell in enumerate(self.headings.cells) if cell and place not in known
        )

    def require_no_doubles(self) -> None:
        for column, place in self.columns.items():
            meant = _meaning(self.headings[place])
            if (
                meant
                and place not in self.scores
                and sum(_meaning(cell) == meant for cell in self.headings.cells) > 1
            ):
                raise refusal(
                    self.headings.number, f"Two columns could be the {column}. Rename or remove one."
                )


def layout_of(grid: Grid) -> Layout:
    """By the row near the top that names the most columns."""
    layouts = (_layout(grid, row) for row in grid.rows[:TOP_ROWS])
    return max(layouts, key=lambda layout: len(layout.columns), default=Layout(grid, Row(1, ()), {}))


def columns_named(grid: Grid) -> int:
    return len(layout_of(grid).columns)


@lru_cache(maxsize=1024)
def _meaning(heading: str) -> tuple[Column, float] | None:
    """“Result (W/L/D)” is “result”, unless another column is headed just so."""
    if meaning := _MEANINGS.get(letters(heading)):
        return meaning
    meaning = _MEANINGS.get(letters(_ASIDE.sub("", heading)))
    return meaning and (meaning[0], meaning[1] + 0.5)


def _layout(grid: Grid, row: Row) -> Layout:
    columns = _columns(row)
    if Column.OPPONENT not in columns and {"winner", "loser"} <= set(words := list(map(letters, row.cells))):
        winner = words.index("winner")
        columns |= {Column.PLAYER: winner, Column.OPPONENT: words.index("loser"), Column.RESULT: winner}
    if Column.OPPONENT not in columns:
        return Layout(grid, row, columns)
    worded = Column.RESULT in columns and not re.fullmatch(
        f"{_SCORE}|points|pts", letters(row[columns[Column.RESULT]])
    )
    scores = _score_columns(row, _SCORE if worded else f"{_SCORE}|points|pts|result")
    if len(scores) == 2 and not worded:
        columns[Column.RESULT] = scores[0]
    return Layout(grid, row, columns, scores if worded or len(scores) == 2 else ())


def _score_columns(row: Row, noun: str) -> tuple[int, ...]:
    """Such as “home score” and “away score”, or “score” twice."""

    def places(seat: str) -> list[int]:
        pattern = f"(?:{seat})(?:{noun})|(?:{noun})(?:{seat})"
        return [place for place, cell in enumerate(row.cells) if re.fullmatch(pattern, letters(cell))]

    first, second = places(_FIRST_SEAT), places(_SECOND_SEAT)
    return (first[0], second[0]) if first and second else tuple(first) if len(first) <= 2 else ()


def _columns(row: Row) -> dict[Column, int]:
    named = sorted((meaning, place) for place, cell in enumerate(row.cells) if (meaning := _meaning(cell)))
    columns = {column: place for (column, _), place in reversed(named)}
    if Column.RESULT in columns and Column.OPPONENT not in columns and (team := team_column(row)) is not None:
        # A cooperative sheet may list each team's players too.
        columns[Column.PLAYER] = team
    return columns


def team_column(row: Row) -> int | None:
    return next((place for place, cell in enumerate(row.cells) if letters(cell) in _TEAM), None)
