"""Pasting or uploading a record."""

from collections.abc import Sequence

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import FileStorage

from adjudicator.engine import limits
from adjudicator.engine.errors import Conflict, LineError, Refused, StoreError, Unreadable, UnreadableRecord
from adjudicator.engine.notation.decoding import decode, split_lines
from adjudicator.titles.examples import examples, questions
from web.games.importing import import_for_visitor
from web.http.catalogues import catalogues
from web.http.guard import Need, allow

blueprint = Blueprint("paste", __name__)


def _samples() -> dict[str, str]:
    """For each game, its shortest example: the easiest to read and to alter."""
    longest_first = sorted((*examples(), *questions()), key=lambda example: -len(example.text))
    return {example.game: example.text for example in longest_first}


def _paste_page(text: str, errors: Sequence[LineError] = (), refusal: str = "") -> str:
    return render_template(
        "paste/new.html",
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
