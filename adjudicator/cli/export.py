import sys

import click

from adjudicator.services.games.exchange import export_lines
from adjudicator.store import Store


@click.command("export")
@click.argument("game_id", metavar="ID")
def command(game_id: str) -> None:
    """Print a game's canonical record, then its sealed events in `#@` lines."""
    with Store() as store:
        sys.stdout.writelines(f"{line}\n" for line in export_lines(store, store.games.get(game_id)))
