"""A projection's tables in one store, which follow the application's notification log."""

import logging
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from threading import Lock, Thread
from time import monotonic
from typing import Any, NamedTuple

from eventsourcing.persistence import Tracking, TrackingRecorder

from adjudicator.engine.errors import Conflict, Damaged, NewerFormat, StoreError
from adjudicator.store.database import Row, Sql
from adjudicator.store.journal import Journal, sealed_from
from adjudicator.store.projection import Projection
from adjudicator.store.repository import Repository
from domain.core.seal import Sealed
from domain.topics import EVENTS

# What a reader who will not wait works off, before a thread takes over: each is about half a second.
_HISTORIES_AT_ONCE = 200
_EVENTS_AT_ONCE = 60_000
_TURN_SECONDS = 2


class Summary(NamedTuple):
    version: int
    rows: Mapping[str, list[Row]]


class View(TrackingRecorder):
    """Rows and the tracking record that covers them are written in one transaction.

    The library's runner is not used, because it needs subscriptions, which SQLite lacks.
    """

    def __init__(self, projection: Projection[Any], journal: Journal, repository: Repository[Any]) -> None:
        self._projection = projection
        self._journal = journal
        self._database = journal.database
        self._repository = repository
        self._topics = [topic for topic in EVENTS if topic.startswith(f"{projection.kind.kind}.")]
        # Threads that arrive together would otherwise all do the same work.
        self._turn = Lock()
        self._follower: Thread | None = None

    def max_tracking_id(self, application_name: str = Journal.name) -> int | None:
        """None where the tables are missing, or of another layout."""
        statement = "SELECT position FROM projections WHERE name = ? AND layout = ?"
        rows = self._database.rows(statement, self._projection.name, self._projection.layout)
        return rows[0][0] if rows and isinstance(rows[0][0], int) else None

    def insert_tracking(self, tracking: Tracking) -> None:
        self._write(self.max_tracking_id() or 0, tracking, {})

    def catch_up(self, *, wait: bool) -> bool:
        """Whether it now has all that was stored before the call. If not, a thread is seeing to it."""
        head = self._journal.head()
        if (position := self.max_tracking_id()) is not None and position >= head:
            return True
        if not wait and position is not None and self._follower and self._follower.is_alive():
            return False
        versions: dict[str, int] = {}
        events = 0
        while self._turn.acquire(timeout=-1 if wait else _TURN_SECONDS):
            try:
                if (position := self.max_tracking_id()) is None:
                    self.reset(only_if_stale=True)
                elif position >= head:
                    return True
                elif wait or (len(versions) < _HISTORIES_AT_ONCE and events < _EVENTS_AT_ONCE):
                    events += self._advance(position, head, versions)
                else:
                    self._follower = Thread(target=self._follow, name=self._projection.name, daemon=True)
                    self._follower.start()
                    break
            finally:
                self._turn.release()
        if self.max_tracking_id() is None:
            self.reset(only_if_stale=True)
        return False

    def join(self) -> None:
        if self._follower:
            self._follower.join()

    def reset(self, *, only_if_stale: bool = False) -> None:
        projection = self._projection
        with self._database.transaction() as sql:
            layout, position = self._lock(sql)
            if only_if_stale and layout == projection.layout and isinstance(position, int):
                return
            for table, columns in projection.tables.items():
                sql.run(f"DROP TABLE IF EXISTS {table}")
                sql.run(f"CREATE TABLE {table} ({columns})")
            for number, index in enumerate(projection.indexed):
                sql.run(f"CREATE INDEX {projection.name}_{number} ON {index}")
            statement = "UPDATE projections SET layout = ?, position = 0 WHERE name = ?"
            sql.run(statement, projection.layout, projection.name)

    def summary(self, aggregate_id: str, told: Sequence[Sealed] = ()) -> Summary:
        """A history that cannot be summarised has no rows. It must not take every list down with it."""
        try:
            if aggregate := self._repository.as_told(told) if told else self._repository.find(aggregate_id):
                return Summary(aggregate.version, self._projection.rows_of(aggregate))
        except Exception as error:
            if isinstance(error, StoreError) and not isinstance(error, Damaged | NewerFormat):
                raise
            warning = "%r is left out of %s (%r). `afteraction verify` will say more."
            logging.getLogger(__name__).warning(warning, aggregate_id, self._projection.name, error)
        return Summary(0, {})

    def _follow(self) -> None:
        versions: dict[str, int] = {}
        rest = 0.0
        # After a failure, the next reader starts it again.
        with suppress(StoreError, Conflict):
            while not self._journal.closing.wait(rest):
                started = monotonic()
                with self._turn:
                    position, head = self.max_tracking_id(), self._journal.head()
                    if position is None or position >= head:
                        return
                    self._advance(position, head, versions)
                # Those who are logging get the interpreter, and the database, between sections.
                rest = (monotonic() - started) / 2

    def _advance(self, position: int, head: int, versions: dict[str, int]) -> int:
        """By one section of the log. `versions` holds what this run has summarised already."""
        log = self._journal.notification_log
        with self._database.failures():
            section = log.select(position + 1, log.section_size, head, self._topics)
        told: defaultdict[str, list[Sealed]] = defaultdict(list)
        for each in section:
            event = sealed_from(str(each.originator_id), each.originator_version, each.topic, each.state)
            told[event.originator_id].append(event)
        # A full section may end in the middle of a write.
        reached, cut = head, ""
        if len(section) == log.section_size:
            reached, cut = section[-1].id, str(section[-1].originator_id)
        summaries = {
            each: self.summary(each, () if each == cut else events)
            for each, events in told.items()
            if not isinstance(version := events[-1].originator_version, int)
            or version > versions.get(each, 0)
        }
        if self._write(position, Tracking(self._journal.name, reached), summaries):
            versions.update({each: summary.version for each, summary in summaries.items()})
        else:
            versions.clear()
        return len(section)

    def _write(self, position: int, tracking: Tracking, summaries: Mapping[str, Summary]) -> bool:
        """False if another process has moved on from this position."""
        projection = self._projection
        with self._database.transaction() as sql:
            if self._lock(sql) != (projection.layout, position):
                return False
            for table in projection.tables:
                sql.run_many(f"DELETE FROM {table} WHERE source = ?", [(each,) for each in summaries])
                if rows := [row for each in summaries.values() for row in each.rows.get(table, ())]:
                    sql.run_many(f"INSERT INTO {table} VALUES ({', '.join('?' * len(rows[0]))})", rows)
            statement = "UPDATE projections SET position = ? WHERE name = ?"
            sql.run(statement, tracking.notification_id, projection.name)
        return True

    def _lock(self, sql: Sql) -> Row:
        sql.run(
            "INSERT INTO projections VALUES (?, '', 0) ON CONFLICT (name) DO UPDATE SET name = excluded.name",
            self._projection.name,
        )
        return sql.rows("SELECT layout, position FROM projections WHERE name = ?", self._projection.name)[0]
