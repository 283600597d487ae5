"""The page of one question."""

from collections.abc import Mapping
from typing import Any

from flask import redirect, render_template
from flask.typing import ResponseReturnValue

from adjudicator.analysis import Comparison, Question, cited_options, compare, other_values
from adjudicator.analysis.reach import prospects_at, shading_of
from adjudicator.engine.catalogue import Kind, Option
from web.analysis.asking import ask
from web.drawing.view import Scene
from web.http.addresses import site_url
from web.questions.links import address_of
from web.questions.schemas import LookingSchema, ShadingSchema
from web.titles import view_of


def go_to(question: Question, fields: Mapping[str, str] | None = None) -> ResponseReturnValue:
    """To the question's own address, so that reloading and the back button work. A long one has none."""
    address = not question.report.errors and address_of(question, **LookingSchema().load(fields or {}))
    return redirect(address, 303) if address else show(question, fields or {})


def show(question: Question, fields: Mapping[str, str], error: str = "") -> tuple[str, int]:
    judged = {} if question.report.errors else _judged(question, LookingSchema().load(fields))
    page = render_template("questions/question.html", question=question, error=error, **judged)
    return page, 200 if judged and not error else 422


def step_on_show(question: Question, asked: str) -> int:
    """By default the last whose dice have been rolled."""
    last = len(question.report.steps)
    usual = last - (last in question.before_dice)
    return next((each for each in range(last + 1) if str(each) == asked), usual)


def _judged(question: Question, looking: Mapping[str, str]) -> dict[str, Any]:
    options, timeline = question.report.require_readable(), question.report.timeline
    scene = Scene(timeline, step_on_show(question, looking["step"]), options)
    comparison = compare(timeline, options)
    link = address_of(question)
    return {
        "scene": scene,
        "view": view_of(timeline.game),
        "comparison": comparison,
        "readings": _options_to_offer(scene, comparison),
        "asking": ask(scene, looking["why"]),
        "looking": looking,
        "link": link and site_url() + link,
        "build_url": address_of(question, "building.edit", game=timeline.game),
        **_tapped(question, scene.number, looking["piece"], looking["target"]),
    }


def _tapped(question: Question, number: int, piece: str, target: str) -> dict[str, Any]:
    referee = question.referee(number)
    if not referee.position.turn:
        referee.judge("turn 1")
    pieces = referee.ruleset.pieces(referee.position)
    # A name in the address may be gone after an alteration.
    if piece not in pieces:
        return {"pieces": pieces}
    if target not in (*pieces, *referee.ruleset.places(referee.position)):
        target = ""
    return {
        "pieces": pieces,
        "piece": piece,
        "target": target,
        "prospects": prospects_at(referee, piece, target),
        "shading": ShadingSchema().dumps(shading_of(referee, piece)),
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
