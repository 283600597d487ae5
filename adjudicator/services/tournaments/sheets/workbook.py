"""An xlsx workbook's cells."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from datetime import date, time, timedelta
from typing import Any

from adjudicator.services.tournaments.sheets.grid import (
    MOST_COLUMNS,
    MOST_ROWS,
    Grid,
    Row,
    UnreadableSheet,
    cell_text,
    refusal,
    too_many_rows,
)

MOST_UNPACKED_BYTES = 40 * 1024 * 1024
MOST_WORKSHEETS = 250

# A formula that no spreadsheet has worked out has no value in the file.
UNCALCULATED = "#FORMULA"

# Formatting alone can stretch a worksheet to a million empty rows.
_MOST_EMPTY_ROWS = 2_000
_NOT_XLSX = "This is not an xlsx workbook, or it is damaged. Save it as xlsx or CSV, and try again."


def worksheets(data: bytes) -> list[Grid]:
    """Those that are not hidden."""
    try:
        _require_small(data)
        with warnings.catch_warnings(action="ignore"):
            return list(_grids(data))
    except UnreadableSheet:
        raise
    # A damaged workbook can fail anywhere in the zip, XML and openpyxl readers, with any error.
    except Exception as error:
        raise refusal(1, _NOT_XLSX) from error


def _require_small(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MOST_UNPACKED_BYTES:
            raise refusal(1, f"This workbook unpacks to over {MOST_UNPACKED_BYTES >> 20} MB. Save it as CSV.")


def _grids(data: bytes) -> Iterator[Grid]:
    from openpyxl import load_workbook

    values, formulas = (
        load_workbook(io.BytesIO(data), read_only=True, data_only=each) for each in (True, False)
    )
    shown = [sheet.title for sheet in values.worksheets if sheet.sheet_state == "visible"]
    if len(shown) > MOST_WORKSHEETS:
        raise refusal(1, f"A workbook has at most {MOST_WORKSHEETS} worksheets.")
    total = 0
    for title in shown:
        rows = []
        for row in _rows(values[title], formulas[title], title if len(shown) > 1 else ""):
            rows.append(row)
            if (total := total + 1) > MOST_ROWS:
                raise too_many_rows()
        yield Grid(rows, title)


def _rows(values: Any, formulas: Any, name: str) -> Iterator[Row]:
    # Some programs state a worksheet's size wrongly.
    values.reset_dimensions()
    formulas.reset_dimensions()
    last = 0
    for number, (cells, sources) in enumerate(zip(values.rows, formulas.rows, strict=True), 1):
        row = Row(number, tuple(map(_text, cells[:MOST_COLUMNS], sources)), name)
        if row.filled:
            last = number
            yield row
        elif number - last > _MOST_EMPTY_ROWS:
            return


def _text(cell: Any, source: Any) -> str:
    value = cell.value
    if value is None:
        # A formula whose value is empty text is stored with the type `str`.
        return UNCALCULATED if source.data_type == "f" and cell.data_type == "n" else ""
    if isinstance(value, date):
        return value.isoformat()[:10]
    if isinstance(value, time | timedelta):
        return str(value)
    return cell_text(f"{value:.15g}" if isinstance(value, float) else str(value))
