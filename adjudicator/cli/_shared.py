"""What several commands need."""

import re
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from time import monotonic
from typing import IO, Any

import click
import msgspec

from adjudicator.engine import limits
from adjudicator.engine.checking import Progress
from adjudicator.engine.notation.decoding import decode
from adjudicator.engine.printable import printable

RECORD = click.File("rb")
_QUIET_SECONDS = 0.5
_ENCODING = "afteraction.encoding"
_HIGH_CONTROL = re.compile(rb"\x7f|\xc2[\x80-\x9f]")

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


def with_encoding(command: click.Command) -> click.Command:
    """Gives `--encoding` to each command that reads a record."""
    reads = command.name == "import" or any(each.type is RECORD for each in command.params)
    if reads and all(each.name != "encoding" for each in command.params):
        click.option(
            "--encoding",
            metavar="NAME",
            expose_value=False,
            callback=lambda context, _, name: context.meta.update({_ENCODING: name}),
            help="How the file was saved, such as windows-1250, where that is unclear.",
        )(command)
    return command


def read_file(file: IO[bytes]) -> bytes:
    """One byte past the limit is enough for the reader to refuse it."""
    data = file.read(limits.EXPORT_BYTES + 1)
    encoding = click.get_current_context().meta.get(_ENCODING)
    return decode(data, encoding).encode() if encoding else data


def print_json(value: Any) -> None:
    text = msgspec.json.format(msgspec.json.encode(value), indent=2)
    # JSON itself escapes only the control characters below the space.
    if b"\x7f" in text or b"\xc2" in text:
        text = _HIGH_CONTROL.sub(lambda found: b"\\u%04x" % found[0][-1], text)
    click.echo(text)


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
                from rich.markup import escape
                from rich.progress import Progress as Bar

                bar = stack.enter_context(
                    Bar(
                        console=Console(file=sys.__stderr__),
                        transient=True,
                        redirect_stdout=False,
                        redirect_stderr=False,
                    )
                )
                bars.extend((bar, bar.add_task(escape(printable(label)))))
            if bars:
                bars[0].update(bars[1], completed=done, total=total)

        yield advance
