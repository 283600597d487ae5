"""Pasting a record or notes, and mending the record with the board in view."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from marshmallow import ValidationError
from werkzeug.exceptions import BadRequest

from adjudicator.analysis.notes import NOTES_CHARACTERS, Mending, NoTable, dialect_of, draft, is_notes
from adjudicator.engine import limits
from adjudicator.engine.errors import Conflict, LineError, Refused, StoreError, Unreadable, UnreadableRecord
from adjudicator.engine.notation.decoding import UnclearEncoding, decode, split_lines
from adjudicator.engine.notation.record import header_line, read_record, split_records
from adjudicator.services.boxes import Draft
from adjudicator.services.logging import complete
from adjudicator.titles.examples import examples, questions
from adjudicator.titles.records import check
from web.box.saved import my_setup, setups_shown
from web.drawing.view import Scene
from web.games.importing import import_for_visitor
from web.http.catalogues import catalogue_of, catalogues
from web.http.guard import Need, allow
from web.paste.schemas import MENDED_CHARACTERS, CursorSchema, PastedSchema
from web.setup.draft_form import DraftForm
from web.titles import draw, view_of

blueprint = Blueprint("paste", __name__)


class Candidate(NamedTuple):
    """A text that may be taken in place of what was sent."""

    label: str
    sample: str
    text: str


def _samples() -> dict[str, str]:
    """For each game, its shortest example: the easiest to read and to alter."""
    longest_first = sorted((*examples(), *questions()), key=lambda example: -len(example.text))
    return {example.game: example.text for example in longest_first}


def _page(text: str, *, mend: bool = False, errors: Sequence[LineError] = (), **shown: Any) -> str:
    mending = Mending(text) if mend and len(text) <= MENDED_CHARACTERS else None
    return render_template(
        "paste/new.html",
        # A file too long to be edited in a browser is still on its owner's disk.
        text=text if len(text) <= limits.RECORD_BYTES else "",
        mending=mending,
        errors=() if mending else errors,
        lines=split_lines(text) if errors and not mending else [],
        samples=_samples(),
        catalogues=catalogues(),
        cribs={game: dialect_of(game).crib for game in catalogues()},
        stylesheets=dict.fromkeys(path for game in catalogues() for path in view_of(game).stylesheets),
        **shown,
    )


@blueprint.get("/games/new")
@allow(Need.CREATE)
def new() -> str:
    return _page(_samples().get(request.args.get("sample", ""), ""))


@blueprint.post("/games/new")
@allow(Need.CREATE)
def create() -> ResponseReturnValue:
    sent = PastedSchema().load(request.form)
    text = sent["choice"] or sent["record"]
    try:
        if not sent["choice"] and (upload := request.files.get("file")):
            text = _text_of(upload.read())
        if not text.strip():
            raise Refused(
                "There is nothing to read. Paste notes or a record, or choose a file that holds one."
            )
        if sent["setup"]:
            saved = my_setup(sent["setup"])
            text = f"{_front(Draft(saved.game, saved.text, saved.scenario))}\n{text}"
        return _take(text)
    except UnclearEncoding as unclear:
        offers = [Candidate(each.label, each.sample, each.text) for each in unclear.choices]
        return _page(
            text, question="This file's encoding is unclear. Which spelling is right?", offers=offers
        ), 422
    except NoTable:
        return _page(
            text, table_wanted=True, setups=setups_shown(), named=read_record(text).header("game")
        ), 422
    except UnreadableRecord as refusal:
        return _page(text, mend=True, errors=refusal.errors), 422
    except (Unreadable, Refused, Conflict) as refusal:
        return _page(text, refusal=str(refusal)), 422
    except StoreError as fault:
        return _page(text, refusal=str(fault)), 503


def _text_of(data: bytes) -> str:
    if not (text := decode(data)).strip():
        raise Refused("That file is empty. Choose one that holds notes or a record.")
    return text


def _take(text: str) -> ResponseReturnValue:
    if len(records := split_records(text)) > 1:
        return _take_several(text, records)
    if len(text) <= NOTES_CHARACTERS:
        if is_notes(text):
            return _page(draft(text).record, mend=True, drafted=True)
        # A record that lacks its links is readable, and wrong at every move.
        if "mended" not in request.form and Mending(text).lacks_lines:
            return _page(text, mend=True)
    imported = import_for_visitor(text)
    if imported.notice:
        flash(imported.notice, "warning")
    return redirect(url_for("replay.game", game_id=imported.game.id), 303)


def _take_several(text: str, records: list[str]) -> ResponseReturnValue:
    reports = [check(record) for record in records]
    if any(report.errors for report in reports):
        offers = [
            Candidate(f"Game {number}", read_record(record).header("title") or "No title", record)
            for number, record in enumerate(records, 1)
        ]
        question = f"This holds {len(records)} games. Not all can be read, so take one at a time."
        return _page(text, question=question, offers=offers), 422
    for record in records:
        import_for_visitor(record)
    flash(f"That held {len(records)} games. All are stored.", "success")
    return redirect(url_for("games.index"), 303)


@blueprint.post("/games/new/table/<game>")
@allow(Need.CREATE)
def with_table(game: str) -> ResponseReturnValue:
    """The set-up editor hands a table over, with the notes that waited in the browser."""
    text = (
        f"{_front(DraftForm.read(catalogue_of(game), request.form).draft)}\n{request.form.get('notes', '')}"
    )
    try:
        return _page(draft(text).record, mend=True, drafted=True, tabled=True)
    except (Unreadable, UnreadableRecord) as refusal:
        return _page(text, refusal=str(refusal), tabled=True), 422


def _front(table: Draft) -> str:
    headers = {"Game": table.game, "Title": table.title, "Players": table.players, "Scenario": table.scenario}
    options = (f"Option: {name} = {value}" for name, value in table.given.items())
    return "\n".join(
        [*(header_line(*each) for each in headers.items() if each[1]), *options, "", table.text, ""]
    )


def _cursor() -> dict[str, Any]:
    try:
        sent: dict[str, Any] = CursorSchema().load(request.get_json())
    except ValidationError:
        raise BadRequest from None
    return sent


@blueprint.post("/games/new/lines")
@allow(Need.CREATE, heavy=True)
def lines() -> dict[str, str]:
    """The parts of the page that follow from the text. Stores nothing."""
    mending = Mending(_cursor()["text"])
    return {part: render_template(f"paste/_{part}.html", mending=mending) for part in ("doubts", "lines")}


@blueprint.post("/games/new/board")
@allow(Need.CREATE)
def board() -> dict[str, Any]:
    """The board at the cursor's line, and the words that may come next in it. Stores nothing."""
    sent = _cursor()
    line, typed = sent["line"], sent["typed"]
    mending = Mending(sent["text"], last=line)
    if not mending.game:
        return {"board": "", "caption": "", "actor": "", "stem": "", "words": []}
    report, step = mending.report, len(mending.report.steps)
    completion = complete(mending.referee_before(line), typed) if typed is not None and step else None
    return {
        "board": draw(Scene(report.timeline, step, report.require_readable())),
        "caption": render_template("paste/_caption.html", judgement=report.steps[-1] if step else None),
        "actor": report.steps[-1].actor if step else "",
        "stem": completion.stem if completion else "",
        "words": completion.words if completion else [],
    }
