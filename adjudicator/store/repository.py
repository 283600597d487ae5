"""Loading and changing the aggregates of one kind."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, islice
from random import random
from secrets import token_hex
from time import sleep
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from eventsourcing.application import AggregateNotFoundError, LRUCache
from msgspec.structs import force_setattr

from adjudicator.engine.errors import Conflict, NotFound, Refused
from adjudicator.store.bounds import HISTORY_BYTES, excess_in, exported_size
from adjudicator.store.codec import Stamp, damaged, seal, unseal
from adjudicator.store.database import LostRace
from adjudicator.store.journal import NO_END, Pending
from adjudicator.store.snapshots import Snapshot
from domain.access.aggregate import ACCESS_ID
from domain.core.events import Aggregate, Event
from domain.core.seal import Sealed
from domain.provenance import Provenance, provenance_id

if TYPE_CHECKING:
    from adjudicator.store import Store

A = TypeVar("A", bound=Aggregate)
T = TypeVar("T")

IMPORTED = " (imported)"

_ID = re.compile(r"[\w.-]{1,120}", re.ASCII)
_CACHED = 200
_EVENTS_PER_SNAPSHOT = 400
_EVENTS_PER_FOLD = 2_000
_TRIES = 40


def new_id() -> str:
    """Unguessable: whoever has a game's link may read it."""
    return token_hex(12)


def is_id(text: str) -> bool:
    return _ID.fullmatch(text) is not None


@dataclass(frozen=True)
class Draft(Generic[A]):
    """An aggregate as it would be after some events, none of which is stored yet."""

    aggregate: A
    events: Sequence[Sealed]

    @property
    def pending(self) -> Pending:
        return Pending(self.aggregate.id, self.events)


# Sees an aggregate before and after a change that is about to be stored. It raises to refuse the change, and
# gives the drafts of other aggregates that must be stored with it.
Overseer = Callable[["Store", A, A, Stamp], Sequence[Draft[Any]]]
OVERSEERS: dict[type[Aggregate], Overseer[Any]] = {}


def draft(aggregate: A, events: Iterable[Event], stamp: Stamp) -> Draft[A]:
    changed = aggregate.copy()
    sealed = []
    for event in events:
        sealed.append(seal(event, stamp, changed.id, changed.version + 1, changed.seal))
        changed.seal = sealed[-1].seal
        if excess := excess_in(sealed[-1]):
            raise Refused(f"That cannot be stored, because it has {excess}.")
        changed.apply(event)
    changed.size += exported_size(sealed)
    if sealed and changed.size > HISTORY_BYTES and changed.id != ACCESS_ID:
        raise Refused(
            f"This {changed.kind}'s history would be too large to export, so nothing was stored. "
            "Go on in a new one."
        )
    return Draft(changed, sealed)


def fold(aggregate: A, events: Sequence[Sealed], provenance: Provenance | None = None) -> A:
    """Apply stored events to an aggregate that the caller owns."""
    prefix = f"{aggregate.kind}."
    for sealed in events:
        version = aggregate.version + 1
        if sealed.originator_version != version:
            raise damaged(aggregate.id, version, "is missing")
        event = unseal(sealed)
        if provenance and provenance.covers(version):
            force_setattr(event, "author", event.author + IMPORTED)
        try:
            if not sealed.topic.startswith(prefix):
                raise LookupError(sealed.topic)
            aggregate.apply(event)
        except (LookupError, AttributeError, TypeError, ValueError) as error:
            raise damaged(aggregate.id, version, "does not fit the events before it") from error
    if events:
        aggregate.seal = events[-1].seal
        aggregate.size += exported_size(events)
    return aggregate


def retrying(write: Callable[[], T]) -> T:
    """Run a write that reads what it needs and then saves. If another writer wins, it is run again."""
    for attempt in range(_TRIES):
        with suppress(LostRace):
            return write()
        sleep(random() * 0.002 * attempt)
    raise Conflict("Too many are writing at once. Nothing was stored: try again.")


class Repository(Generic[A]):
    """The application's repository, for one kind. Every read catches up with the database, so any number
    of processes may share one.
    """

    def __init__(self, kind: type[A], store: "Store") -> None:
        self._kind = kind
        self._store = store
        self._journal = store.journal
        # Not the library's cache, which hands out deep copies: of a long game, one costs a thousand
        # of these reads (`make bench ARGS=store`). Nor would it notice that a backup was put back.
        self._cache: LRUCache[str, A] = LRUCache(_CACHED)

    def find(self, aggregate_id: str) -> A | None:
        if not is_id(aggregate_id):
            return None
        if known := self._cached(aggregate_id):
            events = self._journal.history(aggregate_id, after=known.version - 1)
            if (last := next(events, None)) and last.seal == known.seal:
                later = next(events, None)
                return self._folded(known.copy(), chain([later], events), keep=True) if later else known
        return self._load(aggregate_id, None)

    def as_told(self, events: Sequence[Sealed]) -> A | None:
        """At least as new as these, its latest events in the notification log. They may spare reading it."""
        aggregate_id, last = events[0].originator_id, events[-1]
        if known := self._cached(aggregate_id):
            if (known.version, known.seal) == (last.originator_version, last.seal):
                return known
        elif is_id(aggregate_id) and last.originator_version == len(events) < _EVENTS_PER_SNAPSHOT:
            return self._folded(self._kind(id=aggregate_id), iter(events), keep=True)
        return self.find(aggregate_id)

    def get(self, aggregate_id: str) -> A:
        if (aggregate := self.find(aggregate_id)) is None:
            raise NotFound(f"There is no {self._kind.kind} with the id “{aggregate_id[:60]}”.")
        return aggregate

    def rebuild(self, aggregate_id: str, version: int | None = None) -> A:
        """From the events alone, as it stood at a version."""
        through = NO_END if version is None else version
        aggregate = self._load(aggregate_id, through) if is_id(aggregate_id) else None
        if aggregate is None or (version is not None and aggregate.version != version):
            raise NotFound(f"There is no such {self._kind.kind}, or no such version of it.")
        return aggregate

    def create(self, events: Iterable[Event], stamp: Stamp, aggregate_id: str = "") -> A:
        """With the drafts of the stamp's `along`. Raises `Conflict` if the id is taken."""
        if stamp.seed and not aggregate_id:
            drawn = stamp.draw(self._kind.kind, 12)
            return self.change(drawn, lambda found: () if found.version else events, stamp, create=True)
        new = draft(self._kind(id=aggregate_id or new_id()), events, stamp)

        def write() -> A:
            if aggregate_id and self._journal.read(aggregate_id, limit=1):
                raise Conflict(f"There is a {self._kind.kind} with that id already. Nothing was stored.")
            return self.commit(new, *stamp.along(new.aggregate))

        return retrying(write)

    def change(
        self, aggregate_id: str, decide: Callable[[A], Iterable[Event]], stamp: Stamp, *, create: bool = False
    ) -> A:
        """Store the events that `decide` gives. If another writer wins, it decides again on the new state.

        A request that is already stored changes nothing. With `create`, a missing aggregate starts empty.
        """

        def write() -> A:
            found = self.find(aggregate_id) if create else self.get(aggregate_id)
            aggregate = found or self._kind(id=aggregate_id)
            if stamp.request in aggregate.requests:
                return aggregate
            change = draft(aggregate, decide(aggregate), stamp)
            if not change.events:
                return aggregate
            along = self.oversee(found, change.aggregate, stamp) if found else stamp.along(change.aggregate)
            return self.commit(change, *along)

        return retrying(write)

    def oversee(self, before: A, after: A, stamp: Stamp) -> Sequence[Draft[Any]]:
        overseer = OVERSEERS.get(self._kind)
        return overseer(self._store, before, after, stamp) if overseer else ()

    def commit(self, change: Draft[A], *along: Draft[Any]) -> A:
        """Store a draft, and those of other aggregates with it, all or nothing. No overseer is asked."""
        self._journal.append(*(each.pending for each in (change, *along)))
        self._keep(change.aggregate, len(change.events))
        return change.aggregate

    def keep(self, aggregate: A) -> None:
        """Spares folding a history again that was stored as it came. A read still checks it by its seal."""
        self._keep(aggregate, aggregate.version)

    def _load(self, aggregate_id: str, version: int | None) -> A | None:
        def project(_: Any, history: Iterable[Any]) -> Any:
            events = iter(history)
            first = next(events, None)
            if isinstance(first, Snapshot):
                start = first.aggregate
                return self._folded(start, events, keep=True) if isinstance(start, self._kind) else None
            if first is None or not str(first.topic).startswith(f"{self._kind.kind}."):
                return None
            return self._folded(self._kind(id=aggregate_id), chain([first], events), keep=version is None)

        with suppress(AggregateNotFoundError):
            found: A = self._journal.repository.get(aggregate_id, version=version, projector_func=project)
            return found
        return None

    def _folded(self, aggregate: A, events: Iterator[Sealed], *, keep: bool) -> A:
        origin, before = provenance_id(aggregate.id), aggregate.version
        while page := list(islice(events, _EVENTS_PER_FOLD)):
            # Read after the page, so that it covers every imported event there.
            imports = self._journal.read(origin)
            fold(aggregate, page, fold(Provenance(id=origin), imports) if imports else None)
        if keep:
            self._keep(aggregate, aggregate.version - before)
        return aggregate

    def _cached(self, aggregate_id: str) -> A | None:
        try:
            return self._cache.get(aggregate_id)
        except KeyError:
            return None

    def _keep(self, aggregate: A, events_folded: int) -> None:
        self._cache.put(aggregate.id, aggregate)
        if events_folded >= _EVENTS_PER_SNAPSHOT:
            self._journal.snapshots.save(aggregate)
