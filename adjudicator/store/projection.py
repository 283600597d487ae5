"""Tables that follow from the events. They catch up before each read, and can be dropped at any time."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from typing import TYPE_CHECKING, Any

from adjudicator.engine.errors import Damaged
from adjudicator.store.database import Row, Sql
from domain.core.events import Aggregate

if TYPE_CHECKING:
    from adjudicator.store import Store

_EVENTS_PER_BATCH = 20_000


@dataclass(frozen=True)
class Projection:
    """Whenever an aggregate of `kind` changes, its rows are made anew by `summarise`.

    Each table starts with a column `source`, the aggregate's id, which `tables` and `summarise` leave out.
    """

    name: str
    kind: type[Aggregate]
    # Table name to its columns, in SQL that both databases read.
    tables: Mapping[str, str]
    summarise: Callable[[Any], Mapping[str, Iterable[Row]]]
    # Such as "listed_games (rank)".
    indexes: tuple[str, ...] = ()
    # Raise it when `summarise` changes: the tables are then rebuilt.
    version: int = 1

    @cached_property
    def layout(self) -> str:
        return sha256(repr((dict(self.tables), self.indexes, self.version)).encode()).hexdigest()[:16]

    def query(self, store: "Store", statement: str, *parameters: Any) -> list[Row]:
        self.catch_up(store)
        return store.database.rows(statement, *parameters)

    def catch_up(self, store: "Store") -> None:
        head = store.journal.head()
        if self._position(store) == head:
            return
        # Threads that arrive together would otherwise all do the same work.
        with store.catching_up:
            while (position := self._position(store)) is None or position < head:
                if position is None:
                    self.reset(store, only_if_stale=True)
                else:
                    self._advance(store, position, min(head, position + _EVENTS_PER_BATCH))

    def reset(self, store: "Store", *, only_if_stale: bool = False) -> None:
        with store.database.transaction(write=True) as sql:
            if self._lock(sql)[0] == self.layout and only_if_stale:
                return
            for table, columns in self.tables.items():
                sql.run(f"DROP TABLE IF EXISTS {table}")
                sql.run(f"CREATE TABLE {table} (source TEXT, {columns})")
            indexes = (*(f"{table} (source)" for table in self.tables), *self.indexes)
            for number, index in enumerate(indexes):
                sql.run(f"CREATE INDEX {self.name}_{number} ON {index}")
            sql.run("UPDATE projections SET layout = ?, position = 0 WHERE name = ?", self.layout, self.name)

    def rows_of(self, aggregate: Aggregate) -> dict[str, list[Row]]:
        summary = self.summarise(aggregate)
        return {table: [(aggregate.id, *row) for row in summary.get(table, ())] for table in self.tables}

    def _position(self, store: "Store") -> int | None:
        statement = "SELECT position FROM projections WHERE name = ? AND layout = ?"
        rows = store.database.rows(statement, self.name, self.layout)
        return int(rows[0][0]) if rows else None

    def _lock(self, sql: Sql) -> Row:
        sql.run(
            "INSERT INTO projections VALUES (?, '', 0) ON CONFLICT (name) DO UPDATE SET name = excluded.name",
            self.name,
        )
        return sql.rows("SELECT layout, position FROM projections WHERE name = ?", self.name)[0]

    def _advance(self, store: "Store", position: int, head: int) -> None:
        changed = store.journal.changed(self.kind.kind, position, head)
        made = []
        for aggregate_id in changed:
            # One damaged history must not take every list down with it.
            with suppress(Damaged):
                if aggregate := store.repository(self.kind).find(aggregate_id):
                    made.append(self.rows_of(aggregate))
        with store.database.transaction(write=True) as sql:
            if self._lock(sql) != (self.layout, position):
                return
            for table in self.tables:
                sql.run_many(f"DELETE FROM {table} WHERE source = ?", [(each,) for each in changed])
                if rows := [row for each in made for row in each[table]]:
                    sql.run_many(f"INSERT INTO {table} VALUES ({', '.join('?' * len(rows[0]))})", rows)
            sql.run("UPDATE projections SET position = ? WHERE name = ?", head, self.name)
