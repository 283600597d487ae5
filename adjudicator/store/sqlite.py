"""The store as one SQLite file."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from time import monotonic, sleep
from typing import Any

from eventsourcing.persistence import ConnectionUnavailableError, InfrastructureFactory, PersistenceError
from eventsourcing.sqlite import (
    SQLiteApplicationRecorder,
    SQLiteConnection,
    SQLiteConnectionPool,
    SQLiteFactory,
)
from eventsourcing.utils import Environment

from adjudicator.store.codec import refuse_newer
from adjudicator.store.database import CACHE_TABLES, LENGTHS_TABLE, NOTE_LENGTH, SECRETS_TABLE, Database, Sql
from domain.core.events import FORMAT

FILE_NAME = "afteraction.sqlite"
LOCK_SECONDS = 10

_LENGTH_TRIGGER = (
    f"CREATE TRIGGER IF NOT EXISTS note_length AFTER INSERT ON stored_events BEGIN {NOTE_LENGTH}; END"
)


class _Pool(SQLiteConnectionPool):
    def __init__(self, path: Path) -> None:
        self._path = path
        self._inode = path.stat().st_ino
        # With `rw`, a store that has gone missing is an error and not a new, empty one.
        uri = f"{path.as_uri()}?mode=rw"
        super().__init__(db_name=uri, lock_timeout=LOCK_SECONDS, pool_size=16, pool_timeout=LOCK_SECONDS)

    def start_afresh(self) -> None:
        """Close the idle connections, which may remember a file as it no longer is."""
        with self._put_condition:
            while self._pool:
                self._pool.popleft().close()
            self.is_journal_mode_wal = False

    def _get_connection(self, timeout: float = 0.0) -> SQLiteConnection:
        # SQLite would go on writing to a file that was replaced, and those steps would be lost.
        if (inode := self._path.stat().st_ino) != self._inode:
            self._inode = inode
            self.start_afresh()
        return super()._get_connection(timeout)

    def _create_connection(self) -> SQLiteConnection:
        # When several processes switch a new file to WAL together, SQLite fails some without waiting.
        deadline = monotonic() + LOCK_SECONDS
        while True:
            try:
                connection = super()._create_connection()
                break
            except sqlite3.OperationalError as error:
                if "locked" not in str(error) or monotonic() > deadline:
                    raise
                sleep(0.02)
        # Some builds default to less, and would lose acknowledged steps in a power cut.
        connection.cursor().execute("PRAGMA synchronous=FULL")
        return connection


class SqliteDatabase(Database):
    events_table = "stored_events"
    position_column = "rowid"

    def __init__(self, path: Path) -> None:
        self.path = path.absolute()
        self._pool: _Pool | None = None

    def settings(self) -> dict[str, str]:
        return {"SQLITE_DBNAME": self.path.as_uri(), "ORIGINATOR_ID_TYPE": "text", "CREATE_TABLE": "no"}

    def open(self, env: Environment) -> InfrastructureFactory[Any]:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        # It holds private games and the key that signs cookies.
        if not self.path.exists():
            self.path.touch(mode=0o600)
        factory = SQLiteFactory(env)
        self._datastore = factory.datastore
        self._datastore.pool = self._pool = _Pool(self.path)
        with closing(sqlite3.connect(self.path, timeout=LOCK_SECONDS, isolation_level=None)) as connection:
            (found,) = connection.execute("PRAGMA user_version").fetchone()
            refuse_newer(found)
            if found < FORMAT:
                self._make_schema(connection)
        return factory

    def _make_schema(self, connection: sqlite3.Connection) -> None:
        connection.execute("BEGIN IMMEDIATE")
        events = SQLiteApplicationRecorder(self._datastore).construct_create_table_statements()
        for statement in (*events, *CACHE_TABLES, SECRETS_TABLE, LENGTHS_TABLE, _LENGTH_TRIGGER):
            connection.execute(statement.format(blob="BLOB"))
        connection.execute(f"PRAGMA user_version = {FORMAT}")
        connection.execute("COMMIT")

    @contextmanager
    def _transaction(self, write: bool) -> Iterator[Sql]:
        with self._datastore.transaction(commit=write) as cursor:
            cursor.sqlite_cursor.row_factory = None
            yield Sql(cursor, "?")

    def recover(self) -> None:
        if self._pool:
            self._pool.start_afresh()

    def errors(self) -> tuple[type[Exception], ...]:
        return (PersistenceError, ConnectionUnavailableError, sqlite3.Error, OSError)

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
        reason = error.strerror if isinstance(error, OSError) else error
        return f"The store cannot be opened or written: {reason}. Check the folder in AFTERACTION_DATA."
