"""How a writer numbers the turns: "Turn 3", a bare "3.", or a word of his own, as in "Tour 3"."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise
from unicodedata import numeric

from adjudicator.analysis.notes.english import NUMBERS, ORDINALS, PARTS_OF_A_TURN
from adjudicator.analysis.notes.spelling import plain

_SPELT = "|".join([*NUMBERS, "[ivx]+"])
_NTH = "|".join([*ORDINALS, r"\d+(?:st|nd|rd|th)"])
HEADING = re.compile(
    rf"\b(?:(?:turn|round|rnd|rd|trun|trn|tunr)\W{{0,3}}(?:\d+|{_SPELT})|(?:{_NTH}) (?:turn|round))\b"
    r"|^\W*[tr] ?\d+\b",
    re.IGNORECASE,
)
NUMBER = re.compile(
    r"[(\[]?(\d{1,3}|[IVX]{1,4}(?=[.):]))"
    r"(?:(?:/\d\d?(?=[.):]))?[.):\]/]+(?!\d)|(?:/\d\d?)?\s*[-–—|,;\t=*~#]+(?![\d>])|\s+(?=[^\W\d]|[(\[])|$)\s*"
)
# "Tour 3", "GT3", "Go number 3", "t=3", "3e tour"
_LABELLED = re.compile(
    r"\W*(?:(?P<before>[^\W\d]{2,10}|[^\W\d](?= ?=))(?: number| no\b)?\W{0,3})?(?P<number>\d{1,2})"
    r"(?(before)|[^\W\d]{0,3}\.? (?P<after>[^\W\d]{2,10}))\b[\s.:)\]=*_–—-]*"
)
# "ONE", "TWO north", "== THREE ==", "Second go", "3rd", "///"
_COUNTED = re.compile(
    r"(?:[^\w/]*(\d\d?(?=[a-z]{2}\b)|)([A-Za-z]+)\b|(/+)(?=\s|$))(?P<rest>(?: (?P<noun>[^\W\d]+))?)"
)
_AFTER_COUNT = " \t.…:)=*_–—-"
# "-- end of 3"
_CLOSING = re.compile(r"\W*end(?: of)? (\d{1,2})\b", re.IGNORECASE)
_PARAGRAPH = re.compile(r"(\d\d?)\.(\d\d?)\.?\s+")
_ENCIRCLED = re.compile(r"[①-⑳❶-❿]|\d\ufe0f?\u20e3")
_ROMAN = {"I": 1, "V": 5, "X": 10}


def has_heading(text: str, pieces: Collection[str] = ()) -> bool:
    """`pieces` are names in plain spelling: r1 may be a man, not a round."""
    return any(plain(match[0]) not in pieces for match in HEADING.finditer(text))


def by_paragraph_number(lines: Sequence[str]) -> dict[str, tuple[str, str]]:
    """Each such line's turn and text, where "3.1", "3.2" and "4.1" are the only numbering."""
    found = [match for match in map(_PARAGRAPH.match, lines) if match]
    numbers = [(int(match[1]), int(match[2])) for match in found]
    counts_up = all(other in ((turn, deed + 1), (turn + 1, 1)) for (turn, deed), other in pairwise(numbers))
    if len(found) < 4 or numbers[0][1] != 1 or not counts_up or any(map(HEADING.match, lines)):
        return {}
    return {match.string: (match[1], match.string[match.end() :]) for match in found}


def with_plain_digits(text: str) -> str:
    return _ENCIRCLED.sub(lambda match: f"{numeric(match[0][0]):g}) ", text)


class Numbering:
    """`starts` are the lines, less bullets and times. Bare numbers count only where nothing else does."""

    def __init__(self, starts: Sequence[str], pieces: Collection[str]) -> None:
        headings = sum(has_heading(start, pieces) for start in starts)
        # Also "1. Turn one".
        heads = [*starts, *(NUMBER.sub("", start, 1) for start in starts if _is_only_heading(start))]
        headed = any(HEADING.match(start) and has_heading(start[:20], pieces) for start in heads)
        styles = Counter(_style(count) for start in starts if (count := NUMBER.match(start)))
        self._label = "" if headed else _label(starts, pieces)
        counted = [found for found in map(_COUNTED.match, starts) if found and _count(found)]
        spelt = list(map(_count, counted))
        self._is_spelt = not (headed or self._label) and len(spelt) > styles.total() and _counts_up(spelt)
        nouns = {plain(found["noun"] or "") for found in counted}
        # His own word for a turn, as in "Second go".
        self._noun = nouns.pop() if self._is_spelt and len(nouns) == 1 and nouns.isdisjoint(pieces) else ""
        self._is_closed = _counts_up([int(found[1]) for found in map(_CLOSING.match, starts) if found])
        bare = styles.total() > headings and not (headed or self._label or self._is_spelt)
        self._style = styles.most_common(1)[0][0] if bare else None
        self._numbers = {count[1] for start in starts if (count := NUMBER.match(start))}

    def turn_of(self, text: str) -> tuple[str, str]:
        """The turn that the text opens by number, or "", and what is left of it."""
        if self._label and (labelled := _LABELLED.match(text)) and _word(labelled) == self._label:
            return labelled["number"], text[labelled.end() :]
        if self._is_spelt and (found := _COUNTED.match(text)):
            named = bool(self._noun) and plain(found["noun"] or "") == self._noun
            rest = text[found.end() if named else found.start("rest") :].lstrip(_AFTER_COUNT)
            # "Last go", or a count that is misspelt.
            if turn := str(_count(found) or "next" * (named and not rest)):
                return turn, rest
        if self._is_closed and (closing := _CLOSING.match(text)):
            return "", f"End of turn {closing[1]}.{text[closing.end() :]}"
        if count := NUMBER.match(text):
            if _style(count) == self._style:
                return _arabic(count[1]), text[count.end() :]
            if count[0].rstrip()[-1] in ".)]|":
                return "", text[count.end() :]
        return "", text

    def opens_turn(self, text: str) -> bool:
        return bool((self._label or self._is_spelt) and self.turn_of(text)[0])

    def cut(self, text: str) -> Iterator[str]:
        """Each turn of "1. … 2. … 3. …", where they stand in one paragraph."""
        while self._style and (turn := self.turn_of(text)[0]):
            following = str(int(turn) + 1)
            found = re.search(rf"\s(?=\(?{following}{re.escape(self._style)}\s+[^\W\d])", text)
            if not found or following in self._numbers:
                break
            yield text[: found.start()]
            text = text[found.end() :]
        yield text


def _is_only_heading(start: str) -> bool:
    return bool((count := NUMBER.match(start)) and HEADING.fullmatch(start[count.end() :].rstrip(".:")))


def _label(starts: Sequence[str], pieces: Collection[str]) -> str:
    """The word whose number counts up, line after line."""
    numbers = defaultdict(list)
    for labelled in filter(None, map(_LABELLED.match, starts)):
        if {_word(labelled), plain(labelled[0])}.isdisjoint((*pieces, *PARTS_OF_A_TURN)):
            numbers[_word(labelled)].append(int(labelled["number"]))
    counting = [word for word, run in numbers.items() if _counts_up(run)]
    bare = sum(bool(NUMBER.match(start)) for start in starts)
    return next((word for word in counting if 2 * len(numbers[word]) > bare), "")


def _count(found: re.Match[str]) -> int:
    figures, word, strokes = found[1], plain(found[2] or ""), found[3] or ""
    if figures:
        return int(figures) * (word in ("st", "nd", "rd", "th"))
    return NUMBERS.get(word) or ORDINALS.get(word) or len(strokes)


def _counts_up(run: list[int]) -> bool:
    steps = [other - one for one, other in pairwise(run)]
    return (run[:2] == [1, 2] or steps[:2] == [1, 1]) and min(steps) > 0


def _word(labelled: re.Match[str]) -> str:
    return plain(labelled["before"] or labelled["after"])


def _style(count: re.Match[str]) -> str:
    """What follows a line's number: "2 guards" is no turn where the others are "1." and "2."."""
    return count[0].strip().strip("([0123456789IVX").strip()[:1]


def _arabic(number: str) -> str:
    if number.isdecimal():
        return number
    values = [_ROMAN[letter] for letter in number]
    return str(
        sum(-value if value < after else value for value, after in zip(values, [*values[1:], 0], strict=True))
    )
