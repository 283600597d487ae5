"""The store: sealed events in SQLite or PostgreSQL, and the caches that follow from them."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from secrets import token_hex
from typing import Any, Self

from platformdirs import user_data_path

from adjudicator.store.database import Database
from adjudicator.store.journal import Journal
from adjudicator.store.projection import Projection
from adjudicator.store.repository import OVERSEERS, A, Draft, Repository, retrying
from adjudicator.store.secrets import Secrets
from adjudicator.store.sqlite import FILE_NAME, SqliteDatabase
from adjudicator.store.view import View
from domain.game.aggregate import Game

__all__ = ["OVERSEERS", "Store", "database_at"]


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
        self.snapshots = self.journal.snapshots
        self.secrets = Secrets(self.database)
        self._repositories: dict[type[Any], Repository[Any]] = {}
        self._views: dict[str, View] = {}
        self.games = self.repository(Game)

    def repository(self, kind: type[A]) -> Repository[A]:
        if kind not in self._repositories:
            self._repositories.setdefault(kind, Repository(kind, self))
        return self._repositories[kind]

    def together(self, decide: Callable[[], Sequence[Draft[Any]]]) -> None:
        """Store the drafts that `decide` gives, all or nothing. If another writer wins, it decides again."""

        def write() -> None:
            if drafts := [each for each in decide() if each.events]:
                self.repository(type(drafts[0].aggregate)).commit(*drafts)

        retrying(write)

    def view(self, projection: Projection[Any]) -> View:
        if projection.name not in self._views:
            view = View(projection, self.journal, self.repository(projection.kind))
            self._views.setdefault(projection.name, view)
        return self._views[projection.name]

    def secret(self, name: str) -> str:
        """A random value that is made once, and is the same for every process on this store."""
        return self.secrets.find([name]).get(name) or self.secrets.keep(name, token_hex(32))

    def close(self) -> None:
        self.journal.closing.set()
        for view in list(self._views.values()):
            view.join()
        self.journal.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
