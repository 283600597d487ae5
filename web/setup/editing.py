"""One tap: from a draft's text to its next text, which is always readable."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from adjudicator.engine.errors import Refused
from adjudicator.services.boxes import Draft
from web.drawing.editor import Done, Target
from web.drawing.fields import read_fields
from web.titles import editor_of


class Edited(NamedTuple):
    draft: Draft
    done: Done


def use_tool(draft: Draft, name: str, targets: Sequence[Target], sent: Mapping[str, str]) -> Edited:
    tool = editor_of(draft.game).tools.get(name)
    if tool is None:
        raise Refused("Choose a tool first.")
    if not tool.fits(targets):
        raise Refused(tool.hint)
    position = _position(draft)
    done = tool.use(position, targets, read_fields(tool.fields, sent))
    return Edited(_redrafted(draft, position), done)


def fill_sheet(draft: Draft, target: Target, sent: Mapping[str, str]) -> Edited:
    position = _position(draft)
    sheet = editor_of(draft.game).sheet(position, target)
    sheet.change(read_fields(sheet.fields, sent))
    return Edited(_redrafted(draft, position), Done("Changed."))


def _position(draft: Draft) -> Any:
    if draft.report.errors:
        raise Refused("The set-up's text has a line that cannot be read. Mend it, or undo.")
    return draft.position()


def _redrafted(draft: Draft, position: Any) -> Draft:
    changed = draft.showing(position)
    if errors := changed.report.errors:
        raise Refused(errors[0].message)
    return changed
