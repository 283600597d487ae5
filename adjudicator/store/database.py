"""What SQLite and PostgreSQL have in common, for the tables that lie beside the events."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from typing import Any, ClassVar

from eventsourcing.persistence import InfrastructureFactory, IntegrityError, PersistenceError
from eventsourcing.utils import Environment

from adjudicator.engine.errors import Conflict, StoreError

Row = tuple[Any, ...]

_UNSTORABLE = re.compile("[\0\ud800-\udfff]")

# Caches, which can be emptied at any time.
CACHE_TABLES = (
    "CREATE TABLE IF NOT EXISTS snapshots "
    "(id TEXT, part INTEGER, layout TEXT, state {blob}, PRIMARY KEY (id, part))",
    "CREATE TABLE IF NOT EXISTS projections (name TEXT PRIMARY KEY, layout TEXT, position BIGINT)",
)
SECRETS_TABLE = "CREATE TABLE IF NOT EXISTS secrets (name TEXT PRIMARY KEY, value TEXT)"
# How far each history has reached, kept by a trigger. A chain of seals cannot show that its end is gone.
LENGTHS_TABLE = "CREATE TABLE IF NOT EXISTS lengths (id TEXT PRIMARY KEY, version BIGINT)"
NOTE_LENGTH = (
    "INSERT INTO lengths VALUES (NEW.originator_id, NEW.originator_version) "
    "ON CONFLICT (id) DO UPDATE SET version = excluded.version WHERE lengths.version < excluded.version"
)


def storable(text: str) -> str:
    """Without the two characters that a database cannot hold: NUL, and half a surrogate pair."""
    if text.isascii() and "\0" not in text:
        return text
    return _UNSTORABLE.sub("\N{REPLACEMENT CHARACTER}", text)


class LostRace(Conflict):
    """Another writer took a version that this one meant to write."""


class Sql:
    """One transaction. Statements mark their parameters with `?` on either database."""

    def __init__(self, cursor: Any, placeholder: str) -> None:
        self._cursor = cursor
        self._placeholder = placeholder

    def run(self, statement: str, *parameters: Any) -> None:
        self._cursor.execute(statement.replace("?", self._placeholder), parameters)

    def run_many(self, statement: str, rows: Iterable[Sequence[Any]]) -> None:
        self._cursor.executemany(statement.replace("?", self._placeholder), rows)

    def rows(self, statement: str, *parameters: Any) -> list[Row]:
        self.run(statement, *parameters)
        rows: list[Row] = self._cursor.fetchall()
        return rows


class Database(ABC):
    """Opening one refuses a newer format before anything is written, and makes the schema if need be."""

    events_table: ClassVar[str]
    # The column that orders the notification log.
    position_column: ClassVar[str]
    # After a column: that it is one of a JSON array of strings, however long.
    among: ClassVar[str]
    # Whether the notification log's numbers have no gaps.
    gapless: ClassVar[bool]

    @abstractmethod
    def settings(self) -> dict[str, str]:
        """All that `eventsourcing` may know of its environment."""

    @abstractmethod
    def open(self, env: Environment) -> InfrastructureFactory[Any]: ...

    @abstractmethod
    def _transaction(self) -> AbstractContextManager[Sql]: ...

    @abstractmethod
    def _rows(self, statement: str, parameters: Row) -> list[Row]: ...

    @abstractmethod
    def explain(self, error: Exception) -> str:
        """A failure in words that name the cause and the cure."""

    @contextmanager
    def transaction(self) -> Iterator[Sql]:
        """It must begin with a write, which is what takes the lock."""
        with self.failures(), self._transaction() as sql:
            yield sql

    def rows(self, statement: str, *parameters: Any) -> list[Row]:
        with self.failures():
            return self._rows(statement, parameters)

    @contextmanager
    def failures(self) -> Iterator[None]:
        try:
            yield
        except IntegrityError as error:
            raise LostRace(
                "Somebody else wrote at the same moment. Nothing was stored: try again."
            ) from error
        except self.errors() as error:
            self.recover()
            raise StoreError(self.explain(error)) from error

    @abstractmethod
    def recover(self) -> None:
        """After a failure: see that the next try does not fail merely because this one did."""

    def errors(self) -> tuple[type[Exception], ...]:
        return (PersistenceError,)
