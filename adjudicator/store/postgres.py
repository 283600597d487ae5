"""The store in a PostgreSQL database, which several servers may share, directly or through pgbouncer."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import psycopg
from eventsourcing.persistence import InfrastructureFactory, PersistenceError
from eventsourcing.postgres import (
    ConnectionPool,
    PostgresApplicationRecorder,
    PostgresDatastore,
    PostgresFactory,
)
from eventsourcing.utils import Environment
from psycopg.conninfo import conninfo_to_dict
from psycopg.rows import dict_row, tuple_row
from psycopg_pool import PoolTimeout

from adjudicator.engine.errors import StoreError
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

_SCHEMA_LOCK = 0x41667465
_CONNECT_SECONDS = 10
_PATIENCE_SECONDS = 0.5
_CONNECTIONS = 12
# Deferred, and only for a history's last event: updating one row over and over in a transaction is quadratic.
_LENGTH_TRIGGER = (
    "CREATE OR REPLACE FUNCTION afteraction_note_length() RETURNS trigger LANGUAGE plpgsql "
    "SET enable_seqscan = off AS $$ BEGIN "
    "IF NOT EXISTS (SELECT 1 FROM afteraction_events WHERE originator_id = NEW.originator_id "
    f"AND originator_version = NEW.originator_version + 1) THEN {NOTE_LENGTH}; END IF; RETURN NULL; END $$",
    "CREATE CONSTRAINT TRIGGER note_length AFTER INSERT ON afteraction_events "
    "INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION afteraction_note_length()",
)
# Where the events are, if anywhere; where new tables would go; whether we may make any there; who we are.
_WHEREABOUTS = (
    "SELECT (SELECT nspname FROM pg_class JOIN pg_namespace n ON n.oid = relnamespace "
    "WHERE pg_class.oid = to_regclass('afteraction_events')), "
    "current_schema(), has_schema_privilege(current_schema(), 'CREATE'), current_user"
)


class _Pool(ConnectionPool[Any]):
    """Left to itself, a pool tries to connect ever more seldom, and hides why it cannot."""

    def __init__(self, datastore: PostgresDatastore, parameters: dict[str, Any]) -> None:
        self._parameters = parameters
        super().__init__(
            kwargs=parameters | {"row_factory": dict_row},
            min_size=2,
            max_size=_CONNECTIONS,
            open=False,
            configure=datastore.after_connect_func(),
            check=self._test,
            # It gives up soon, and so the next request starts a new attempt at once.
            reconnect_timeout=_PATIENCE_SECONDS,
        )

    def getconn(self, timeout: float | None = None) -> Any:
        try:
            try:
                return super().getconn(_PATIENCE_SECONDS)
            except PoolTimeout:
                # A busy or slow database is waited for. One that is down fails here, at once.
                psycopg.connect(**self._parameters).close()
                return super().getconn(_CONNECT_SECONDS)
        except psycopg.OperationalError as error:
            # As our own error, which the library does not try ten times over.
            raise StoreError(_explained(error)) from error

    def _test(self, connection: psycopg.Connection[Any]) -> None:
        try:
            self.check_connection(connection)
        except psycopg.Error:
            # After a restart all are dead, and the pool would pause longer after each one that it met.
            self.check()
            raise


class PostgresDatabase(Database):
    events_table = "afteraction_events"
    position_column = "notification_id"
    among = "= ANY (ARRAY(SELECT json_array_elements_text(?::json)))"
    # It skips numbers whenever a write fails.
    gapless = False

    def __init__(self, url: str) -> None:
        try:
            given = conninfo_to_dict(url)
        except psycopg.Error:
            # The library's own message would repeat the password.
            raise StoreError("The database URL must be like postgresql://USER:PASSWORD@HOST/NAME.") from None
        # Nothing is prepared: under pgbouncer, the next transaction may be on another connection.
        self._parameters: dict[str, Any] = {"connect_timeout": _CONNECT_SECONDS, "prepare_threshold": None}
        self._parameters |= given

    def settings(self) -> dict[str, str]:
        # The library insists on these four. `open` gives its pool the whole URL instead.
        unused = {f"POSTGRES_{name}": "" for name in ("DBNAME", "HOST", "USER", "PASSWORD")}
        return unused | {"POSTGRES_LOCK_TIMEOUT": "10", "POSTGRES_IDLE_IN_TRANSACTION_SESSION_TIMEOUT": "120"}

    def open(self, env: Environment) -> InfrastructureFactory[Any]:
        with psycopg.connect(**self._parameters) as connection:
            # Servers that start together would race on the schema.
            connection.execute("SELECT pg_advisory_xact_lock(%s)", (_SCHEMA_LOCK,))
            found = _format_of(connection)
            refuse_newer(found)
            schema = _schema_for(connection)
            factory = PostgresFactory(Environment(env.name, env | {"POSTGRES_SCHEMA": schema}))
            self._datastore = factory.datastore
            self._datastore.pool = _Pool(self._datastore, self._parameters)
            if not found:
                self._make_schema(connection)
            if found < FORMAT:
                connection.execute("INSERT INTO afteraction_format VALUES (%s)", (FORMAT,))
        return factory

    def _make_schema(self, connection: psycopg.Connection[Any]) -> None:
        recorder = PostgresApplicationRecorder(self._datastore, events_table_name=self.events_table)
        named = (f"{self._datastore.schema}.{recorder.stored_event_type_name}",)
        # Another `eventsourcing` application in this schema may have made the type.
        has_type = connection.execute("SELECT to_regtype(%s)", named).fetchall()[0][0]
        for made in recorder.sql_create_statements:
            if not (has_type and made.as_string().startswith("CREATE TYPE")):
                connection.execute(made)
        for statement in (*CACHE_TABLES, SECRETS_TABLE, LENGTHS_TABLE, *_LENGTH_TRIGGER):
            connection.execute(statement.format(blob="BYTEA"))
        connection.execute("CREATE TABLE afteraction_format (version INTEGER)")

    @contextmanager
    def _transaction(self) -> Iterator[Sql]:
        with self._datastore.get_connection() as connection, connection.transaction():
            yield Sql(connection.cursor(row_factory=tuple_row), "%s")

    def _rows(self, statement: str, parameters: Row) -> list[Row]:
        with self._datastore.get_connection() as connection:
            return Sql(connection.cursor(row_factory=tuple_row), "%s").rows(statement, *parameters)

    def recover(self) -> None:
        # The pool tests each connection before lending it, so there is nothing to do.
        return

    def errors(self) -> tuple[type[Exception], ...]:
        return (PersistenceError, psycopg.Error)

    def explain(self, error: Exception) -> str:
        return _explained(error)


def _explained(error: Exception) -> str:
    said = str(error).strip().partition("\n")[0]
    if "no space" in said.lower():
        return "The database's disk is full. Nothing was stored: free some space and try again."
    if "permission denied" in said or "must be owner" in said:
        return f"The database refuses this role ({said}). Connect as the role that owns the store's tables."
    if "statement pooling" in said:
        return "The store needs transactions. Set pgbouncer's pool_mode to transaction or session."
    return f"The database cannot be reached or written just now ({said}). Try again when it is back."


def _schema_for(connection: psycopg.Connection[Any]) -> str:
    """That of the events; for a new store, the first on the search path."""
    holding, first, may_create, role = connection.execute(_WHEREABOUTS).fetchall()[0]
    # Lists are tables that are made anew as the need arises, so this holds for an old store too.
    if not may_create:
        raise StoreError(
            f"The role {role} has no schema on its search_path in which it may make tables. "
            f'Give it one, with: CREATE SCHEMA AUTHORIZATION "{role}";'
        )
    schema = str(holding or first)
    # The library looks its type up by a name that it does not quote.
    if not (schema.isidentifier() and schema == schema.lower()):
        raise StoreError(f"The schema “{schema}” needs a name of small letters, digits and underscores.")
    return schema


def _format_of(connection: psycopg.Connection[Any]) -> int:
    if not connection.execute("SELECT to_regclass('afteraction_format')").fetchall()[0][0]:
        return 0
    return int(connection.execute("SELECT MAX(version) FROM afteraction_format").fetchall()[0][0] or 0)
