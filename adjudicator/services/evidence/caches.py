"""Comparing snapshots and projections with what the events give, and rebuilding them."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import msgspec
from msgspec.structs import replace

from adjudicator.engine.errors import Damaged
from adjudicator.services.boxes.saved import PROFILES, SETUPS
from adjudicator.services.disputes.precedents import PRECEDENTS
from adjudicator.services.evidence.streams import Stream, read_stream, seal_at
from adjudicator.services.evidence.verification import Fault, Where
from adjudicator.services.games.listing import GAME_LIST
from adjudicator.services.review.reviews import GAME_DIGESTS
from adjudicator.services.tournaments.listing import TOURNAMENT_LIST
from adjudicator.services.tournaments.summaries import GAME_SUMMARIES
from adjudicator.store import Store
from adjudicator.store.projection import Projection
from adjudicator.store.rows import history_ids, orphaned_rows, orphaned_snapshots, projected_rows
from domain.core.events import Aggregate
from domain.game.aggregate import Game
from domain.game.timeline import Timeline
from domain.titles import model_of

_ORPHANS_NAMED = 20


PROJECTIONS: tuple[Projection[Any], ...] = (
    GAME_DIGESTS,
    GAME_LIST,
    GAME_SUMMARIES,
    PRECEDENTS,
    PROFILES.projection,
    SETUPS.projection,
    TOURNAMENT_LIST,
)


def position_of(store: Store, projection: Projection[Any]) -> int:
    """How far it has followed the log. One of another layout is about to be dropped, so it counts as 0."""
    return store.view(projection).max_tracking_id() or 0


def is_ahead(store: Store, stream: Stream, snapshot: Aggregate) -> bool:
    """Whether it was made of events that were written after we read the stream."""
    return snapshot.version > len(stream.events) and bool(seal_at(store, stream.id, len(stream.events) + 1))


def snapshot_fault(stream: Stream, snapshot: Aggregate, rebuilt: Aggregate) -> Fault | None:
    """`rebuilt` is folded as far as the snapshot goes, or as far as the events do."""
    if snapshot.version > rebuilt.version:
        told = f"is missing: a snapshot shows that the history once reached event {snapshot.version}"
        return stream.fault_at(rebuilt.version + 1, told, Where.CACHE)
    if snapshot.seal != rebuilt.seal:
        told = "has another seal in its snapshot: the history was sealed anew, or the snapshot was changed"
        return stream.fault_at(rebuilt.version, told, Where.CACHE)
    # Through the same encoding, so that only values are compared.
    twin = msgspec.msgpack.decode(msgspec.msgpack.encode(rebuilt.packed()), type=type(rebuilt))
    if part := _difference(snapshot, twin):
        return Fault(Where.CACHE, f"The snapshot of {stream.name} differs from its events {part}.", stream.id)
    return None


def projection_fault(
    store: Store, projection: Projection[Any], stream: Stream, built: Aggregate
) -> Fault | None:
    expected = {table: Counter(rows) for table, rows in projection.rows_of(built).items()}

    def differs() -> bool:
        held = projected_rows(store, projection, stream.id)
        return {table: Counter(rows) for table, rows in held.items()} != expected

    def settled() -> bool:
        caught_up = position_of(store, projection) >= stream.positions[-1]
        return caught_up and not seal_at(store, stream.id, built.version + 1)

    # A writer, or a rebuild, may have come between our reads: look twice before raising an alarm.
    if not (differs() and settled() and differs() and settled()):
        return None
    message = (
        f"The projection {projection.name} does not match the events of {stream.name}: "
        "it was changed, or the end of that history was removed."
    )
    return Fault(Where.CACHE, message, stream.id, position=stream.positions[-1])


def leftovers(store: Store, followed: list[Projection[Any]]) -> Iterator[Fault]:
    """What the caches remember, and the events no longer hold."""
    holders = {"A snapshot": orphaned_snapshots(store, _ORPHANS_NAMED)} | {
        f"The projection {each.name}": orphaned_rows(store, each, _ORPHANS_NAMED) for each in followed
    }
    for holder, orphans in holders.items():
        for gone in orphans:
            message = f"{holder} holds {gone}, which has no events: that history was removed."
            yield Fault(Where.CACHE, message, gone)


def lost_end(store: Store, followed: list[Projection[Any]]) -> Fault | None:
    reached = max((position_of(store, each) for each in followed), default=0)
    # Read second, so that a writer can only widen the margin.
    head = store.journal.head()
    if reached <= head:
        return None
    message = f"The newest events were removed: the log ends at {head}, and had reached {reached}."
    return Fault(Where.LOG, message, position=head + 1)


def rebuild_caches(store: Store) -> None:
    store.snapshots.clear()
    for projection in PROJECTIONS:
        projection.reset(store)
        projection.catch_up(store)
    for aggregate_id in history_ids(store):
        if kind := read_stream(store, aggregate_id).kind:
            # Loading a long history is what makes its snapshot.
            with suppress(Damaged):
                store.repository(kind).find(str(aggregate_id))


def _difference(snapshot: Any, rebuilt: Any) -> str:
    if isinstance(rebuilt, Game):
        if part := _timeline_difference(snapshot.timeline, rebuilt.timeline):
            return part
        snapshot = replace(snapshot, timeline=rebuilt.timeline)
    names = (name for name in rebuilt.__struct_fields__ if getattr(snapshot, name) != getattr(rebuilt, name))
    return next((f"in its {name}" for name in names), "")


def _timeline_difference(kept: Timeline, rebuilt: Timeline) -> str:
    if (kept.game, kept.last, kept.outline) != (rebuilt.game, rebuilt.last, rebuilt.outline):
        return "in its list of steps"
    thaw = model_of(rebuilt.game).thaw
    try:
        for number in range(rebuilt.last + 1):
            if kept.steps[number] != rebuilt.steps[number] and kept.step(number) != rebuilt.step(number):
                return f"at step {number}"
        for number, frozen in kept.checkpoints.items():
            if number not in rebuilt.checkpoints or thaw(frozen) != thaw(rebuilt.checkpoints[number]):
                return f"at the checkpoint of step {number}"
    except (msgspec.MsgspecError, TypeError, UnicodeError):
        return "in a part that cannot be read"
    return ""
