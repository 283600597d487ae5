"""Why, and why not: a page of its own, and the same answer as a fragment for the replay."""

from flask import Blueprint, render_template, request

from adjudicator.engine.errors import NotFound
from adjudicator.services.games import options_of
from domain.game.aggregate import Game
from web.analysis.asking import ask
from web.analysis.games import step_url
from web.drawing.view import Scene
from web.http.context import store
from web.http.guard import Need, allow

blueprint = Blueprint("why", __name__)


@blueprint.get("/games/<game_id>/why")
@allow(Need.READ)
def page(game_id: str) -> tuple[str, int]:
    return _answer(game_id, "analysis/why.html")


@blueprint.get("/games/<game_id>/why/answer")
@allow(Need.READ)
def fragment(game_id: str) -> tuple[str, int]:
    return _answer(game_id, "analysis/_why_in_game.html")


def _answer(game_id: str, template: str) -> tuple[str, int]:
    game = store().games.get(game_id)
    scene = Scene(game.timeline, _number(game), options_of(game), step_url(game))
    asking = ask(scene, request.args.get("statement", ""))
    return render_template(template, game=game, scene=scene, asking=asking), 422 if asking.error else 200


def _number(game: Game) -> int:
    last = game.timeline.last
    number = request.args.get("step", type=int) if request.args.get("step") else last
    if number is None or not 0 <= number <= last:
        raise NotFound(f"There is no such step: this game goes from 0 (the set-up) to {last}.")
    return number
