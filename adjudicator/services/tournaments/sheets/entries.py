"""Which rows of a results sheet hold a result, and in which round. Titles, notes and totals are left out."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise

from adjudicator.engine.errors import Ambiguous, Unreadable
from adjudicator.services.games.listing import search_words
from adjudicator.services.tournaments.names import checked_name, name_key
from adjudicator.services.tournaments.sheets.grid import Remarks, Row
from adjudicator.services.tournaments.sheets.headings import Column, Layout
from adjudicator.services.tournaments.sheets.wording import read_round, result_in, round_in
from adjudicator.services.tournaments.sheets.workbook import UNCALCULATED
from domain.tournament.table import BYE, Ending, Mark, Result

_TOTAL = re.compile(
    r"((grand|sub) ?-?)?(totals?|sum|count|average|mean)( (games|rows|points|teams|players))?:?", re.I
)
_SPREADSHEET_ERROR = re.compile(rf"#(N/A|REF!|NAME\?|VALUE!|DIV/0!|NULL!|NUM!)|{UNCALCULATED}")
_WORDS_IN_A_NAME = 4
# Below an empty row, a remark is the likelier.
_WORDS_IN_A_NAME_SET_APART = 2


@dataclass(frozen=True)
class Line:
    """A row that should hold a result."""

    layout: Layout
    row: Row
    # 0 in a list that has no rounds.
    round: int

    def __getitem__(self, column: Column) -> str:
        return self.layout.cell(self.row, column)


@dataclass(frozen=True)
class Listed:
    """One table, as a sheet gives it."""

    round: int
    names: tuple[str, ...]
    result: Result | None
    bye_points: str = ""
    # Its number, where the sheet gives one with the round.
    table: int = 0


def result_of(marks: Sequence[Mark], scores: Sequence[Fraction] = ()) -> Result | None:
    """None for a game that is not over."""
    if Mark.BYE in marks:
        return BYE
    ending = Ending.FORFEITED if Mark.ABSENT in marks else Ending.PLAYED
    return Result(tuple(marks), ending, scores=tuple(map(str, scores))) if marks else None


class Roll:
    """The names in a sheet, each spelt as where it first stands."""

    def __init__(self) -> None:
        self._names: dict[str, str] = {}

    def __iter__(self) -> Iterator[str]:
        return iter(self._names.values())

    def read(self, cell: str) -> str:
        if _SPREADSHEET_ERROR.fullmatch(cell):
            raise Unreadable("A name is a formula that gives no name. Type the name, with ' before any =.")
        return self._names.setdefault(name_key(cell), checked_name(cell))

    def lookalikes(self) -> list[list[str]]:
        """Names that differ only in accents or punctuation, and so may be one entrant's."""
        groups: dict[str, list[str]] = {}
        for name in self:
            groups.setdefault("".join(search_words(name)) or name, []).append(name)
        return [group for group in groups.values() if len(group) > 1]


def is_total(row: Row) -> bool:
    return bool(_TOTAL.fullmatch(row.filled[0]))


def is_note(row: Row, above: int) -> bool:
    """Whether a row with one cell reads as a remark, and not as a name under the row numbered `above`."""
    text = row.filled[0]
    longest_name = _WORDS_IN_A_NAME if row.number == above + 1 else _WORDS_IN_A_NAME_SET_APART
    return text.startswith(("#", "*")) or ": " in f"{text} " or len(text.split()) > longest_name


def named_round(layout: Layout) -> int | None:
    """The round that a worksheet's name or a title gives, as in “Round 2”."""
    labels = (*(row.filled[0] for row in reversed(layout.titles) if len(row.filled) == 1), layout.grid.name)
    return next((round_in(label) for label in labels if label[:1].isalpha() and round_in(label)), None)


def lines_of(layout: Layout, remarks: Remarks, *, default_round: int | None = None) -> Iterator[Line]:
    body = layout.body
    names = _names(layout, body)
    written = [number for row in body if (number := round_in(layout.cell(row, Column.ROUND)))]
    # Where each round is written just once, as in merged cells, it holds for the rows below it.
    carried = len(set(written)) == len(written)
    current = named_round(layout) or (None if written else default_round)
    headed = any(
        len(row.filled) == 1 and row.filled[0][:1] in "Rr" and _heads_round(row, names) for row in body
    )
    roundless = not (current or headed or any(layout.cell(row, Column.ROUND) for row in body))
    last = max((row.number for row in body if result_in(layout.cell(row, Column.RESULT))), default=0)
    for above, row in pairwise([layout.headings, *body]):
        cell = layout.cell(row, Column.ROUND)
        if len(row.filled) == 1 and (cell or row.filled[0][:1] in "Rr") and _heads_round(row, names):
            current = round_in(row.filled[0])
        elif row.filled[-1] == "annulled" and len(row.cells) > len(layout.columns):
            remarks.leave_out(row, "is annulled")
        elif _is_aside(layout, row, min(above.number, last), names, below_table=row.number > last):
            remarks.leave_out(row, "holds no result")
        else:
            with remarks.reading(row):
                _require_aligned(layout, row)
                if not roundless:
                    current = read_round(cell or (str(current) if current and carried else ""))
                yield Line(layout, row, current or 0)


def _names(layout: Layout, body: Sequence[Row]) -> set[str]:
    """Of those who have a result somewhere."""
    results = (row for row in body if result_in(layout.cell(row, Column.RESULT)) and not _is_sum(layout, row))
    cells = (layout.cell(row, column) for row in results for column in (Column.PLAYER, Column.OPPONENT))
    return {name_key(cell) for cell in cells if cell}


def _heads_round(row: Row, names: set[str]) -> bool:
    return round_in(row.filled[0]) is not None and name_key(row.filled[0]) not in names


def _is_sum(layout: Layout, row: Row) -> bool:
    """A player may be called Total, but then has a round, or a result in words."""
    result = layout.cell(row, Column.RESULT)
    return is_total(row) and round_in(layout.cell(row, Column.ROUND)) is None and not result.isalpha()


def _is_aside(layout: Layout, row: Row, above: int, names: set[str], *, below_table: bool) -> bool:
    if _is_sum(layout, row):
        return True
    round_, player, opponent, result = (layout.cell(row, column) for column in Column)
    if round_in(round_) is not None or result_in(result) or names & {name_key(player), name_key(opponent)}:
        return False
    if not (player or opponent or result):
        return len(row.filled) == 1 or below_table or not round_
    if len(row.filled) == 1:
        return not player or is_note(row, above)
    # A separator in a remark splits it into cells.
    return below_table and not result and (bool(round_) or is_note(row, above))


def _require_aligned(layout: Layout, row: Row) -> None:
    """An unquoted decimal comma makes two cells of 0,5, and the first would read as a loss."""
    beyond = row.cells[len(layout.headings.cells) :]
    if layout.grid.separator != "," or not beyond:
        return
    if beyond[0][:1].isdigit() or row[layout.columns[Column.RESULT] + 1].startswith("5"):
        raise Ambiguous(
            "This row has more cells than there are headings. "
            "Put quotation marks around a cell with a comma in it."
        )
