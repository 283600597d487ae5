"""All that a command prints passes here, so that no text of a user's can steer the terminal."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from io import TextIOBase
from typing import Any, TextIO

import click

from adjudicator.engine.printable import printable

# Stands for the escape in our own colours. It is half a surrogate pair, which no decoded text holds.
_OURS = "\udc1b"


def style(text: str, **looks: Any) -> str:
    """As `click.style`, whose own escapes would be dropped like any others."""
    opening, closing = click.style("\0", **looks).replace("\x1b", _OURS).split("\0")
    return f"{opening}{text}{closing}"


class _Filtered(TextIOBase):
    """It has no `fileno`, or on Windows click would write to the console past it."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self._coloured = stream.isatty() and "NO_COLOR" not in os.environ

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    @property
    def encoding(self) -> str:  # type: ignore[override]
        return self._stream.encoding

    def write(self, text: str) -> int:
        safe = printable(text)
        if _OURS in safe:
            safe = safe.replace(_OURS, "\x1b")
            safe = safe if self._coloured else click.unstyle(safe)
        self._stream.write(safe)
        return len(text)

    def flush(self) -> None:
        self._stream.flush()

    def close(self) -> None:
        """The stream is not ours."""

    def isatty(self) -> bool:
        return self._stream.isatty()


@contextmanager
def filtered_output() -> Iterator[None]:
    out: Any = _Filtered(sys.stdout)
    err: Any = _Filtered(sys.stderr)
    with redirect_stdout(out), redirect_stderr(err):
        yield
