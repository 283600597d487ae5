import click

from adjudicator.cli._shared import progress_bar
from adjudicator.titles.records import simulate
from domain.titles import GAMES


@click.command("simulate")
@click.option("--game", required=True, help=f"One of: {', '.join(GAMES)}.")
@click.option("--steps", default=100, show_default=True, help="At least this many steps.")
@click.option("--seed", default=1, show_default=True, help="The same seed gives the same record.")
def command(game: str, steps: int, seed: int) -> None:
    """Print a record of random legal play."""
    with progress_bar("Simulating") as progress:
        record = simulate(game, steps, seed, progress=progress)
    click.echo(record, nl=False)
