from typing import IO

import click

from adjudicator.cli._shared import RECORD, progress_bar, read_file
from adjudicator.titles.records import simulate
from domain.titles import GAMES


@click.command("simulate")
@click.option("--game", required=True, help=f"One of: {', '.join(GAMES)}.")
@click.option("--steps", default=100, show_default=True, help="At least this many steps.")
@click.option("--seed", default=1, show_default=True, help="The same seed gives the same record.")
@click.option("--box", type=RECORD, help="A box file, whose cards and tables are played with.")
def command(game: str, steps: int, seed: int, box: IO[bytes] | None) -> None:
    """Print a record of random legal play."""
    with progress_bar("Simulating") as progress:
        record = simulate(game, steps, seed, box=read_file(box) if box else None, progress=progress)
    click.echo(record, nl=False)
