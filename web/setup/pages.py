"""A new game: choosing where to begin, setting the table up by pointing, and starting."""

from dataclasses import replace
from typing import Any

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from adjudicator.engine.common_rules import LOG
from adjudicator.engine.errors import NotFound, Refused
from adjudicator.engine.notation.record import read_record
from adjudicator.services.boxes import (
    PROFILES,
    SETUPS,
    Box,
    Draft,
    change_box,
    from_record,
    from_step,
    save_box,
    save_setup,
)
from adjudicator.services.games import start_game
from adjudicator.titles.examples import examples
from domain.box.aggregate import Profile, SavedSetup
from web.box.options_form import Answers, read_answers
from web.box.saved import keeper, my_profile, my_setup, own_keepers, profiles_shown, setups_shown, usual_box
from web.http.catalogues import catalogue_of, catalogues
from web.http.context import store
from web.http.forms import acts_on, nothing
from web.http.guard import Need, allow, claim_game, stamp
from web.replay.frames import require_step
from web.setup.draft_form import HEADER_CHARACTERS, DraftForm, shown
from web.setup.taps import answer_tap
from web.titles import editor_of, view_of

blueprint = Blueprint("setup", __name__)


@blueprint.get("/new")
@allow(Need.CREATE)
def choose() -> str:
    titled = [(example, read_record(example.text).header("title")) for example in examples()]
    return render_template(
        "setup/choose.html", catalogues=catalogues(), examples=titled, saved=setups_shown()
    )


@blueprint.get("/new/<game>")
@allow(Need.CREATE)
def edit(game: str) -> ResponseReturnValue:
    """A box outweighs an example's options. A saved set-up's stand, unless the address names the box."""
    draft, name = Draft(catalogue_of(game).game, editor_of(game).blank), ""
    if setup_id := request.args.get("setup"):
        saved = my_setup(setup_id)
        draft, name = Draft(saved.game, saved.text, saved.scenario, saved.given), saved.name
    elif example_id := request.args.get("example"):
        example = next((each for each in examples() if each.id == example_id), None)
        if example is None:
            raise NotFound(f"There is no example called “{example_id[:60]}”.")
        draft = from_record(example.text)
    form, named = DraftForm.of(draft, request.full_path, name), request.args.get("profile")
    if profile_id := named or usual_box(draft.game):
        form.use(profile := my_profile(profile_id, draft.game))
        kept = draft.given if setup_id and not named else {}
        form.answers = Answers({**draft.given, **profile.given, **kept})
        form.draft = replace(form.draft, given=form.answers.given)
    return _page(form)


@blueprint.get("/games/<game_id>/new-game")
@allow(Need.CREATE)
def from_game(game_id: str) -> ResponseReturnValue:
    game, number = store().games.get(game_id), request.args.get("step", 0, type=int)
    require_step(game, number)
    return _page(replace(DraftForm.of(from_step(game, number), request.full_path), source=game.id))


@blueprint.post("/new/<game>")
@allow(Need.CREATE)
def start(game: str) -> ResponseReturnValue:
    form = DraftForm.read(catalogue_of(game), request.form)
    if not form.sound:
        return _page(form, refused=True), 422
    started = start_game(store(), form.draft.report, stamp(like=form.source))
    claim_game(started.id)
    return redirect(url_for("live.table", game_id=started.id), 303)


@blueprint.post("/new/<game>/taps")
@allow(Need.CREATE)
def tap(game: str) -> dict[str, Any]:
    return answer_tap(game)


@blueprint.get("/new/<game>/questions")
@allow(Need.CREATE)
def questions(game: str) -> str:
    """The options' fields, as the query has them. If they are not from its box as that is now, the box's."""
    catalogue, profile_id = catalogue_of(game), request.args.get("profile")
    answers = read_answers(catalogue, request.args)
    profile = my_profile(profile_id, game) if profile_id else None
    if profile and request.args.get("answers-from") != edition(profile):
        own = {name: value for name, value in answers.given.items() if name == LOG.name}
        answers = Answers(own | profile.given)
    return render_template("setup/_questions.html", catalogue=catalogue, answers=answers, profile=profile)


@blueprint.app_template_global()
def edition(profile: Profile | None) -> str:
    """Tells a draft's answers from those of its box since that was changed."""
    return f"{profile.id}@{profile.version}" if profile else ""


@blueprint.post("/new/<game>/setup")
@allow(Need.CREATE)
def keep_setup(game: str) -> dict[str, str]:
    form = DraftForm.read(catalogue_of(game), request.form)
    if form.answers.errors:
        raise Refused(" ".join(form.answers.errors.values()))
    earlier = SETUPS.namesake(store(), own_keepers(), game, form.setup_name)
    saved = save_setup(store(), form.draft, form.setup_name, keeper(), stamp(), earlier)
    return {
        "message": f"“{saved.name}” is {'updated' if earlier else 'saved'}. You will find it under New game."
    }


@blueprint.post("/new/<game>/profile")
@allow(Need.CREATE)
def keep_profile(game: str) -> dict[str, str]:
    """A box of that name keeps its cards and equipment, and any table that the form leaves blank."""
    answers = read_answers(catalogue_of(game), request.form, shared=True)
    if answers.errors:
        raise Refused(" ".join(answers.errors.values()))
    new = Box(game, request.form.get("profile-name", "")).with_options(answers.given)
    if earlier := PROFILES.namesake(store(), own_keepers(), game, new.name):
        saved = change_box(store(), earlier, lambda box: box.answered(new.given), stamp())
    else:
        saved = save_box(store(), new, keeper(), stamp())
    return {"message": f"The box “{saved.name}” is {'updated' if earlier else 'saved'}."}


@blueprint.post("/setups/<setup_id>/discard")
@acts_on(SavedSetup, nothing)
@allow(Need.CREATE)
def discard(setup_id: str) -> ResponseReturnValue:
    saved = my_setup(setup_id)
    SETUPS.discard(store(), saved.id, stamp())
    flash(f"The set-up “{saved.name}” is discarded.", "success")
    return redirect(url_for(".choose"), 303)


def _page(form: DraftForm, *, refused: bool = False) -> str:
    game = form.draft.game
    return render_template(
        "setup/edit.html",
        form=form,
        refused=refused,
        catalogue=catalogue_of(game),
        editor=editor_of(game),
        stylesheets=view_of(game).stylesheets,
        shown=shown(form.draft),
        profiles=[(profile.id, profile.name) for profile in profiles_shown(game)],
        header_characters=HEADER_CHARACTERS,
    )
