"""Ruling on a dispute: the form, its preview, and the ruling to print."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from adjudicator.engine.errors import Conflict
from adjudicator.services.disputes import (
    DisputedStep,
    Heard,
    Preview,
    as_disputed,
    dispute_of,
    preview_ruling,
    propose,
    require_open,
    rule,
    ruling_of,
    seal_of,
    written_by,
)
from adjudicator.services.games import anchor_of, number_of, options_of
from domain.game.aggregate import Game
from domain.game.dispute import Dispute
from web.disputes.forms import FAULTS, Form, lines_named, sent_form, status_of
from web.disputes.ruling_form import order_from, starting_form
from web.drawing.view import Scene
from web.http.context import store
from web.http.forms import acts_on, as_seen
from web.http.guard import Need, allow, stamp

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


def _decided_by(game: Game, dispute_id: str) -> object:
    """Play may go on while a judge thinks. `rule` says whether that matters to this ruling."""
    previewed = game.revision if request.form.get("do") == "confirm" else None
    corrected = lines_named(game) if "correct" in request.form.getlist("remedies") else None
    return dispute_of(game, dispute_id).version, previewed, corrected


def _again(fault: Exception, game_id: str, dispute_id: str) -> ResponseReturnValue:
    game = store().games.get(game_id)
    dispute = dispute_of(game, dispute_id)
    try:
        require_open(game, dispute)
    except Conflict as closed:
        fault = closed
    return _form_page(game, dispute, sent_form()[1], fault)


@blueprint.post("/disputes/<dispute_id>/ruling")
@acts_on(Game, _decided_by, "the dispute or the game", again=_again)
@allow(Need.JUDGE)
def submit(game_id: str, dispute_id: str) -> ResponseReturnValue:
    """Only the preview's own button confirms, so what is stored is what was shown."""
    game, (action, form) = store().games.get(game_id), sent_form()
    dispute = dispute_of(game, dispute_id)
    try:
        if action == "confirm":
            return _confirm(game, dispute, form)
        if action == "preview":
            return _preview_page(game, dispute, form)
    except FAULTS as fault:
        return _again(fault, game_id, dispute_id)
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
        played=DisputedStep(disputed.timeline, options_of(disputed), number_of(disputed, dispute.step)),
        ruled=Scene(ruled.timeline, anchor_of(ruled, dispute.step), options_of(ruled))
        if ruling.revised
        else None,
        result=ruled.position().result,
        seal=seal_of(store(), game, ruling),
    )


def _confirm(game: Game, dispute: Dispute, form: Form) -> ResponseReturnValue:
    seen, signed = as_seen(game), stamp()
    heard = Heard.of(seen, dispute_of(seen, dispute.id))
    game = rule(store(), game.id, dispute.id, order_from(form, dispute), heard, signed)
    flash("Your ruling is stored. The players see it at its step in the replay.", "success")
    return redirect(url_for(".show", game_id=game.id, ruling_id=written_by(game.rulings, signed).id), 303)


def _preview_page(game: Game, dispute: Dispute, form: Form) -> str:
    after, ruling = preview_ruling(store(), game, dispute.id, order_from(form, dispute), stamp())
    preview = Preview(game, after, ruling)
    return render_template(
        "disputes/ruling_preview.html", game=game, dispute=dispute, ruling=ruling, form=form, preview=preview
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
