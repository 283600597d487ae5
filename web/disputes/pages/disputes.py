"""Raising a dispute, and its page."""

from collections.abc import Callable, Iterator

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict

from adjudicator.services import disputes as service
from adjudicator.services.disputes import (
    DisputedStep,
    as_disputed,
    changed_in,
    dispute_of,
    propose,
    written_by,
)
from adjudicator.services.games import number_of, options_of
from domain.game.aggregate import Game
from domain.game.dispute import Dispute
from web.disputes import template_globals
from web.disputes.claim_form import ClaimForm
from web.disputes.forms import FAULTS, Form, lines_named, status_of
from web.http.context import store
from web.http.features import Mark
from web.http.forms import acts_on, as_seen, nothing
from web.http.guard import Need, allow, stamp, visitor

blueprint = Blueprint("disputes", __name__, url_prefix="/games/<game_id>/disputes")
blueprint.record_once(lambda state: state.app.jinja_env.globals.update(template_globals.GLOBALS))


def marks(game: Game) -> Iterator[Mark]:
    for step, disputes in template_globals.disputes_by_step(game).items():
        if any(dispute.is_open for dispute in disputes):
            yield Mark(step, "speech", "Disputed")
        elif any(game.rulings_on(dispute.id) for dispute in disputes):
            yield Mark(step, "scales", "Ruled on")


@blueprint.get("")
@allow(Need.READ)
def index(game_id: str) -> str:
    return render_template("disputes/index.html", game=store().games.get(game_id))


@blueprint.get("/new")
@allow(Need.PLAY)
def new(game_id: str) -> ResponseReturnValue:
    game = store().games.get(game_id)
    return _new_page(game, _claim_form(game, request.args.get("step", game.last_step), MultiDict()))


def _new_again(fault: Exception, game_id: str) -> ResponseReturnValue:
    game, step = store().games.get(game_id), request.form.get("step", "")
    gone = game.timeline.number_of(step) is None
    return _new_page(game, None if gone else _claim_form(game, step, request.form), fault)


@blueprint.post("")
@acts_on(Game, lines_named, "this step", again=_new_again)
@allow(Need.PLAY)
def create(game_id: str) -> ResponseReturnValue:
    game, step, signed = store().games.get(game_id), request.form.get("step", ""), stamp()
    try:
        claim = _claim_form(game, step, request.form).claim()
        game = service.raise_dispute(store(), game_id, step, claim, signed, as_seen(game).revision)
        return _to_dispute(game_id, written_by(game.disputes, signed).id)
    except FAULTS as fault:
        return _new_again(fault, game_id)


@blueprint.get("/<dispute_id>")
@allow(Need.READ, heavy=True)
def show(game_id: str, dispute_id: str) -> ResponseReturnValue:
    return _page(game_id, dispute_id)


def _stage(game: Game, dispute_id: str) -> object:
    return dispute_of(game, dispute_id).status, len(game.rulings_on(dispute_id))


_acts_on_its_stage = acts_on(
    Game, _stage, "this dispute", again=lambda fault, game_id, dispute_id: _page(game_id, dispute_id, fault)
)


@blueprint.post("/<dispute_id>/claims")
@_acts_on_its_stage
@allow(Need.PLAY)
def answer(game_id: str, dispute_id: str) -> ResponseReturnValue:
    game = store().games.get(game_id)
    dispute = dispute_of(game, dispute_id)
    form = _claim_form(as_disputed(store(), game, dispute), dispute.step, request.form, dispute)
    return _act(
        game_id,
        dispute_id,
        lambda: service.add_claim(store(), game_id, dispute_id, form.claim(), stamp()),
    )


@blueprint.post("/<dispute_id>/comments")
@acts_on(Game, nothing)
@allow(Need.PLAY)
def comment(game_id: str, dispute_id: str) -> ResponseReturnValue:
    text = request.form.get("comment", "")
    return _act(
        game_id,
        dispute_id,
        lambda: service.comment(store(), game_id, dispute_id, text, stamp()),
        "comments",
    )


@blueprint.post("/<dispute_id>/appeal")
@_acts_on_its_stage
@allow(Need.PLAY)
def appeal(game_id: str, dispute_id: str) -> ResponseReturnValue:
    text = request.form.get("grounds", "")
    return _act(game_id, dispute_id, lambda: service.appeal(store(), game_id, dispute_id, text, stamp()))


@blueprint.post("/<dispute_id>/withdrawal")
@_acts_on_its_stage
@allow(Need.PLAY)
def withdraw(game_id: str, dispute_id: str) -> ResponseReturnValue:
    text, judge = request.form.get("why", ""), visitor().may(Need.JUDGE, game_id=game_id)
    return _act(
        game_id,
        dispute_id,
        lambda: service.withdraw(store(), game_id, dispute_id, text, stamp(), judge=judge),
    )


def _act(
    game_id: str, dispute_id: str, write: Callable[[], Game], anchor: str | None = None
) -> ResponseReturnValue:
    try:
        write()
    except FAULTS as fault:
        return _page(game_id, dispute_id, fault)
    return _to_dispute(game_id, dispute_id, anchor)


def _to_dispute(game_id: str, dispute_id: str, anchor: str | None = None) -> ResponseReturnValue:
    return redirect(url_for(".show", game_id=game_id, dispute_id=dispute_id, _anchor=anchor), 303)


def _claim_form(game: Game, step: str, typed: Form, answering: Dispute | None = None) -> ClaimForm:
    moment = DisputedStep(game.timeline, options_of(game), number_of(game, step))
    return ClaimForm(moment, typed, answering.claims[0] if answering else None)


def _new_page(game: Game, form: ClaimForm | None, fault: Exception | None = None) -> ResponseReturnValue:
    return render_template("disputes/new.html", game=game, form=form, fault=fault), status_of(fault)


def _page(game_id: str, dispute_id: str, fault: Exception | None = None) -> ResponseReturnValue:
    game = store().games.get(game_id)
    dispute = dispute_of(game, dispute_id)
    proposal = propose(as_disputed(store(), game, dispute), dispute)
    page = render_template(
        "disputes/show.html",
        game=game,
        dispute=dispute,
        proposal=proposal,
        seal=service.news_of(game, dispute),
        changed_in=changed_in(game, dispute),
        precedents=template_globals.precedents_for(proposal),
        form=ClaimForm(proposal.played, request.form, dispute.claims[0]),
        fault=fault,
    )
    return page, status_of(fault)
