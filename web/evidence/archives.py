"""Verifying an upload or a tournament, and exporting and importing an archive, in a visitor's name."""

from threading import Lock

from flask import flash, redirect, url_for
from werkzeug import Response
from werkzeug.exceptions import Forbidden

from adjudicator.services.evidence import (
    Archive,
    Fault,
    ImportedTournament,
    Receipt,
    Verification,
    export_archive,
    import_archive,
    open_archive,
    seal_at,
    verify_file,
    verify_tournament,
)
from adjudicator.services.tournaments import get_tournament, tournament_id_of
from domain.tournament.aggregate import Tournament
from web.http.context import store
from web.http.guard import Need, claim_tournament, require, stamp, visitor
from web.http.responses import download

# With the server's own, this stays under 300 MB. A game of 20,000 steps takes about two thirds of it.
_UPLOAD_MEMORY = 190 * 1024 * 1024
_one_upload = Lock()


def verify_upload(data: bytes, receipt: Receipt | None) -> Verification:
    with _one_upload:
        return verify_file(data, receipt, memory=_UPLOAD_MEMORY)


def verify_for_visitor(tournament_id: str) -> Verification:
    """A fault in a private game counts, but does not give the game away."""
    report, hidden = (
        verify_tournament(store(), tournament_id),
        "A private game of this tournament does not verify.",
    )
    report.faults = [
        fault if visitor().may(Need.READ, game_id=fault.history) else Fault(fault.where, hidden)
        for fault in report.faults
    ]
    return report


def archive_download(tournament_id: str) -> Response:
    tournament = get_tournament(store(), tournament_id)
    if not all(visitor().may(Need.READ, game_id=game_id) for game_id in tournament.games):
        raise Forbidden("Some of its games are private, so the archive needs a link to this tournament.")
    return download(export_archive(store(), tournament_id), "application/zip", tournament.title, ".zip")


def import_for_visitor(data: bytes) -> ImportedTournament:
    archive = open_archive(data)
    _guard_stored(archive, archive.require_sound())
    imported = import_archive(store(), archive, stamp())
    if imported.new:
        claim_tournament(imported.tournament.id)
    return imported


def import_upload(data: bytes) -> Response:
    imported = import_for_visitor(data)
    flash(imported.notice or "The archive verifies, and the tournament is imported.", "success")
    return redirect(url_for("tournaments.ranking", tournament_id=imported.tournament.id), 303)


def _guard_stored(archive: Archive, tournament: Tournament) -> None:
    """Later events may be rulings, and a tournament's links open every game that it takes in."""
    longer = {name for name, length in archive.lengths.items() if not seal_at(store(), name, length)}
    if seal_at(store(), tournament.id, 1):
        require(Need.ORGANISE if longer else Need.READ, tournament_id=tournament.id)
    for game_id in tournament.games:
        if seal_at(store(), game_id, 1):
            taken_in = tournament.id in longer and tournament_id_of(store(), game_id) != tournament.id
            require(Need.ORGANISE if taken_in or game_id in longer else Need.READ, game_id=game_id)
