"""The headers and the set-up with which notes begin."""

from dataclasses import dataclass, field
from typing import Any

from adjudicator.analysis.notes.numbering import Numbering, has_heading
from adjudicator.analysis.notes.passages import is_numbered
from adjudicator.engine import limits
from adjudicator.engine.errors import LineError, Unreadable, UnreadableRecord
from adjudicator.engine.notation.record import Line, is_header, read_record
from adjudicator.engine.notation.spelling import fold
from adjudicator.engine.notation.words import Words
from adjudicator.engine.options import Options
from adjudicator.engine.referee import Referee
from adjudicator.engine.ruleset import Ruleset
from adjudicator.titles import ruleset_of
from adjudicator.titles.records import check_record
from domain.titles import GAMES

_HEADERS = ("game", "title", "date", "players", "scenario", "option", "options", "format")
_MEMORY = "Option: log = memory"


class NoTable(Unreadable):
    """Notes that come without a game, or without a set-up."""


@dataclass
class Front:
    """`strays` stood among the set-up's lines and are none. `notes` are all the lines after it."""

    referee: Referee
    headers: list[str] = field(default_factory=list)
    setup: list[str] = field(default_factory=list)
    strays: list[Line] = field(default_factory=list)
    notes: list[Line] = field(default_factory=list)


def read_front(lines: list[Line]) -> Front:
    headers = [line for line in lines[: limits.SETUP_LINES] if _header_name(line.text) in _HEADERS]
    # A table that was laid out for the notes brings headers that they may have too.
    firsts = {_header_name(line.text): line for line in reversed(headers)}
    rest = [line for line in lines if line not in headers]
    headers = [
        line for line in headers if line in firsts.values() or _header_name(line.text).startswith("option")
    ]
    game_line = next((line for line in headers if _header_name(line.text) == "game"), None)
    games = [game_line.text] if game_line else [f"Game: {game}" for game in GAMES]
    fronts = [_lay_out([*[Line(0, game)] * (not game_line), *headers], rest, game_line) for game in games]
    front = max(fronts, key=lambda each: len(each.referee.ruleset.pieces(each.referee.position)))
    if not front.referee.ruleset.pieces(front.referee.position):
        raise NoTable("The notes have no set-up. Put the map and the pieces above them, as in a record.")
    return front


def _header_name(text: str) -> str:
    name, colon, value = text.replace("：", ":").partition(":")
    return fold(name.strip()) if colon and value.strip() else ""


def _lay_out(headers: list[Line], lines: list[Line], game_line: Line | None) -> Front:
    kept = [
        line
        for line in headers
        if fold(line.text.partition(":")[2]).replace(" ", "").partition("=")[0] != "log"
    ]
    ruleset, options, scenario = _read_headers(kept)
    referee = Referee(ruleset, options)
    referee.choose_scenario(scenario)
    front = Front(referee, [*(line.text for line in kept), _MEMORY])
    unread: list[Line] = []
    numbering = Numbering([line.text for line in lines if len(line.text.split()) < 4], ())
    for at, line in enumerate(lines):
        if game_line and line.number < game_line.number and not has_heading(line.text):
            front.headers.insert(0, f"# {line.text}") if line.text.startswith("#@") else front.headers.insert(
                at, line.text
            )
        elif at < limits.SETUP_LINES and _sets_up(referee, line.text):
            front.setup.append(line.text)
            front.strays += unread
            unread = []
        elif not front.setup and is_header(line.text) and not has_heading(line.text[:12]):
            front.headers.append(line.text)
        elif at >= limits.SETUP_LINES or (front.setup and _opens_turn(line.text, numbering)):
            unread += lines[at:]
            break
        else:
            unread.append(line)
    front.notes = unread
    referee.finish_setup()
    return front


def _opens_turn(text: str, numbering: Numbering) -> bool:
    return has_heading(text) or is_numbered(text) or numbering.opens_turn(text)


def _read_headers(headers: list[Line]) -> tuple[Ruleset[Any], Options, str]:
    record = read_record("\n".join([*(line.text for line in headers), _MEMORY]))
    report = check_record(record)
    if report.errors:
        numbers = dict(enumerate((line.number for line in headers), 1))
        raise UnreadableRecord([LineError(numbers.get(e.line, 0), e.message) for e in report.errors])
    return ruleset_of(report.heading.game), report.require_readable(), report.timeline.position(0).scenario


def _sets_up(referee: Referee, text: str) -> bool:
    if text.startswith("#"):
        return not has_heading(text) and not is_numbered(text) and not text.startswith("#@")
    try:
        referee.set_up(Words(text))
    except Unreadable:
        return False
    return True
