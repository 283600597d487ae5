"""Reviews, reports, comments, pictures and pages of steps in the JSON API."""

from typing import Any

from flask import Response, url_for
from flask_smorest import Blueprint

from adjudicator.analysis.review import Across, Review, report
from adjudicator.services.games import at_revision
from adjudicator.services.review import add_comment, comments_by_step, review_of, withdraw_comment
from adjudicator.services.tournaments import get_tournament
from domain.game.aggregate import Game
from domain.game.comment import Comment
from web.drawing.picture import TYPES
from web.http.context import store
from web.http.guard import Need, allow, stamp, visitor
from web.http.schemas import stored_step
from web.review import groups, schemas
from web.review.sharing import links_for, picture_response

blueprint = Blueprint("api_review", __name__, url_prefix="/api/games", description="Reviewing a game")
across_blueprint = Blueprint("api_across", __name__, url_prefix="/api", description="Reviewing many games")

Query = dict[str, Any]


def _giving(mimetype: str, words: str, **schema: str) -> Any:
    content = {mimetype: {"schema": {"type": "string", **schema}}}
    return blueprint.doc(responses={200: {"description": words, "content": content}})


def _game(game_id: str, query: Query) -> Game:
    game = store().games.get(game_id)
    return at_revision(store(), game, query.get("revision", game.revision))


@blueprint.get("/<game_id>/steps")
@blueprint.arguments(schemas.StepsQuerySchema, location="query")
@blueprint.response(200, schemas.StepPageSchema)
@allow(Need.READ)
def steps(query: Query, game_id: str) -> dict[str, Any]:
    """Read a game's steps as `check` gives them, a page at a time."""
    game, start, limit = _game(game_id, query), query["start"], query["limit"]
    end = min(start + limit, game.timeline.last + 1)
    following = url_for(".steps", game_id=game_id, start=end, limit=limit, revision=game.revision)
    return {
        "steps": [stored_step(game, number) for number in range(start, end)],
        "total": game.timeline.last,
        "revision": game.revision,
        "next": following if end <= game.timeline.last else None,
    }


@blueprint.get("/<game_id>/review")
@blueprint.arguments(schemas.AtRevisionSchema, location="query")
@blueprint.response(200, schemas.ReviewSchema)
@allow(Need.READ, heavy=True)
def review(query: Query, game_id: str) -> Review:
    """A game's story, chart, moments, luck, mistakes and pieces."""
    return review_of(_game(game_id, query))


@blueprint.get("/<game_id>/report")
@blueprint.arguments(schemas.ReportQuerySchema, location="query")
@_giving("text/plain", "The report.")
@allow(Need.READ, heavy=True)
def posting(query: Query, game_id: str) -> Response:
    """The review as a report to post."""
    game = _game(game_id, query)
    text = report(review_of(game), query["format"], links_for(game, query.get("revision")))
    return Response(text, mimetype="text/plain")


@blueprint.get("/<game_id>/steps/<int:number>/picture.png")
@blueprint.arguments(schemas.AtRevisionSchema, location="query")
@_giving(TYPES["png"], "The picture.", format="binary")
@allow(Need.READ, heavy=True)
def png(query: Query, game_id: str, number: int) -> Response:
    """The board after a step, as a PNG."""
    return picture_response(_game(game_id, query), number, "png")


@blueprint.get("/<game_id>/steps/<int:number>/picture.svg")
@blueprint.arguments(schemas.AtRevisionSchema, location="query")
@_giving(TYPES["svg"], "The picture.")
@allow(Need.READ, heavy=True)
def svg(query: Query, game_id: str, number: int) -> Response:
    """The board after a step, as an SVG that needs no other file."""
    return picture_response(_game(game_id, query), number, "svg")


@blueprint.get("/<game_id>/comments")
@blueprint.response(200, schemas.StepCommentsSchema)
@allow(Need.READ)
def comments(game_id: str) -> dict[str, list[Comment]]:
    """The comments on a game's steps, in the order of play."""
    by_step = comments_by_step(store().games.get(game_id))
    return {"comments": [comment for each in by_step.values() for comment in each]}


@blueprint.post("/<game_id>/comments")
@blueprint.arguments(schemas.NewCommentSchema)
@blueprint.response(201, schemas.StepCommentSchema)
@allow(Need.PLAY)
def comment(body: dict[str, str], game_id: str) -> Comment:
    """Comment on a step."""
    return add_comment(store(), game_id, body["step"], body["text"], stamp(body["request"]))


@blueprint.delete("/<game_id>/comments/<comment_id>")
@blueprint.response(204)
@allow(Need.PLAY)
def withdraw(game_id: str, comment_id: str) -> None:
    """Withdraw your comment, or as a judge anybody's. It stays in the sealed history."""
    withdraw_comment(store(), game_id, comment_id, stamp(), judge=visitor().may(Need.JUDGE, game_id=game_id))


@across_blueprint.get("/review")
@across_blueprint.arguments(schemas.GroupSchema, location="query")
@across_blueprint.response(200, schemas.AcrossSchema)
@allow(Need.READ, heavy=True)
def group(query: Query) -> Across:
    """Results, luck and the rules most often broken, over the games that you may list."""
    return groups.of_a_search(**query)


@across_blueprint.get("/tournaments/<tournament_id>/review")
@across_blueprint.response(200, schemas.AcrossSchema)
@allow(Need.READ, heavy=True)
def tournament(tournament_id: str) -> Across:
    """The same over those of a tournament's games that you may read."""
    return groups.of_a_tournament(get_tournament(store(), tournament_id))
