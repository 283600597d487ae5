"""Snapshots of aggregates. They are a cache: one that is missing, stale or damaged costs only time."""

from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import TypeVar

import msgspec

import domain
from adjudicator.engine.errors import Conflict, StoreError
from adjudicator.store.database import Database
from domain.core.events import Aggregate

A = TypeVar("A", bound=Aggregate)

# A database copies a value several times over as it writes it.
_PART_BYTES = 4 * 1024 * 1024


@cache
def layout() -> str:
    """Changes with the domain's code, so that no snapshot outlives the fold that made it."""
    digest = sha256()
    for source in sorted(Path(domain.__file__).parent.rglob("*.py")):
        digest.update(source.read_bytes())
    return digest.hexdigest()[:16]


class Snapshots:
    def __init__(self, database: Database) -> None:
        self._database = database

    def load(self, kind: type[A], aggregate_id: str) -> A | None:
        statement = "SELECT state FROM snapshots WHERE id = ? AND layout = ? ORDER BY part"
        parts = self._database.rows(statement, aggregate_id, f"{kind.kind} {layout()}")
        with suppress(msgspec.MsgspecError, TypeError, UnicodeError):
            state = b"".join(part for (part,) in parts)
            del parts
            return msgspec.msgpack.decode(state, type=kind)
        return None

    def save(self, aggregate: Aggregate) -> None:
        state, name = msgspec.msgpack.encode(aggregate.packed()), f"{aggregate.kind} {layout()}"
        with suppress(StoreError, Conflict), self._database.transaction(write=True) as sql:
            sql.run("DELETE FROM snapshots WHERE id = ?", aggregate.id)
            for part, start in enumerate(range(0, len(state), _PART_BYTES)):
                piece = state[start : start + _PART_BYTES]
                sql.run("INSERT INTO snapshots VALUES (?, ?, ?, ?)", aggregate.id, part, name, piece)

    def clear(self) -> None:
        with self._database.transaction(write=True) as sql:
            sql.run("DELETE FROM snapshots")
