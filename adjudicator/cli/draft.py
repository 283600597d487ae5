from typing import IO

import click

from adjudicator.analysis.notes import draft
from adjudicator.cli._shared import RECORD, read_file
from adjudicator.engine.notation.spelling import counted


@click.command("draft")
@click.argument("file", type=RECORD)
def command(file: IO[bytes]) -> None:
    """Print a record drafted from headers, a set-up and loose notes.

    Words that make no sure line stay in it as notes. Exits with 2 if there is no game or no set-up.
    """
    drafted = draft(read_file(file))
    click.echo(drafted.record, nl=False)
    if doubts := sum(left.is_doubtful for left in drafted.left):
        click.echo(f"{counted(doubts, 'phrase')} may hold an action, and stayed as a note.", err=True)
