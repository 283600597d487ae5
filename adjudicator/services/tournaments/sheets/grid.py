"""A sheet as rows of text, and the faults that are found in it."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from adjudicator.engine import limits
from adjudicator.engine.errors import LineError, Refused, Unreadable, UnreadableRecord
from adjudicator.services.tournaments.names import tidy

MOST_BYTES = 5 * 1024 * 1024
MOST_ROWS = 50_000
MOST_COLUMNS = 200

# A spreadsheet takes a cell that starts with one of these for a formula.
FORMULA_MARKS = ("=", "+", "-", "@")

_CELL_CHARACTERS = 2_000
_KEPT_AS_TEXT = re.compile(r'="([^"]*)"')


class UnreadableSheet(UnreadableRecord):
    """Its errors are on rows, numbered as a spreadsheet shows them."""

    def __str__(self) -> str:
        return "\n".join(f"Row {error.line}: {error.message}" for error in self.errors)


def refusal(row: int, message: str) -> UnreadableSheet:
    return UnreadableSheet([LineError(row, message)])


def too_many_rows() -> UnreadableSheet:
    return refusal(MOST_ROWS + 1, f"A sheet has at most {MOST_ROWS:,} rows.")


def cell_text(typed: str) -> str:
    """Without the ' or ="…" that keeps a spreadsheet from taking it for a formula or a date."""
    text = tidy(typed[:_CELL_CHARACTERS])
    if kept := _KEPT_AS_TEXT.fullmatch(text):
        return kept[1]
    return text[1:] if text.startswith("'") and text.lstrip("'").startswith(FORMULA_MARKS) else text


@dataclass(frozen=True)
class Row:
    number: int
    cells: tuple[str, ...]
    # Its worksheet's name, in a workbook that has several.
    sheet: str = ""

    def __getitem__(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def label(self) -> str:
        return f"row {self.number} of “{self.sheet}”" if self.sheet else f"row {self.number}"


@dataclass(frozen=True)
class Grid:
    """One worksheet, or one way to split a text file. It holds no empty rows."""

    rows: list[Row]
    name: str = ""
    separator: str = ""


@dataclass
class Remarks:
    """Faults refuse the sheet. Notices tell what was left out or decided for the reader."""

    faults: list[tuple[str, LineError]] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)

    def fault(self, row: Row, message: str) -> None:
        where = f" (Worksheet “{row.sheet}”.)" if row.sheet else ""
        self.faults.append((row.sheet, LineError(row.number, message + where)))

    def notice(self, message: str) -> None:
        if len(self.notices) < limits.ERRORS and message not in self.notices:
            self.notices.append(message)

    def leave_out(self, row: Row, why: str) -> None:
        self.notice(f"Left out {row.label}, which {why}: “{' '.join(row.filled)[:60]}”.")

    @contextmanager
    def reading(self, row: Row) -> Iterator[None]:
        """Keeps a refusal as this row's fault, so that the rows after it are read too."""
        try:
            yield
        except (Unreadable, Refused) as error:
            self.fault(row, str(error))

    def require_no_faults(self) -> None:
        errors = [error for _, error in sorted(self.faults, key=lambda each: (each[0], each[1].line))]
        if more := errors[limits.ERRORS :]:
            errors[limits.ERRORS :] = [
                LineError(more[0].line, f"{len(more):,} more faults follow from here on.")
            ]
        if errors:
            raise UnreadableSheet(errors)
