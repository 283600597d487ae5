"""Verifying what somebody hands in: an export or an archive, by itself or against a receipt."""

from adjudicator.engine.checking import Progress
from adjudicator.engine.errors import Damaged, Unreadable
from adjudicator.engine.notation.record import EVENT_MARK, read_record
from adjudicator.engine.notation.spelling import counted
from adjudicator.services.evidence.archive import open_archive
from adjudicator.services.evidence.archive_file import is_zip
from adjudicator.services.evidence.receipts import Receipt, check_receipt
from adjudicator.services.evidence.verification import Fault, Verification, Where
from adjudicator.services.games.exchange import open_export
from adjudicator.services.games.history import has_history
from domain.core.seal import Sealed


def verify_file(
    data: bytes, receipt: Receipt | None = None, progress: Progress | None = None
) -> Verification:
    """Raises `Unreadable` for a file that is neither an export nor an archive."""
    if is_zip(data):
        archive = open_archive(data, progress)
        report, histories = archive.report, archive.histories
    else:
        report, histories = _open_export(data)
    if receipt is None or not report.sound:
        return report
    missing = f"This file does not hold the {receipt.noun} {receipt.id}: it was removed, or is another's."
    held = check_receipt(receipt, histories.get(receipt.id, ()), missing=missing)
    report.subject = f"{report.subject}, held to the receipt,"
    report.faults = held.faults
    report.notes = report.notes + held.notes if held.sound else []
    return report


def _open_export(data: bytes) -> tuple[Verification, dict[str, list[Sealed]]]:
    record = read_record(data)
    if not has_history(record.events):
        cause = f" {record.errors[0].message}" if record.errors and not record.notes else ""
        raise Unreadable(
            f"This is neither a game's export nor a tournament's archive: it has no sealed events in "
            f"{EVENT_MARK} lines, so there is nothing to verify.{cause}"
        )
    report = Verification("The export")
    try:
        game, events = open_export(record)
    except Damaged as fault:
        report.add(Fault(Where.HISTORY, str(fault)))
        return report, {}
    report.histories, report.events = 1, len(events)
    steps = counted(game.timeline.last, "step")
    report.notes.append(f"“{game.title}” ({steps}, revision {game.revision}) reads as its events have it.")
    report.notes.append(f"Its last seal is {game.seal}.")
    return report, {game.id: events}
