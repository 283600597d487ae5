"""The home page with its list of games, pasting or uploading a record, and downloads."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from flask import Blueprint, Response, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import FileStorage

from adjudicator import limits
from adjudicator.errors import Conflict, LineError, Refused, StoreError, Unreadable, UnreadableRecord
from adjudicator.examples import examples, questions
from adjudicator.games.exchange import export_game, record_of
from adjudicator.games.listing import list_games
from adjudicator.notation.decoding import decode, split_lines
from domain.game import Game
from domain.verdict import Verdict
from web.catalogues import catalogues
from web.context import store
from web.guard import Need, allow, visitor
from web.importing import import_for_visitor
from web.responses import text_download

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


def _samples() -> dict[str, str]:
    """For each game, its shortest example: the easiest to read and to alter."""
    longest_first = sorted((*examples(), *questions()), key=lambda example: -len(example.text))
    return {example.game: example.text for example in longest_first}


def _paste_page(text: str, errors: Sequence[LineError] = (), refusal: str = "") -> str:
    return render_template(
        "games/new.html",
        # A file too long to be edited in a browser is still on its owner's disk.
        text=text if len(text) <= limits.RECORD_BYTES else "",
        lines=split_lines(text) if errors else [],
        errors=errors,
        refusal=refusal,
        samples=_samples(),
        catalogues=catalogues(),
    )


@blueprint.get("/games/new")
@allow(Need.CREATE)
def new() -> str:
    return _paste_page(_samples().get(request.args.get("sample", ""), ""))


def _text_of(upload: FileStorage) -> str:
    if not (text := decode(upload.read())).strip():
        raise Refused("That file is empty. Choose one that holds a record.")
    return text


@blueprint.post("/games/new")
@allow(Need.CREATE)
def create() -> ResponseReturnValue:
    text = request.form.get("record", "")
    try:
        if upload := request.files.get("file"):
            text = _text_of(upload)
        if not text.strip():
            raise Refused("There is nothing to read. Paste a record, or choose a file that holds one.")
        imported = import_for_visitor(text)
    except UnreadableRecord as refusal:
        return _paste_page(text, refusal.errors), 422
    except (Unreadable, Refused, Conflict) as refusal:
        return _paste_page(text, refusal=str(refusal)), 422
    except StoreError as fault:
        return _paste_page(text, refusal=str(fault)), 503
    if imported.notice:
        flash(imported.notice, "warning")
    return redirect(url_for("replay.game", game_id=imported.game.id), 303)


@blueprint.get("/games/<game_id>/record")
@allow(Need.READ)
def record(game_id: str) -> Response:
    game = store().games.get(game_id)
    return text_download(record_of(game), game.title, ".txt")


@blueprint.get("/games/<game_id>/export")
@allow(Need.READ, heavy=True)
def export(game_id: str) -> Response:
    return text_download(export_game(store(), game_id), store().games.get(game_id).title, "-sealed.txt")
