"""Snapshots of aggregates. They are a cache: one that is missing, stale or damaged costs only time."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

import msgspec
from eventsourcing.persistence import EventStore

import domain
from adjudicator.engine.errors import Conflict, StoreError
from adjudicator.store.database import Database
from domain.core.events import Aggregate
from domain.topics import AGGREGATES

KINDS = {each.kind: each for each in AGGREGATES}

# A database copies a value several times over as it writes it.
_PART_BYTES = 4 * 1024 * 1024


@cache
def layout() -> str:
    """Changes with the domain's code, so that no snapshot outlives the fold that made it."""
    digest = sha256()
    for source in sorted(Path(domain.__file__).parent.rglob("*.py")):
        digest.update(source.read_bytes())
    return digest.hexdigest()[:16]


@dataclass(frozen=True)
class Snapshot:
    """What the library's repository puts before the later events."""

    aggregate: Aggregate

    @property
    def originator_id(self) -> str:
        return self.aggregate.id

    @property
    def originator_version(self) -> int:
        return self.aggregate.version


class Snapshots(EventStore[str]):
    """The application's snapshot store. The library's own would keep every snapshot for ever, as one value
    each; this keeps an aggregate's latest, in parts.
    """

    def __init__(self, database: Database, events: EventStore[str]) -> None:
        super().__init__(events.mapper, events.recorder)
        self._database = database
        self._events = events

    def get(self, originator_id: str, *, lte: int | None = None, **_: Any) -> Iterator[Snapshot]:
        """None for a past version, nor one that was made of another history than the store now has."""
        if lte is None and (aggregate := self.load(originator_id)):
            version = aggregate.version
            last: Any = next(self._events.get(originator_id, gt=version - 1, lte=version), None)
            if last and last.seal == aggregate.seal and aggregate.id == originator_id:
                yield Snapshot(aggregate)

    def load(self, aggregate_id: str) -> Aggregate | None:
        statement = "SELECT layout, state FROM snapshots WHERE id = ? AND layout LIKE ? ORDER BY part"
        if parts := self._database.rows(statement, aggregate_id, f"% {layout()}"):
            with suppress(msgspec.MsgspecError, LookupError, TypeError, UnicodeError):
                kind, state = KINDS[parts[0][0].split()[0]], b"".join(part for _, part in parts)
                del parts
                return msgspec.msgpack.decode(state, type=kind)
        return None

    def save(self, aggregate: Aggregate) -> None:
        state, name = msgspec.msgpack.encode(aggregate.packed()), f"{aggregate.kind} {layout()}"
        with suppress(StoreError, Conflict), self._database.transaction() as sql:
            sql.run("DELETE FROM snapshots WHERE id = ?", aggregate.id)
            for part, start in enumerate(range(0, len(state), _PART_BYTES)):
                piece = state[start : start + _PART_BYTES]
                sql.run("INSERT INTO snapshots VALUES (?, ?, ?, ?)", aggregate.id, part, name, piece)

    def clear(self) -> None:
        with self._database.transaction() as sql:
            sql.run("DELETE FROM snapshots")
