"""Events to sealed bytes and back."""

import hmac
import json
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from secrets import token_hex
from typing import Any

import msgspec
from msgspec.structs import force_setattr

from adjudicator.engine.errors import Damaged, NewerFormat
from domain.core.events import FORMAT, Aggregate, Event
from domain.core.seal import Sealed, seal_of
from domain.titles import any_fact
from domain.topics import EVENTS

OWNER = "Owner"

_ENCODER = msgspec.json.Encoder()
_BEYOND_ASCII = re.compile(r"[^\x00-\x7e]")
_decoders: dict[str, msgspec.json.Decoder[Any]] = {}


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


@dataclass(frozen=True)
class Stamp:
    """Who writes, and when. Writes with one request id are one write, however often it is retried."""

    author: str = OWNER
    request: str = field(default_factory=lambda: token_hex(8))
    time: str = field(default_factory=now)
    # A secret that a retry has too. Never stored.
    seed: str = field(default="", repr=False)
    # Gives the drafts that are stored with a new aggregate, such as the one that makes it private.
    along: Callable[[Aggregate], Sequence[Any]] = field(default=lambda new: (), repr=False, compare=False)

    def draw(self, purpose: str, size: int) -> str:
        """So many unguessable bytes, in hex. With a seed, a retry draws the same."""
        if not self.seed:
            return token_hex(size)
        return hmac.digest(self.seed.encode(), ascii(purpose).encode(), "sha256")[:size].hex()

    # Whether the writer may judge what is written to. Never stored.
    judge: bool = False


class _Envelope(msgspec.Struct):
    format: int = 0


def seal(event: Event, stamp: Stamp, aggregate_id: str, version: int, previous: str) -> Sealed:
    """Stamps the event itself, which nobody else holds yet."""
    force_setattr(event, "format", FORMAT)
    force_setattr(event, "time", stamp.time)
    force_setattr(event, "author", stamp.author)
    force_setattr(event, "request", stamp.request)
    payload = _ENCODER.encode(event)
    if not payload.isascii():
        # ASCII survives any editor's encoding, so an export's seals do too.
        payload = _BEYOND_ASCII.sub(lambda match: json.dumps(match[0])[1:-1], payload.decode()).encode()
    topic = event.topic
    return Sealed(
        aggregate_id, version, topic, seal_of(previous, topic, aggregate_id, version, payload), payload
    )


def unseal(sealed: Sealed) -> Event:
    """Decodes without checking the seal. A topic is only ever looked up among our own events."""
    try:
        event: Event = (_decoders.get(sealed.topic) or _decoder(sealed.topic)).decode(sealed.payload)
    except (msgspec.MsgspecError, LookupError, UnicodeError, RecursionError) as error:
        refuse_newer(format_of(sealed))
        raise damaged(sealed.originator_id, sealed.originator_version, "cannot be read") from error
    if event.format > FORMAT:
        refuse_newer(event.format)
    return event


def format_of(sealed: Sealed) -> int:
    try:
        return msgspec.json.decode(sealed.payload, type=_Envelope).format
    except (msgspec.MsgspecError, UnicodeError, RecursionError):
        return 0


def refuse_newer(format: int) -> None:
    if format > FORMAT:
        raise NewerFormat(
            f"This was written in format {format} by a newer After Action; this one reads up to "
            f"format {FORMAT}. Nothing was changed. Upgrade to open it."
        )


def damaged(aggregate_id: str, version: int, fault: str) -> Damaged:
    return Damaged(f"Event {version} of {aggregate_id} {fault}. `afteraction verify` will say more.")


def _decoder(topic: str) -> msgspec.json.Decoder[Any]:
    kind: Any = EVENTS[topic]
    _decoders[topic] = msgspec.json.Decoder(kind[any_fact()] if hasattr(kind, "__parameters__") else kind)
    return _decoders[topic]
