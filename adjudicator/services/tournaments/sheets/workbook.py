"""An xlsx workbook's cells.

openpyxl builds an object for each of a workbook's styles, and some have tens of thousands. All that we
need of a style is whether it shows a number as a date, so we read the parts ourselves, in one pass.
"""

import io
import posixpath
import re
import zipfile
from collections.abc import Iterator
from datetime import date
from functools import lru_cache, reduce
from xml.etree.ElementTree import Element

from defusedxml.ElementTree import iterparse  # type: ignore[import-untyped]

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
_LAST_DATE = 2_950_000
_ESCAPED = re.compile("_x([0-9A-Fa-f]{4})_")
_NOT_XLSX = "This is not an xlsx workbook, or it is damaged. Save it as xlsx or CSV, and try again."


def worksheets(data: bytes) -> list[Grid]:
    """Those that are not hidden."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MOST_UNPACKED_BYTES:
                raise refusal(
                    1, f"This workbook unpacks to over {MOST_UNPACKED_BYTES >> 20} MB. Save it as CSV."
                )
            return list(_Workbook(archive).grids())
    except UnreadableSheet:
        raise
    # A damaged workbook can fail anywhere in the zip and XML readers, with any error.
    except Exception as error:
        raise refusal(1, _NOT_XLSX) from error


class _Workbook:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive = archive
        (self._main,) = (path for kind, path in self._related("").values() if kind == "officeDocument")
        self._parts = self._related(self._main)
        paths = dict(self._parts.values())
        self._strings = [_words(each) for each in self._elements(paths.get("sharedStrings"), "si")]
        self._formats = self._number_formats(paths.get("styles"))
        settings = self._elements(self._main, "workbookPr")
        self._from_1904 = any(each.get("date1904") in ("1", "true") for each in settings)

    def grids(self) -> Iterator[Grid]:
        shown = [
            (each.get("name", ""), next(value for key, value in each.items() if _local(key) == "id"))
            for each in self._elements(self._main, "sheet")
            if each.get("state", "visible") == "visible"
        ]
        if len(shown) > MOST_WORKSHEETS:
            raise refusal(1, f"A workbook has at most {MOST_WORKSHEETS} worksheets.")
        total = 0
        # Each part once, however many worksheets name it.
        for path, title in {self._parts[part][1]: title for title, part in shown}.items():
            rows = []
            for row in self._rows(path, title if len(shown) > 1 else ""):
                rows.append(row)
                if (total := total + 1) > MOST_ROWS:
                    raise too_many_rows()
            yield Grid(rows, title)

    def _rows(self, path: str, name: str) -> Iterator[Row]:
        number = empty = 0
        for element in self._elements(path, "row"):
            number, column = int(element.get("r", number + 1)), -1
            cells: dict[int, str] = {}
            for cell in element:
                column = _column(cell.get("r", "").rstrip("0123456789")) if cell.get("r") else column + 1
                if column < MOST_COLUMNS and (text := self._text(cell)):
                    cells[column] = text
            if cells:
                empty = 0
                yield Row(number, tuple(cells.get(place, "") for place in range(max(cells) + 1)), name)
            elif (empty := empty + 1) > _MOST_EMPTY_ROWS:
                return

    def _text(self, cell: Element) -> str:
        parts = {_local(each.tag): each for each in cell}
        kind, value = cell.get("t", "n"), parts["v"].text if "v" in parts else None
        if "is" in parts:
            return cell_text(_words(parts["is"]))
        if not value:
            # A formula whose value is empty text has the type `str`.
            return UNCALCULATED if "f" in parts and kind == "n" else ""
        if kind == "n":
            return self._number(float(value), self._formats.get(int(cell.get("s", 0)), ""))
        if kind == "b":
            return str(value != "0")
        return cell_text(self._strings[int(value)] if kind == "s" else value)

    def _number(self, value: float, shown_as: str) -> str:
        from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, from_excel

        if not _is_date(shown_as) or not 0 <= value <= _LAST_DATE:
            return f"{value:.15g}"
        moment = from_excel(value, MAC_EPOCH if self._from_1904 else WINDOWS_EPOCH)
        return moment.isoformat()[:10] if isinstance(moment, date) else str(moment)

    def _number_formats(self, path: str | None) -> dict[int, str]:
        """By the number of the cells' style."""
        from openpyxl.styles.numbers import BUILTIN_FORMATS

        codes, used = dict(BUILTIN_FORMATS), []
        for element in self._elements(path, "numFmts", "cellXfs"):
            if _local(element.tag) == "numFmts":
                codes |= {int(each.get("numFmtId", 0)): each.get("formatCode", "") for each in element}
            else:
                used = [int(each.get("numFmtId", 0)) for each in element]
                break
        return {style: codes.get(number, "") for style, number in enumerate(used)}

    def _related(self, part: str) -> dict[str, tuple[str, str]]:
        """The kind and the path of each part that this one refers to, by its id."""
        folder, name = posixpath.split(part)
        return {
            each.attrib["Id"]: (
                posixpath.basename(each.attrib["Type"]),
                posixpath.normpath(posixpath.join(folder, each.attrib["Target"])).lstrip("/"),
            )
            for each in self._elements(posixpath.join(folder, "_rels", f"{name}.rels"), "Relationship")
        }

    def _elements(self, path: str | None, *names: str) -> Iterator[Element]:
        """Each is emptied once it has been read."""
        if path is None or path not in self._archive.namelist():
            return
        with self._archive.open(path) as part:
            for _, element in iterparse(part):
                if _local(element.tag) in names:
                    yield element
                    element.clear()


def _local(tag: str) -> str:
    """Without the namespace, which differs between the format's two dialects."""
    return tag.rpartition("}")[2]


def _words(text: Element) -> str:
    """Of plain or rich text, without the guide to its pronunciation."""
    runs = (run for run in text if _local(run.tag) != "rPh")
    words = "".join(each.text or "" for run in runs for each in run.iter() if _local(each.tag) == "t")
    return _ESCAPED.sub(lambda match: chr(int(match[1], 16)), words)


@lru_cache(maxsize=1024)
def _column(letters: str) -> int:
    return reduce(lambda number, letter: number * 26 + ord(letter) - ord("A") + 1, letters[:4], 0) - 1


@lru_cache(maxsize=1024)
def _is_date(shown_as: str) -> bool:
    from openpyxl.styles.numbers import is_date_format

    return bool(is_date_format(shown_as))
