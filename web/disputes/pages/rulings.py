"""Ruling on a dispute: the form, its preview, and the ruling to print."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from adjudicator.analysis import differences
from adjudicator.services.disputes import (
    Moment,
    as_disputed,
    dispute_of,
    preview_ruling,
    propose,
    rule,
    ruling_of,
    seal_of,
    written_by,
)
from adjudicator.services.games import anchor_of, number_of, options_of
from domain.game.aggregate import Game
from domain.game.dispute import Dispute
from web.disputes.forms import FAULTS, CorrectionRow, Form, add_row, form_stamp, status_of
from web.disputes.ruling_form import heard_in, order_from, starting_form
from web.drawing.view import Scene
from web.http.context import store
from web.http.guard import Need, allow

blueprint = Blueprint("rulings", __name__, url_prefix="/games/<game_id>")


@blueprint.get("/disputes/<dispute_id>/ruling")
@allow(Need.JUDGE)
def new(game_id: str, dispute_id: str) -> ResponseReturnValue:
    game = store().games.get(game_id)
    dispute = dispute_of(game, dispute_id)
    if not dispute.is_open:
        flash("This dispute is not waiting for a ruling.", "warning")
        return redirect(url_for("disputes.show", game_id=game_id, dispute_id=dispute_id), 303)
    return _form_page(game, dispute)


@blueprint.post("/disputes/<dispute_id>/ruling")
@allow(Need.JUDGE)
def submit(game_id: str, dispute_id: str) -> ResponseReturnValue:
    """Only the preview's own button confirms, so what is stored is what was shown."""
    game, form = store().games.get(game_id), request.form.copy()
    dispute = dispute_of(game, dispute_id)
    action = form.pop("do", "preview")
    try:
        if action == "confirm":
            return _confirm(game, dispute, form)
        if action == "preview":
            return _preview_page(game, dispute, form)
    except FAULTS as fault:
        game = store().games.get(game_id)
        return _form_page(game, dispute_of(game, dispute_id), form, fault)
    if action == "more":
        add_row(form, CorrectionRow())
    return _form_page(game, dispute, form)


@blueprint.get("/rulings/<ruling_id>")
@allow(Need.READ)
def show(game_id: str, ruling_id: str) -> str:
    game = store().games.get(game_id)
    ruling = ruling_of(game, ruling_id)
    dispute = game.disputes[ruling.dispute]
    disputed = as_disputed(store(), game, dispute)
    ruled = store().games.rebuild(game_id, ruling.version)
    return render_template(
        "disputes/ruling.html",
        game=game,
        dispute=dispute,
        ruling=ruling,
        played=Moment(disputed.timeline, options_of(disputed), number_of(disputed, dispute.step)),
        ruled=Scene(ruled.timeline, anchor_of(ruled, dispute.step), options_of(ruled))
        if ruling.revised
        else None,
        result=ruled.position().result,
        seal=seal_of(store(), game, ruling),
    )


def _confirm(game: Game, dispute: Dispute, form: Form) -> ResponseReturnValue:
    stamp, heard = form_stamp(), heard_in(form)
    if stamp.request not in game.requests:
        # Before the form is read: its step numbers mean nothing in another revision.
        heard.require(game, dispute, revising=False)
        game = rule(store(), game.id, dispute.id, order_from(form, game, dispute), heard, stamp)
    flash("Your ruling is stored. The players see it at its step in the replay.", "success")
    return redirect(url_for(".show", game_id=game.id, ruling_id=written_by(game.rulings, stamp).id), 303)


def _preview_page(game: Game, dispute: Dispute, form: Form) -> str:
    after, ruling = preview_ruling(game, dispute.id, order_from(form, game, dispute), form_stamp())
    return render_template(
        "disputes/ruling_preview.html",
        game=game,
        dispute=dispute,
        ruling=ruling,
        form=form,
        after=after,
        found=differences(game.timeline, after.timeline) if ruling.revised else None,
    )


def _form_page(
    game: Game, dispute: Dispute, form: Form | None = None, fault: Exception | None = None
) -> ResponseReturnValue:
    proposal = propose(as_disputed(store(), game, dispute), dispute)
    if form is None:
        form = starting_form(game, proposal, request.args.get("start", ""))
    page = render_template(
        "disputes/ruling_form.html", game=game, dispute=dispute, proposal=proposal, form=form, fault=fault
    )
    return page, status_of(fault)
