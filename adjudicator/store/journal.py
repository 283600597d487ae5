"""The `eventsourcing` application. Its domain events are sealed ones, which its repository folds."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

from eventsourcing.application import Application
from eventsourcing.persistence import EventStore, InfrastructureFactory, Mapper, Recording, StoredEvent
from eventsourcing.utils import Environment, EnvType
from msgspec import Struct

from adjudicator.store.database import Database
from adjudicator.store.snapshots import Snapshots
from domain.core.seal import SEAL_LENGTH, Sealed

NO_END = 2**62
_PAGE = 2_000
_JSON_AT = SEAL_LENGTH + 1


@dataclass(frozen=True)
class Pending:
    """An aggregate's new events, as the library collects them."""

    id: str
    events: Sequence[Sealed]

    def collect_events(self) -> Sequence[Sealed]:
        return self.events


def sealed_from(aggregate_id: str, version: int, topic: str, state: object) -> Sealed:
    # An editor may have put anything in the column, and `verify` must still be able to name it.
    data = state if isinstance(state, bytes) else str(state).encode()
    return Sealed(aggregate_id, version, topic, data[:SEAL_LENGTH].decode("latin-1"), data[_JSON_AT:])


class _Stored(Struct, gc=False):
    """What a recorder reads of a `StoredEvent`, which is slower to make."""

    originator_id: str
    originator_version: int
    topic: str
    state: bytes


class _SealMapper(Mapper[str]):
    """A stored event's state is its seal, a space, and its JSON."""

    def to_stored_event(self, domain_event: Any) -> Any:
        sealed: Sealed = domain_event
        state = b"%b %b" % (sealed.seal.encode(), sealed.payload)
        return _Stored(sealed.originator_id, sealed.originator_version, sealed.topic, state)

    def to_domain_event(self, stored_event: StoredEvent) -> Sealed:
        stored = stored_event
        return sealed_from(str(stored.originator_id), stored.originator_version, stored.topic, stored.state)


class _PagedEvents(EventStore[str]):
    """Our own reader. The library's holds a whole history in memory, and takes nearly twice as long,
    which would make rebuilding a game slower than its yardstick: `make bench ARGS=store` times the two.
    """

    def __init__(self, journal: "Journal") -> None:
        super().__init__(journal.mapper, journal.recorder)
        self._database = journal.database

    def get(
        self,
        originator_id: str,
        *,
        gt: int | None = None,
        lte: int | None = None,
        desc: bool = False,
        limit: int | None = None,
    ) -> Iterator[Any]:
        if desc or limit:
            return super().get(originator_id, gt=gt, lte=lte, desc=desc, limit=limit)
        return chain.from_iterable(self._pages(originator_id, gt or 0, NO_END if lte is None else lte))

    def put(self, domain_events: Sequence[Any], **kwargs: Any) -> list[Recording[str]]:
        """Without a recording of each event for followers in this process: there are none, and it would
        make storing a game 8% slower.
        """
        self.recorder.insert_events(list(map(self.mapper.to_stored_event, domain_events)), **kwargs)
        return []

    def _pages(self, aggregate_id: str, after: int, through: int) -> Iterator[list[Sealed]]:
        statement = (
            f"SELECT originator_version, topic, state FROM {self._database.events_table} "
            "WHERE originator_id = ? AND originator_version > ? AND originator_version <= ? "
            f"ORDER BY originator_version LIMIT {_PAGE}"
        )
        while True:
            rows = self._database.rows(statement, aggregate_id, after, through)
            # The usual case of `sealed_from`, without a call for each event of a rebuild.
            yield [
                Sealed(aggregate_id, version, topic, state[:SEAL_LENGTH].decode("latin-1"), state[_JSON_AT:])
                if type(state) is bytes
                else sealed_from(aggregate_id, version, topic, state)
                for version, topic, state in rows
            ]
            if len(rows) < _PAGE:
                return
            after = rows[-1][0]


class Journal(Application[str]):
    # PostgreSQL's table names come from this.
    name = "afteraction"
    log_section_size = _PAGE
    snapshots: Snapshots

    def __init__(self, database: Database) -> None:
        self.database = database
        with database.failures():
            super().__init__()

    def construct_env(self, name: str, env: EnvType | None = None) -> Environment:
        # The library would read unprefixed variables, and fall back to memory in silence.
        ours = {"IS_SNAPSHOTTING_ENABLED": "yes", "ORIGINATOR_ID_TYPE": "text", "CREATE_TABLE": "no"}
        return Environment(name, ours | self.database.settings())

    def construct_factory(self, env: Environment) -> InfrastructureFactory[Any]:
        return self.database.open(env)

    def construct_mapper(self) -> Mapper[str]:
        return _SealMapper(self.construct_transcoder())

    def construct_event_store(self) -> EventStore[str]:
        return _PagedEvents(self)

    def construct_snapshot_store(self) -> Snapshots:
        return Snapshots(self.database, self.events)

    def append(self, *pending: Pending) -> None:
        """All or nothing. Raises `Conflict` if another writer took one of these versions."""
        aggregates: Sequence[Any] = pending
        with self.database.failures():
            self.save(*aggregates)

    def history(self, aggregate_id: str, *, after: int = 0, through: int | None = None) -> Iterator[Sealed]:
        """Never all in memory at once."""
        events: Iterator[Any] = self.events.get(aggregate_id, gt=after, lte=through)
        return events

    def read(
        self, aggregate_id: str, *, after: int = 0, through: int | None = None, limit: int | None = None
    ) -> list[Sealed]:
        with self.database.failures():
            events: Iterator[Any] = self.events.get(aggregate_id, gt=after, lte=through, limit=limit)
            return list(events)

    def head(self) -> int:
        """The position of the newest event in the notification log."""
        with self.database.failures():
            return self.recorder.max_notification_id() or 0

    def changed_since(self, position: int) -> tuple[int, set[str] | None]:
        """The log's head, and the aggregates with events after a position. None if they are very many."""
        with self.database.failures():
            section = self.notification_log.select(position + 1, self.log_section_size) if position else []
        if not position or len(section) == self.log_section_size:
            return self.head(), None
        return section[-1].id if section else position, {str(each.originator_id) for each in section}
