"""A tournament as one archive: writing it, verifying it, and importing it on another machine."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from tempfile import TemporaryDirectory

import msgspec

from adjudicator.engine import limits
from adjudicator.engine.checking import Progress
from adjudicator.engine.errors import Damaged, NotFound, Refused, Unreadable
from adjudicator.engine.notation.spelling import counted
from adjudicator.services.access.sharing import refuse_example
from adjudicator.services.evidence.archive_file import HISTORY, STANDINGS, ArchiveFile, game_member, pack
from adjudicator.services.evidence.archive_standings import compare_standings, standings_text
from adjudicator.services.evidence.references import broken_references, recorded_results
from adjudicator.services.evidence.streams import read_stream
from adjudicator.services.evidence.verification import Fault, Verification, Where
from adjudicator.services.games.exchange import export_lines, open_export
from adjudicator.services.games.export_file import Export, TooLarge, read_export
from adjudicator.services.games.history import history_lines, restore
from adjudicator.services.games.soundness import MISFITS, require_within_limits
from adjudicator.services.tournaments.games import attach_games, tournament_id_of
from adjudicator.services.tournaments.loading import get_tournament
from adjudicator.services.tournaments.ranking import standings
from adjudicator.services.tournaments.results import scoreboard
from adjudicator.services.tournaments.summaries import Summary, summarise
from adjudicator.store import Store
from adjudicator.store.codec import Stamp
from adjudicator.store.repository import fold
from domain.access.aggregate import Target
from domain.core.seal import Sealed
from domain.tournament.aggregate import Tournament

# Its bytes in memory, for each byte that it is packed in.
_SUMMARY_COST = 8


@dataclass
class Archive:
    """One game is in memory at a time: a history is read from the file again when it is needed."""

    file: ArchiveFile | None = None
    # The bytes that reading may take; None is no limit.
    memory: int | None = None
    report: Verification = field(default_factory=lambda: Verification("The archive"))
    # None if its history cannot be read.
    tournament: Tournament | None = None
    # The number of events in each history that is sound in itself, by id: the tournament's, then its games'.
    lengths: dict[str, int] = field(default_factory=dict)

    def read(self, member: str) -> Export:
        assert self.file
        with self.file.open(member) as stream:
            return read_export(stream, self.memory)

    def history(self, aggregate_id: str) -> list[Sealed]:
        if not self.tournament or aggregate_id not in self.lengths:
            return []
        return self.read(
            HISTORY if aggregate_id == self.tournament.id else game_member(aggregate_id)
        ).history.checked()

    def require_sound(self) -> Tournament:
        if self.tournament is None or self.report.faults:
            first = self.report.faults[0].message
            raise Refused(f"This archive does not verify, so nothing was imported. {first}")
        return self.tournament


@dataclass(frozen=True)
class ImportedTournament:
    tournament: Tournament
    # False where the store already had this tournament, and at most gained later events.
    new: bool
    notice: str = ""


def export_archive(store: Store, tournament_id: str, progress: Progress | None = None) -> bytes:
    """Histories and readable standings only: never access links or secrets."""
    # The tournament is read before its games, so no result in it is newer than they are.
    tournament = get_tournament(store, tournament_id)

    def members() -> Iterator[tuple[str, str]]:
        events = store.journal.read(tournament.id, through=tournament.version)
        yield HISTORY, "\n".join([*history_lines(events), ""])
        summaries = {}
        for done, game_id in enumerate(tournament.games):
            if (game := store.games.find(game_id)) is None:
                raise Refused(f"The game {game_id} is missing. `afteraction verify` will say more.")
            summaries[game_id] = summarise(game)
            yield game_member(game_id), "\n".join([*export_lines(store, game), ""])
            if progress:
                progress(done, len(tournament.games))
        yield STANDINGS, standings_text(standings(scoreboard(store, tournament, summaries)))

    return pack(members())


def open_archive(data: bytes, progress: Progress | None = None, memory: int | None = None) -> Archive:
    """Read and verify. Raises `Unreadable` for what is no archive or is too large; all else is a fault."""
    archive = Archive(memory=memory)
    with _faults_of(archive, ""):
        archive.file = ArchiveFile(data)
    if archive.file:
        # Results are checked in a store, with the very code that draws up the standings and verifies one.
        with TemporaryDirectory() as folder, Store(folder) as scratch:
            _verify(archive, archive.file, scratch, progress)
    return archive


def import_archive(store: Store, archive: Archive, stamp: Stamp) -> ImportedTournament:
    """All of its histories or none. One that diverges from ours is refused."""
    theirs = archive.require_sound()
    for game_id in theirs.games:
        refuse_example(Target.game(game_id))
        if tournament_id_of(store, game_id) not in ("", theirs.id):
            raise Refused(f"The game {game_id} belongs to another tournament here. Nothing was imported.")
    added = restore(store, map(archive.history, archive.lengths), stamp)
    tournament = get_tournament(store, theirs.id)
    attach_games(store, tournament, stamp)
    if added[0] == theirs.version:
        return ImportedTournament(tournament, new=True)
    outcome = f"; it gained {counted(sum(added), 'later event')}" if any(added) else ", so nothing changed"
    return ImportedTournament(tournament, new=False, notice=f"This tournament was already here{outcome}.")


@contextmanager
def _faults_of(archive: Archive, member: str, history: str = "") -> Iterator[None]:
    prefix = f"{member}: " if member else ""
    try:
        yield
    except Damaged as fault:
        archive.report.add(Fault(Where.HISTORY, f"{prefix}{fault}", history))
    except TooLarge:
        raise
    except (*MISFITS, Refused, NotFound, Unreadable):
        if not member:
            raise
        archive.report.add(Fault(Where.HISTORY, f"{prefix}The sealed events make no sense.", history))


def _verify(archive: Archive, file: ArchiveFile, scratch: Store, progress: Progress | None) -> None:
    report = archive.report
    with _faults_of(archive, HISTORY):
        archive.tournament = _read_tournament(archive, scratch)
    if (tournament := archive.tournament) is None:
        return
    summaries = {}
    for done, game_id in enumerate(tournament.games):
        with _faults_of(archive, game_member(game_id), game_id):
            summaries[game_id] = _read_game(archive, game_id, scratch)
        if progress:
            progress(done, len(tournament.games))
    for name in sorted(file.names - {HISTORY, STANDINGS, *map(game_member, tournament.games)}):
        report.add(Fault(Where.HISTORY, f"{name[:120]} was inserted: it is no part of the tournament."))
    report.histories, report.events = len(archive.lengths), sum(archive.lengths.values())
    if report.sound:
        with _faults_of(archive, HISTORY):
            report.results = len(recorded_results(scratch, tournament))
            for fault in broken_references(scratch, read_stream(scratch, tournament.id), tournament):
                report.add(fault)
    if report.sound:
        with _faults_of(archive, STANDINGS):
            expected = standings_text(standings(scoreboard(scratch, tournament, summaries)))
            with file.open(STANDINGS) as stream:
                found = stream.read(limits.RECORD_BYTES)
            compare_standings(found, expected)
    if report.sound:
        games = counted(len(summaries), "logged game")
        report.notes.append(f"The standings of “{tournament.title}” follow from its history and its {games}.")


def _read_tournament(archive: Archive, scratch: Store) -> Tournament:
    export = archive.read(HISTORY)
    events = export.history.checked()
    if export.lines:
        raise Damaged("It has lines that are no sealed events: they were inserted.")
    require_within_limits(events)
    tournament = fold(Tournament(id=events[0].originator_id), events)
    if not tournament.created or len({tournament.id, *tournament.games}) <= len(tournament.games):
        raise Damaged("The sealed events do not make a whole tournament.")
    _keep(archive, scratch, events, export.cost)
    return tournament


def _read_game(archive: Archive, game_id: str, scratch: Store) -> Summary:
    game, events = open_export(archive.read(game_member(game_id)))
    if game.id != game_id:
        raise Damaged(f"It holds another game, {game.id}.")
    summary = summarise(game)
    del game
    _keep(archive, scratch, events, _SUMMARY_COST * len(msgspec.msgpack.encode(summary)))
    return summary


def _keep(archive: Archive, scratch: Store, events: list[Sealed], cost: int) -> None:
    """`cost` is what stays in memory of this history, and so is not there for the next."""
    restore(scratch, [events], Stamp())
    archive.lengths[events[0].originator_id] = len(events)
    if archive.memory:
        archive.memory = max(1, archive.memory - cost)
