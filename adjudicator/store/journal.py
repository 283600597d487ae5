"""The `eventsourcing` application: sealed events in, sealed events out."""

from collections.abc import Iterator, Sequence
from typing import Any

from eventsourcing.application import Application
from eventsourcing.persistence import InfrastructureFactory, Mapper, StoredEvent
from eventsourcing.utils import Environment, EnvType

from adjudicator.store.database import Database
from domain.core.seal import SEAL_LENGTH, Sealed

_NO_END = 2**62
_PAGE = 2_000


class _SealMapper(Mapper[str]):
    """A stored event's state is its seal, a space, and its JSON."""

    def to_stored_event(self, domain_event: Any) -> StoredEvent:
        sealed: Sealed = domain_event
        state = b"%b %b" % (sealed.seal.encode(), sealed.payload)
        return StoredEvent(sealed.originator_id, sealed.originator_version, sealed.topic, state)

    def to_domain_event(self, stored_event: StoredEvent) -> Sealed:
        stored = stored_event
        return _sealed(str(stored.originator_id), stored.originator_version, stored.topic, stored.state)


def _sealed(aggregate_id: str, version: int, topic: str, state: object) -> Sealed:
    # An editor may have put anything in the column, and `verify` must still be able to name it.
    data = state if isinstance(state, bytes) else str(state).encode()
    return Sealed(aggregate_id, version, topic, data[:SEAL_LENGTH].decode("latin-1"), data[SEAL_LENGTH + 1 :])


class Journal(Application[str]):
    # PostgreSQL's table names come from this.
    name = "afteraction"

    def __init__(self, database: Database) -> None:
        self.database = database
        with database.failures():
            super().__init__()

    def construct_env(self, name: str, env: EnvType | None = None) -> Environment:
        # The library would read unprefixed variables, and fall back to memory in silence.
        return Environment(name, self.database.settings())

    def construct_factory(self, env: Environment) -> InfrastructureFactory[Any]:
        return self.database.open(env)

    def construct_mapper(self) -> Mapper[str]:
        return _SealMapper(self.construct_transcoder())

    def append(self, events: Sequence[Sealed]) -> None:
        """All or nothing. Raises `Conflict` if another writer took one of these versions."""
        with self.database.failures():
            self.recorder.insert_events([self.mapper.to_stored_event(event) for event in events])

    def read(
        self, aggregate_id: str, *, after: int = 0, through: int | None = None, limit: int | None = None
    ) -> list[Sealed]:
        # The library's own reader takes three times as long, which is a third of a game's rebuild.
        statement = (
            f"SELECT originator_version, topic, state FROM {self.database.events_table} "
            "WHERE originator_id = ? AND originator_version > ? AND originator_version <= ? "
            "ORDER BY originator_version LIMIT ?"
        )
        rows = self.database.rows(
            statement, aggregate_id, after, _NO_END if through is None else through, limit or _NO_END
        )
        return [_sealed(aggregate_id, version, topic, state) for version, topic, state in rows]

    def pages(
        self, aggregate_id: str, *, after: int = 0, through: int | None = None
    ) -> Iterator[list[Sealed]]:
        """The same events as `read`, never all in memory at once."""
        while page := self.read(aggregate_id, after=after, through=through, limit=_PAGE):
            yield page
            if len(page) < _PAGE:
                return
            after = page[-1].originator_version

    def head(self) -> int:
        """The position of the newest event in the notification log."""
        with self.database.failures():
            return self.recorder.max_notification_id() or 0

    def changed(self, kind: str, after: int, through: int) -> list[str]:
        """The aggregates of one kind that have events in this stretch of the notification log."""
        position = self.database.position_column
        # Read through the log, not the index of all aggregates: the `|| ''` keeps SQLite to that.
        statement = (
            f"SELECT originator_id || '' AS id FROM {self.database.events_table} "
            f"WHERE {position} > ? AND {position} <= ? AND topic LIKE ? GROUP BY id ORDER BY MIN({position})"
        )
        return [
            aggregate_id for (aggregate_id,) in self.database.rows(statement, after, through, f"{kind}.%")
        ]
