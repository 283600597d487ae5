"""A text to its headers and set-up, and the passages of notes after them."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from adjudicator.analysis.notes.english import ARTICLES, NUMBERS, ORDINALS
from adjudicator.analysis.notes.spelling import plain
from adjudicator.engine.notation.record import Line

_SPELT = "|".join([*NUMBERS, "[ivx]+"])
_NTH = "|".join([*ORDINALS, r"\d+(?:st|nd|rd|th)"])
_HEADING = re.compile(
    rf"\b(?:(?:turn|round|rnd|rd|trun)\W{{0,3}}(?:\d+|{_SPELT})|(?:{_NTH}) (?:turn|round))\b"
    r"|^\W*[tr] ?\d+\b",
    re.IGNORECASE,
)
_CLOCK = r"\d{1,2}[:.]\d\d(?::\d\d)?(?:\s?[ap]m)?"
_DATE = r"\d{1,4}[./-]\d{1,2}[./-]\d{1,4}"
_STAMP = re.compile(rf"[\[(]?(?:{_DATE},?\s*)?{_CLOCK}(?:,?\s*{_DATE})?[\])]?\s*[-–]?\s*", re.IGNORECASE)
_SPEAKER = re.compile(r"<([^<>]{1,30})>\s*|@?([^\W\d][\w.'’-]*(?: [A-Z][\w.]*)?)\s?:\s+")
_BULLET = re.compile(r"(?:\[[ xX✓]?\]|[a-z]\)\s|[-*•·–—+>#|=_▪◦‣●○]+(?!>)|~(?!~\w)|\s)+")
_NUMBER = re.compile(
    r"[(\[]?(\d{1,3}|[IVX]{1,4}(?=[.):]))(?:[.):\]/]+(?!\d)|\s*[-–—|,;\t=*]+(?![\d>])|\s+(?=[^\W\d])|$)\s*"
)
_MARKUP = re.compile(r"[\[<]/?(?:[biu]|h\d|p|br|li|ul|em|strong|list|size|color|quote|\*)(?:=[^\]>]*)?[\]>]")
_HEAD = re.compile(r"^[^\w\n]*([A-Z][a-z]{2,5})[.:] ", re.MULTILINE)
_RULE = re.compile(r"[-=_*~—–]{3,}")
_MORE = re.compile(r"\W*(?:roll(?:ed|s)?|dice|miss(?:es|ed)?|ammo|result|damage|dmg)\b", re.IGNORECASE)
_DANGLING = ARTICLES | {
    "to",
    "into",
    "at",
    "in",
    "on",
    "and",
    "with",
    "of",
    "from",
    "then",
    "but",
    "by",
    "for",
    "not",
    "have",
}
_ROMAN = {"I": 1, "V": 5, "X": 10}
_WRAPPED = 55
_LONGEST = 1500


class Passage(NamedTuple):
    line: int
    # As it was written, and without its bullet, time or speaker.
    written: str
    text: str
    speaker: str = ""
    # The turn that its bare number or a ruled line opens.
    turn: str = ""

    @property
    def is_heading(self) -> bool:
        return self.written.rstrip("*_").endswith(":") or self.written.startswith("#")

    @property
    def is_listed(self) -> bool:
        return self.text != self.written


def has_heading(text: str, pieces: Collection[str] = ()) -> bool:
    """`pieces` are names in plain spelling: r1 may be a man, not a round."""
    return any(plain(match[0]) not in pieces for match in _HEADING.finditer(text))


def is_numbered(text: str) -> bool:
    return bool(_NUMBER.match(_unbulleted(text)))


def passages(lines: Sequence[Line], pieces: Collection[str]) -> Iterator[Passage]:
    """Bare numbers count the turns only where nothing else does."""
    starts = [_unbulleted(_MARKUP.sub("", _STAMP.sub("", line.text, 1))) for line in lines]
    headings = sum(has_heading(line.text, pieces) for line in lines)
    styles = Counter(_style(count) for start in starts if (count := _NUMBER.match(start)))
    headed = any(_HEADING.match(start) and has_heading(start[:20], pieces) for start in starts)
    style = styles.most_common(1)[0][0] if styles and not headed and styles.total() > headings else None
    for number, written in _unwrapped(lines):
        text, speaker, turn = _unbulleted(_MARKUP.sub("", written)), "", ""
        if stamp := _STAMP.match(text):
            text = text[stamp.end() :]
        if (said := _SPEAKER.match(text)) and (stamp or said[1]):
            text, speaker = text[said.end() :], said[1] or said[2]
        if count := _NUMBER.match(text):
            if _style(count) == style:
                text, turn = text[count.end() :], _arabic(count[1])
            elif count[0].rstrip()[-1] in ".)]|":
                text = text[count.end() :]
        elif not headings and not styles and _RULE.fullmatch(written):
            turn = "next"
        yield Passage(number, written, text, speaker, turn)


def _style(count: re.Match[str]) -> str:
    """What follows a line's number: "2 guards" is no turn where the others are "1." and "2."."""
    return count[0].strip().strip("([0123456789IVX").strip()[:1]


def speaker_of(passage: Passage) -> tuple[str, int]:
    """The name before a colon at the start, and where the rest begins."""
    said = _SPEAKER.match(passage.text)
    return (said[1] or said[2], said.end()) if said else ("", 0)


def _unbulleted(text: str) -> str:
    bullet = _BULLET.match(text)
    return text[bullet.end() :] if bullet else text


def _arabic(number: str) -> str:
    if number.isdecimal():
        return number
    values = [_ROMAN[letter] for letter in number]
    return str(
        sum(-value if value < after else value for value, after in zip(values, [*values[1:], 0], strict=True))
    )


def _unwrapped(lines: Sequence[Line]) -> Iterator[Line]:
    """Joins the lines of a paragraph, and dice on a line of their own to the line above."""
    held: Line | None = None
    previous = Line(0, "")
    for line in lines:
        joint = _joint(previous.text, line.text) if line.number == previous.number + 1 else ""
        if held and joint and len(held.text) + len(line.text) < _LONGEST:
            held = Line(held.number, held.text + joint + line.text)
        else:
            yield from _cut(held) if held else ()
            held = line
        previous = line
    yield from _cut(held) if held else ()


def _joint(above: str, line: str) -> str:
    if not above:
        return ""
    if _MORE.match(line):
        return " " if above[-1] in ".,:" or len(above) >= _WRAPPED else ", "
    if (
        len(above) < _WRAPPED
        or not (line[0].isalnum() or line[0] in '("')
        or _HEADING.match(line)
        or _STAMP.match(line)
    ):
        return ""
    last, first = above.split()[-1].lower(), line.split()[0]
    begun = above.rpartition(". ")[2]
    prose = above[0].isupper() or ". " in above
    unfinished = (
        above[-1].isalnum() and prose and ((first.islower() and first.isalpha()) or first[-1] in ".,")
    )
    return (
        " "
        if last in _DANGLING
        or above[-1] == ","
        or unfinished
        or (above[-1].isalpha() and ". " in above and len(begun.split()) < 3 and begun[:1].isupper())
        else ""
    )


def _cut(line: Line) -> Iterator[Line]:
    """No passage is longer than a line of a record may be."""
    text = line.text
    while len(text) > _LONGEST:
        at = text.rfind(". ", 0, _LONGEST) + 1 or text.rfind(" ", 0, _LONGEST) + 1 or _LONGEST
        yield Line(line.number, text[:at].strip())
        text = text[at:].strip()
    if text:
        yield Line(line.number, text)


def abbreviations(text: str, names: Collection[str]) -> dict[str, str]:
    """Names cut short at the head of a line: "Off.", "Gren:". Typed just so, they are no other word."""
    heads = set(_HEAD.findall(text))
    meant = {head: [name for name in names if plain(name).startswith(plain(head))] for head in heads}
    return {head: found[0] for head, found in meant.items() if len(found) == 1}


def aliases(text: str, actors: Collection[str]) -> dict[str, str]:
    """The players' names for their pieces: "Red (Scout)", "S = Scout", "I played the Scout"."""
    pieces = {plain(name): name for name in actors}
    found: dict[str, set[str]] = {}
    verbs = r" ?= ?| (?:as|plays|played|(?:is |was )?playing|took|had|has|ran|is|was|am)\s+(?:the\s+)?"
    patterns = (
        rf"\b(\w+)(?:{verbs})(\w+)\b(?!['’])",
        r"\b(\w+)\s*\((?:the )?(\w+)\)",
        r"\b(I)['’]m (?:playing )?(?:the )?(\w+)",
    )
    for at, pattern in enumerate(patterns):
        for match in re.finditer(pattern, text):
            pairs = [(match[1], match[2])] + [(match[2], match[1])] * (at == 1 or "=" in match[0])
            for alias, name in pairs:
                proper = alias[0].isupper() or "=" in match[0] or alias == "me"
                if proper and plain(name) in pieces and plain(alias) not in pieces:
                    found.setdefault("i" if alias == "me" else plain(alias), set()).add(pieces[plain(name)])
    return {alias: names.pop() for alias, names in found.items() if len(names) == 1}
