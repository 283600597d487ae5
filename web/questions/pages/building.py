"""Building a question's position by tapping, with the set-up editor's tools. Nothing is stored."""

from typing import Any

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from adjudicator.analysis import Question
from adjudicator.engine.errors import Refused
from adjudicator.services.boxes import Draft, from_record
from web.http.catalogues import catalogue_of
from web.http.guard import Need, allow
from web.questions.links import unpack
from web.questions.schemas import BuiltSchema
from web.questions.showing import go_to
from web.setup.draft_form import shown
from web.setup.taps import answer_tap
from web.titles import editor_of, view_of

blueprint = Blueprint("building", __name__, url_prefix="/questions/build")


@blueprint.get("/<game>")
@allow(Need.ANYONE, heavy=True)
def edit(game: str) -> str:
    """With `q`, it starts from that question's set-up."""
    packed, draft = (
        BuiltSchema().load(request.args)["q"],
        Draft(catalogue_of(game).game, editor_of(game).blank),
    )
    if packed:
        draft = from_record(_question(game, packed).text)
    return _page(draft, packed)


@blueprint.post("/<game>/taps")
@allow(Need.ANYONE, heavy=True)
def tap(game: str) -> dict[str, Any]:
    return answer_tap(game)


@blueprint.post("/<game>")
@allow(Need.ANYONE, heavy=True)
def ask(game: str) -> ResponseReturnValue:
    sent = BuiltSchema().load(request.form)
    draft = Draft(catalogue_of(game).game, sent["text"], sent["scenario"])
    if draft.report.errors:
        return _page(draft, sent["q"], "Mend the line that is marked below."), 422
    if not draft.ruleset.pieces(draft.position()):
        return _page(draft, sent["q"], "Put a piece on the board first."), 422
    before = _question(game, sent["q"]) if sent["q"] else Question(f"Game: {game}")
    return go_to(before.with_setup(draft.text.splitlines(), draft.position().scenario))


def _question(game: str, packed: str) -> Question:
    question = unpack(packed)
    if question.report.require_readable().catalogue.game != game:
        raise Refused("That question is about another game.")
    return question


def _page(draft: Draft, packed: str, error: str = "") -> str:
    return render_template(
        "questions/build.html",
        draft=draft,
        packed=packed,
        error=error,
        catalogue=catalogue_of(draft.game),
        editor=editor_of(draft.game),
        stylesheets=view_of(draft.game).stylesheets,
        shown=shown(draft),
    )
