"""Where words begin and end, and what the signs between them mean."""

import re

from adjudicator.analysis.notes.vocabulary import Word
from adjudicator.engine.phrasing import Kind, Token

_ARROWS = {"north": "↑⬆", "south": "↓⬇", "west": "←⬅"}
_MARKS = {
    **dict.fromkeys("&+", (Kind.BREAK, "and")),
    **dict.fromkeys("([{", (Kind.BREAK, "(")),
    **dict.fromkeys(")]}", (Kind.BREAK, ")")),
    **{mark: (Kind.BREAK, mark) for mark in ",;?/"},
    **dict.fromkeys("~·•", (Kind.BREAK, ";")),
    "∴": (Kind.BREAK, ","),
    **dict.fromkeys(":|\t=", (Kind.BREAK, ":")),
    **dict.fromkeys("✓✔✅", (Kind.RESULT, "hit")),
    **dict.fromkeys("✗✘❌", (Kind.RESULT, "miss")),
    **dict.fromkeys("†✝☠💀", (Kind.RESULT, "dead")),
    "🎲": (Kind.MARK, "roll"),
    "🔪": (Kind.ACT, "knife"),
    "🔫": (Kind.ACT, "shoot"),
    "🏃": (Kind.ACT, "move"),
    "💣": (Kind.THING, "grenade"),
    **{mark: (Kind.WAY, way) for way, marks in _ARROWS.items() for mark in marks},
    "@": (Kind.PREPOSITION, "at"),
    "×": (Kind.MARK, "x"),
}
WORD = re.compile(
    r"""
      (?P<quote>"[^"]*"|“[^”]*”|„[^“”]*[“”]|«[^»]*»|(?<!\w)['‘][^'’]{2,40}['’](?!\w))
    | (?P<struck>~~.*?~~)
    | (?P<arrow>[-=–—~]*>+|[→⇒➔➜➡⟶»↦⮕])
    | (?P<clock>\b\d{1,2}[:.]\d\d\b|\d\+(?!\s?\d))
    | (?P<signed>(?<![\w)])[-+−]\d\b(?![-+]))
    | (?P<die>\b\d?[dD](?:6|10)\s?[=:](?=\s?\d)|\b(?:[dD][rR]|die|dice|roll)\s?=)
    | (?P<initials>\b(?:[a-zA-Z]\.){2,})
    | (?P<word>w/o\b|[pP]/[uU]\b|w/|\b\d+(?=vs?\d)|(?<=\d)vs?(?=\d)|[^\W_][\w\u0300-\u036f]*(?:['’][^\W_]+)*)
    | (?P<stop>\?[?!]+|!+\??|\.{2,}|…|\.(?!\w)|\.(?=[A-Z][a-z]))
    | (?P<mark>[{_MARKS}–—]|(?<!\w)-+|-+(?!\w)|--+)
    """.replace("{_MARKS}", re.escape("".join(_MARKS))),
    re.VERBOSE,
)


def sign(word: Word) -> Token:
    if word.sort == "quote":
        inner = word.typed[1:-1].strip()
        return Token(Kind.NUMBER if inner.isdecimal() else Kind.QUOTE, inner)
    if word.typed.startswith("...."):
        # They lead the eye from a name to its deeds.
        return Token(Kind.BREAK, ":")
    if word.sort == "mark":
        return Token(*_MARKS.get(word.typed, (Kind.BREAK, "-")))
    meanings = {
        "stop": (Kind.BREAK, "."),
        "arrow": (Kind.PREPOSITION, "arrow"),
        "die": (Kind.MARK, "roll"),
        "signed": (Kind.NUMBER, word.typed.replace("−", "-")),
        "struck": (Kind.UNKNOWN, word.typed),
    }
    return Token(*meanings.get(word.sort, (Kind.FILL, "")))
