"""The store in a PostgreSQL database, which several servers may share."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import psycopg
from eventsourcing.persistence import InfrastructureFactory, PersistenceError
from eventsourcing.postgres import PostgresApplicationRecorder, PostgresFactory
from eventsourcing.utils import Environment
from psycopg.conninfo import conninfo_to_dict
from psycopg.rows import dict_row, tuple_row

from adjudicator.engine.errors import StoreError
from adjudicator.store.codec import refuse_newer
from adjudicator.store.database import CACHE_TABLES, LENGTHS_TABLE, NOTE_LENGTH, SECRETS_TABLE, Database, Sql
from domain.core.events import FORMAT

_SCHEMA_LOCK = 0x41667465
_CONNECT_SECONDS = 5
# Deferred, and only for a history's last event: updating one row over and over in a transaction is quadratic.
_LENGTH_TRIGGER = (
    "CREATE OR REPLACE FUNCTION afteraction_note_length() RETURNS trigger LANGUAGE plpgsql "
    "SET enable_seqscan = off AS $$ BEGIN "
    "IF NOT EXISTS (SELECT 1 FROM afteraction_events WHERE originator_id = NEW.originator_id "
    f"AND originator_version = NEW.originator_version + 1) THEN {NOTE_LENGTH}; END IF; RETURN NULL; END $$",
    "DROP TRIGGER IF EXISTS note_length ON afteraction_events",
    "CREATE CONSTRAINT TRIGGER note_length AFTER INSERT ON afteraction_events "
    "INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION afteraction_note_length()",
)


class PostgresDatabase(Database):
    events_table = "afteraction_events"
    position_column = "notification_id"

    def __init__(self, url: str) -> None:
        try:
            self._parameters: dict[str, Any] = {"connect_timeout": _CONNECT_SECONDS} | conninfo_to_dict(url)
        except psycopg.Error:
            # The library's own message would repeat the password.
            raise StoreError("The database URL must be like postgresql://USER:PASSWORD@HOST/NAME.") from None

    def settings(self) -> dict[str, str]:
        # The library insists on these four. `open` gives its pool the whole URL instead.
        unused = {f"POSTGRES_{name}": "" for name in ("DBNAME", "HOST", "USER", "PASSWORD")}
        return unused | {
            "ORIGINATOR_ID_TYPE": "text",
            "CREATE_TABLE": "no",
            "POSTGRES_PRE_PING": "yes",
            "POSTGRES_POOL_SIZE": "2",
            "POSTGRES_CONNECT_TIMEOUT": "1",
            "POSTGRES_LOCK_TIMEOUT": "10",
            "POSTGRES_IDLE_IN_TRANSACTION_SESSION_TIMEOUT": "120",
        }

    def open(self, env: Environment) -> InfrastructureFactory[Any]:
        with psycopg.connect(autocommit=True, **self._parameters) as connection:
            # Servers that start together would race on the schema. Closing releases the lock.
            connection.execute("SELECT pg_advisory_lock(%s)", (_SCHEMA_LOCK,))
            found = _format_of(connection)
            refuse_newer(found)
            factory = PostgresFactory(env)
            self._datastore = factory.datastore
            self._datastore.pool.kwargs = self._parameters | {"row_factory": dict_row}
            if found < FORMAT:
                self._make_schema(connection)
        return factory

    def _make_schema(self, connection: psycopg.Connection[Any]) -> None:
        PostgresApplicationRecorder(self._datastore, events_table_name=self.events_table).create_table()
        with connection.transaction():
            for statement in (*CACHE_TABLES, SECRETS_TABLE, LENGTHS_TABLE, *_LENGTH_TRIGGER):
                connection.execute(statement.format(blob="BYTEA"))
            connection.execute("CREATE TABLE IF NOT EXISTS afteraction_format (version INTEGER)")
            connection.execute("INSERT INTO afteraction_format VALUES (%s)", (FORMAT,))

    @contextmanager
    def _transaction(self, write: bool) -> Iterator[Sql]:
        with (
            self._datastore.get_connection() as connection,
            connection.cursor(row_factory=tuple_row) as cursor,
        ):
            if write:
                with connection.transaction():
                    yield Sql(cursor, "%s")
            else:
                yield Sql(cursor, "%s")

    def recover(self) -> None:
        # The pool tests each connection before lending it, so there is nothing to do.
        return

    def errors(self) -> tuple[type[Exception], ...]:
        return (PersistenceError, psycopg.Error)

    def explain(self, error: Exception) -> str:
        said = str(error).strip().partition("\n")[0]
        if "no space" in said.lower():
            return "The database's disk is full. Nothing was stored: free some space and try again."
        return f"The database cannot be reached or written just now ({said}). Try again when it is back."


def _format_of(connection: psycopg.Connection[Any]) -> int:
    if not connection.execute("SELECT to_regclass('afteraction_format')").fetchall()[0][0]:
        return 0
    return int(connection.execute("SELECT MAX(version) FROM afteraction_format").fetchall()[0][0] or 0)
