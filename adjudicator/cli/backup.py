from pathlib import Path

import click

from adjudicator.cli._shared import progress_bar
from adjudicator.store import Store
from adjudicator.store.copying import back_up


@click.command("backup")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def command(file: Path) -> None:
    """Copy the whole store to a new file, even while a server runs."""
    with Store() as store, progress_bar("Backing up") as progress:
        count = back_up(store, file, progress)
    click.echo(f"Backed up {count:,} events to {file}. It opens private games too, so keep it safe.")
