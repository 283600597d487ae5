"""Loading and changing the aggregates of one kind."""

import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain
from random import random
from secrets import token_hex
from time import sleep
from typing import Any, Generic

from eventsourcing.application import LRUCache
from msgspec.structs import force_setattr

from adjudicator.engine.errors import Conflict, NotFound
from adjudicator.store.codec import Stamp, damaged, seal, unseal
from adjudicator.store.journal import Journal
from adjudicator.store.snapshots import A, Snapshots
from domain.core.events import Event
from domain.core.seal import Sealed
from domain.provenance import Provenance, provenance_id

IMPORTED = " (imported)"

_ID = re.compile(r"[\w.-]{1,120}", re.ASCII)
_CACHED = 200
_EVENTS_PER_SNAPSHOT = 400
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


def draft(aggregate: A, events: Iterable[Event], stamp: Stamp) -> Draft[A]:
    changed = aggregate.copy()
    sealed = []
    for event in events:
        sealed.append(seal(event, stamp, changed.id, changed.version + 1, changed.seal))
        changed.seal = sealed[-1].seal
        changed.apply(event)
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
    return aggregate


class Repository(Generic[A]):
    """Every read catches up with the database, so any number of processes may share one."""

    def __init__(self, kind: type[A], journal: Journal, snapshots: Snapshots) -> None:
        self._kind = kind
        self._journal = journal
        self._snapshots = snapshots
        self._cache: LRUCache[str, A] = LRUCache(_CACHED)

    def find(self, aggregate_id: str) -> A | None:
        if not is_id(aggregate_id):
            return None
        cached = self._cached(aggregate_id)
        known = cached or self._snapshots.load(self._kind, aggregate_id)
        aggregate = self._caught_up(known) if known else None
        if aggregate is None:
            known, aggregate = None, self._from_start(aggregate_id)
        if aggregate and aggregate is not cached:
            self._keep(aggregate, aggregate.version - (known.version if known else 0))
        return aggregate

    def get(self, aggregate_id: str) -> A:
        if (aggregate := self.find(aggregate_id)) is None:
            raise NotFound(f"There is no {self._kind.kind} with the id “{aggregate_id[:60]}”.")
        return aggregate

    def rebuild(self, aggregate_id: str, version: int | None = None) -> A:
        """From the events alone, as it stood at a version."""
        aggregate = self._from_start(aggregate_id, version) if is_id(aggregate_id) else None
        if aggregate is None or (version is not None and aggregate.version != version):
            raise NotFound(f"There is no such {self._kind.kind}, or no such version of it.")
        return aggregate

    def create(self, events: Iterable[Event], stamp: Stamp, aggregate_id: str = "") -> A:
        return self.commit(draft(self._kind(id=aggregate_id or new_id()), events, stamp))

    def change(
        self, aggregate_id: str, decide: Callable[[A], Iterable[Event]], stamp: Stamp, *, create: bool = False
    ) -> A:
        """Store the events that `decide` gives. If another writer wins, it decides again on the new state.

        A request that is already stored changes nothing. With `create`, a missing aggregate starts empty.
        """
        for attempt in range(_TRIES):
            found = self.find(aggregate_id) if create else self.get(aggregate_id)
            aggregate = found or self._kind(id=aggregate_id)
            if stamp.request in aggregate.requests:
                return aggregate
            change = draft(aggregate, decide(aggregate), stamp)
            with suppress(Conflict):
                return self.commit(change) if change.events else aggregate
            sleep(random() * 0.002 * attempt)
        raise Conflict("Too many are writing at once. Nothing was stored: try again.")

    def commit(self, change: Draft[A], *along: Draft[Any]) -> A:
        """Store a draft, and those of other aggregates with it, all or nothing."""
        self._journal.append([event for each in (change, *along) for event in each.events])
        self._keep(change.aggregate, len(change.events))
        return change.aggregate

    def _caught_up(self, known: A) -> A | None:
        """None if the last event that it knows is not in the store, so that it is of another history."""
        pages = self._journal.pages(known.id, after=known.version - 1)
        page = next(pages, [])
        if not page or (page[0].originator_version, page[0].seal) != (known.version, known.seal):
            return None
        return self._fold(known.copy(), chain([page[1:]], pages)) if page[1:] else known

    def _from_start(self, aggregate_id: str, through: int | None = None) -> A | None:
        pages = self._journal.pages(aggregate_id, through=through)
        page = next(pages, [])
        if not page or not str(page[0].topic).startswith(f"{self._kind.kind}."):
            return None
        return self._fold(self._kind(id=aggregate_id), chain([page], pages))

    def _fold(self, aggregate: A, pages: Iterable[Sequence[Sealed]]) -> A:
        origin = provenance_id(aggregate.id)
        for page in pages:
            # Read after the page, so that it covers every imported event there.
            imports = self._journal.read(origin)
            fold(aggregate, page, fold(Provenance(id=origin), imports) if imports else None)
        return aggregate

    def _cached(self, aggregate_id: str) -> A | None:
        try:
            return self._cache.get(aggregate_id)
        except KeyError:
            return None

    def _keep(self, aggregate: A, events_folded: int) -> None:
        self._cache.put(aggregate.id, aggregate)
        if events_folded >= _EVENTS_PER_SNAPSHOT:
            self._snapshots.save(aggregate)
