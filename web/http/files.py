"""Each folder's templates and static files. A file's address mirrors its path under `web`."""

from collections.abc import Sequence
from pathlib import Path

from flask import Flask, Response, abort, send_from_directory
from jinja2 import ChoiceLoader, FileSystemLoader, PrefixLoader

from domain.titles import GAMES

WEB = Path(__file__).parent.parent

# Windows guesses these from its registry, where any program may have made `.js` plain text.
_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
}

# What is drawn without a request too.
DRAWING = ("drawing", *(f"titles/{game}" for game in GAMES))


def templates_in(folders: Sequence[str]) -> PrefixLoader:
    """Each goes by its folder's name and its own, as in `replay/page.html`."""
    return PrefixLoader({Path(each).name: FileSystemLoader(WEB / each / "templates") for each in folders})


def install(app: Flask, features: Sequence[str]) -> None:
    folders = ("http", *DRAWING, *features)
    app.jinja_env.loader = ChoiceLoader([FileSystemLoader(WEB / "http" / "templates"), templates_in(folders)])

    def static(filename: str) -> Response:
        folder, _, name = filename.partition("/static/")
        if folder not in folders:
            abort(404)
        return send_from_directory(WEB / folder / "static", name, mimetype=_TYPES.get(Path(name).suffix))

    app.add_url_rule("/static/<path:filename>", "static", static)
