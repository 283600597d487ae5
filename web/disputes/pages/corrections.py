"""Correcting a game, its history of revisions, and judging it again under today's rules."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict

from adjudicator.analysis import differences
from adjudicator.services import disputes as service
from adjudicator.services.games import at_revision, number_of, preview
from domain.game.aggregate import Game
from web.disputes.forms import (
    FAULTS,
    CorrectionRow,
    Form,
    add_row,
    corrections_in,
    form_stamp,
    seen_in,
    status_of,
)
from web.http.context import store
from web.http.guard import Need, allow

blueprint = Blueprint("corrections", __name__, url_prefix="/games/<game_id>")


@blueprint.get("/corrections/new")
@allow(Need.JUDGE)
def new(game_id: str) -> ResponseReturnValue:
    game = store().games.get(game_id)
    number = number_of(game, request.args.get("step", game.last_step))
    form: Form = MultiDict()
    add_row(form, CorrectionRow(str(number), line=game.timeline.step(number).line))
    return _form_page(game, form)


@blueprint.post("/corrections")
@allow(Need.JUDGE)
def submit(game_id: str) -> ResponseReturnValue:
    game, form = store().games.get(game_id), request.form.copy()
    action = form.pop("do", "preview")
    try:
        if action == "confirm":
            return _confirm(game, form)
        if action == "preview":
            amendment = service.correction_of(game, list(corrections_in(form, game)), form.get("reason", ""))
            after = preview(game, amendment)
            found = differences(game.timeline, after.timeline)
            return render_template(
                "disputes/correction_preview.html", game=game, after=after, found=found, form=form
            )
    except FAULTS as fault:
        return _form_page(store().games.get(game_id), form, fault)
    if action == "more":
        add_row(form, CorrectionRow())
    return _form_page(game, form)


@blueprint.get("/history")
@allow(Need.READ)
def history(game_id: str) -> str:
    return render_template("disputes/history.html", game=store().games.get(game_id))


@blueprint.get("/history/<int:number>")
@allow(Need.READ, heavy=True)
def revision(game_id: str, number: int) -> str:
    game = store().games.get(game_id)
    after = at_revision(store(), game, number)
    before = at_revision(store(), game, max(number - 1, 1))
    found = differences(before.timeline, after.timeline)
    return render_template("disputes/revision.html", game=game, before=before, after=after, found=found)


@blueprint.get("/rejudgement")
@allow(Need.READ, heavy=True)
def rejudgement(game_id: str) -> ResponseReturnValue:
    return _rejudgement_page(game_id)


@blueprint.post("/rejudgement")
@allow(Need.JUDGE)
def accept_rejudgement(game_id: str) -> ResponseReturnValue:
    try:
        game = service.rejudge(store(), game_id, seen_in(request.form), form_stamp())
    except FAULTS as fault:
        return _rejudgement_page(game_id, fault)
    flash(f"The game is now judged under today’s rules, as revision {game.revision}.", "success")
    return redirect(url_for(".history", game_id=game_id), 303)


def _confirm(game: Game, form: Form) -> ResponseReturnValue:
    stamp, seen = form_stamp(), seen_in(form)
    if stamp.request not in game.requests:
        # Before the form is read: its step numbers mean nothing in another revision.
        seen.require(game)
        corrections = list(corrections_in(form, game))
        game = service.correct(store(), game.id, corrections, form.get("reason", ""), seen, stamp)
    flash(f"The correction is stored as revision {game.revision}.", "success")
    number = min((change.number for change in game.revisions[-1].changes), default=0)
    return redirect(url_for("replay.step", game_id=game.id, number=min(number, game.timeline.last)), 303)


def _form_page(game: Game, form: Form, fault: Exception | None = None) -> ResponseReturnValue:
    return render_template("disputes/correction_form.html", game=game, form=form, fault=fault), status_of(
        fault
    )


def _rejudgement_page(game_id: str, fault: Exception | None = None) -> ResponseReturnValue:
    game = store().games.get(game_id)
    after = service.rejudged(game)
    found = differences(game.timeline, after.timeline) if after else None
    page = render_template("disputes/rejudgement.html", game=game, after=after, found=found, fault=fault)
    return page, status_of(fault)
