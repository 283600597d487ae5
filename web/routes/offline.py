"""Downloading the whole replay as one file."""

from flask import Blueprint, Response

from web.analysis.offline import offline_replay
from web.context import store
from web.guard import Need, allow
from web.responses import text_download

blueprint = Blueprint("offline", __name__)


@blueprint.get("/games/<game_id>/offline.html")
@allow(Need.READ, heavy=True)
def download(game_id: str) -> Response:
    game = store().games.get(game_id)
    response = text_download(offline_replay(game), game.title, ".html")
    response.mimetype = "text/html"
    return response
