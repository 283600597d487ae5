"""The home page with its list of games, a game's place in it, and downloads."""

from dataclasses import dataclass

from flask import Blueprint, Response, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from adjudicator.engine.errors import Refused
from adjudicator.services.games import TITLE_CHARACTERS, amend_listing, export_game, list_games, record_of
from adjudicator.titles.examples import examples
from domain.access.aggregate import Target
from domain.core.verdict import Verdict
from domain.game.aggregate import Game
from web.games.schemas import HomeQuerySchema, ListingSchema
from web.http.catalogues import catalogues
from web.http.context import store
from web.http.forms import acts_on
from web.http.guard import Need, allow, stamp, visitor
from web.http.responses import text_download
from web.http.schemas import loaded
from web.replay.viewing import Viewing

blueprint = Blueprint("games", __name__)

_QUERY, _FILTERS = HomeQuerySchema(), HomeQuerySchema(exclude=["before", "after"])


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
    query = loaded(_QUERY, {name: value for name, value in request.args.items() if value})
    filters = {name: 1 if value is True else value for name, value in _FILTERS.dump(query).items() if value}
    example_ids = {example.id for example in examples()}
    among = visitor().visible_games()
    if query.pop("examples", False):
        among = example_ids if among is None else example_ids & among
    page = list_games(store(), among=among, wait=False, **query)
    return render_template(
        "games/index.html",
        page=page,
        filters=filters,
        catalogues=catalogues(),
        example_ids=example_ids,
        any_put_away=bool(
            list_games(store(), among=visitor().visible_games(), put_away=True, wait=False).games
        ),
        specimen=None if request.args else _specimen(),
    )


@blueprint.get("/games")
@allow(Need.ANYONE)
def home() -> ResponseReturnValue:
    return redirect(url_for(".index"))


@blueprint.get("/games/<game_id>/listing")
@allow(Need.ORGANISE)
def listing(game_id: str, error: str = "") -> str:
    return render_template(
        "games/listing.html",
        game=store().games.get(game_id),
        in_tournament=visitor().access.sharing_of(Target.game(game_id)).tournament,
        longest=TITLE_CHARACTERS,
        error=error,
    )


@blueprint.post("/games/<game_id>/listing")
@allow(Need.ORGANISE)
@acts_on(
    Game,
    lambda game: game.title if "title" in request.form else None,
    "its title",
    again=lambda refusal, game_id: listing(game_id, str(refusal)),
)
def amend(game_id: str) -> ResponseReturnValue:
    try:
        asked = loaded(ListingSchema(), request.form)
        game = amend_listing(store(), game_id, stamp(), **asked)
    except Refused as refusal:
        return listing(game_id, str(refusal)), 422
    if asked.get("put_away"):
        flash(f"“{game.title}” is put away.", "success")
        return redirect(url_for(".index"), 303)
    flash("The game is renamed." if "title" in asked else "The game is back in the list.", "success")
    return redirect(url_for("replay.game", game_id=game_id), 303)


@blueprint.get("/games/<game_id>/record")
@allow(Need.READ)
def record(game_id: str) -> Response:
    game = Viewing.asked(game_id).shown
    return text_download(record_of(game), game.title, ".txt")


@blueprint.get("/games/<game_id>/export")
@allow(Need.READ, heavy=True)
def export(game_id: str) -> Response:
    game = Viewing.asked(game_id).shown
    return text_download(export_game(store(), game_id, game), game.title, "-sealed.txt")
