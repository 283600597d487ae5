"""What a chat program puts before each message: who wrote it, and when."""

import re
from collections import Counter
from collections.abc import Collection, Sequence

from adjudicator.analysis.notes.numbering import has_heading
from adjudicator.analysis.notes.spelling import plain

_CLOCK = r"\d{1,2}[:.]\d\d(?::\d\d)?(?:\s?[ap]\.?m\b\.?)?"
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
_DAY = r"(?:today|yesterday|(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun)(?:day)?)\b"
_DATE = (
    rf"(?:{_DAY},?\s?)?(?:\d{{1,4}}[./-]\d{{1,2}}(?:[./-]\d{{1,4}})?"
    rf"|(?:\d\d? {_MONTH}|{_MONTH} \d\d?)(?:,? \d{{4}})?)|{_DAY}"
)
_WHEN = rf"[\[(]?(?:(?:{_DATE}),?\s*(?:at )?)?{_CLOCK}(?:,?\s*\d{{1,4}}[./-]\d{{1,2}}[./-]\d{{1,4}})?[\])]?"
_NAME = r"[^\W\d][\w.'’-]*"
STAMP = re.compile(rf"{_WHEN}\s*[-–]?\s*", re.IGNORECASE)
SPEAKER = re.compile(rf"<([^<>]{{1,30}})>\s*|@?({_NAME}(?: [A-Z][\w.]*)?)\s?:\s+")
# "kaz — Today at 10:04", "Kaz (20:15): …"
_BYLINE = re.compile(rf"({_NAME}(?: {_NAME})??)([\s,·—–-]+{_WHEN}(?::\s*|$))", re.IGNORECASE)
# As a writer times a deed.
_BARE_TIME = re.compile(r"(?: | [-–] )\(?\d{1,2}[:.]\d\d\)?")


def bylines(lines: Sequence[str], pieces: Collection[str]) -> dict[str, tuple[str, str]]:
    """The lines that start with a name and then a time, each with that name and what follows.

    A deed may be timed too, so some name must come twice.
    """
    found = {
        line: each
        for line in lines
        if (each := _BYLINE.match(line))
        and not (has_heading(each[1]) or _BARE_TIME.fullmatch(each[2]))
        and not (" " in each[1] and plain(each[1].split()[0]) in pieces)
    }
    names = Counter(found[line][1] for line in lines if line in found)
    if max(names.values(), default=0) < 2:
        return {}
    return {
        line: (each[1], line[each.end() :])
        for line, each in found.items()
        if names[each[1]] > 1 or " " not in each[1] or each[1].istitle()
    }
