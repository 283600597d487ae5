"""A roster: the names of players or teams, from a sheet or typed one to a line."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from adjudicator.engine.catalogue import letters
from adjudicator.engine.errors import Ambiguous
from adjudicator.engine.notation.decoding import split_lines
from adjudicator.services.tournaments.names import name_key
from adjudicator.services.tournaments.numbers import is_number
from adjudicator.services.tournaments.sheets.entries import Roll, is_note, is_total
from adjudicator.services.tournaments.sheets.grid import Grid, Remarks, Row, cell_text, refusal
from adjudicator.services.tournaments.sheets.headings import Column, Layout, layout_of, team_column
from adjudicator.services.tournaments.sheets.opening import TOP_ROWS, open_sheet

_GIVEN_NAMES = ("firstname", "givenname", "forename", "first")
_FAMILY_NAMES = ("lastname", "familyname", "surname", "last")


def typed_roster(text: str) -> list[str]:
    """A comma is part of a name here. Cells that were copied from a spreadsheet are read as a sheet."""
    if "\t" in text.strip():
        return read_roster(text.encode(errors="replace"))
    rows = (Row(number, (cell_text(line),)) for number, line in enumerate(split_lines(text), 1))
    return _distinct(((row, row[0]) for row in rows if row.filled), Remarks())


def read_roster(data: bytes, *, teams: bool = False) -> list[str]:
    """`teams` says which to take from a sheet that names both players and their teams."""
    remarks = Remarks()
    grid = max(open_sheet(data, _fit, remarks), key=lambda each: bool(_name_columns(each)))
    layout, places = _name_columns(grid) or _unheaded(grid)
    if teams and (place := team_column(layout.headings)) is not None:
        places = [place]
    return _distinct(_named_rows(layout, places), remarks)


def _name_columns(grid: Grid) -> tuple[Layout, list[int]] | None:
    for row in grid.rows[:TOP_ROWS]:
        headings = [letters(cell) for cell in row.cells]
        parts = [
            [headings.index(name) for name in names if name in headings]
            for names in (_GIVEN_NAMES, _FAMILY_NAMES)
        ]
        if all(parts):
            return Layout(grid, row, {Column.PLAYER: parts[0][0]}), [part[0] for part in parts]
        layout = layout_of(Grid([row]))
        if (place := layout.columns.get(Column.PLAYER)) is not None and not _is_label(row):
            return Layout(grid, row, {Column.PLAYER: place}), [place]
    return None


def _is_label(row: Row) -> bool:
    """“Player 1” heads a column of results, but in a roster it is somebody's name."""
    heading = letters(row[layout_of(Grid([row])).columns[Column.PLAYER]])
    return heading.endswith(("1", "one", "playera", "teama")) or heading in ("white", "home")


def _fit(grid: Grid) -> int:
    """Headings that split into most cells are best. Spaces never separate: they are in names."""
    if " " in grid.separator:
        return -1
    headed = _name_columns(grid)
    widths = [len(row.cells) for row in grid.rows]
    return 1_000 + len(headed[0].headings.cells) if headed else min(widths, default=0)


def _unheaded(grid: Grid) -> tuple[Layout, list[int]]:
    worded = {
        place for row in grid.rows for place, cell in enumerate(row.cells) if cell and not is_number(cell)
    }
    if len(worded) > 1:
        raise refusal(
            grid.rows[0].number, "Several columns could hold the names. Head one of them player or team."
        )
    return Layout(grid, Row(0, ()), {Column.PLAYER: min(worded, default=0)}), [min(worded, default=0)]


def _named_rows(layout: Layout, places: list[int]) -> Iterator[tuple[Row, str]]:
    body = layout.body
    for above, row in pairwise([layout.headings, *body]):
        name = " ".join(filter(None, (row[place] for place in places)))
        remark = (
            len(row.filled) == 1
            and row.number > above.number + 1
            and is_note(row, above.number)
            and row is body[-1]
        )
        if name and not is_total(row) and not remark:
            yield row, name


def _distinct(named: Iterable[tuple[Row, str]], remarks: Remarks) -> list[str]:
    roll = Roll()
    rows: dict[str, Row] = {}
    for row, name in named:
        with remarks.reading(row):
            if (first := rows.setdefault(name_key(roll.read(name)), row)) is not row:
                raise Ambiguous(
                    f"“{name}” is in {first.label} too. Two entrants need names that tell them apart."
                )
    remarks.require_no_faults()
    return list(roll)
