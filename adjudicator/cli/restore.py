from pathlib import Path

import click

from adjudicator.cli._shared import progress_bar
from adjudicator.store import Store
from adjudicator.store.copying import restore_backup


@click.command("restore")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def command(file: Path) -> None:
    """Fill an empty store from a backup."""
    with Store() as store, progress_bar("Restoring") as progress:
        count = restore_backup(file, store, progress)
    click.echo(f"Restored {count:,} events. `afteraction verify` checks their seals.")
