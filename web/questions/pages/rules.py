"""The rules pages, drawn from each game's catalogue, and the answer to a question in plain words."""

import re
from collections import Counter
from typing import Any

from flask import Blueprint, render_template, request
from markupsafe import Markup, escape

from adjudicator.analysis.asking import QUESTION_CHARACTERS, Entry, aid_of, by_topic, find_rules
from adjudicator.engine.catalogue import Catalogue
from adjudicator.services.disputes import find_precedents
from domain.core.verdict import Authority
from web.drawing.view import Scene
from web.http.catalogues import catalogue_of, catalogues
from web.http.context import store
from web.http.guard import Need, allow, visitor
from web.questions.links import address_of
from web.questions.schemas import RulesPageSchema
from web.titles import view_of

blueprint = Blueprint("rules", __name__)

_NOTATION = re.compile(r"`([^`]{1,60})`")
_PRECEDENTS = 3


@blueprint.app_template_filter()
def prose(text: str) -> Markup:
    """The catalogue and the referee put words of the notation in backticks."""
    return Markup(_NOTATION.sub(r"<code>\1</code>", str(escape(text))))


@blueprint.app_template_global()
def authority_of(game: str, rule: str) -> Authority | None:
    """None for a rule that a stored game cites and today's catalogue lacks."""
    found = catalogue_of(game).rules.get(rule)
    return found.authority if found else None


@blueprint.app_template_global()
def question_box(asked: str = "", game: str = "", *, fixed: bool = False) -> Markup:
    """`fixed` keeps the question to this game, and to the page that it is asked on."""
    box = {"asked": asked, "game": game, "fixed": fixed, "characters": QUESTION_CHARACTERS}
    return Markup(render_template("questions/_box.html", catalogues=catalogues(), **box))


@blueprint.get("/rules")
@allow(Need.ANYONE)
def index() -> str:
    query = RulesPageSchema().load(request.args)
    game = query["game"] and catalogue_of(query["game"]).game
    books = [(each, _counts(each)) for each in catalogues().values()]
    return render_template("questions/rules_index.html", books=books, game=game, **_answer(query["q"], game))


@blueprint.get("/rules/<game>")
@allow(Need.ANYONE)
def page(game: str) -> str:
    catalogue, query = catalogue_of(game), RulesPageSchema().load(request.args)
    topics = {
        topic: [entry for entry in entries if query["authority"] in ("", *entry.authorities)]
        for topic, entries in by_topic(catalogue).items()
    }
    return render_template(
        "questions/rules.html",
        catalogue=catalogue,
        catalogues=catalogues(),
        counts=_counts(catalogue),
        topics=topics,
        authority=query["authority"],
        **_answer(query["q"], game),
    )


@blueprint.get("/rules/<game>/aid")
@allow(Need.ANYONE)
def aid(game: str) -> str:
    catalogue = catalogue_of(game)
    return render_template("questions/aid.html", catalogue=catalogue, topics=aid_of(catalogue))


def _counts(catalogue: Catalogue) -> Counter[Authority]:
    return Counter(rule.authority for rule in catalogue.rules.values())


def _answer(question: str, game: str) -> dict[str, Any]:
    asked = question.strip()
    found = find_rules(asked, game) if asked else []
    return {"asked": asked, "found": found, **(_about(found[0]) if found else {})}


def _about(entry: Entry) -> dict[str, Any]:
    game, among = entry.catalogue.game, visitor().visible_games()
    about: dict[str, Any] = {
        "precedents": find_precedents(
            store(), game=game, rules=[entry.rule.id], among=among, limit=_PRECEDENTS
        )
    }
    if case := entry.case:
        options, timeline = case.report.require_readable(), case.report.timeline
        about["steps"] = case.report.steps
        # A step that breaks the rule is carried out all the same, so the board after it would mislead.
        about["scene"] = Scene(timeline, timeline.last - case.report.steps[-1].verdict.flagged, options)
        about["view"] = view_of(game)
        about["case_url"] = address_of(case)
    return about
