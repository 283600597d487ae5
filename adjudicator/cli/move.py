import click

from adjudicator.cli._shared import progress_bar
from adjudicator.store import Store
from adjudicator.store.copying import copy_store


@click.command("move")
@click.argument("target")
def command(target: str) -> None:
    """Copy the store to an empty one, with its seals and links intact.

    TARGET is a PostgreSQL URL or a folder. Stop the servers first. The old store is left as it is.
    """
    with Store() as source, Store(target) as destination, progress_bar("Moving") as progress:
        head = source.journal.head()
        count = copy_store(source, destination, progress)
        if source.journal.head() != head:
            raise click.ClickException(
                "The store was written to during the move, so the copy lacks its newest events. "
                "Stop the servers, and move it again to an empty store."
            )
    variable = "AFTERACTION_DATABASE_URL" if "://" in target else "AFTERACTION_DATA"
    click.echo(f"Copied {count:,} events. Set {variable} to the new store to use it.")
