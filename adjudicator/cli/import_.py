import click

from adjudicator.cli._shared import progress_bar, read_file
from adjudicator.engine.errors import NewerFormat, Refused, Unreadable, UnreadableRecord
from adjudicator.services.games.exchange import import_records
from adjudicator.store import Store


@click.command("import")
@click.argument("files", type=click.Path(allow_dash=True), nargs=-1, required=True)
def command(files: tuple[str, ...]) -> None:
    """Store records or exports, and print each game's id. A file may hold several.

    A file that is refused stores nothing, and the others are still imported. Exits with 2 if one is
    unreadable, and with 1 if one is refused for another reason.
    """
    status = 0
    with Store() as store:
        for name in files:
            try:
                with click.open_file(name, "rb") as file, progress_bar(f"Importing {name}") as progress:
                    for imported in import_records(store, read_file(file), progress):
                        click.echo(imported.game.id)
                        _tell(name, imported.notice)
            except (Unreadable, UnreadableRecord, Refused, NewerFormat, OSError) as error:
                status = max(status, 2 if isinstance(error, Unreadable | UnreadableRecord | OSError) else 1)
                _tell(name, (error.strerror or "") if isinstance(error, OSError) else str(error))
    raise SystemExit(status)


def _tell(name: str, message: str) -> None:
    for line in message.splitlines():
        click.echo(f"{name}: {line}", err=True)
