"""A text file's cells, whatever separates them."""

import csv
import io
import re
from collections.abc import Iterator

from adjudicator.services.tournaments.sheets.grid import (
    MOST_COLUMNS,
    MOST_ROWS,
    Grid,
    Row,
    cell_text,
    refusal,
    too_many_rows,
)

# Columns that are lined up with spaces.
_SPACES = "  "
_SEPARATORS = (",", ";", "\t", "|", _SPACES, " ")
_DECLARED = re.compile(r'\A\s*"?sep=(.)"?[,;\t]*(?=[\r\n])', re.IGNORECASE)
_BREAK = re.compile(r"\r\n?")
# Follows the text: a quotation mark that is never closed swallows it.
_END = "\ue000"
# A line that is only drawn: a rule under the headings, or the fence around a pasted table.
_DRAWN = re.compile(r"[|:+=-]{3,}|```\w*")


def splittings(text: str, rows: int) -> Iterator[Grid]:
    """The first `rows` rows under each separator that the text may use."""
    declared = _DECLARED.match(text)
    for separator in (declared[1],) if declared and declared[1] != '"' else _SEPARATORS:
        if separator in text or separator == ",":
            yield split(text, separator, rows)


def split(text: str, separator: str, rows: int | None = None) -> Grid:
    """The whole text, checked; or, leniently, only its first `rows` rows."""
    text = _BREAK.sub("\n", _DECLARED.sub("", text))
    if separator == _SPACES:
        text = re.sub(r" {2,}", "\t", text)
    reader = csv.reader(
        io.StringIO(f"{text}\n{_END}"),
        delimiter="\t" if separator == _SPACES else separator,
        skipinitialspace=True,
    )
    found: list[Row] = []
    number = 0
    try:
        for number, cells in enumerate(reader, 1):
            if cells == [_END] or len(found) == rows:
                return Grid(found, separator=separator)
            if len(found) == MOST_ROWS:
                raise too_many_rows()
            row = Row(number, tuple(map(cell_text, cells[:MOST_COLUMNS])))
            if row.filled and not _DRAWN.fullmatch("".join(row.cells)):
                found.append(row)
    except csv.Error:
        number += 1
    if rows is not None:
        return Grid(found, separator=separator)
    raise refusal(number, "A quotation mark is opened and never closed, or a cell is far too long.")
