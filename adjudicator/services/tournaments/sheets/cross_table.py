"""Finding a cross-table: a row for each entrant, and a column for each opponent or for each round."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from string import ascii_lowercase

from adjudicator.engine.catalogue import letters
from adjudicator.engine.errors import Unreadable
from adjudicator.services.tournaments.names import name_key
from adjudicator.services.tournaments.numbers import is_number, read_number, show_number
from adjudicator.services.tournaments.ranking import points_by_mark
from adjudicator.services.tournaments.sheets.entries import Listed, is_total
from adjudicator.services.tournaments.sheets.grid import Grid, Remarks, Row
from adjudicator.services.tournaments.sheets.roster import name_in, name_places
from adjudicator.services.tournaments.sheets.wording import is_blank, round_in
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
_NAMES_AN_OPPONENT = re.compile(r"[wdl] ?\d+|\d+ ?[wbs].*|[=+-] ?[wb]?\d+", re.IGNORECASE)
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
        below = (row for row in self.grid.rows if row.number > self.headings.number)
        return [row for row in below if row not in self.rows and row.cells != self.headings.cells]


def cross_table_in(grid: Grid) -> CrossTable | None:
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
            remarks.notice(f"{told} The games count: give any penalty again.")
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
    rows = [row for row in below if name_in(row, places) and len(row.filled) > 1]
    rows = rows[:-1] if rows and is_total(rows[-1]) else rows
    free = {place: cell for place, cell in enumerate(headings.cells) if cell and place not in places}
    names = {name_key(name_in(row, places)): index for index, row in enumerate(below)}
    named = {place: below[names[name_key(cell)]] for place, cell in free.items() if name_key(cell) in names}
    if len(set(named.values())) > 1:
        rows = [row for row in below if row in named.values()]
        yield CrossTable(
            grid, headings, places, rows, {place: rows.index(row) for place, row in named.items()}, False
        )
        return
    numbered = _run({place: round_in(cell) for place, cell in free.items()})
    lettered = _run(
        {place: ascii_lowercase.find(cell.lower()) + 1 for place, cell in free.items() if len(cell) == 1}
    )
    worded = any(letters(free[place]).strip("0123456789") for place in numbered)
    cells = [row[place] for row in rows for place in numbered]
    if numbered and rows and (worded or any(map(_NAMES_AN_OPPONENT.fullmatch, cells))):
        yield CrossTable(grid, headings, places, rows, numbered, True)
    elif len(columns := max(numbered, lettered, key=len)) > 1 and len(rows) >= len(columns):
        rows = rows[: len(columns)]
        order = CrossTable(grid, headings, places, rows, columns, False).numbers()
        # Rows that were sorted by their points may have kept their numbers.
        by_number = sorted(order) == sorted(map(str, columns.values()))
        indices = {place: order.index(str(n)) if by_number else n - 1 for place, n in columns.items()}
        yield CrossTable(grid, headings, places, rows, indices, False)


def _run(numbers: Mapping[int, int | None]) -> dict[int, int]:
    """The places that are numbered 1, 2, 3 and so on, from left to right."""
    run: dict[int, int] = {}
    for place, number in numbers.items():
        if number == len(run) + 1:
            run[place] = number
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
