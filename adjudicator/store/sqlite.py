"""The store as one SQLite file."""

import os
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path, PurePath
from threading import Condition, Lock
from time import monotonic, sleep
from typing import Any
from urllib.parse import quote

from eventsourcing.persistence import (
    ConnectionUnavailableError,
    InfrastructureFactory,
    PersistenceError,
    StoredEvent,
)
from eventsourcing.sqlite import SQLiteApplicationRecorder, SQLiteConnection, SQLiteDatastore, SQLiteFactory
from eventsourcing.utils import Environment

from adjudicator.store.chain import STEP_OPENERS
from adjudicator.store.codec import refuse_newer
from adjudicator.store.database import (
    CACHE_TABLES,
    LENGTHS_TABLE,
    NOTE_LENGTH,
    SECRETS_TABLE,
    Database,
    Row,
    Sql,
)
from domain.core.events import FORMAT

FILE_NAME = "afteraction.sqlite"
LOCK_SECONDS = 10

# Over half of all events open a step. With `NOT IN`, SQLite would build a table for each.
_MAY_BE_LAST = " AND ".join(f"NEW.topic <> '{topic}'" for topic in STEP_OPENERS)
_LENGTH_TRIGGER = (
    "DROP TRIGGER IF EXISTS note_length",
    f"CREATE TRIGGER note_length AFTER INSERT ON stored_events WHEN {_MAY_BE_LAST} BEGIN {NOTE_LENGTH}; END",
)


def uri_of(path: PurePath) -> str:
    """Not `as_uri`, which makes a UNC path's server the URI's authority, and SQLite refuses any."""
    rooted = path.as_posix() if path.as_posix().startswith("/") else f"/{path.as_posix()}"
    # With `rw`, a store that has gone missing is an error and not a new, empty one.
    return f"file://{quote(rooted, safe='/:', errors='surrogateescape')}?mode=rw"


class _Datastore(SQLiteDatastore):
    def __init__(self, path: Path) -> None:
        super().__init__(
            uri_of(path),
            lock_timeout=LOCK_SECONDS,
            pool_size=16,
            max_overflow=80,
            pool_timeout=LOCK_SECONDS,
            originator_id_type="text",
        )
        self._path = str(path)
        self._inode = path.stat().st_ino
        # The pool has a lock for writers too, but while one waits for that, no reader gets a connection.
        self._writing = Lock()
        self._use, self._users, self._closed = Condition(), 0, False

    def close(self) -> None:
        """The pool would close a connection in the middle of another thread's query, which crashes Python."""
        with self._use:
            self._closed = True
            self._use.wait_for(lambda: not self._users, LOCK_SECONDS)
        super().close()

    def borrow(self) -> SQLiteConnection:
        # SQLite would go on writing to a file that was replaced, and those steps would be lost.
        if (inode := os.stat(self._path).st_ino) != self._inode:
            self._inode = inode
            self.start_afresh()
        with self._use:
            if self._closed:
                raise ConnectionUnavailableError("it is closed")
            self._users += 1
        try:
            return self.pool.get_connection()
        except BaseException:
            self.give_back(None)
            raise

    def give_back(self, connection: SQLiteConnection | None) -> None:
        try:
            if connection:
                self.pool.put_connection(connection)
        finally:
            with self._use:
                self._users -= 1
                if self._closed:
                    self._use.notify_all()

    @contextmanager
    def get_connection(self, *, commit: bool) -> Iterator[SQLiteConnection]:
        if commit and not self._writing.acquire(timeout=LOCK_SECONDS):
            raise ConnectionUnavailableError("The store is locked.")
        try:
            connection = self.borrow()
            try:
                if commit:
                    # Some builds default to less, and would lose acknowledged steps in a power cut.
                    connection.cursor().execute("PRAGMA synchronous=FULL")
                yield connection
            finally:
                self.give_back(connection)
        finally:
            if commit:
                self._writing.release()

    def start_afresh(self) -> None:
        """Close the idle connections, which may remember a file as it no longer is."""
        self.pool.is_journal_mode_wal = False
        for _ in range(self.pool.num_in_pool):
            connection = self.pool.get_connection()
            connection.close()
            self.pool.put_connection(connection)


class _Recorder(SQLiteApplicationRecorder):
    def insert_events(self, stored_events: Sequence[StoredEvent], **kwargs: Any) -> None:
        """In one call. The library makes one for each event, to learn a position that nobody here reads."""
        rows = [
            (each.originator_id, each.originator_version, each.topic, each.state) for each in stored_events
        ]
        with self.datastore.transaction(commit=True) as cursor:
            cursor.executemany(self.insert_events_statement, rows)


class _Factory(SQLiteFactory):
    application_recorder_class = _Recorder


class SqliteDatabase(Database):
    events_table = "stored_events"
    position_column = "rowid"
    among = "IN (SELECT value FROM json_each(?))"
    gapless = True

    def __init__(self, path: Path) -> None:
        self.path = path.absolute()
        self._datastore: _Datastore | None = None

    def settings(self) -> dict[str, str]:
        return {"SQLITE_DBNAME": uri_of(self.path)}

    def open(self, env: Environment) -> InfrastructureFactory[Any]:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        # It holds private games and the key that signs cookies.
        if not self.path.exists():
            self.path.touch(mode=0o600)
        factory = _Factory(env)
        self._datastore = factory.datastore = _Datastore(self.path)
        with closing(sqlite3.connect(self.path, timeout=LOCK_SECONDS, isolation_level=None)) as connection:
            (found,) = connection.execute("PRAGMA user_version").fetchone()
            refuse_newer(found)
            _log_ahead(connection)
            if found < FORMAT:
                _make_schema(connection, factory.datastore)
        return factory

    @contextmanager
    def _transaction(self) -> Iterator[Sql]:
        assert self._datastore
        with self._datastore.transaction(commit=True) as cursor:
            cursor.sqlite_cursor.row_factory = None
            yield Sql(cursor, "?")

    def _rows(self, statement: str, parameters: Row) -> list[Row]:
        assert self._datastore
        connection = self._datastore.borrow()
        try:
            # Without BEGIN and ROLLBACK, at each of which a busy server would give up the interpreter.
            with connection.cursor() as cursor:
                cursor.row_factory = None
                return cursor.execute(statement, parameters).fetchall()
        finally:
            self._datastore.give_back(connection)

    def recover(self) -> None:
        if self._datastore:
            with suppress(*self.errors()):
                self._datastore.start_afresh()

    def errors(self) -> tuple[type[Exception], ...]:
        return (PersistenceError, sqlite3.Error, OSError)

    def explain(self, error: Exception) -> str:
        said = str(error).lower()
        if isinstance(error, FileNotFoundError):
            return f"The store {self.path.name} is missing. Put it back, or restore it from a backup."
        if "disk is full" in said or "no space" in said:
            return "The disk that holds the store is full. Nothing was stored: free some space and try again."
        if "locked" in said or "timed out" in said:
            return "The store is locked by another program. Nothing was stored: close it and try again."
        if "malformed" in said or "not a database" in said:
            return f"The store {self.path.name} is damaged, or is not a store. Restore it from a backup."
        if "i/o" in said:
            return "The store's disk cannot be read or written, and may be full. Nothing was stored."
        reason = (isinstance(error, OSError) and error.strerror) or error
        return f"The store cannot be opened or written: {reason}. Check the folder in AFTERACTION_DATA."


def _log_ahead(connection: sqlite3.Connection) -> None:
    # When several processes switch a new file to WAL together, SQLite fails some without waiting.
    deadline = monotonic() + LOCK_SECONDS
    while True:
        try:
            connection.execute("PRAGMA journal_mode=WAL")
            return
        except sqlite3.OperationalError as error:
            if "locked" not in str(error) or monotonic() > deadline:
                raise
            sleep(0.02)


def _make_schema(connection: sqlite3.Connection, datastore: SQLiteDatastore) -> None:
    connection.execute("BEGIN IMMEDIATE")
    events = SQLiteApplicationRecorder(datastore).construct_create_table_statements()
    for statement in (*events, *CACHE_TABLES, SECRETS_TABLE, LENGTHS_TABLE, *_LENGTH_TRIGGER):
        connection.execute(statement.format(blob="BLOB"))
    connection.execute(f"PRAGMA user_version = {FORMAT}")
    connection.execute("COMMIT")
