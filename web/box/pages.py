"""Named profiles: a table's answers to a game's options."""

from pathlib import PurePath

from flask import Blueprint, Response, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from adjudicator.engine.errors import Refused, UnreadableRecord
from adjudicator.services.boxes import PROFILES, save_profile, write_profile
from domain.box.aggregate import Profile
from web.box.options_form import Answers, read_answers, switchable_rules
from web.box.saved import import_profile, keeper, my_profile, profiles_shown
from web.http.catalogues import catalogue_of, catalogues
from web.http.context import store
from web.http.guard import Need, allow, stamp
from web.http.responses import text_download

blueprint = Blueprint("profiles", __name__, url_prefix="/profiles")
blueprint.add_app_template_global(switchable_rules)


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
            profile = import_profile(upload.read(), PurePath(upload.filename or "").stem)
        else:
            profile = import_profile(pasted)
    except UnreadableRecord as refusal:
        return _index(pasted=pasted, errors=refusal.errors), 422
    flash(f"The profile “{profile.name}” is imported.", "success")
    return redirect(url_for(".show", profile_id=profile.id), 303)


@blueprint.route("/new/<game>", methods=["GET", "POST"])
@allow(Need.CREATE)
def new(game: str) -> ResponseReturnValue:
    return _form(Profile(id="", game=catalogue_of(game).game, keeper=keeper()))


@blueprint.route("/<profile_id>", methods=["GET", "POST"])
@allow(Need.CREATE)
def show(profile_id: str) -> ResponseReturnValue:
    return _form(my_profile(profile_id))


@blueprint.get("/<profile_id>/export")
@allow(Need.CREATE)
def export(profile_id: str) -> Response:
    profile = my_profile(profile_id)
    return text_download(write_profile(profile), profile.name, ".profile.txt")


@blueprint.post("/<profile_id>/discard")
@allow(Need.CREATE)
def discard(profile_id: str) -> ResponseReturnValue:
    profile = my_profile(profile_id)
    PROFILES.discard(store(), profile.id, stamp())
    flash(f"The profile “{profile.name}” is discarded. Games that used it keep their options.", "success")
    return redirect(url_for(".index"), 303)


def _index(**refused: object) -> str:
    return render_template("box/profiles.html", catalogues=catalogues(), profiles=profiles_shown(), **refused)


def _form(profile: Profile) -> ResponseReturnValue:
    catalogue = catalogue_of(profile.game)
    name, answers, name_error = profile.name, Answers(profile.given), ""
    if request.method == "POST":
        name, answers = request.form.get("name", ""), read_answers(catalogue, request.form)
        try:
            PROFILES.read_name(name)
        except Refused as refusal:
            name_error = str(refusal)
        if not (name_error or answers.errors):
            saved = save_profile(
                store(), profile.game, name, answers.given, profile.keeper, stamp(), profile.id
            )
            flash(f"The profile “{saved.name}” is saved.", "success")
            return redirect(url_for(".show", profile_id=saved.id), 303)
    page = render_template(
        "box/profile.html",
        profile=profile,
        catalogue=catalogue,
        name=name,
        name_error=name_error,
        answers=answers,
    )
    return page, 422 if name_error or answers.errors else 200
