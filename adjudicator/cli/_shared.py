"""What several commands need."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from time import monotonic
from typing import IO, Any

import click
import msgspec

from adjudicator.engine import limits
from adjudicator.engine.checking import Progress

RECORD = click.File("rb")
_QUIET_SECONDS = 0.5

json_flag = click.option("--json", "as_json", is_flag=True, help="Print JSON for a program to read.")


def _settings(ctx: click.Context, parameter: click.Parameter, values: tuple[str, ...]) -> dict[str, str]:
    for value in values:
        if "=" not in value:
            raise click.BadParameter(f"write NAME=VALUE, not “{value}”")
    return {name.strip(): value.strip() for name, _, value in (text.partition("=") for text in values)}


options_flag = click.option(
    "--option",
    "options",
    multiple=True,
    metavar="NAME=VALUE",
    callback=_settings,
    help="Judge under this option, whatever the record says.",
)


def read_file(file: IO[bytes]) -> bytes:
    """One byte past the limit is enough for the reader to refuse it."""
    return file.read(limits.EXPORT_BYTES + 1)


def print_json(value: Any) -> None:
    click.echo(msgspec.json.format(msgspec.json.encode(value), indent=2))


@contextmanager
def progress_bar(label: str) -> Iterator[Progress | None]:
    """A bar on a terminal's standard error, shown only once the work proves slow."""
    if not sys.stderr.isatty():
        yield None
        return
    started = monotonic()
    with ExitStack() as stack:
        bars: list[Any] = []

        def advance(done: int, total: int) -> None:
            if not bars and monotonic() - started > _QUIET_SECONDS:
                from rich.console import Console
                from rich.progress import Progress as Bar

                bar = stack.enter_context(Bar(console=Console(stderr=True), transient=True))
                bars.extend((bar, bar.add_task(label)))
            if bars:
                bars[0].update(bars[1], completed=done, total=total)

        yield advance
