"""One line to its words, forgiving how people type; and words back to canonical spelling."""

import re
import unicodedata
from collections.abc import Collection, Iterable
from difflib import get_close_matches
from functools import lru_cache

from adjudicator.engine.errors import Unreadable

QUOTED = '"'

_PLAIN_LINE = re.compile(r"[\w \-?.]*", re.ASCII)
_PLAIN_NAME = re.compile(r"\w[\w-]*", re.ASCII)
_TYPOGRAPHY = str.maketrans(
    dict.fromkeys("‐‑‒–—―−", "-") | dict.fromkeys("\u200b\u200e\u200f\u2060\ufeff\u00ad") | {"？": "?"}
)
_TOKEN = re.compile(
    r"""
      \#(?P<comment>.*)
    | "(?P<straight>(?:[^"]|"")*)"
    | ["“”„](?P<curly>(?:“[^“”"]*”(?=.*[”"])|[^"“”])*)["“”]
    | «\s*(?P<french>[^»]*?)\s*»
    | ['‘](?P<single>.*?)['’](?!\w)
    | (?P<word>[^\s,，、\#"“”„«=]+|=)
    | (?P<unclosed>["“”„«])
    """,
    re.VERBOSE,
)


@lru_cache(maxsize=4096)
def fold(word: str) -> str:
    """The form in which words and names are compared."""
    if word.isascii():
        return word.lower()
    plain = word.translate(_TYPOGRAPHY).replace("’", "'")
    return unicodedata.normalize("NFC", plain.casefold())


def folded(words: Collection[str]) -> list[str]:
    return list(map(str.lower if "".join(words).isascii() else fold, words))


def tokenise(line: str) -> tuple[list[str], list[str], str]:
    """The words as typed, their keys, and the comment. A quoted word's key starts with `QUOTED`."""
    if _PLAIN_LINE.fullmatch(line):
        line = line.rstrip(". ")
        return line.split(), line.lower().split(), ""
    words: list[str] = []
    keys: list[str] = []
    comment = ""
    for match in _TOKEN.finditer(unicodedata.normalize("NFC", line)):
        kind = match.lastgroup or ""
        word = match[kind]
        if kind == "unclosed":
            raise Unreadable("A quotation mark is opened and never closed. Add the closing one.")
        if kind == "comment":
            comment = word.strip()
        elif kind != "word":
            word = word.replace('""', '"') if kind == "straight" else word
            words.append(word)
            keys.append(QUOTED + fold(" ".join(word.split())))
        elif word := word.translate(_TYPOGRAPHY):
            words.append(word)
            keys.append(fold(word))
    # A heading such as `Turn 1:`.
    if keys and keys[0].rstrip(":") == "turn":
        keys = [key.rstrip(":") for key in keys if key != ":"]
        words = [word.rstrip(":") for word in words if word != ":"]
    while keys and keys[-1].endswith(".") and not keys[-1].startswith(QUOTED):
        words[-1], keys[-1] = words[-1].rstrip("."), keys[-1].rstrip(".")
        if not keys[-1]:
            del words[-1], keys[-1]
    return words, keys, comment


def is_turn(line: str) -> bool:
    return line.lower().startswith("turn ")


def is_one_word(name: str) -> bool:
    if name.isascii():
        return _PLAIN_NAME.fullmatch(name) is not None
    return all(letter in "-_" or unicodedata.category(letter)[0] in "LMN" for letter in name)


def quote(text: str) -> str:
    """Users' words as one quoted word of one line, whatever they hold."""
    return '"' + " ".join(text.replace("\0", "").split()).replace('"', '""') + '"'


@lru_cache(maxsize=4096)
def spell(name: str) -> str:
    """A name as a line must write it."""
    return name if is_one_word(name) else quote(name)


def listing(items: Iterable[str], conjunction: str = "and") -> str:
    *most, last = list(items) or [""]
    return f"{', '.join(most)} {conjunction} {last}" if most else last


def nearest(word: str, candidates: Iterable[str]) -> str:
    """The candidate of which the word may be a slip, or ""."""
    # Slow to load, and needed only for a slip.
    from rapidfuzz.distance import OSA

    known, word = {fold(candidate): candidate for candidate in candidates}, fold(word)
    slips = 1 if len(word) < 6 else 2
    close = [
        each
        for each in get_close_matches(word, known, n=5, cutoff=0.5)
        if OSA.distance(word, each) <= slips
        or (len(word) > 2 and (each.startswith(word) or word.startswith(each)) and len(each) > 2)
    ]
    close = close or get_close_matches(word, known, n=1, cutoff=0.75)
    return known[min(close, key=lambda each: OSA.distance(word, each))] if close else ""


def suggestion(word: str, candidates: Iterable[str]) -> str:
    """A sentence that helps with a word that is none of the candidates."""
    known = {fold(candidate): candidate for candidate in candidates}
    if close := nearest(word, known.values()):
        return f"Did you mean {close}?"
    if not known:
        return "None has been declared."
    names = list(known.values())
    return f"Try {listing(names[:12], 'or')}." if len(names) <= 12 else f"Try {', '.join(names[:12])}…"


@lru_cache(maxsize=1024)
def counted(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if abs(number) == 1 else many or one + 's'}"
