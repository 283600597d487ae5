"""Downloading the whole replay as one file."""

from flask import Blueprint, Response

from web.http.context import store
from web.http.guard import Need, allow
from web.http.responses import text_download
from web.replay.offline import offline_replay

blueprint = Blueprint("offline", __name__)


@blueprint.get("/games/<game_id>/offline.html")
@allow(Need.READ, heavy=True)
def download(game_id: str) -> Response:
    game = store().games.get(game_id)
    response = text_download(offline_replay(game), game.title, ".html")
    response.mimetype = "text/html"
    return response
