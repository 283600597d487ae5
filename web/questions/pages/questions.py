"""Quick questions: no game, no sign-in, and nothing stored."""

from collections.abc import Mapping

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from adjudicator.analysis import (
    Question,
    from_example,
    other_values,
    ready_question,
)
from adjudicator.engine.catalogue import Option
from adjudicator.engine.errors import Refused, Unreadable
from adjudicator.services.games import start_game
from adjudicator.titles.examples import questions
from web.analysis.die_taps import read_die
from web.analysis.games import step_url
from web.http.catalogues import catalogues
from web.http.context import store
from web.http.guard import Need, allow, claim_game, stamp
from web.questions.links import unpack
from web.questions.schemas import AlterationSchema, LookingSchema
from web.questions.showing import go_to, show, step_on_show

blueprint = Blueprint("questions", __name__, url_prefix="/questions")


@blueprint.app_template_global()
def answers_to(option: Option, played: str) -> Mapping[str, str]:
    """A reading's values in plain words; for one that is a number, those that were tried."""
    return option.answers or {
        value: value for value in sorted([played, *other_values(option, played)], key=int)
    }


@blueprint.get("")
@allow(Need.ANYONE)
def index() -> str:
    ready = [(example, from_example(example)) for example in questions()]
    return render_template("questions/questions.html", catalogues=catalogues(), ready=ready)


@blueprint.get("/<game>/<name>")
@allow(Need.ANYONE, heavy=True)
def ready(game: str, name: str) -> ResponseReturnValue:
    return show(ready_question(game, name), request.args)


@blueprint.get("/ask")
@allow(Need.ANYONE, heavy=True)
def shared() -> ResponseReturnValue:
    if "q" not in request.args:
        return redirect(url_for(".index"))
    return show(unpack(request.args["q"]), request.args)


@blueprint.post("/ask")
@allow(Need.ANYONE, heavy=True)
def alter() -> ResponseReturnValue:
    """Applies what was tapped to what was typed. Of two fields of one name, a tapped button comes first."""
    sent, looking = AlterationSchema().load(request.form), LookingSchema().load(request.form)
    question = Question(sent["record"])
    if question.report.errors:
        return show(question, looking)
    try:
        if "die" in sent:
            question = question.with_die(*read_die(sent["die"]))
        if "option" in sent:
            question = question.with_option(sent["option"])
        if "line" in sent:
            question, looking = question.with_step(step_on_show(question, looking["step"]), sent["line"]), {}
    except (Refused, Unreadable) as error:
        return show(question, looking, str(error))
    return go_to(question, looking)


@blueprint.post("/keep")
@allow(Need.CREATE)
def keep() -> ResponseReturnValue:
    question = Question(AlterationSchema().load(request.form)["record"])
    if question.report.errors:
        return show(question, request.form)
    game = start_game(store(), question.report, stamp())
    claim_game(game.id)
    flash("The question is now a game of its own.", "success")
    return redirect(step_url(game)(game.timeline.last), 303)
