"""Making a tournament from a sheet of results."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from adjudicator.engine.catalogue import letters
from adjudicator.engine.notation.spelling import listing
from adjudicator.services.tournaments.loading import MOST_ENTRANTS
from adjudicator.services.tournaments.organising import entry_events
from adjudicator.services.tournaments.sheets import cooperative, head_to_head
from adjudicator.services.tournaments.sheets.cross_table import CrossTable, cross_table_in, fitting_scoring
from adjudicator.services.tournaments.sheets.crossings import read_crossings
from adjudicator.services.tournaments.sheets.entries import Listed, Roll, lines_of, named_round
from adjudicator.services.tournaments.sheets.grid import Grid, Remarks, Row, refusal
from adjudicator.services.tournaments.sheets.headings import Column, Layout, columns_named, layout_of
from adjudicator.services.tournaments.sheets.opening import open_sheet
from adjudicator.services.tournaments.sheets.wording import round_in
from adjudicator.services.tournaments.terms import TITLE_CHARACTERS, new_terms
from adjudicator.store import Store
from adjudicator.store.codec import Stamp
from domain.core.events import Event
from domain.tournament.aggregate import Tournament
from domain.tournament.events import RoundOpened, TournamentCreated
from domain.tournament.table import BYE
from domain.tournament.table_events import ResultEntered, TableSeated
from domain.tournament.terms import System, Terms

UNTITLED = "Imported results"

_NEEDED = (
    "A sheet of results has the headings round, player, opponent and result; "
    "a cooperative one has team, result and a column for each criterion. A cross-table will do too."
)


@dataclass(frozen=True)
class Sheet:
    terms: Terms
    names: list[str]
    tables: list[Listed]
    notices: list[str]


def import_sheet(
    store: Store, data: bytes, stamp: Stamp, terms: Terms | None = None, *, name: str = "", encoding: str = ""
) -> tuple[Tournament, list[str]]:
    """The tournament, and notices of what was left out. Raises `UnreadableSheet`, and stores nothing."""
    sheet = read_sheet(data, terms, name=name, encoding=encoding)
    return store.repository(Tournament).create(_events(sheet), stamp), sheet.notices


def read_sheet(data: bytes, terms: Terms | None = None, *, name: str = "", encoding: str = "") -> Sheet:
    """The sheet gives what `terms` leave empty. Its file's `name` is the title, if it has no title row."""
    given = terms or Terms("")
    given = new_terms(replace(given, title=given.title or UNTITLED))
    remarks, roll = Remarks(), Roll()
    grids = open_sheet(data, _fit, remarks, encoding)
    if crossed := _cross_table(grids, remarks):
        grid, headings = crossed.grid, crossed.headings
        read, tables = _read_cross_table(crossed, given, roll, remarks)
    else:
        layouts = _layouts(grids, remarks)
        grid, headings = layouts[0].grid, layouts[0].headings
        read, tables = _read_list(layouts, given, roll, remarks)
    remarks.require_no_faults()
    if not tables:
        raise refusal(headings.number, "There are no results under these headings.")
    if len(names := list(roll)) > MOST_ENTRANTS:
        raise refusal(headings.number, f"A tournament has at most {MOST_ENTRANTS:,} entrants.")
    for group in roll.lookalikes():
        remarks.notice(f"{listing(group)} count as different entrants. If they are one, spell them alike.")
    title = (terms and terms.title) or (_title(grid, headings) or name.strip() or UNTITLED)[:TITLE_CHARACTERS]
    return Sheet(new_terms(replace(read, title=title)), names, tables, remarks.notices)


def _read_list(
    layouts: Sequence[Layout], terms: Terms, roll: Roll, remarks: Remarks
) -> tuple[Terms, list[Listed]]:
    first = layouts[0]
    teams = _is_cooperative(first)
    lines = [line for each in layouts for line in lines_of(each, remarks, default_round=1 if teams else None)]
    if not teams:
        return replace(terms, criteria=()), head_to_head.read_games(lines, roll, remarks, terms.scoring.draw)
    if terms.criteria:
        criteria = cooperative.as_chosen(terms.criteria, first)
    else:
        criteria = cooperative.criteria_in(first, lines, remarks)
    tables = cooperative.read_teams(lines, criteria, roll, remarks)
    return replace(terms, cooperative=True, criteria=tuple(criteria)), tables


def _read_cross_table(
    table: CrossTable, terms: Terms, roll: Roll, remarks: Remarks
) -> tuple[Terms, list[Listed]]:
    games = read_crossings(table, roll, remarks, terms.scoring.draw)
    remarks.require_no_faults()
    if teams := table.of_teams and all(len(each.names) == 1 for each in games):
        remarks.notice("A cross-table holds no figures, so only the results rank the teams.")
    scoring = fitting_scoring(table, games, terms.scoring, remarks)
    system = System.SWISS if table.by_round else System.ROUND_ROBIN
    return replace(terms, cooperative=teams, criteria=(), scoring=scoring, system=system), games


def _fit(grid: Grid) -> int:
    """A cross-table is better than headings that name too little for a list of games."""
    named = 2 * columns_named(grid)
    return max(named, 5) if named < 5 and cross_table_in(grid) else named


def _cross_table(grids: Sequence[Grid], remarks: Remarks) -> CrossTable | None:
    """The first, unless a worksheet lists the results, which says more."""
    if any(not _missing(layout_of(grid)) for grid in grids):
        return None
    table = next(filter(None, map(cross_table_in, grids)), None)
    for grid in (each for each in grids if table and each is not table.grid):
        remarks.notice(f"Left out the worksheet “{grid.name}”: the cross-table gives the results.")
    return table


def _is_cooperative(layout: Layout) -> bool:
    heading = letters(layout.cell(layout.headings, Column.PLAYER))
    return Column.OPPONENT not in layout.columns and heading.startswith("team")


def _missing(layout: Layout) -> list[Column]:
    if _is_cooperative(layout):
        # A team's points are not its result, though a player's are.
        counted = letters(layout.cell(layout.headings, Column.RESULT)) in ("", "points", "pts", "score")
        return [Column.RESULT] if counted else []
    return [column for column in Column if column not in (*layout.columns, Column.ROUND)]


def _layouts(grids: Sequence[Grid], remarks: Remarks) -> list[Layout]:
    """Each worksheet that holds results: a workbook may have one for each round."""
    every = [layout_of(grid) for grid in grids]
    whole = [layout for layout in every if not _missing(layout)]
    if not whole:
        nearest = max(every, key=lambda layout: len(layout.columns))
        lack = (
            f"There is no column headed {listing(_missing(nearest), 'or')}."
            if nearest.columns
            else "No headings were found."
        )
        raise refusal(nearest.headings.number, f"{lack} {_NEEDED}")
    games = [layout for layout in whole if not _is_cooperative(layout)]
    in_rounds = [layout for layout in games if Column.ROUND in layout.columns or named_round(layout)]
    chosen = in_rounds or games or whole
    for layout in every:
        if layout in chosen:
            layout.require_no_doubles()
        else:
            remarks.notice(f"Left out the worksheet “{layout.grid.name}”, which has no headings of results.")
    return chosen


def _title(grid: Grid, headings: Row) -> str:
    above = [row for row in grid.rows if row.number < headings.number]
    # Not that of another table further up.
    start = max((at + 1 for at, row in enumerate(above[1:], 1) if row.filled[2:]), default=0)
    texts = (row.filled[0].lstrip("# ") for row in above[start:] or above)
    return next((text for text in texts if round_in(text) is None), "")


def _events(sheet: Sheet) -> Iterator[Event]:
    yield TournamentCreated(sheet.terms)
    entries = list(entry_events(Tournament(id=""), sheet.names))
    yield from entries
    ids = {entry.name: entry.entrant for entry in entries}
    numbers: Counter[int] = Counter()
    for listed in sorted(sheet.tables, key=lambda each: (each.round, len(each.names) == 1, each.table)):
        if not numbers[listed.round]:
            yield RoundOpened(listed.round, sheet.terms.conditions, berger=True)
        numbers[listed.round] += 1
        place = (listed.round, numbers[listed.round])
        seating = tuple(ids[name] for name in listed.names)
        yield TableSeated(*place, seating, listed.result == BYE, sided=False, bye_points=listed.bye_points)
        if listed.result and listed.result != BYE:
            yield ResultEntered(*place, listed.result)
