"""Lines of notes to passages: what is said, by whom, and which turn it opens."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import partial
from itertools import groupby, pairwise
from typing import NamedTuple

from adjudicator.analysis.notes.chat import SPEAKER, STAMP, bylines
from adjudicator.analysis.notes.columns import Cell, Columns, Turns, table_of
from adjudicator.analysis.notes.english import ARTICLES
from adjudicator.analysis.notes.numbering import (
    HEADING,
    NUMBER,
    Numbering,
    by_paragraph_number,
    with_plain_digits,
)
from adjudicator.analysis.notes.segments import Segment
from adjudicator.analysis.notes.spelling import plain
from adjudicator.engine.notation.record import Line

_LOOSE_ENDS = "to into at in on and with of from then but by for not have"
_BULLET = re.compile(
    r"(?:\[[ xX✓]?\]|(?:[a-z]|[ivx]{2,4}|free|\d[+&-]\d)\)\s|[a-h]\.\s(?=[A-Z])|\d\d?\.\d\s"
    r"|[-*•·–—+>#|=_▪◦‣●○]+(?!>)|~(?!~\w)|\s)+"
)
_TICKED, _UNTICKED = (re.compile(rf"[-*•\s]*(?:{box})") for box in (r"[☑☒]|\[[xX✓]\]", r"☐|\[ ?\]"))
_MARKUP = re.compile(r"[\[<]/?(?:[biu]|h\d|p|br|li|ul|em|strong|list|size|color|quote|\*)(?:=[^\]>]*)?[\]>]")
# "[T3]", "Photo 5 (turn 3)"
_TAGGED_TURN = re.compile(
    r"^(?:[a-z]{3,9} \d{1,3} (?=\())?[\[(]((?:t|r|rd|turn|round) ?\d{1,3})[\])]", re.IGNORECASE
)
_RULE = re.compile(r"[-=_*~—–+|: ]{3,}")
_SET_OFF = re.compile(r"#+ .+|([=*_~-]{2,}).+\1|\[b\].+\[/b\]|<(b|h\d)>.+</\2>")
_MORE = re.compile(
    r"\W*(?:roll(?:ed|s)?|dice|miss(?:es|ed)?|ammo|result|damage|dmg|(?:wounded|dead|hit)(?=\W*$))\b",
    re.IGNORECASE,
)
# A mark that says "as in the row above".
_DITTO = re.compile(r"""^([\W\d]*?[\s|])?(?:["”″〃]|'')(?=[\s|]|$)""")
_DANGLING = ARTICLES | set(_LOOSE_ENDS.split())
_WRAPPED = 55
_LONGEST = 1500


class Passage(NamedTuple):
    line: int
    # As it was written, and without its bullet, time or speaker.
    written: str
    text: str
    speaker: str = ""
    # The turn that it opens, where its text does not say: a number, or "next".
    turn: str = ""
    # Only a title or a paragraph speaks for that.
    turn_is_guessed: bool = False
    opens_paragraph: bool = False
    # The notes skip a turn's number here, so that turn may begin within it.
    may_run_on: bool = False
    # It was written later, and may tell again what its turn has told.
    is_addendum: bool = False
    # Its box is empty, in a list where others are ticked.
    is_unticked: bool = False

    @property
    def is_heading(self) -> bool:
        return self.written.rstrip("*_").endswith(":") or self.written.startswith("#")

    @property
    def tells_more(self) -> bool:
        """Of the deed above: its dice, or what came of it."""
        return bool(_MORE.match(self.text))

    @property
    def is_listed(self) -> bool:
        return self.text != self.written

    @property
    def is_rule(self) -> bool:
        return bool(_RULE.fullmatch(self.written)) and "|" not in self.written

    @property
    def is_set_off(self) -> bool:
        return bool(_SET_OFF.fullmatch(self.written))

    @property
    def number(self) -> int:
        """The bare number with which it starts, or 0."""
        found = NUMBER.match(_start_of(self.written))
        return int(found[1]) if found and found[1].isdecimal() else 0

    @property
    def is_only_number(self) -> bool:
        return bool(NUMBER.fullmatch(_start_of(self.written)))

    def as_turn(self) -> "Passage":
        return self._replace(turn=str(self.number), text=NUMBER.sub("", _start_of(self.written), 1))


class Skimmed(NamedTuple):
    """A passage as it reads by the set-up alone, which is enough to date it."""

    passage: Passage
    segments: list[Segment]
    # Where in the passage's text the segments' places count from.
    offset: int = 0


def is_numbered(text: str) -> bool:
    return bool(NUMBER.match(_start_of(text)))


def passages(lines: Sequence[Line], pieces: Collection[str]) -> Iterator[Passage]:
    """`pieces` are names in plain spelling."""
    signed = bylines([line.text for line in lines], pieces)
    said = [signed[line.text][1] if line.text in signed else STAMP.sub("", line.text, 1) for line in lines]
    numbering = Numbering(list(map(_start_of, said)), pieces)
    apart = {line.number for above, line in pairwise(lines) if line.number > above.number + 1}
    dated = by_paragraph_number([line.text for line in lines])
    speaker, unticked = "", set(_unticked(lines))
    for (number, whole), cell in _laid_out(lines, numbering, pieces, signed):
        if cell:
            yield Passage(number, whole, cell.text, cell.owner, cell.turn)
        elif whole in dated:
            yield Passage(number, whole, dated[whole][1], turn=dated[whole][0])
        elif whole in signed:
            name, text = signed[whole]
            # One that stands alone signs the lines below it.
            speaker = "" if text else name
            yield _passage(number, text, numbering, name)._replace(written=whole)
        else:
            for written in numbering.cut(whole):
                found = _passage(number, written, numbering, speaker)
                yield found._replace(opens_paragraph=number in apart, is_unticked=number in unticked)
                apart.discard(number)


def _unticked(lines: Sequence[Line]) -> Iterator[int]:
    """The lines with an empty box, in each list that has a ticked one."""
    for _, grouped in groupby(
        lines, lambda line: bool(_TICKED.match(line.text) or _UNTICKED.match(line.text))
    ):
        run = list(grouped)
        if any(_TICKED.match(line.text) for line in run):
            yield from (line.number for line in run if _UNTICKED.match(line.text))


def _laid_out(
    lines: Sequence[Line], numbering: Numbering, pieces: Collection[str], signed: Collection[str]
) -> Iterator[tuple[Line, Cell | None]]:
    """The cells of each table in the order of play, and the other lines unwrapped."""
    for table, grouped in groupby(_tabled(lines, pieces), lambda each: each[0]):
        if table:
            told = [(line, cell) for _, line, cells in grouped for cell in cells]
            yield from (
                sorted(told, key=lambda each: int(each[1].turn or 0)) if isinstance(table, Turns) else told
            )
            continue
        for is_signed, prose in groupby((line for _, line, _ in grouped), lambda line: line.text in signed):
            for line in prose if is_signed else _unwrapped(prose, numbering, pieces):
                yield line, None


def _tabled(
    lines: Sequence[Line], pieces: Collection[str]
) -> Iterator[tuple[Columns | None, Line, list[Cell]]]:
    """Each line, with its table and its cells if it is a head or a row."""
    table = None
    for line in (part for each in lines for part in _cut(each)):
        if head := table_of(line.text, partial(_piece_named, pieces)):
            table = head
            yield table, line, [Cell("", "")]
        elif not (table and _RULE.fullmatch(line.text) and "|" in line.text):
            cells = list(table.cells(line.text)) if table else []
            yield table if cells else None, line, cells


def _passage(number: int, written: str, numbering: Numbering, speaker: str) -> Passage:
    text = _start_of(written)
    if stamp := STAMP.match(text):
        text = text[stamp.end() :]
    if (said := SPEAKER.match(text)) and (stamp or said[1]):
        text, speaker = text[said.end() :], said[1] or said[2]
    turn, text = numbering.turn_of(text)
    return Passage(number, written, text, speaker, turn)


def _piece_named(pieces: Collection[str], text: str) -> str:
    """By its name or the start of it, and with anything in brackets: "Sap. (sten)"."""
    name = plain(text.partition("(")[0])
    meant = [name] if name in pieces else [each for each in pieces if name[1:] and each.startswith(name)]
    return meant[0] if len(meant) == 1 else ""


def speaker_of(passage: Passage) -> tuple[str, int]:
    """The name before a colon at the start, and where the rest begins."""
    said = SPEAKER.match(passage.text)
    return (said[1] or said[2], said.end()) if said else ("", 0)


def _start_of(line: str) -> str:
    """Without its markup and bullet."""
    text = _DITTO.sub(r"\1", with_plain_digits(_MARKUP.sub("", _TAGGED_TURN.sub(r"\1:", line))))
    bullet = _BULLET.match(text)
    return text[bullet.end() :] if bullet else text


def _unwrapped(lines: Iterable[Line], numbering: Numbering, pieces: Collection[str]) -> Iterator[Line]:
    """Joins the lines of a paragraph, and dice on a line of their own to the line above."""
    held: Line | None = None
    previous = Line(0, "")
    for line in lines:
        follows = line.number == previous.number + 1 and not numbering.opens_turn(line.text)
        joint = _joint(previous.text, line.text, pieces) if follows else ""
        if held and joint and len(held.text) + len(line.text) < _LONGEST:
            held = Line(held.number, held.text + joint + line.text)
        else:
            if held:
                yield held
            held = line
        previous = line
    if held:
        yield held


def _joint(above: str, line: str, pieces: Collection[str]) -> str:
    if not above:
        return ""
    if _MORE.match(line):
        return " " if above[-1] in ".,:" or len(above) >= _WRAPPED else ", "
    heads = HEADING.match(line) or (HEADING.search(line) and line.lower().startswith("end "))
    heads = heads or (SPEAKER.match(line) and line[0].isupper())
    if len(above) < _WRAPPED or heads or STAMP.match(line) or not (line[0].isalnum() or line[0] in '("'):
        return ""
    if above.split()[-1].lower() in _DANGLING or above[-1] == ",":
        return " "
    first, begun = line.split()[0], above.rpartition(". ")[2]
    prose = above[-1].isalnum() and (above[0].isupper() or ". " in above) and not NUMBER.match(line)
    # A name starts anew, unless it may be the object of one who is named above.
    has_subject = not above.islower() and any(plain(word) in pieces for word in begun.split())
    is_anew = plain(first) in pieces and not has_subject
    goes_on = (first.islower() and first.isalpha() and not is_anew) or first[-1] in ".,"
    just_begun = above[-1].isalpha() and ". " in above and len(begun.split()) < 3 and begun[:1].isupper()
    return " " * (prose and (goes_on or just_begun))


def _cut(line: Line) -> Iterator[Line]:
    """No passage is longer than a line of a record may be."""
    text = line.text
    # A note doubles each quotation mark.
    longest = _LONGEST // 2 if text.count('"') > _LONGEST // 4 else _LONGEST
    while len(text) > longest:
        at = text.rfind(". ", 0, longest) + 1 or text.rfind(" ", 0, longest) + 1 or longest
        yield Line(line.number, text[:at].strip())
        text = text[at:].strip()
    if text:
        yield Line(line.number, text)
