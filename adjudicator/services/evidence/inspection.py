"""Verifying a store, or one game or tournament in it. Only one history is in memory at a time."""

from contextlib import suppress
from typing import Any

from adjudicator.engine.checking import Progress
from adjudicator.engine.errors import Damaged, NotFound
from adjudicator.services.evidence import caches
from adjudicator.services.evidence.log import cut_short, log_faults
from adjudicator.services.evidence.references import broken_references, recorded_results
from adjudicator.services.evidence.streams import Stream, read_stream
from adjudicator.services.evidence.verification import Fault, Verification, Where
from adjudicator.services.games.soundness import MISFITS as MISFITS
from adjudicator.services.games.soundness import flaw_of
from adjudicator.services.tournaments.games import tournament_id_of
from adjudicator.store import Store
from adjudicator.store.bounds import excess_in
from adjudicator.store.projection import Projection
from adjudicator.store.repository import fold, is_id
from adjudicator.store.rows import has_tables, history_ids
from domain.core.events import Aggregate
from domain.game.aggregate import Game
from domain.provenance import Provenance, provenance_id
from domain.tournament.aggregate import Tournament


def verify_store(store: Store, progress: Progress | None = None) -> Verification:
    """Changes nothing, and may run while others write."""
    inspection = Inspection(store, "The store")
    total = store.journal.head()
    for aggregate_id in history_ids(store):
        inspection.inspect(read_stream(store, aggregate_id))
        if progress:
            progress(min(inspection.report.events, total), total)
    inspection.note(*cut_short(store))
    followed = [projection for projection, _ in inspection.followed]
    inspection.note(*log_faults(store, inspection.faulty), caches.lost_end(store, followed))
    inspection.note(*caches.leftovers(store, followed))
    return inspection.report


def verify_game(store: Store, game_id: str) -> Verification:
    """With what its tournament has recorded of it."""
    inspection = Inspection(store, "This game")
    inspection.inspect(_stream_of(store, Game, game_id))
    inspection.note(*cut_short(store, game_id))
    with suppress(Damaged):
        if tournament := store.repository(Tournament).find(tournament_id_of(store, game_id)):
            faults = broken_references(store, read_stream(store, tournament.id), tournament)
            inspection.note(*(fault for fault in faults if fault.history == game_id))
            results = recorded_results(store, tournament)
            inspection.report.results = sum(receipt.game == game_id for _, receipt in results)
    return inspection.report


def verify_tournament(store: Store, tournament_id: str) -> Verification:
    """Its history, its games, each recorded result, and the summaries from which the standings are drawn."""
    inspection = Inspection(store, "This tournament")
    tournament = inspection.inspect(_stream_of(store, Tournament, tournament_id))
    inspection.note(*cut_short(store, tournament_id))
    for game_id in tournament.games if isinstance(tournament, Tournament) else ():
        inspection.inspect(read_stream(store, game_id))
        inspection.note(*cut_short(store, game_id))
    return inspection.report


class Inspection:
    def __init__(self, store: Store, subject: str) -> None:
        self._store = store
        self.report = Verification(subject)
        # The histories with a fault, and the most direct evidence of it.
        self.faulty: dict[str, Fault] = {}
        # The projections that have been built, and how far each had come when we began.
        self.followed: list[tuple[Projection[Any], int]] = []
        self._compared: set[str] = set()
        for projection in caches.PROJECTIONS:
            if not (position := caches.position_of(store, projection)):
                continue
            if has_tables(store, projection):
                self.followed.append((projection, position))
            else:
                self.note(Fault(Where.CACHE, f"A table of the projection {projection.name} is missing."))

    def note(self, *faults: Fault | None) -> None:
        """One fault for each history: the rest follow from it."""
        for fault in filter(None, faults):
            if known := self.faulty.get(fault.history):
                if known.where.rank <= fault.where.rank:
                    continue
                self.report.faults = [each for each in self.report.faults if each is not known]
            if fault.history:
                self.faulty[fault.history] = fault
            self.report.add(fault)

    def inspect(self, stream: Stream) -> Aggregate | None:
        """The aggregate as its events alone give it; None if they give none."""
        if not stream.events:
            return None
        self.report.histories += 1
        self.report.events += len(stream.events)
        if fault := stream.first_fault():
            self.note(fault)
            return None
        if stream.kind is None:
            self.note(stream.fault_at(1, "was inserted: After Action writes no such event"))
            return None
        for version, event in enumerate(stream.events, 1):
            if excess := excess_in(event):
                self.note(stream.fault_at(version, f"holds {excess}, which After Action never writes"))
                return None
        aggregate = stream.kind(id=stream.id)
        try:
            self._fold(stream, aggregate)
            if isinstance(aggregate, Game) and (aggregate.pending or aggregate.timeline.last < 0):
                told = "is missing: it was removed, and left half a step"
                self.note(stream.fault_at(aggregate.version + 1, told))
                return None
            if isinstance(aggregate, Game) and (flaw := flaw_of(aggregate)):
                self.note(stream.fault_at(aggregate.version, f"leaves no whole game: {flaw}"))
                return None
            self._compare(stream, aggregate)
        except MISFITS:
            version = min(aggregate.version + 1, len(stream.events))
            self.note(stream.fault_at(version, "cannot be read, or does not fit the events before it"))
            return None
        return aggregate

    def _fold(self, stream: Stream, aggregate: Aggregate) -> None:
        """Stops on the way to compare the snapshot, which may be of any version."""
        store = self._store
        provenance = None
        # If the note of an import is damaged, that is a fault of its own.
        with suppress(Damaged):
            origin = provenance_id(stream.id)
            provenance = fold(Provenance(id=origin), store.journal.read(origin))
        snapshot = store.snapshots.load(stream.id)
        if isinstance(snapshot, type(aggregate)) and not caches.is_ahead(store, stream, snapshot):
            fold(aggregate, stream.events[: max(snapshot.version, 1)], provenance)
            self.report.snapshots += 1
            self.note(caches.snapshot_fault(stream, snapshot, aggregate))
        fold(aggregate, stream.events[aggregate.version :], provenance)

    def _compare(self, stream: Stream, aggregate: Aggregate) -> None:
        store = self._store
        if isinstance(aggregate, Tournament):
            self.report.results += len(recorded_results(store, aggregate))
        self.note(*broken_references(store, stream, aggregate))
        for projection, position in self.followed:
            # Rows that lag are made anew before anybody reads them.
            if isinstance(aggregate, projection.kind) and stream.positions[-1] <= position:
                self._compared.add(projection.name)
                self.note(caches.projection_fault(store, projection, stream, aggregate))
        self.report.projections = len(self._compared)


def _stream_of(store: Store, kind: type[Aggregate], aggregate_id: str) -> Stream:
    stream = read_stream(store, aggregate_id if is_id(aggregate_id) else "")
    if stream.kind is not kind:
        raise NotFound(f"There is no {kind.kind} with the id “{aggregate_id[:60]}”.")
    return stream
