"""Commenting on a step, and the comments in the replay."""

from collections.abc import Iterator

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from adjudicator.engine.errors import NotFound, Refused
from adjudicator.services.games import anchor_of, options_of
from adjudicator.services.review import CHARACTERS, add_comment, comments_by_step, withdraw_comment
from domain.game.aggregate import Game
from domain.game.comment import Comment
from web.drawing.view import Scene
from web.http.context import store
from web.http.features import Mark
from web.http.forms import acts_on, nothing
from web.http.guard import Need, allow, stamp, visitor
from web.http.recent import Recent
from web.review.schemas import CommentFormSchema
from web.titles import view_of

blueprint = Blueprint("comments", __name__)

# Each frame of a replay asks.
_by_step: Recent[dict[int, list[Comment]]] = Recent(64)


@blueprint.app_template_global()
def comments_on(game: Game) -> dict[int, list[Comment]]:
    # A seal stands for the whole history, but not for who is shown as its author.
    return _by_step.get((game.seal, game.revisions[0].author), lambda: comments_by_step(game))


def marks(game: Game) -> Iterator[Mark]:
    for number in comments_on(game):
        yield Mark(game.timeline.outline[number].id, "edit", "has a comment")


@blueprint.get("/games/<game_id>/comments")
@allow(Need.PLAY)
def new(game_id: str) -> str:
    return _form(store().games.get(game_id), CommentFormSchema().load(request.args)["step"])


@blueprint.post("/games/<game_id>/comments")
@acts_on(Game, nothing)
@allow(Need.PLAY)
def create(game_id: str) -> ResponseReturnValue:
    game, form = store().games.get(game_id), CommentFormSchema().load(request.form)
    try:
        comment = add_comment(store(), game_id, form["step"], form["text"], stamp())
    except (Refused, NotFound) as refusal:
        return _form(game, form["step"], form["text"], str(refusal)), 422
    return _back_to(game_id, comment)


@blueprint.post("/games/<game_id>/comments/<comment_id>/withdrawal")
@acts_on(Game, nothing)
@allow(Need.PLAY)
def withdraw(game_id: str, comment_id: str) -> ResponseReturnValue:
    judge = visitor().may(Need.JUDGE, game_id=game_id)
    comment = withdraw_comment(store(), game_id, comment_id, stamp(), judge=judge)
    flash("The comment is withdrawn. It stays in the game’s sealed history.", "success")
    return _back_to(game_id, comment)


def _back_to(game_id: str, comment: Comment) -> ResponseReturnValue:
    number = anchor_of(store().games.get(game_id), comment.step)
    return redirect(url_for("replay.step", game_id=game_id, number=number), 303)


def _form(game: Game, step_id: str, text: str = "", error: str = "") -> str:
    """If the step has been retracted meanwhile, it offers the one before the gap, and keeps the words."""
    changed = {change.step for revision in game.revisions for change in revision.changes}
    if step_id not in changed and game.timeline.number_of(step_id) is None:
        raise NotFound(f"This game has no step with the id “{step_id[:20]}”.")
    number, view = anchor_of(game, step_id), view_of(game.heading.game)
    return render_template(
        "review/comment.html",
        game=game,
        number=number,
        step=game.timeline.step(number),
        view=view,
        board=view.board(Scene(game.timeline, number, options_of(game))),
        text=text,
        error=error,
        most=CHARACTERS,
    )
