"""The store: sealed events in SQLite or PostgreSQL, and the caches that follow from them."""

import os
from pathlib import Path
from secrets import token_hex
from threading import RLock
from typing import Any, Self

from platformdirs import user_data_path

from adjudicator.store.database import Database
from adjudicator.store.journal import Journal
from adjudicator.store.repository import Repository
from adjudicator.store.snapshots import A, Snapshots
from adjudicator.store.sqlite import FILE_NAME, SqliteDatabase
from domain.game.aggregate import Game


def database_at(location: str | os.PathLike[str] | None) -> Database:
    """A folder or a PostgreSQL URL; by default what the environment names, else the user's data folder."""
    if location is None and (url := os.environ.get("AFTERACTION_DATABASE_URL")):
        return _postgres(url)
    location = location or os.environ.get("AFTERACTION_DATA") or user_data_path("afteraction", False)
    if "://" in str(location):
        return _postgres(str(location))
    return SqliteDatabase(Path(location).expanduser() / FILE_NAME)


def _postgres(url: str) -> Database:
    # psycopg is slow to load, and most stores are SQLite.
    from adjudicator.store.postgres import PostgresDatabase

    return PostgresDatabase(url)


class Store:
    """Safe to share between threads. Open it after any fork, and keep it."""

    def __init__(self, location: str | os.PathLike[str] | Database | None = None) -> None:
        self.database = location if isinstance(location, Database) else database_at(location)
        self.journal = Journal(self.database)
        self.snapshots = Snapshots(self.database)
        self.catching_up = RLock()
        self._repositories: dict[type[Any], Repository[Any]] = {}
        self.games = self.repository(Game)

    def repository(self, kind: type[A]) -> Repository[A]:
        if kind not in self._repositories:
            self._repositories[kind] = Repository(kind, self.journal, self.snapshots)
        return self._repositories[kind]

    def secret(self, name: str) -> str:
        """A random value that is made once, and is the same for every process on this store."""
        statement = "SELECT value FROM secrets WHERE name = ?"
        if not (rows := self.database.rows(statement, name)):
            with self.database.transaction(write=True) as sql:
                sql.run("INSERT INTO secrets VALUES (?, ?) ON CONFLICT DO NOTHING", name, token_hex(32))
                rows = sql.rows(statement, name)
        return str(rows[0][0])

    def close(self) -> None:
        self.journal.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
