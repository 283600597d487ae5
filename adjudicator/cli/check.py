from contextlib import suppress
from typing import IO

import click

from adjudicator.cli._account import account, refusal
from adjudicator.cli._shared import RECORD, json_flag, options_flag, print_json, progress_bar, read_file
from adjudicator.engine.errors import Unreadable
from adjudicator.engine.limits import RECORD_BYTES
from adjudicator.engine.notation.decoding import decode, split_lines
from adjudicator.titles.records import check


@click.command("check")
@click.argument("file", type=RECORD)
@json_flag
@options_flag
@click.option("--box", type=RECORD, help="A box file, whose cards and tables the record is judged with.")
def command(file: IO[bytes], as_json: bool, options: dict[str, str], box: IO[bytes] | None) -> None:
    """Adjudicate a record without storing it.

    Exits with 0 if no step is illegal and every `expect` holds, 1 if not, and 2 if it is unreadable.
    """
    source = read_file(file)
    with progress_bar("Checking") as progress:
        report = check(source, options, box=read_file(box) if box else None, progress=progress)
    if as_json:
        print_json(report.as_json())
    elif report.errors:
        lines: list[str] = []
        with suppress(Unreadable):
            lines = split_lines(decode(source)) if len(source) <= RECORD_BYTES else []
        click.echo("\n".join(refusal(report.errors, lines)))
    else:
        click.echo("\n".join(account(report)))
    raise SystemExit(report.exit_status)
