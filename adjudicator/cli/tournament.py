import sys
from pathlib import PurePath
from typing import IO

import click

from adjudicator.cli._shared import RECORD, json_flag, print_json, progress_bar, read_file
from adjudicator.services.evidence.archive import export_archive, import_archive, open_archive
from adjudicator.services.evidence.archive_file import is_archive
from adjudicator.services.tournaments.exporting import SHEETS, as_csv, as_xlsx
from adjudicator.services.tournaments.numbers import show_number
from adjudicator.services.tournaments.ranking import Standing, Standings, standings_of
from adjudicator.services.tournaments.reporting import record_results
from adjudicator.services.tournaments.sheets.grid import MOST_BYTES
from adjudicator.services.tournaments.sheets.importing import import_sheet
from adjudicator.services.tournaments.terms import read_criterion, read_tiebreaks
from adjudicator.services.tournaments.wording import criterion_label
from adjudicator.store import Store
from adjudicator.store.codec import Stamp
from domain.tournament.terms import USUAL_TIEBREAKS, Scoring, Terms, TieBreak

# Wide enough that no name is wrapped when the output goes to a file or a pipe.
_UNBOUNDED_WIDTH = 500


@click.group("tournament")
def command() -> None:
    """Import a sheet of results or an archive, print standings, and export."""


@command.command("import")
@click.argument("file", type=RECORD)
@click.option("--title", default="", help="By default the sheet's title row, or else the file's name.")
@click.option(
    "--tiebreaks",
    default=", ".join(USUAL_TIEBREAKS),
    show_default=True,
    help=f"In order, with commas: any of {', '.join(TieBreak)}.",
)
@click.option(
    "--criteria", default="", help="For teams, such as “turns, most objectives”. By default, the columns."
)
@click.option(
    "--points",
    nargs=4,
    default=("1", "1/2", "0", "1"),
    show_default=True,
    metavar="WIN DRAW LOSS BYE",
    help="Points.",
)
@click.option("--encoding", default="", metavar="NAME", help="Such as cp1250, where a file's own is unclear.")
def import_(
    file: IO[bytes], title: str, tiebreaks: str, criteria: str, points: tuple[str, ...], encoding: str
) -> None:
    """Make a tournament from a CSV or xlsx sheet, or restore an archive, and print its id.

    The headings are round, player, opponent and result; or, for a cooperative game, team, result and a column
    for each criterion. A cross-table will do too.

    Each unclear row is named; nothing is then stored, and the exit status is 2.
    """
    if is_archive(data := read_file(file)):
        _import_archive(data)
        return
    terms = Terms(
        title,
        scoring=Scoring(*points),
        tiebreaks=read_tiebreaks(tiebreaks.split(",")),
        criteria=tuple(read_criterion(each) for each in criteria.split(",") if each.strip()),
    )
    path = str(getattr(file, "name", "<stdin>"))
    name = "" if path == "<stdin>" else PurePath(path).stem
    with Store() as store:
        tournament, notices = import_sheet(
            store, data[: MOST_BYTES + 1], Stamp(), terms, name=name, encoding=encoding
        )
    click.echo(tournament.id)
    for notice in notices:
        click.echo(notice, err=True)


@command.command()
@click.argument("tournament_id", metavar="ID")
@json_flag
def standings(tournament_id: str, as_json: bool) -> None:
    """Print the standings, best first."""
    with Store() as store:
        ranked = standings_of(store, tournament_id.strip())
    if as_json:
        print_json(ranked.as_json())
    else:
        _print_table(ranked)


@command.command()
@click.argument("tournament_id", metavar="ID")
@click.argument("file", type=click.Path(dir_okay=False, allow_dash=True))
@click.option("--sheet", type=click.Choice(list(SHEETS)), default="standings", help="What a CSV file holds.")
def sheet(tournament_id: str, file: str, sheet: str) -> None:
    """Write a CSV file; or, if FILE ends in .xlsx, a workbook of standings, results and cross-table."""
    with Store() as store:
        ranked = standings_of(store, tournament_id.strip())
    _write(file, as_xlsx(ranked) if file.lower().endswith(".xlsx") else as_csv(ranked, sheet))


@command.command()
@click.argument("tournament_id", metavar="ID")
@click.argument("file", type=click.Path(dir_okay=False, allow_dash=True), required=False)
def export(tournament_id: str, file: str | None) -> None:
    """Write the tournament and its games as one archive, which verifies and imports on another machine.

    Without FILE it goes to the standard output; or, if that is a terminal, to ID.zip.
    """
    with Store() as store, progress_bar("Archiving") as progress:
        tournament = record_results(store, tournament_id.strip(), Stamp())
        archive = export_archive(store, tournament.id, progress)
    file = file or (f"{tournament.id}.zip" if sys.stdout.isatty() else "-")
    _write(file, archive)
    if file != "-":
        click.echo(file)


def _write(file: str, data: bytes) -> None:
    try:
        with click.open_file(file, "wb") as output:
            output.write(data)
    except OSError as error:
        raise click.FileError(file, error.strerror) from error


def _import_archive(data: bytes) -> None:
    with progress_bar("Verifying") as progress:
        archive = open_archive(data, progress)
    with Store() as store:
        imported = import_archive(store, archive, Stamp())
    click.echo(imported.tournament.id)
    if imported.notice:
        click.echo(imported.notice, err=True)


def _print_table(ranked: Standings) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table

    terms = ranked.board.tournament.terms
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    table.add_column("Rank", justify="right")
    table.add_column("Team" if terms.cooperative else "Player", overflow="fold")
    for name in ("points", *ranked.measures):
        table.add_column(criterion_label(name), justify="right", overflow="fold")
    table.add_column("Decided by")
    table.add_column("")
    for row in ranked.rows:
        numbers = (
            "–" if each is None else show_number(each) for each in (row.tally.points, *row.measures.values())
        )
        table.add_row(str(row.rank), row.entrant.name, *numbers, row.decided_by, "; ".join(_remarks(row)))
    console = Console(markup=False, emoji=False, highlight=False)
    if not console.is_terminal:
        console.width = _UNBOUNDED_WIDTH
    console.print(terms.title, style="bold")
    console.print(table)


def _remarks(row: Standing) -> list[str]:
    remarks = (
        row.byes_counted,
        f"penalty of {show_number(row.tally.penalty)}" if row.tally.penalty else "",
        "provisional" if row.provisional else "",
        "annulled" if row.annulled else "",
        "withdrawn" if row.entrant.withdrawn else "",
    )
    return [remark for remark in remarks if remark]
