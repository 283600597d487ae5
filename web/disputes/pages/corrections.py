"""Correcting a game, its history of revisions, and judging it again under today's rules."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict

from adjudicator.analysis import differences
from adjudicator.services import disputes as service
from adjudicator.services.games import Seen, at_revision, number_of, preview
from domain.game.aggregate import Game
from web.disputes.forms import (
    FAULTS,
    CorrectionFormSchema,
    CorrectionRow,
    Form,
    add_row,
    lines_named,
    load,
    sent_form,
    status_of,
)
from web.http.context import store
from web.http.forms import acts_on, as_seen
from web.http.guard import Need, allow, stamp

blueprint = Blueprint("corrections", __name__, url_prefix="/games/<game_id>")


@blueprint.get("/corrections/new")
@allow(Need.JUDGE)
def new(game_id: str) -> ResponseReturnValue:
    game = store().games.get(game_id)
    step = game.timeline.step(number_of(game, request.args.get("step", game.last_step)))
    form: Form = MultiDict()
    add_row(form, CorrectionRow(step.id, line=step.line))
    return _form_page(game, form)


def _decided_by(game: Game) -> object:
    """The steps that it changes and, once it is previewed, all the rest."""
    return Seen.of(game) if request.form.get("do") == "confirm" else lines_named(game)


def _again(fault: Exception, game_id: str) -> ResponseReturnValue:
    return _form_page(store().games.get(game_id), sent_form()[1], fault)


@blueprint.post("/corrections")
@acts_on(Game, _decided_by, "the game", again=_again)
@allow(Need.JUDGE)
def submit(game_id: str) -> ResponseReturnValue:
    game, (action, form) = store().games.get(game_id), sent_form()
    try:
        if action == "confirm":
            return _confirm(game, form)
        if action == "preview":
            return _preview_page(game, form)
    except FAULTS as fault:
        return _again(fault, game_id)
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
@acts_on(Game, Seen.of, "the game", again=lambda fault, game_id: _rejudgement_page(game_id, fault))
@allow(Need.JUDGE)
def accept_rejudgement(game_id: str) -> ResponseReturnValue:
    try:
        game = service.rejudge(store(), game_id, Seen.of(as_seen(store().games.get(game_id))), stamp())
    except FAULTS as fault:
        return _rejudgement_page(game_id, fault)
    flash(f"The game is now judged under today’s rules, as revision {game.revision}.", "success")
    return redirect(url_for(".history", game_id=game_id), 303)


def _preview_page(game: Game, form: Form) -> str:
    after = preview(
        game, service.correction_of(game, load(CorrectionFormSchema(), form), form.get("reason", ""))
    )
    return render_template(
        "disputes/correction_preview.html", game=game, preview=service.Preview(game, after), form=form
    )


def _confirm(game: Game, form: Form) -> ResponseReturnValue:
    corrections, seen = load(CorrectionFormSchema(), form), Seen.of(as_seen(game))
    game = service.correct(store(), game.id, corrections, form.get("reason", ""), seen, stamp())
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
