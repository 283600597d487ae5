"""Finding a cross-table: a row for each entrant, and a column for each opponent or for each round."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from adjudicator.engine.catalogue import letters
from adjudicator.engine.errors import Unreadable
from adjudicator.services.tournaments.loading import MOST_ENTRANTS, MOST_ROUNDS
from adjudicator.services.tournaments.names import name_key
from adjudicator.services.tournaments.numbers import is_number, read_number, show_number
from adjudicator.services.tournaments.ranking import points_by_mark
from adjudicator.services.tournaments.sheets.entries import Listed, is_total
from adjudicator.services.tournaments.sheets.grid import Grid, Remarks, Row
from adjudicator.services.tournaments.sheets.roster import name_in, name_places
from adjudicator.services.tournaments.sheets.wording import is_blank, result_in, round_in
from domain.tournament.terms import Scoring

_HEADINGS_WITHIN = 15
_TOTALS = (
    "points",
    "pts",
    "pt",
    "total",
    "totalpoints",
    "tot",
    "score",
    "sum",
    "punkte",
    "pkt",
    "puntos",
    "body",
)
_NUMBERS = ("no", "nr", "num", "number", "", "sno", "snr", "id", "seed", "rank", "rk", "place", "pos", "pl")
_NAMES_AN_OPPONENT = re.compile(r"[wdl] ?\d+|\d+ ?[wbsdl].*|[2-9]\d*[=+-]|[=+-] ?[wb]?\d+", re.IGNORECASE)
# What a win, a draw and a loss commonly score.
SCALES = (("1", "1/2", "0"), ("2", "1", "0"), ("3", "1", "0"), ("3", "2", "1"))


@dataclass(frozen=True)
class CrossTable:
    grid: Grid
    headings: Row
    name_places: Sequence[int]
    rows: Sequence[Row]
    # Each column of games by its place: the round, or the index of the opponent's row.
    columns: dict[int, int]
    by_round: bool

    @property
    def of_teams(self) -> bool:
        return letters(self.headings[self.name_places[0]]).startswith("team")

    def name(self, row: Row) -> str:
        return name_in(row, self.name_places)

    def place_of(self, headings: Sequence[str]) -> int | None:
        free = [
            place
            for place in range(len(self.headings.cells))
            if place not in (*self.columns, *self.name_places)
        ]
        found = (place for heading in headings for place in free if letters(self.headings[place]) == heading)
        return next((place for place in found if any(row[place] for row in self.rows)), None)

    def numbers(self) -> list[str]:
        """What the cells call each row: its number, or else its place in the table."""
        place = self.place_of(_NUMBERS)
        written = [row[place].rstrip(".").removesuffix(".0") for row in self.rows]
        if all(map(str.isdecimal, written)) and len(set(written)) == len(written):
            return [each.lstrip("0") for each in written]
        return [str(number) for number in range(1, len(self.rows) + 1)]

    def left_out(self) -> list[Row]:
        """Above the headings, a row of a few cells is a title. A longer one may be another group's."""
        others = (row for row in self.grid.rows if row.number > self.headings.number or row.filled[2:])
        listed = set(self.rows)
        return [row for row in others if row not in listed and row.cells != self.headings.cells]


def cross_table_in(grid: Grid) -> CrossTable | None:
    if len(grid.rows) > MOST_ENTRANTS + 2 * _HEADINGS_WITHIN:
        return None
    found = (table for row in grid.rows[:_HEADINGS_WITHIN] for table in _under(grid, row))
    return next(found, None)


def fitting_scoring(table: CrossTable, games: Sequence[Listed], given: Scoring, remarks: Remarks) -> Scoring:
    """Checks the column of points against the games. The sheet may have its own points for a win."""
    place = table.place_of(_TOTALS)
    totals = {row: read_number(row[place]) for row in table.rows if _is_plain_number(row[place])}
    others = (Scoring(*scale, bye) for scale in SCALES for bye in (*scale, "0"))
    misfits = {scoring: _misfits(table, games, totals, scoring) for scoring in (given, *others)}
    best = min(misfits, key=lambda scoring: len(misfits[scoring]))
    # Ours may hold penalties, and points that the organiser chose.
    ours = table.headings.cells[:1] == ("no.",) and table.headings.cells[-1] == "total" and table.by_round
    for row, scored in misfits[best].items():
        told = f"{table.name(row)} has {row[place]} points, but the games give {show_number(scored)}."
        if ours:
            remarks.notice(f"{told} The games count: give any penalty or annulment again.")
        else:
            remarks.fault(row, f"{told} Correct the one or the other.")
    if best == given or given != Scoring():
        return given
    win, draw, loss, bye = map(show_number, (best.win, best.draw, best.loss, best.bye))
    remarks.notice(f"As in the sheet, a win scores {win}, a draw {draw}, a loss {loss} and a bye {bye}.")
    return best


def _misfits(
    table: CrossTable, games: Sequence[Listed], totals: dict[Row, Fraction], scoring: Scoring
) -> dict[Row, Fraction]:
    points = points_by_mark(scoring)
    scored: dict[str, Fraction] = defaultdict(Fraction)
    own_scores: dict[str, Fraction] = defaultdict(Fraction)
    for game in (each for each in games if each.result):
        for name, mark in zip(game.names, game.result.marks if game.result else (), strict=True):
            scored[name_key(name)] += Fraction(game.bye_points or points[mark])
        for name, score in zip(game.names, game.result.scores if game.result else (), strict=False):
            own_scores[name_key(name)] += Fraction(score)
    keys = {row: name_key(table.name(row)) for row in totals}
    # Under games' own scores, the column may add those up.
    if own_scores and all(totals[row] == own_scores[key] for row, key in keys.items()):
        return {}
    return {row: scored[key] for row, key in keys.items() if scored[key] != totals[row]}


def _is_plain_number(cell: str) -> bool:
    try:
        read_number(cell)
    except Unreadable:
        return False
    return True


def _under(grid: Grid, headings: Row) -> Iterator[CrossTable]:
    """The cross-table that these headings would make, if they make one."""
    below = [row for row in grid.rows if row.number > headings.number and row.cells != headings.cells]
    if len(headings.filled) < 2 or not (places := name_places(headings) or _wordiest(below)):
        return
    named = [row for row in below if name_in(row, places)]
    rows = [row for row in named if len(row.filled) > 1]
    rows = rows[:-1] if rows and is_total(rows[-1]) else rows
    free = {place: cell for place, cell in enumerate(headings.cells) if cell and place not in places}
    table = CrossTable(grid, headings, places, rows, {}, by_round=False)
    rounds = {place: number for place, cell in free.items() if (number := round_in(cell))}
    worded = {place: number for place, number in rounds.items() if re.search("[a-z]", letters(free[place]))}
    numbered = _run(rounds)
    by_name = {name_key(table.name(row)): row for row in named}
    opponents = {place: by_name[name_key(cell)] for place, cell in free.items() if name_key(cell) in by_name}
    if len(set(opponents.values())) == len(opponents) > 1 and name_key(table.name(headings)) not in by_name:
        listed = {*rows, *opponents.values()}
        crossed = [row for row in named if row in listed]
        if len(crossed) == len(opponents):
            yield replace(
                table, rows=crossed, columns={place: crossed.index(row) for place, row in opponents.items()}
            )
    if rows and 0 < len(set(worded.values())) == len(worded) and max(worded.values()) <= MOST_ROUNDS:
        yield replace(table, columns=worded, by_round=True)
    if any(_NAMES_AN_OPPONENT.fullmatch(row[place]) for row in rows for place in numbered):
        yield replace(table, columns=numbered, by_round=True)
    if 1 < len(numbered) <= len(named) and not any(
        row[place] for row in rows[len(numbered) :] for place in numbered
    ):
        table = replace(table, rows=(rows if len(rows) >= len(numbered) else named)[: len(numbered)])
        # Rows that were sorted by their points may have kept their numbers.
        order = table.numbers()
        kept = sorted(order) == sorted(map(str, numbered.values()))
        yield replace(
            table, columns={place: order.index(str(n)) if kept else n - 1 for place, n in numbered.items()}
        )
    for first in range(max(places) + 1, len(headings.cells) - len(rows) + 1):
        if _is_square(rows, first):
            yield replace(table, columns={first + index: index for index in range(len(rows))})


def _is_square(rows: Sequence[Row], first: int) -> bool:
    """Under any headings, such as initials, a grid shows by its diagonal, where nobody has a result."""
    return len(rows) > 2 and all(
        (index == other) != bool(result_in(cell := row[first + other]) or is_number(cell))
        for index, row in enumerate(rows)
        for other in range(len(rows))
    )


def _run(numbers: Mapping[int, int]) -> dict[int, int]:
    """The places that are numbered 1, 2, 3 and so on."""
    run: dict[int, int] = {}
    for place in sorted(numbers, key=numbers.__getitem__):
        if numbers[place] == len(run) + 1:
            run[place] = len(run) + 1
    return run


def _wordiest(rows: Sequence[Row]) -> list[int]:
    """The first column of words, where no heading says which holds the names."""
    worded = Counter(
        place
        for row in rows
        for place, cell in enumerate(row.cells)
        if not (is_blank(cell) or is_number(cell))
    )
    full = [place for place, count in sorted(worded.items()) if 2 * count > len(rows)]
    # A column of single letters before it only labels the rows.
    longer = [place for place in full[:2] if any(len(row[place]) > 3 for row in rows)]
    return (longer or full)[:1]
