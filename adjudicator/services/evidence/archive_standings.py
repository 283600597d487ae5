"""The standings and results as an archive prints them.

Verifying compares these lines with an archive's, so their wording is part of the format: never change it.
"""

from collections.abc import Iterator
from itertools import zip_longest

from adjudicator.engine.errors import Damaged
from adjudicator.services.tournaments.ranking import Standings
from adjudicator.services.tournaments.table_state import TableState
from domain.tournament.aggregate import Tournament

_COLUMNS = ("rank", "player", "points", "wins", "draws", "losses", "byes", "penalty")


def standings_text(ranked: Standings) -> str:
    tournament = ranked.board.tournament
    state = "Final standings" if ranked.board.final else "Standings so far"
    results = (_result_line(tournament, each) for each in ranked.board.tables)
    return "\n".join([tournament.title, state, "", *_table(ranked), "", "Results", "", *results, ""])


def compare_standings(printed: bytes, expected: str) -> None:
    """Raises `Damaged` at the first line that does not follow from the games."""
    # No more lines are split off than can be compared.
    found = printed.decode("utf-8-sig", "replace").rstrip().split("\n", expected.count("\n"))
    for number, (theirs, ours) in enumerate(
        zip_longest(found, expected.rstrip().split("\n"), fillvalue=""), 1
    ):
        if theirs.split(maxsplit=len(ours)) != ours.split():
            reads, given = (" ".join(line[:300].split()) for line in (theirs, ours))
            raise Damaged(f"Line {number} reads “{reads}”, but the games give “{given}”.")


def _table(ranked: Standings) -> Iterator[str]:
    rows = [[*_COLUMNS, *ranked.measures, "decided by"]]
    for row in (each.as_json() for each in ranked.rows):
        cells = (*(row[name] for name in _COLUMNS), *row["tiebreaks"].values(), row["decided_by"])
        rows.append(["-" if cell is None else str(cell) for cell in cells])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for line in rows:
        yield "  ".join(cell.ljust(width) for cell, width in zip(line, widths, strict=True)).rstrip()


def _result_line(tournament: Tournament, state: TableState) -> str:
    table, result = state.table, state.result
    seats = zip(tournament.names_at(table), table.entrants, strict=True)
    parts = [", ".join(f"{name} ({state.mark_of(entrant) or 'no result'})" for name, entrant in seats)]
    if result and not table.bye:
        parts += [result.ending.value, "from the log" if state.logged else "entered"]
    if state.provisional:
        parts.append("provisional")
    if state.game:
        parts.append(f"game {state.game.id}, revision {state.game.revision}, seal {state.game.seal}")
    return f"Round {table.round}, table {table.number}: {'; '.join(parts)}"
