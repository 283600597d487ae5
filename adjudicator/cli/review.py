from typing import IO

import click

from adjudicator.analysis.review import FORMATS, report, review
from adjudicator.cli._shared import RECORD, json_flag, options_flag, print_json, read_file
from adjudicator.cli._unreadable import errors_as_json
from adjudicator.titles.records import check


@click.command("review")
@click.argument("file", type=RECORD)
@json_flag
@click.option("--format", "form", type=click.Choice(list(FORMATS)), help="Print a report to post.")
@options_flag
def command(file: IO[bytes], as_json: bool, form: str | None, options: dict[str, str]) -> None:
    """Tell a game's story, its moments, its luck, its mistakes and its pieces.

    Exits with 0 whatever the game's mistakes, and 2 if the record cannot be read.
    """
    if as_json and form:
        raise click.UsageError("Give --json or --format, not both.")
    checked = check(read_file(file), options)
    with errors_as_json(as_json):
        reviewed = review(checked.timeline, checked.require_readable(), checked.heading)
    if as_json:
        print_json(reviewed.as_json())
    else:
        click.echo(report(reviewed, form or "text"), nl=False)
