"""Quick questions: no game, no sign-in, and nothing stored."""

from collections.abc import Mapping
from typing import Any

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from adjudicator.analysis import (
    Comparison,
    Question,
    cited_options,
    compare,
    from_example,
    other_values,
    ready_question,
)
from adjudicator.engine.catalogue import Kind, Option
from adjudicator.engine.errors import Refused, Unreadable
from adjudicator.services.games import start_game
from adjudicator.titles.examples import questions
from web.analysis.asking import ask
from web.analysis.die_taps import read_die
from web.analysis.games import step_url
from web.drawing.view import Scene
from web.http.catalogues import catalogues
from web.http.context import store
from web.http.guard import Need, allow, claim_game, stamp
from web.questions.links import pack, unpack
from web.titles import view_of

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
@allow(Need.ANYONE)
def ready(game: str, name: str) -> ResponseReturnValue:
    return _show(ready_question(game, name), request.args)


@blueprint.get("/ask")
@allow(Need.ANYONE, heavy=True)
def shared() -> ResponseReturnValue:
    if "q" not in request.args:
        return redirect(url_for(".index"))
    return _show(unpack(request.args["q"]), request.args)


@blueprint.post("/ask")
@allow(Need.ANYONE)
def alter() -> ResponseReturnValue:
    """Applies what was tapped to what was typed, and goes to the address of the question that results."""
    question, fields = _typed(), request.form
    if question.report.errors:
        return _show(question, fields)
    try:
        if "die" in fields:
            question = question.with_die(*read_die(fields["die"]))
        if "option" in fields:
            question = question.with_option(fields["option"])
    except (Refused, Unreadable) as error:
        return _show(question, fields, str(error))
    # A tapped button comes before the hidden field that keeps the step on show.
    return redirect(
        url_for(".shared", q=pack(question), step=fields.get("step") or None, why=fields.get("why")), 303
    )


@blueprint.post("/keep")
@allow(Need.CREATE)
def keep() -> ResponseReturnValue:
    question = _typed()
    if question.report.errors:
        return _show(question, request.form)
    game = start_game(store(), question.report, stamp())
    claim_game(game.id)
    flash("The question is now a game of its own.", "success")
    return redirect(step_url(game)(game.timeline.last), 303)


def _typed() -> Question:
    return Question(request.form.get("record", "").replace("\r\n", "\n").rstrip())


def _show(question: Question, fields: Mapping[str, str], error: str = "") -> tuple[str, int]:
    judged = {} if question.report.errors else _judged(question, fields)
    page = render_template("questions/question.html", question=question, error=error, **judged)
    return page, 200 if judged and not error else 422


def _judged(question: Question, fields: Mapping[str, str]) -> dict[str, Any]:
    options, timeline = question.report.require_readable(), question.report.timeline
    number = next((each for each in range(timeline.last) if str(each) == fields.get("step")), timeline.last)
    scene = Scene(timeline, number, options)
    comparison = compare(timeline, options)
    return {
        "scene": scene,
        "view": view_of(timeline.game),
        "comparison": comparison,
        "readings": _options_to_offer(scene, comparison),
        "asking": ask(scene, fields.get("why", "")),
        "link": url_for(".shared", q=pack(question), _external=True),
    }


def _options_to_offer(scene: Scene, comparison: Comparison) -> list[Option]:
    """The readings that bear on the question, and what has been chosen, so that it can be changed back."""
    options = scene.options
    bearing = cited_options(scene.timeline) | {each.option.name for each in comparison.readings}
    return [
        option
        for name, option in options.catalogue.options.items()
        if (name in options.given or (option.kind is Kind.READING and name in bearing))
        and other_values(option, options[name])
    ]
