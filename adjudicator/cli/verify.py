from typing import IO

import click

from adjudicator.cli._shared import RECORD, json_flag, print_json, progress_bar, read_file
from adjudicator.cli._terminal import style
from adjudicator.cli._unreadable import errors_as_json
from adjudicator.engine.notation.spelling import listing
from adjudicator.services.evidence.caches import rebuild_caches
from adjudicator.services.evidence.files import verify_file
from adjudicator.services.evidence.inspection import verify_store
from adjudicator.services.evidence.receipts import Receipt, check_receipt
from adjudicator.services.evidence.streams import read_stream
from adjudicator.services.evidence.verification import Verification, Where
from adjudicator.services.tournaments import tournament_of
from adjudicator.store import Store


@click.command("verify")
@click.argument("file", type=RECORD, required=False)
@click.option("--receipt", metavar="TEXT", help="Hold one game, in the store or in FILE, to a receipt.")
@click.option("--rebuild", is_flag=True, help="Drop the store's snapshots and projections, and rebuild them.")
@json_flag
def command(file: IO[bytes] | None, receipt: str | None, rebuild: bool, as_json: bool) -> None:
    """Check the seals of the whole store, or of an export or archive.

    The exit status is 0 if all is sound, 1 if something was altered, and 2 if FILE is neither an export nor
    an archive. Nothing is changed, except by --rebuild.
    """
    if rebuild and (file or receipt is not None):
        raise click.UsageError("--rebuild is for the store: give it neither a file nor a receipt.")
    with errors_as_json(as_json):
        kept = None if receipt is None else Receipt.read(receipt)
        if file:
            with progress_bar("Verifying") as progress:
                report = verify_file(read_file(file), kept, progress)
        else:
            with Store() as store:
                report = _against_receipt(store, kept) if kept else _whole(store, rebuild)
    if as_json:
        print_json(report.as_json())
    else:
        _print(report)
    click.get_current_context().exit(0 if report.sound else 1)


def _against_receipt(store: Store, receipt: Receipt) -> Verification:
    missing = f"The store has no {receipt.noun} {receipt.id}: it was deleted, or was kept on another machine."
    events = read_stream(store, receipt.id).events
    return check_receipt(receipt, events, missing=missing, tournament=tournament_of(store, receipt.id))


def _whole(store: Store, rebuild: bool) -> Verification:
    with progress_bar("Verifying") as progress:
        before = verify_store(store, progress)
    if not rebuild:
        if any(fault.where is Where.CACHE for fault in before.faults):
            before.notes.append("Keep a copy of the store as evidence; then --rebuild makes the caches anew.")
        return before
    rebuild_caches(store)
    with progress_bar("Verifying again") as progress:
        after = verify_store(store, progress)
    # The old caches may have been the only witness, so what they showed is still told.
    after.notes += [
        f"Before rebuilding: {each.message}" for each in before.faults if each not in after.faults
    ]
    after.notes.append("The snapshots and projections were rebuilt from the events.")
    return after


def _print(report: Verification) -> None:
    click.echo(style(report.headline, fg="green" if report.sound else "red", bold=True))
    for line in (*(fault.message for fault in report.faults), *report.notes):
        click.echo(line)
    if report.checked:
        click.echo(f"Checked: {listing(report.checked)}.")
