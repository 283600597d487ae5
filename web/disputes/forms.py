"""What the forms of disputes, rulings and corrections share."""

from typing import Any, NamedTuple

from flask import request
from marshmallow import EXCLUDE, Schema, ValidationError, fields, post_load
from webargs.multidictproxy import MultiDictProxy
from werkzeug.datastructures import MultiDict

from adjudicator.engine.errors import Conflict, NotFound, Refused, Unreadable, UnreadableRecord
from domain.game.aggregate import Game
from domain.game.ruling import Correct, Manner

Form = MultiDict[str, str]

# The errors that a form shows above what was typed.
FAULTS = (Unreadable, UnreadableRecord, Refused, Conflict, NotFound)


def status_of(fault: Exception | None) -> int:
    return 200 if fault is None else 409 if isinstance(fault, Conflict) else 422


def saying(message: str) -> dict[str, Any]:
    """One message for whatever is wrong with a field."""
    return dict.fromkeys(("required", "invalid", "unknown", "too_large"), message)


def load(schema: Schema, form: Form) -> Any:
    """Raises `Refused` with the first thing that is wrong."""
    try:
        return schema.load(MultiDictProxy(form, schema), unknown=EXCLUDE)
    except ValidationError as error:
        fault: Any = error.messages
        while not isinstance(fault, str):
            fault = next(iter(fault.values() if isinstance(fault, dict) else fault))
        raise Refused(fault) from None


class CorrectionRow(NamedTuple):
    """One change to a step, which is named by its id."""

    step: str = ""
    manner: str = Manner.REPLACE.value
    line: str = ""


class CorrectionFormSchema(Schema):
    step = fields.List(fields.String(), load_default=list)
    manner = fields.List(
        fields.Enum(
            Manner,
            by_value=True,
            error_messages=saying("Choose whether to replace the step, insert one after it, or retract it."),
        ),
        load_default=list,
    )
    line = fields.List(fields.String(), load_default=list)

    @post_load
    def _corrections(self, data: dict[str, Any], **_: Any) -> list[Correct]:
        """A row that was left empty is no correction."""
        rows = list(zip(data["step"], data["line"], data["manner"], strict=False))
        if any(line.strip() and not step for step, line, _ in rows):
            raise ValidationError("Choose the step that each line is for.")
        return [Correct(step, line.replace("\r\n", "\n"), manner) for step, line, manner in rows if step]


def correction_rows(form: Form) -> list[CorrectionRow]:
    return [CorrectionRow(*row) for row in zip(*map(form.getlist, CorrectionRow._fields), strict=False)]


def add_row(form: Form, row: CorrectionRow) -> None:
    for name, value in row._asdict().items():
        form.add(name, value)


def sent_form() -> tuple[str, Form]:
    """Which button was pressed, and the fields. An answer to a preview's question becomes one more row."""
    form = request.form.copy()
    if answer := form.pop("answer", ""):
        step, _, line = answer.partition(" ")
        if "remedies" in form and "correct" not in form.getlist("remedies"):
            for name in CorrectionRow._fields:
                form.poplist(name)
            form.setlist(
                "remedies", [*(each for each in form.getlist("remedies") if each != "stand"), "correct"]
            )
        add_row(form, CorrectionRow(step, Manner.INSERT.value, line))
    action = form.pop("do", "preview")
    if action == "more":
        add_row(form, CorrectionRow())
    return action, form


def lines_named(game: Game) -> list[str | None]:
    """What stands at each step that the form names."""
    numbers = map(game.timeline.number_of, filter(None, request.form.getlist("step")))
    return [None if number is None else game.timeline.step(number).line for number in numbers]
