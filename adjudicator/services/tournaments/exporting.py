"""CSV and xlsx files in which whatever a user typed stays text."""

import csv
import io

from adjudicator.services.tournaments.ranking import Standings
from adjudicator.services.tournaments.sheets.grid import FORMULA_MARKS
from adjudicator.services.tournaments.tabulating import Cell, cross_table_rows, results_rows, standings_rows

SHEETS = {"standings": standings_rows, "results": results_rows, "cross-table": cross_table_rows}

_WIDEST_COLUMN = 45


def as_csv(ranked: Standings, sheet: str) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(map(_guarded, row) for row in SHEETS[sheet](ranked))
    # Excel reads UTF-8 only after a byte order mark.
    return text.getvalue().encode("utf-8-sig")


def as_xlsx(ranked: Standings) -> bytes:
    from openpyxl import Workbook
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    workbook = Workbook()
    workbook.remove(workbook.worksheets[0])
    for name, rows in SHEETS.items():
        sheet = workbook.create_sheet(name.capitalize())
        for row in rows(ranked):
            sheet.append([None if cell == "" else cell for cell in row])
        for number, column in enumerate(sheet.columns, 1):
            column[0].font = Font(bold=True)
            width = max(len(str(cell.value or "")) for cell in column)
            sheet.column_dimensions[get_column_letter(number)].width = min(width + 3, _WIDEST_COLUMN)
            for cell in column:
                if isinstance(cell.value, str):
                    cell.data_type = "s"
                    cell.quotePrefix = cell.value.startswith(FORMULA_MARKS)
        sheet.freeze_panes = "A2"
    file = io.BytesIO()
    workbook.save(file)
    return file.getvalue()


def _guarded(cell: Cell) -> Cell:
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip("'").startswith(FORMULA_MARKS) else cell
