"""The answer to a tap in the editor, on whichever page holds it."""

from typing import Any

from flask import request
from marshmallow import ValidationError
from werkzeug.exceptions import BadRequest

from web.box.schemas import TapSchema
from web.drawing.editor import Done, Target
from web.http.catalogues import catalogue_of
from web.setup.draft_form import DraftForm, drawn_sheet, shown
from web.setup.editing import Edited, fill_sheet, use_tool


def answer_tap(game: str) -> dict[str, Any]:
    """Stores nothing: the page sends its whole draft, and gets the next one back."""
    try:
        sent = TapSchema().load(request.get_json())
    except ValidationError:
        raise BadRequest from None
    edited = Edited(DraftForm.read(catalogue_of(game), sent["form"]).draft, Done())
    if "sheet" in sent:
        edited = fill_sheet(edited.draft, Target(*sent["sheet"]), sent["values"])
    elif "targets" in sent:
        edited = use_tool(
            edited.draft, sent["tool"], [Target(*each) for each in sent["targets"]], sent["values"]
        )
    draft, (message, ask) = edited
    sheet = drawn_sheet(draft, ask) if ask else None
    return {"text": draft.text, "message": message, "sheet": sheet, **shown(draft, sent["tool"])}
