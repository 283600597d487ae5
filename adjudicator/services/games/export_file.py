"""Reading an export line by line, so that a small zip file cannot fill the memory."""

import codecs
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from io import BufferedReader, BytesIO, TextIOWrapper
from itertools import islice
from typing import IO, Any

from adjudicator.engine import limits
from adjudicator.engine.errors import LineError, Unreadable, UnreadableRecord
from adjudicator.engine.notation.decoding import decode, each_line
from adjudicator.engine.notation.record import EVENT_MARK, Line, Record, may_be_export, read_record
from adjudicator.services.games.history import History
from domain.game.events import ActionLogged, SetupAmended

Source = str | bytes | IO[bytes]

# Up to this size, any encoding is recognised. A larger export is in Unicode.
_WHOLE_BYTES = 2 * limits.RECORD_BYTES + 2
_TOPIC_ENDS = 40
_PIECE = 1024 * 1024
# What reading takes of the memory, as measured: for each line, and for each value in an event.
_LINE_COST, _VALUE_COST = 200, 64
# And for each byte of a line, while it is being read.
_LONG_LINE_COST = 16
# Fewer than 3 million lines of a record fit its limit.
_MOST_LINES = 3_000_000

_GAME = re.compile(r"game\s*[:：]", re.IGNORECASE)
_HEADER = re.compile(r"[^\W\d][\w -]*[:：]|#")
_TURN = re.compile(r"turn\b", re.IGNORECASE)


class TooLarge(Unreadable):
    """Says nothing of whether the file is sound."""


class SeveralRecords(UnreadableRecord):
    """One text holds more than one game."""


@dataclass
class Export:
    """The readable lines that are not blank, and the `#@` lines."""

    lines: list[Line] = field(default_factory=list)
    history: History = field(default_factory=History)
    # About how many bytes of memory it takes, with the game that it makes.
    cost: int = 0

    def require_one_record(self) -> None:
        starts: list[int] = []
        among_headers = False
        for line in self.lines:
            if _GAME.match(line.text):
                if not among_headers:
                    starts.append(line.number)
                among_headers = True
            elif among_headers:
                among_headers = bool(_HEADER.match(line.text)) and not _TURN.match(line.text)
        if len(starts) > 1:
            count = "two" if len(starts) == 2 else f"{len(starts):,}"
            message = (
                f"There are {count} records here, and this is the Game header of the second. "
                "Nothing was stored: put each in a file of its own."
            )
            raise SeveralRecords([LineError(starts[1], message)])


def read_export(source: Source, memory: int | None = None) -> Export:
    """Raises `TooLarge` as soon as it would take more than so many bytes of `memory`."""
    export, size, setup = Export(), 0, 0
    for number, typed in enumerate(
        _lines(source, memory // _LONG_LINE_COST if memory else limits.EXPORT_BYTES), 1
    ):
        line, size = typed.strip(), size + len(typed) + 1
        if line.startswith(EVENT_MARK):
            export.history.add(Line(number, line[len(EVENT_MARK) :].strip()))
            export.cost += _VALUE_COST * line.count(",")
            # A correction of the set-up is small, but the game keeps its whole text as it then stood.
            if SetupAmended.topic in line[:_TOPIC_ENDS]:
                setup += len(line)
                export.cost += 4 * setup
            elif ActionLogged.topic in line[:_TOPIC_ENDS]:
                setup = max(setup, len(line))
        elif line:
            export.lines.append(Line(number, line))
            # For the line of the sealed record that it is compared with.
            export.cost += _LINE_COST
        # One wide letter makes Python keep every letter of a text in four bytes.
        export.cost += _LINE_COST + len(line) * (2 if line.isascii() and "\\u" not in line else 9)
        if size > limits.EXPORT_BYTES or number > _MOST_LINES:
            raise TooLarge(f"An export is at most {limits.EXPORT_BYTES >> 20} MB, and {_MOST_LINES:,} lines.")
        if memory and export.cost > memory:
            raise _too_large_here()
    return export


def record_in(lines: list[Line]) -> Record:
    """As `read_record` gives it, but of any length: logging may take a game past a record's size."""
    front: list[str] = []
    named = False
    for line in lines[: limits.SETUP_LINES + 1]:
        front += [""] * (line.number - len(front) - 1) + [line.text]
        named = named or bool(_GAME.match(line.text))
        if named and _TURN.match(line.text):
            break
    record = read_record("\n".join(front))
    if record.body:
        record.body = [line for line in lines if line.number >= record.body[0].number]
    return record


def numbered(texts: Iterable[str], most: int) -> list[Line]:
    lines = (line.strip() for text in texts for line in each_line(text))
    return [Line(number, line) for number, line in enumerate(islice(filter(None, lines), most), 1)]


def _lines(source: Source, longest: int) -> Iterator[str]:
    if isinstance(source, str | bytes) and len(source) > _WHOLE_BYTES and not may_be_export(source):
        # Neither an export nor a record, and not worth decoding.
        return
    if isinstance(source, str):
        yield from each_line(decode(source))
        return
    file: Any = BytesIO(source) if isinstance(source, bytes) else source
    head = file.read(_WHOLE_BYTES + 1)
    if len(head) <= _WHOLE_BYTES:
        yield from each_line(decode(head))
        return
    wide = head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    del head
    file.seek(0)
    text = TextIOWrapper(BufferedReader(file), "utf-16" if wide else "utf-8-sig", errors="replace")
    while line := text.readline(_PIECE):
        pieces = [line]
        while not pieces[-1].endswith("\n") and (more := text.readline(_PIECE)):
            pieces.append(more)
            if len(pieces) * _PIECE > longest:
                raise _too_large_here()
        yield from each_line(decode("".join(pieces)))


def _too_large_here() -> TooLarge:
    return TooLarge("This is too large to be read here. `afteraction verify FILE` reads larger files.")
