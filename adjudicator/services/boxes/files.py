"""A box as a text file: a record's `Game`, `Title` and `Option` headers, and its equipment and cards."""

from dataclasses import replace

from adjudicator.engine.errors import LineError, Unreadable, UnreadableRecord
from adjudicator.engine.notation.record import read_record
from adjudicator.engine.notation.writing import heading_lines
from adjudicator.services.boxes.box import Box, read_setting
from adjudicator.titles.records import check_record
from domain.game.heading import Heading


def write_box(box: Box) -> str:
    headers = heading_lines(Heading(box.game, box.name), box.given)
    return "".join(f"{line}\n" for line in (*headers, *(("", *box.lines) if box.lines else ())))


def read_box(source: str | bytes) -> Box:
    """Raises `UnreadableRecord` with every bad line."""
    record = read_record(source)
    named = check_record(replace(record, options=[], setup=[], strays=[], body=[]))
    named.require_readable()
    box, errors = Box(named.heading.game, named.heading.title), []
    given: dict[str, str] = {}
    for line in record.options:
        try:
            name, value = read_setting(box.catalogue, line.text)
            if given.setdefault(name, value) != value:
                raise Unreadable(f"{name} is given twice. Keep one.")
        except Unreadable as error:
            errors.append(LineError(line.number, str(error)))
    try:
        box = box.with_lines(sorted((*record.setup, *record.strays)))
    except UnreadableRecord as refusal:
        errors += refusal.errors
    if record.body:
        errors.append(LineError(record.body[0].number, "A box holds no play. Is this a game's record?"))
    if errors:
        raise UnreadableRecord(sorted(errors, key=lambda error: error.line))
    return replace(box, given=given)
