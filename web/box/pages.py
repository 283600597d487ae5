"""The list of boxes, and one box with its checklist."""

from dataclasses import replace
from pathlib import PurePath

from flask import Blueprint, Response, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from adjudicator.engine.errors import Refused, Unreadable, UnreadableRecord
from adjudicator.services.boxes import (
    PROFILES,
    Box,
    amendment_for,
    change_box,
    contents_of,
    save_box,
    write_box,
)
from domain.box.aggregate import Profile
from web.box.card_form import HELPERS
from web.box.options_form import Answers, checklist, read_answers
from web.box.own_games import own_games, wants_for
from web.box.saved import FIRST_NAME, import_box, keeper, my_profile, profiles_shown
from web.http.catalogues import catalogue_of, catalogues
from web.http.context import store
from web.http.forms import acts_on, nothing
from web.http.guard import Need, allow, stamp, visitor
from web.http.responses import text_download

blueprint = Blueprint("profiles", __name__, url_prefix="/profiles")
blueprint.add_app_template_global(checklist)
blueprint.add_app_template_global(contents_of)
blueprint.record_once(lambda state: state.app.jinja_env.globals.update(box_cards=HELPERS))


@blueprint.get("")
@allow(Need.CREATE)
def index() -> str:
    return _index()


@blueprint.post("/import")
@allow(Need.CREATE)
def import_() -> ResponseReturnValue:
    upload, pasted = request.files.get("file"), request.form.get("text", "")
    try:
        if upload:
            profile = import_box(upload.read(), PurePath(upload.filename or "").stem.removesuffix(".box"))
        else:
            profile = import_box(pasted)
    except UnreadableRecord as refusal:
        return _index(pasted=pasted, errors=refusal.errors), 422
    return to_box(profile.id, f"The box “{profile.name}” is imported.")


@blueprint.route("/new/<game>", methods=["GET", "POST"])
@allow(Need.CREATE)
def new(game: str) -> ResponseReturnValue:
    return _answer(Profile(id="", game=catalogue_of(game).game))


@blueprint.route("/<profile_id>", methods=["GET", "POST"])
@acts_on(
    Profile,
    lambda profile: (profile.name, profile.given),
    "this box",
    again=lambda refusal, profile_id: _page(my_profile(profile_id), fault=str(refusal)),
)
@allow(Need.CREATE, heavy=True)
def show(profile_id: str) -> ResponseReturnValue:
    return _answer(my_profile(profile_id))


@blueprint.get("/<profile_id>/export")
@allow(Need.CREATE)
def export(profile_id: str) -> Response:
    profile = my_profile(profile_id)
    return text_download(write_box(Box.of(profile)), profile.name, ".box.txt")


@blueprint.post("/<profile_id>/discard")
@acts_on(Profile, nothing)
@allow(Need.CREATE)
def discard(profile_id: str) -> ResponseReturnValue:
    profile = my_profile(profile_id)
    PROFILES.discard(store(), profile.id, stamp())
    flash(f"The box “{profile.name}” is discarded. Games that used it keep their copies.", "success")
    return redirect(url_for(".index"), 303)


def to_box(profile_id: str, done: str) -> ResponseReturnValue:
    flash(done, "success")
    return redirect(url_for("profiles.show", profile_id=profile_id), 303)


def _index(**refused: object) -> str:
    return render_template(
        "box/boxes.html", catalogues=catalogues(), profiles=profiles_shown(), first_name=FIRST_NAME, **refused
    )


def _answer(profile: Profile) -> ResponseReturnValue:
    if request.method != "POST":
        return _page(profile)
    name, answers = (
        request.form.get("name", ""),
        read_answers(catalogue_of(profile.game), request.form, shared=True),
    )
    try:
        if answers.errors:
            raise Refused("Mend what is marked below.")
        given = Box(profile.game).with_options(answers.given).given
        if profile.id:
            saved = change_box(store(), profile.id, lambda box: replace(box, name=name, given=given), stamp())
        else:
            saved = save_box(store(), Box(profile.game, name, given), keeper(), stamp())
    except (Refused, Unreadable) as refusal:
        return _page(profile, name=name, answers=answers, fault=f"Nothing was saved. {refusal}"), 422
    return to_box(saved.id, f"The box “{saved.name}” is saved.")


def _page(profile: Profile, **sent: object) -> str:
    box = Box.of(profile)
    shown = {"profile": profile, "box": box, "name": box.name, "answers": Answers(dict(box.given))} | sent
    if not profile.id:
        return render_template("box/new.html", **shown)
    games = list(own_games(profile.game))
    lacking = [
        game for game in games if visitor().may(Need.JUDGE, game_id=game.id) and amendment_for(game, box)
    ]
    return render_template(
        "box/box.html", wants=wants_for(profile, games), games=games, lacking=lacking, **shown
    )
