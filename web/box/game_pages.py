"""A box and a stored game: applying the one to the other, and defining a card in the middle of play."""

from functools import partial
from typing import Any

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from marshmallow import ValidationError, fields
from werkzeug.datastructures import MultiDict
from werkzeug.exceptions import BadRequest

from adjudicator.analysis import differences
from adjudicator.engine.cards import card_named, lines_of
from adjudicator.engine.errors import Conflict, Refused, Unreadable, UnreadableRecord
from adjudicator.services.boxes import (
    PROFILES,
    Box,
    amendment_for,
    change_box,
    entry_of,
    gain_between,
    numbered,
    save_box,
)
from adjudicator.services.games import Seen, preview, referee_at, revise
from domain.access.aggregate import Target
from domain.game.aggregate import Game
from web.box.card_form import CardForm
from web.box.saved import FIRST_NAME, keeper, my_profile, own_boxes, own_keepers, profiles_shown, usual_box
from web.http.context import store
from web.http.forms import acts_on, as_seen
from web.http.guard import Need, allow, stamp, visitor

blueprint = Blueprint("game_box", __name__, url_prefix="/games/<game_id>")
blueprint.add_app_template_global(own_boxes)

_NEW_BOX = "new"
_SENT_FORM = fields.Dict(fields.String(), fields.List(fields.String()))


def _preview_page(fault: Exception | None, game_id: str) -> str:
    game = store().games.get(game_id)
    chosen = request.args.get("profile") or usual_box(game.heading.game)
    profile = my_profile(chosen, game.heading.game) if chosen else None
    shown: dict[str, Any] = {"profile": profile, "fault": fault}
    shown["at_a_table"] = visitor().access.sharing_of(Target.game(game_id)).tournament
    if profile and (amendment := amendment_for(game, Box.of(profile))):
        try:
            after = preview(game, amendment)
        except UnreadableRecord as refusal:
            shown["misfit"] = refusal.errors[0].message
        else:
            found = differences(game.timeline, after.timeline)
            shown |= {"after": after, "found": found, "gain": gain_between(game, after)}
    return render_template("box/apply.html", game=game, boxes=profiles_shown(game.heading.game), **shown)


@blueprint.get("/box")
@allow(Need.JUDGE, heavy=True)
def show(game_id: str) -> str:
    return _preview_page(None, game_id)


@blueprint.post("/box")
@acts_on(Game, Seen.of, "the game", again=_preview_page)
@allow(Need.JUDGE)
def apply(game_id: str) -> ResponseReturnValue:
    game = store().games.get(game_id)
    profile = my_profile(request.args.get("profile", ""), game.heading.game)
    try:
        if as_seen(profile).version != profile.version:
            raise Conflict("The box has changed since this preview. Nothing was stored: look at it again.")
        if amendment := amendment_for(game, Box.of(profile)):
            game = revise(store(), game_id, amendment, Seen.of(as_seen(game)), stamp())
    except (Conflict, Refused, UnreadableRecord) as fault:
        return _preview_page(fault, game_id), 409 if isinstance(fault, Conflict) else 422
    flash(f"The game is judged with the box “{profile.name}”, as revision {game.revision}.", "success")
    return redirect(url_for("corrections.history", game_id=game_id), 303)


@blueprint.post("/cards")
@allow(Need.PLAY)
def define(game_id: str) -> dict[str, list[str]]:
    """Takes the log page's card form as JSON, and gives the lines to log. It stores only in the box."""
    try:
        sent = MultiDict[str, str](_SENT_FORM.deserialize(request.get_json()))
    except ValidationError:
        raise BadRequest from None
    game, form = store().games.get(game_id), CardForm.read(sent)
    if form.bare:
        return {"lines": []}
    card, referee = form.card(game.heading.game), referee_at(game)
    lines = list(lines_of(referee.ruleset.catalogue, card))
    known = card_named(referee.position, card.title)
    laid = set(lines_of(referee.ruleset.catalogue, known)) if known else set()
    new = [line for line in lines if line not in laid]
    try:
        for line in new:
            referee.judge(line)
    except Unreadable as error:
        raise Refused(str(error)) from None
    if chosen := sent.get("box"):
        whole = card_named(referee.position, card.title) or card
        _keep(game.heading.game, chosen, list(lines_of(referee.ruleset.catalogue, whole)))
    return {"lines": new}


def _keep(game: str, chosen: str, lines: list[str]) -> None:
    if chosen == _NEW_BOX:
        chosen = PROFILES.namesake(store(), own_keepers(), game, FIRST_NAME)
    if chosen:
        change_box(store(), my_profile(chosen, game).id, partial(_with_card, lines), stamp())
    else:
        save_box(store(), Box(game, FIRST_NAME).with_lines(numbered(lines)), keeper(), stamp())


def _with_card(lines: list[str], box: Box) -> Box:
    """It may add to the box's card of that title, but nothing of that one is lost."""
    if not set(box.entries.get(entry_of(lines[0]), ())) <= set(lines):
        raise Refused("The box has another card of this title. Give this one another, or keep it in no box.")
    return box.with_lines(numbered(lines))
