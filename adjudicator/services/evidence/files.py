"""Verifying what somebody hands in: an export or an archive, by itself or against a receipt."""

from adjudicator.engine.checking import Progress
from adjudicator.engine.errors import Damaged, Unreadable
from adjudicator.engine.notation.record import EVENT_MARK
from adjudicator.engine.notation.spelling import counted
from adjudicator.services.evidence.archive import open_archive
from adjudicator.services.evidence.archive_file import is_zip
from adjudicator.services.evidence.receipts import Receipt, check_receipt
from adjudicator.services.evidence.verification import Fault, Verification, Where
from adjudicator.services.games.exchange import open_export
from adjudicator.services.games.export_file import TooLarge, read_export
from domain.core.seal import Sealed


def verify_file(
    data: bytes, receipt: Receipt | None = None, progress: Progress | None = None, memory: int | None = None
) -> Verification:
    """Raises `Unreadable` for a file that is neither an export nor an archive, or needs more `memory`."""
    if is_zip(data):
        archive = open_archive(data, progress, memory)
        archive.memory, tournament = memory, archive.tournament
        report, events = archive.report, archive.history(receipt.id) if receipt else []
    else:
        (report, events), tournament = _open_export(data, memory), None
    if receipt is None or not report.sound:
        return report
    missing = f"This file does not hold the {receipt.noun} {receipt.id}: it was removed, or is another's."
    held = check_receipt(
        receipt,
        events if events and events[0].originator_id == receipt.id else (),
        missing=missing,
        tournament=tournament,
    )
    report.subject = f"{report.subject}, held to the receipt,"
    report.faults = held.faults
    report.notes = report.notes + held.notes if held.sound else []
    return report


def _open_export(data: bytes, memory: int | None) -> tuple[Verification, list[Sealed]]:
    neither = "This is neither a game's export nor a tournament's archive"
    try:
        export = read_export(data, memory)
    except TooLarge:
        raise
    except Unreadable as error:
        raise Unreadable(f"{neither}, so there is nothing to verify. {error}") from error
    if not export.history:
        raise Unreadable(
            f"{neither}: it has no sealed events in {EVENT_MARK} lines, so there is nothing to verify."
        )
    report = Verification("The export")
    try:
        game, events = open_export(export)
    except Damaged as fault:
        report.add(Fault(Where.HISTORY, str(fault)))
        return report, []
    report.histories, report.events = 1, len(events)
    steps = counted(game.timeline.last, "step")
    report.notes.append(f"“{game.title}” ({steps}, revision {game.revision}) reads as its events have it.")
    report.notes.append(f"Its last seal is {game.seal}.")
    return report, events
