"""From a file's bytes to the grids that hold its table."""

from collections.abc import Callable

from adjudicator.engine.errors import Unreadable
from adjudicator.engine.notation.decoding import UnclearEncoding, decode, encoding_of
from adjudicator.services.tournaments.sheets.delimited import split, splittings
from adjudicator.services.tournaments.sheets.grid import MOST_BYTES, Grid, Remarks, refusal
from adjudicator.services.tournaments.sheets.workbook import worksheets

# How far down the headings are looked for.
TOP_ROWS = 60

_ZIP = b"PK\x03\x04"
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"


def open_sheet(data: bytes, fit: Callable[[Grid], int], remarks: Remarks, encoding: str = "") -> list[Grid]:
    """A workbook's worksheets, or a text file split by the separator whose grid has the best `fit`."""
    if len(data) > MOST_BYTES:
        raise refusal(1, f"A sheet is at most {MOST_BYTES >> 20} MB.")
    if data.startswith(_OLD_EXCEL):
        raise refusal(1, "This is an old or password-protected Excel file. Save it as xlsx or CSV.")
    grids = [
        grid
        for grid in (
            worksheets(data) if data.startswith(_ZIP) else [_text_grid(data, fit, remarks, encoding)]
        )
        if grid.rows
    ]
    if not grids:
        raise refusal(1, "This sheet is empty.")
    return grids


def _text_grid(data: bytes, fit: Callable[[Grid], int], remarks: Remarks, encoding: str) -> Grid:
    try:
        text = decode(data, encoding)
    except Unreadable as error:
        if encoding or isinstance(error, UnclearEncoding):
            raise
        raise refusal(1, "This is not a sheet. Save it as xlsx or CSV, and try again.") from error
    if not encoding and not (guessed := encoding_of(data)).startswith(("utf", "cp1252")):
        remarks.notice(f"The file is not UTF-8, and was read as {guessed}. Check the accents in the names.")
    return split(text, max(splittings(text, TOP_ROWS), key=fit).separator)
