"""The command line. A command is loaded only when it is called."""

import gc
import sys
from importlib import import_module
from typing import Any

import click

from adjudicator.cli._shared import with_encoding
from adjudicator.cli._terminal import filtered_output
from adjudicator.engine.errors import AfterActionError, Unreadable, UnreadableRecord

_MODULES = {
    "ask": "ask",
    "backup": "backup",
    "check": "check",
    "compare": "compare",
    "draft": "draft",
    "export": "export",
    "import": "import_",
    "move": "move",
    "restore": "restore",
    "review": "review",
    "simulate": "simulate",
    "token": "token",
    "tournament": "tournament",
    "verify": "verify",
    "why": "why",
}
_ENTRY_POINTS = "afteraction.commands"


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted([*_MODULES, *_from_above()])

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        command: click.Command | None = None
        if module := _MODULES.get(cmd_name):
            command = import_module(f"{__name__}.{module}").command
        elif entry := _from_above().get(cmd_name):
            command = entry.load()
        return command and with_encoding(command)

    def main(self, *arguments: Any, **settings: Any) -> Any:
        with filtered_output():
            return super().main(*arguments, **settings)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except AfterActionError as error:
            click.echo(f"Error: {error}", err=True)
            ctx.exit(2 if isinstance(error, Unreadable | UnreadableRecord) else 1)


def _from_above() -> dict[str, Any]:
    from importlib.metadata import entry_points

    return {entry.name: entry for entry in entry_points(group=_ENTRY_POINTS)}


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="afteraction")
def cli() -> None:
    """A referee and replay service for tabletop games."""


def main() -> None:
    # Records hold names in any script, whatever the terminal's locale says.
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(encoding="utf-8", errors="replace")
    # A game is many small objects and no cycles, which the collector would search every 700 objects.
    gc.set_threshold(20_000)
    cli()
