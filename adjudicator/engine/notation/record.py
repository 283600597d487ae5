"""A record's text to its headers, set-up lines and step lines. No game is consulted here."""

import re
import unicodedata
from dataclasses import dataclass, field
from difflib import get_close_matches
from itertools import pairwise
from typing import NamedTuple

from adjudicator.engine import limits
from adjudicator.engine.errors import LineError, Unreadable
from adjudicator.engine.notation.decoding import decode, each_line, split_lines
from adjudicator.engine.notation.spelling import fold, quote

FORMAT = 1
EVENT_MARK = "#@"

_SHORTEST_EVENT = 128
_KNOWN = ("game", "title", "date", "players", "scenario", "option", "format")
# A slip in one of these would change verdicts in silence if it were kept as a note.
_DECISIVE = ("option", "scenario")
_WORDED = ("title", "date", "players")
_QUOTED = re.compile(r'"(.*)"')
_HEADER = re.compile(r"([^\W\d][\w-]*(?: +[\w-]+){0,3})\s*[:：]\s*(.*)")
_TURN = re.compile(r"turn\b", re.IGNORECASE)
_NUMBERED = re.compile(r"([A-Za-z]{3,5}) ?\d+\W*?(?:#.*)?")
_COMMENT = re.compile(r"\s#(?:\s|$)")


class Line(NamedTuple):
    number: int
    text: str


@dataclass
class Record:
    headers: dict[str, Line] = field(default_factory=dict)
    options: list[Line] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    # The notes that stand among the set-up's lines, as `nest: Barn` does. A game may read them as such.
    strays: list[Line] = field(default_factory=list)
    setup: list[Line] = field(default_factory=list)
    body: list[Line] = field(default_factory=list)
    # The `#@` lines of an export, without their mark.
    events: list[Line] = field(default_factory=list)
    errors: list[LineError] = field(default_factory=list)

    def header(self, name: str) -> str:
        return self.headers[name].text if name in self.headers else ""


def read_record(source: bytes | str) -> Record:
    record = Record()
    try:
        lines = _readable_lines(source, record)
    except Unreadable as error:
        record.errors.append(LineError(1, str(error)))
        return record
    for index, line in enumerate(lines):
        if record.headers and _starts_turn(line.text):
            _read_body(record, lines[index:])
            break
        if index == limits.SETUP_LINES:
            message = (
                f"Headers and set-up have at most {limits.SETUP_LINES:,} lines. "
                "Is the Game header or the first `turn` line missing?"
            )
            return Record(errors=[LineError(line.number, message)])
        _read_front(record, line)
    _check_headers(record)
    return record


def split_records(text: str) -> list[str]:
    """The records in a text. A later one starts at the headers round a `Game:` that follows a turn."""
    lines, starts, played = split_lines(text), [0], False
    for at, line in enumerate(lines):
        if played and _header_of(line) == "game":
            while _header_of(lines[at - 1]) in _KNOWN:
                at -= 1
            starts.append(at)
            played = False
        played = played or bool(_TURN.match(line.strip()))
    return ["\n".join(lines[start:end]) + "\n" for start, end in pairwise([*starts, len(lines)])]


def header_line(name: str, value: str) -> str:
    """A header that reads back as this value, whatever a user typed."""
    value = " ".join(value.split())
    return f"{name}: {quote(value) if _COMMENT.search(value) else value}"


def is_header(note: str) -> bool:
    """Whether a note may stand among the headers, rather than only above them."""
    match = _HEADER.fullmatch(note)
    return bool(match and match[2]) and not _TURN.match(note)


def _header_of(line: str) -> str:
    match = _HEADER.fullmatch(line.strip())
    return fold(match[1]) if match else ""


def _starts_turn(line: str) -> bool:
    """A slip such as `trun 1` starts the play too, so that the good lines after it are not refused."""
    slip = _NUMBERED.fullmatch(line)
    return bool(_TURN.match(line) or (slip and get_close_matches(slip[1].lower(), ("turn",), cutoff=0.7)))


def _read_body(record: Record, lines: list[Line]) -> None:
    games = [at for at, line in enumerate(lines) if ":" in line.text and _header_of(line.text) == "game"]
    end = games[0] if games else len(lines)
    if games:
        holds = f"A second game starts here: this file holds {len(games) + 1}."
        advice = "Import it to store them all, or check one at a time."
        record.errors.append(LineError(lines[end].number, f"{holds} {advice}"))
        while _header_of(lines[end - 1].text) in _KNOWN:
            end -= 1
    record.body = lines[:end]


def may_be_export(source: bytes | str) -> bool:
    if isinstance(source, str):
        return EVENT_MARK in source
    return EVENT_MARK.encode() in source or EVENT_MARK.encode("utf-16-le")[:-1] in source


def _readable_lines(source: bytes | str, record: Record) -> list[Line]:
    too_large = Unreadable(f"A record is at most {limits.RECORD_BYTES >> 20} MB. Split it into several.")
    # Refused before it is decoded, if it can be. Only an export may be large, and UTF-16 doubles a size.
    if len(source) > (limits.EXPORT_BYTES if may_be_export(source) else 2 * limits.RECORD_BYTES + 2):
        raise too_large
    lines = []
    size = 0
    for number, typed in enumerate(each_line(decode(source)), 1):
        line = typed.strip()
        if line.startswith(EVENT_MARK):
            record.events.append(Line(number, line[len(EVENT_MARK) :].strip()))
            # Sealed events have a limit of their own. What is too short to be one is no way round this one.
            size += 0 if len(line) > _SHORTEST_EVENT else _SHORTEST_EVENT
        else:
            size += len(typed) + 1
            if line:
                lines.append(Line(number, line))
        if size > limits.RECORD_BYTES:
            raise too_large
    return lines


def _read_front(record: Record, line: Line) -> None:
    text = unicodedata.normalize("NFC", line.text)
    match = _HEADER.fullmatch(text)
    name = fold(match[1]) if match else ""
    name = "option" if name == "options" else name
    if match and name in _KNOWN:
        _read_header(record, name, Line(line.number, match[2]))
    elif match and (close := get_close_matches(name, _DECISIVE, n=1, cutoff=0.8)):
        message = f"“{match[1]}” is not a header. Did you mean {close[0].title()}?"
        record.errors.append(LineError(line.number, message))
    elif not record.headers or (match and match[2] and (" " not in name or not record.setup)):
        record.notes.append(text)
        if record.setup and match:
            record.strays.append(Line(line.number, text))
    else:
        record.setup.append(line)


def _read_header(record: Record, name: str, line: Line) -> None:
    if (quoted := _QUOTED.fullmatch(line.text)) and _COMMENT.search(quoted[1]):
        value = quoted[1].replace('""', '"')
    elif name in _WORDED:
        # "Game #3" is a title, not a comment.
        value = " ".join(_COMMENT.split(line.text)[0].split())
    else:
        value = " ".join(line.text.partition("#")[0].split()).rstrip(". ")
    if len(value) > limits.LINE_CHARACTERS:
        message = f"A header has at most {limits.LINE_CHARACTERS:,} characters."
        record.errors.append(LineError(line.number, message))
    elif name == "option":
        record.options.append(Line(line.number, value))
    elif name in record.headers and fold(record.header(name)) != fold(value):
        message = f"{name.title()} is already given on line {record.headers[name].number}. Keep one."
        record.errors.append(LineError(line.number, message))
    else:
        record.headers[name] = Line(line.number, value)


def _check_headers(record: Record) -> None:
    if (given := record.headers.get("format")) and given.text != str(FORMAT):
        message = f"This version reads format {FORMAT}, not “{given.text}”. A newer After Action may read it."
        record.errors.append(LineError(given.number, message))
