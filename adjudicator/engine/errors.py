"""Every refusal that the product means to give. Each message is fit to show to a user."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass


class AfterActionError(Exception):
    """The base of all our errors."""


class Unreadable(AfterActionError):
    """A line that cannot be understood. `expected` holds words that could have stood there.

    `meant` is a word of the line, and the one of which it may be a slip ("" for none).
    """

    def __init__(
        self,
        message: str,
        *,
        expected: Iterable[str] = (),
        unknown: str = "",
        meant: tuple[str, str] = ("", ""),
    ) -> None:
        super().__init__(message)
        self.expected = tuple(expected)
        self.unknown = unknown
        self.meant = meant


class Ambiguous(Unreadable):
    """A line that leaves a real choice open."""


@dataclass(frozen=True)
class LineError:
    line: int
    message: str


class UnreadableRecord(AfterActionError):
    """A record or sheet with bad lines. Nothing of it was stored."""

    def __init__(self, errors: Sequence[LineError]) -> None:
        super().__init__("\n".join(f"Line {error.line}: {error.message}" for error in errors))
        self.errors = tuple(errors)


class Refused(AfterActionError):
    """A request that makes no sense as things stand."""


class NotFound(AfterActionError):
    """No such game, step, dispute or tournament."""


class Conflict(AfterActionError):
    """Somebody else wrote first."""


class StoreError(AfterActionError):
    """The store cannot be read or written just now."""


class NewerFormat(StoreError):
    """Written by a later version of After Action."""


class Damaged(StoreError):
    """A history whose events are missing, altered or unreadable."""
