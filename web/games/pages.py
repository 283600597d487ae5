"""The home page with its list of games, and downloads."""

from dataclasses import dataclass
from typing import Any

from flask import Blueprint, Response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from adjudicator.services.games import export_game, list_games, record_of
from adjudicator.titles.examples import examples
from domain.core.verdict import Verdict
from domain.game.aggregate import Game
from web.http.catalogues import catalogues
from web.http.context import store
from web.http.guard import Need, allow, visitor
from web.http.responses import text_download

blueprint = Blueprint("games", __name__)

_FILTERS = ("q", "game", "result", "flagged", "examples")


@dataclass(frozen=True)
class Specimen:
    """An illegal step with dice, from an example game, which shows a newcomer what the site does."""

    game: Game
    number: int


def _specimen() -> Specimen | None:
    for example in examples():
        game = store().games.find(example.id)
        if game and visitor().may(Need.READ, game_id=game.id):
            for number, step in enumerate(game.timeline.outline):
                if step.verdict is Verdict.ILLEGAL and game.timeline.step(number).judgement.rolls:
                    return Specimen(game, number)
    return None


@blueprint.get("/")
@allow(Need.ANYONE)
def index() -> str:
    filters: dict[str, Any] = {name: request.args[name] for name in _FILTERS if request.args.get(name)}
    example_ids = {example.id for example in examples()}
    among = visitor().visible_games()
    if "examples" in filters:
        among = example_ids if among is None else example_ids & among
    page = list_games(
        store(),
        search=filters.get("q", ""),
        game=filters.get("game", ""),
        result=filters.get("result", ""),
        flagged="flagged" in filters,
        among=among,
        before=request.args.get("before", ""),
        after=request.args.get("after", ""),
    )
    return render_template(
        "games/index.html",
        page=page,
        filters=filters,
        catalogues=catalogues(),
        example_ids=example_ids,
        specimen=None if request.args else _specimen(),
    )


@blueprint.get("/games")
@allow(Need.ANYONE)
def home() -> ResponseReturnValue:
    return redirect(url_for(".index"))


@blueprint.get("/games/<game_id>/record")
@allow(Need.READ)
def record(game_id: str) -> Response:
    game = store().games.get(game_id)
    return text_download(record_of(game), game.title, ".txt")


@blueprint.get("/games/<game_id>/export")
@allow(Need.READ, heavy=True)
def export(game_id: str) -> Response:
    return text_download(export_game(store(), game_id), store().games.get(game_id).title, "-sealed.txt")
