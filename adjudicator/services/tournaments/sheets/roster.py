"""A roster: the names of players or teams, from a sheet or typed one to a line."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from adjudicator.engine.catalogue import letters
from adjudicator.engine.errors import Ambiguous
from adjudicator.engine.notation.decoding import split_lines
from adjudicator.services.games.listing import search_words
from adjudicator.services.tournaments.names import name_key
from adjudicator.services.tournaments.numbers import is_number
from adjudicator.services.tournaments.sheets.entries import Roll, is_total
from adjudicator.services.tournaments.sheets.grid import Grid, Remarks, Row, cell_text, refusal
from adjudicator.services.tournaments.sheets.headings import Column, layout_of, team_column
from adjudicator.services.tournaments.sheets.opening import TOP_ROWS, open_sheet

# Without accents. “Name” is whichever part the other column leaves.
_GIVEN_NAMES = (
    "firstname firstnames givenname givennames forename forenames first "
    "vorname prenom nombre nome voornaam imie jmeno"
)
_FAMILY_NAMES = (
    "lastname familyname surname secondname last "
    "nachname familienname nom apellido apellidos cognome achternaam nazwisko prijmeni"
)
_MOST_TITLES = 5
_NUMBERING = re.compile(r"\d{1,4}[.)] +")
_TITLE = re.compile(
    r"\b(championships?|tournament|open|cup|league|club night|event|season|entries|entrants|participants|"
    r"roster|list|registrations?|players|teams|sign-?ups?|\w+day at|(19|20)\d\d)\b",
    re.IGNORECASE,
)
_REMARK = re.compile(
    r"[#*] .*|.*:( .*)?|\d+ (players|teams|entrants|entries).*|(\S+ ){4}.*[.!]|.{61,}", re.IGNORECASE
)


class Roster(NamedTuple):
    names: list[str]
    # Each row that was left out.
    notices: list[str]


def typed_roster(text: str, *, teams: bool = False) -> Roster:
    """A comma is part of a name here. Cells that were copied from a spreadsheet are read as a sheet."""
    if "\t" in text.strip():
        return read_roster(text.encode(errors="replace"), teams=teams)
    rows = (Row(number, (cell_text(line),)) for number, line in enumerate(split_lines(text), 1))
    return _distinct(((row, row[0]) for row in rows if row.filled), Remarks())


def read_roster(data: bytes, *, teams: bool = False, encoding: str = "") -> Roster:
    """`teams` says which to take from a sheet that names both players and their teams."""
    remarks = Remarks()
    grids = open_sheet(data, _fit, remarks, encoding)
    grid = max(grids, key=lambda each: bool(_headings(each)))
    for other in (each for each in grids if each is not grid):
        remarks.notice(f"Left out the worksheet “{other.name}”.")
    if headings := _headings(grid):
        team = team_column(headings) if teams else None
        places = name_places(headings) if team is None else [team]
        body = [row for row in grid.rows if row.number > headings.number]
    else:
        body = list(_below_titles(grid.rows))
        places = [_only_column_of_words(body)]
    named = [
        (row, _whole_name(row, block, headings))
        for block in _blocks(places, headings)
        for row in body
        if _is_entrant(row, body, block, headings)
    ]
    kept = {headings, *(row for row, _ in named)}
    for row in (each for each in grid.rows if each not in kept):
        remarks.leave_out(row, "is taken for no entrant")
    if not named:
        raise refusal(grid.rows[0].number, "This roster has no names.")
    if all(_NUMBERING.match(name) for _, name in named):
        named = [(row, _NUMBERING.sub("", name, count=1)) for row, name in named]
    return _distinct(named, remarks)


def name_places(headings: Row) -> list[int]:
    """The column of the names under these headings; or two, the given name first; or none."""
    words = ["".join(search_words(cell)) for cell in headings.cells]

    def place(names: str) -> int | None:
        return next((words.index(name) for name in names.split() if name in words), None)

    given, family, plain = place(_GIVEN_NAMES), place(_FAMILY_NAMES), place("name names")
    parts = [
        each
        for each in (plain if given is None else given, plain if family is None else family)
        if each is not None
    ]
    if len(set(parts)) == 2:
        return parts
    whole = layout_of(Grid([headings])).columns.get(Column.PLAYER)
    return parts[:1] if whole is None or _is_label(headings[whole]) else [whole]


def name_in(row: Row, places: Sequence[int]) -> str:
    parts = [row[place] for place in places if row[place]]
    # A column headed “name” may hold the whole name already.
    whole = len(parts) == 2 and next(
        (one for one, other in (parts, parts[::-1]) if f" {other} " in f" {one} " and one != other), ""
    )
    return whole or " ".join(parts)


def _blocks(places: Sequence[int], headings: Row | None) -> list[list[int]]:
    """A long list may go on beside itself, under the same headings."""
    if not headings:
        return [list(places)]
    shifted = ([place + shift for place in places] for shift in range(len(headings.cells)))
    return [
        each
        for each in shifted
        if all(headings[at] == headings[place] for at, place in zip(each, places, strict=True))
    ]


def _whole_name(row: Row, places: Sequence[int], headings: Row | None) -> str:
    """Under a single heading, “Lee, Ann” is one name that its comma has split."""
    is_split = headings and len(headings.cells) == 1 and len(row.filled) == 2 and row.filled[1].istitle()
    return ", ".join(row.filled) if is_split else name_in(row, places)


def _headings(grid: Grid) -> Row | None:
    """A title such as “Players” may stand above the real headings."""
    found = [row for row in grid.rows[:TOP_ROWS] if name_places(row)]
    if len(found) > 1 and len(found[0].filled) == 1:
        follows = grid.rows.index(found[1]) == grid.rows.index(found[0]) + 1
        if follows or len(found[1].filled) > 1:
            return found[1]
    return found[0] if found else None


def _is_label(cell: str) -> bool:
    """“Player 1” heads a column of results, but in a roster it is somebody's name."""
    heading = letters(cell)
    return heading.endswith(("1", "one", "playera", "teama")) or heading in ("white", "home")


def _fit(grid: Grid) -> int:
    """Headings that split into most cells are best. Spaces never separate: they are in names."""
    if " " in grid.separator:
        return -1
    if headings := _headings(grid):
        return 1_000 + len(headings.cells)
    return min((len(row.cells) for row in _below_titles(grid.rows)), default=0)


def _below_titles(rows: Sequence[Row]) -> Sequence[Row]:
    """With no headings, a title shows by being unlike the rows below it, or by standing apart from them."""
    fewest = max(2, len(rows) - _MOST_TITLES)
    while len(rows) > fewest and len(rows[0].filled) == 1:
        first, *rest = rows
        listed = [row for row in rest if not _REMARK.fullmatch(row.filled[0])] or rest
        narrower = all(len(row.filled) > 1 for row in rest[1:])
        apart = rest[0].number > first.number + 1 and listed[-1].number - listed[0].number == len(listed) - 1
        worded = _TITLE.search(first.filled[0]) and not any(
            _TITLE.search(row.filled[-1]) for row in rest[1:-1]
        )
        if not (narrower or apart or worded or _REMARK.fullmatch(first.filled[0])):
            break
        rows = rest
    return rows


def _only_column_of_words(rows: Sequence[Row]) -> int:
    listed = [row for row in rows if not (is_total(row) or _REMARK.fullmatch(row.filled[0]))]
    worded = {place for row in listed for place, cell in enumerate(row.cells) if cell and not is_number(cell)}
    if len(worded) > 1:
        raise refusal(
            rows[0].number, "Several columns could hold the names. Head one of them player or team."
        )
    return min(worded, default=0)


def _is_entrant(row: Row, body: Sequence[Row], places: Sequence[int], headings: Row | None) -> bool:
    if not name_in(row, places) or (headings and row.filled == headings.filled):
        return False
    if is_total(row):
        # Somebody may be called Count. A total stands at the end, and has a number or is called just that.
        counts = any(map(is_number, row.filled)) or letters(row.filled[0]).endswith("total")
        return not (
            counts and row in body[-3:] and all(len(each.filled) == 1 for each in body[body.index(row) + 1 :])
        )
    return not (len(row.filled) == 1 and _REMARK.fullmatch(row.filled[0]))


def _distinct(named: Iterable[tuple[Row, str]], remarks: Remarks) -> Roster:
    roll = Roll()
    rows: dict[str, Row] = {}
    for row, name in named:
        with remarks.reading(row):
            if (first := rows.setdefault(name_key(roll.read(name)), row)) is not row:
                raise Ambiguous(
                    f"“{name}” is in {first.label} too. Two entrants need names that tell them apart."
                )
    remarks.require_no_faults()
    return Roster(list(roll), remarks.notices)
