"""Verifying: the store, a game, a tournament, an upload or a receipt. And receipts and archives to keep."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from adjudicator.engine import limits
from adjudicator.engine.errors import NewerFormat, Refused, Unreadable
from adjudicator.services.evidence import (
    Receipt,
    Verification,
    verify_game,
    verify_store,
)
from adjudicator.services.tournaments import get_tournament
from web.evidence.archives import archive_download, verify_for_visitor, verify_upload
from web.evidence.receipts import check_for_visitor, receipt_url
from web.http.context import store
from web.http.guard import Need, allow
from web.http.qr import qr_svg

blueprint = Blueprint("evidence", __name__)
blueprint.add_app_template_global(Receipt.of, "receipt_of")
blueprint.add_app_template_global(qr_svg, "receipt_qr")
blueprint.add_app_template_global(receipt_url)


@blueprint.get("/verify")
@allow(Need.ANYONE)
def index() -> str:
    return render_template("evidence/index.html")


@blueprint.post("/verify")
@allow(Need.ANYONE, heavy=True, slow=True)
def upload() -> ResponseReturnValue:
    file, typed = request.files.get("file"), request.form.get("receipt", "").strip()
    try:
        kept = Receipt.read(typed) if typed else None
    except Unreadable as error:
        return render_template("evidence/index.html", typed=typed, receipt_error=error), 422
    try:
        if file and file.filename:
            return _report(verify_upload(file.read(limits.EXPORT_BYTES + 1), kept))
        if kept is None:
            raise Refused("Choose a file, or give a receipt, or both.")
    except (Unreadable, Refused, NewerFormat) as error:
        return render_template("evidence/index.html", typed=typed, file_error=error), 422
    return _report(check_for_visitor(kept), kept=kept)


@blueprint.get("/verify/receipt")
@allow(Need.ANYONE, heavy=True, slow=True)
def receipt() -> ResponseReturnValue:
    typed = request.args.get("receipt", "")
    try:
        kept = Receipt.read(typed)
    except Unreadable as error:
        return render_template("evidence/index.html", typed=typed, receipt_error=error), 422
    return _report(check_for_visitor(kept), kept=kept)


@blueprint.get("/verify/store")
@allow(Need.OWNER)
def whole_store() -> str:
    return _report(verify_store(store()))


@blueprint.get("/games/<game_id>/verify")
@allow(Need.READ, heavy=True)
def game(game_id: str) -> str:
    report = verify_game(store(), game_id)
    # Nobody should be handed a receipt for a history that does not verify.
    return _report(report, source=store().games.get(game_id) if report.sound else None)


@blueprint.get("/tournaments/<tournament_id>/verify")
@allow(Need.READ, heavy=True)
def tournament(tournament_id: str) -> str:
    report = verify_for_visitor(tournament_id)
    return _report(report, source=get_tournament(store(), tournament_id) if report.sound else None)


@blueprint.get("/tournaments/<tournament_id>/archive")
@allow(Need.READ, heavy=True)
def archive(tournament_id: str) -> ResponseReturnValue:
    return archive_download(tournament_id)


def _report(report: Verification, **about: object) -> str:
    return render_template("evidence/report.html", report=report, **about)
