"""Downloading the whole replay as one file."""

from flask import Blueprint, Response

from web.http.guard import Need, allow
from web.http.responses import text_download
from web.replay.offline import offline_replay
from web.replay.viewing import Viewing

blueprint = Blueprint("offline", __name__)


@blueprint.get("/games/<game_id>/offline.html")
@allow(Need.READ, heavy=True)
def download(game_id: str) -> Response:
    viewing = Viewing.asked(game_id)
    game, earlier = viewing.shown, f" revision {viewing.revision}" if viewing.revision else ""
    response = text_download(offline_replay(game, viewing.latest.revision), game.title + earlier, ".html")
    response.mimetype = "text/html"
    return response
