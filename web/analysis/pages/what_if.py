"""What if: trying another die or action, keeping it as a branch, and comparing that with its origin."""

from flask import Blueprint, flash, redirect, render_template, request
from flask.typing import ResponseReturnValue

from adjudicator.analysis import differences
from adjudicator.engine.notation.dice import dice_in
from adjudicator.services.games import Departure, branch_title, options_of
from domain.core.judgement import faces_of
from domain.game.aggregate import Game
from web.analysis.branches import as_played, keep_for_visitor, readable_origin
from web.analysis.games import scenes_to_compare, step_url, steps_near
from web.analysis.schemas import written
from web.analysis.what_if_form import WhatIfForm
from web.http.context import store
from web.http.forms import acts_on
from web.http.guard import Need, allow

blueprint = Blueprint("branches", __name__)
blueprint.add_app_template_global(readable_origin)
blueprint.add_app_template_global(steps_near)
blueprint.add_app_template_global(written, "written_change")
blueprint.add_app_template_global(dice_in, "dice_to_tap")
blueprint.add_app_template_global(faces_of, "faces_to_tap")


@blueprint.get("/games/<game_id>/what-if")
@allow(Need.READ, heavy=True)
def new(game_id: str) -> ResponseReturnValue:
    form = WhatIfForm(store().games.get(game_id), request.args)
    if form.tapped and not form.error:
        # The address that is left in the bar must give the same what-if to whoever it is sent to.
        return redirect(form.address(form.step.id, form.departure, form.line))
    return _show(form)


def _again(fault: Exception, game_id: str) -> ResponseReturnValue:
    form = WhatIfForm(store().games.get(game_id), request.form)
    form.error = str(fault)
    return _show(form)


@blueprint.post("/games/<game_id>/branches")
@acts_on(Game, lambda game: game.revision, "the game as played", again=_again)
@allow(Need.CREATE)
def keep(game_id: str) -> ResponseReturnValue:
    form = WhatIfForm(store().games.get(game_id), request.form)
    if form.course is None:
        form.error = form.error or "Change something first: so far this is the game as it was played."
        return _show(form)
    branch = keep_for_visitor(form.course, form.title)
    flash("The branch is kept. The game as played has not changed.", "success")
    number = form.number + (form.departure is Departure.INSERT)
    return redirect(step_url(branch)(min(number, branch.timeline.last)), 303)


@blueprint.get("/games/<game_id>/origin")
@allow(Need.READ, heavy=True)
def origin(game_id: str) -> str:
    branch = store().games.get(game_id)
    _, played = as_played(branch)
    found = differences(played.timeline, branch.timeline)
    corrected = store().games.get(played.id).revision > played.revision
    return render_template(
        "analysis/origin.html",
        game=branch,
        played=played,
        corrected=corrected,
        found=found,
        scenes=scenes_to_compare(
            found, (played.timeline, branch.timeline), (options_of(played), options_of(branch))
        ),
        played_url=step_url(played),
        branch_url=step_url(branch),
    )


def _show(form: WhatIfForm) -> tuple[str, int]:
    game = form.game
    scenes = []
    if form.course:
        options = options_of(game)
        scenes = scenes_to_compare(
            form.course.differences, (game.timeline, form.course.timeline), (options, options)
        )
    page = render_template(
        "analysis/what_if.html",
        game=game,
        form=form,
        scenes=scenes,
        title=form.title or branch_title(game),
        step_url=step_url(game),
    )
    return page, 422 if form.error else 200
