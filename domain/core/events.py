"""What every event and every aggregate has in common."""

from copy import copy
from typing import Any, ClassVar, Self

from msgspec import Struct

# The version of all stored events. A reader refuses a higher one.
FORMAT = 2

# A retry older than this is refused as stale, so it is still never stored twice.
_REQUESTS_REMEMBERED = 200


class Event(Struct, frozen=True, kw_only=True, omit_defaults=True, gc=False):
    """The store stamps these four fields. A topic and an event's fields are the stored format:
    add a field with a default, and never rename, remove or change a default.
    """

    # The aggregate's kind, a dot and a name, such as `game.started`.
    topic: ClassVar[str]

    format: int = 0
    # ISO 8601, in UTC.
    time: str = ""
    author: str = ""
    request: str = ""

    def apply(self, aggregate: Any) -> None:
        """Change the aggregate. Checks nothing, and reads no clock."""
        raise NotImplementedError


class Aggregate(Struct, kw_only=True):
    """The fold of a stream of events. One that the store hands out is shared: read it, never change it.

    Its lists and dicts hold frozen values, so that a shallow copy is safe to apply events to.
    """

    kind: ClassVar[str]

    id: str
    version: int = 0
    seal: str = ""
    requests: tuple[str, ...] = ()
    # The bytes that its history takes in an export, or a few more.
    size: int = 0

    def apply(self, event: Event) -> None:
        self.version += 1
        if not self.requests or self.requests[-1] != event.request:
            self.requests = (*self.requests[-_REQUESTS_REMEMBERED:], event.request)
        event.apply(self)

    def copy(self) -> Self:
        twin = copy(self)
        for name in self.__struct_fields__:
            if hasattr(value := getattr(self, name), "copy"):
                setattr(twin, name, value.copy())
        return twin

    def packed(self) -> Self:
        """The form that a snapshot keeps."""
        return self
