"""The words that name a turn: "T3", "round three", "the third turn", "in the third"."""

import re
from collections.abc import Container
from itertools import takewhile

from adjudicator.analysis.notes.english import NUMBERS, ORDINALS, ROMAN, TURN_WORDS
from adjudicator.analysis.notes.vocabulary import Word
from adjudicator.engine.phrasing import Kind, Token

_NUMBERED = re.compile(rf"(?:{'|'.join(TURN_WORDS)})(\d{{1,3}})")
_NTH = re.compile(r"(\d{1,3})(?:st|nd|rd|th)")
_NOUNS = ("turn", "round", "rd", "rnd")
# As a phone takes them down.
_DICTATED = {"won": 1, "to": 2, "too": 2, "for": 4}


def read_turn(
    words: list[Word], before: Token | None, current: int, names: Container[str]
) -> tuple[Token, int] | None:
    """The turn that these words begin by naming, and how many words that takes."""
    first = words[0]
    keys = [word.key for word in takewhile(lambda word: word.sort == "word", words)] + [""] * 3
    if numbered := _NUMBERED.fullmatch(first.key):
        return Token(Kind.TURN, numbered[1]), 1
    if first.key in _NOUNS and keys[1] == "after" and before is None and keys[2] in ("that", ""):
        return Token(Kind.TURN, "next", form="next"), 2 + bool(keys[2])
    if first.key in _NOUNS and keys[1] == "later" and first.article == "a":
        return Token(Kind.TURN, "next", form="next"), 2
    # "In the turn 3"
    is_numbered = first.key == "turn" and keys[1].isdecimal() and before is not None and before.word == "in"
    is_bare = is_numbered or not first.article
    if first.key in TURN_WORDS and (len(first.key) > 1 or before is None) and is_bare:
        if (
            words[2:]
            and words[1].key in ("no", "nr", "number", ":", "-", "(", "=")
            and words[2].key.isdecimal()
        ):
            return _turn(_cardinal(words[2].key), 3)
        heard = _DICTATED.get(keys[1], 0) if before is None else 0
        # "Round 3/7", "turn 3 of 7"
        of_all = words[3:] and words[2].key in ("/", "of") and words[3].key.isdecimal()
        of_all = of_all and (words[2].key == "of" or words[1].end + 1 == words[3].start)
        return _turn(_cardinal(keys[1]) or heard * (heard == current + 1), 4 if of_all else 2)
    nth = _NTH.fullmatch(first.key)
    number = int(nth[1]) if nth else ORDINALS.get(first.key, int(first.key == "opening"))
    if before is None and keys[1] in _NOUNS and not words[2:]:
        # "II round"
        number = number or ROMAN.get(first.key, 0)
    if keys[1] in _NOUNS and (first.article not in ("a", "an") or keys[1] == "turn"):
        if first.key in ("next", "following", "new", "last", "final"):
            return Token(Kind.TURN, "next", form=first.key), 2
        # Within a later turn, a "second round" is a second shot.
        if keys[1] != "turn" and before is not None and before.value != "." and 1 < number < min(current, 4):
            return Token(Kind.TIMES, "again"), 2
        return _turn(number, 2)
    # "3rd", as a heading
    if before is None and (nth or number == current + 1) and all(map(_ends_heading, words[1:2])):
        return _turn(number, 1)
    # "Then on 6 Slim…"
    if first.key == "on" and before and before.word == "then" and keys[1].isdecimal() and keys[2] in names:
        return _turn(_cardinal(keys[1]), 2)
    if keys[:2] == ["next", "go"]:
        return Token(Kind.TURN, "next", form="next"), 2
    if keys[1] == "and" and keys[2] in ("last", "final") and keys[3] in (*_NOUNS, ""):
        return _turn(number, 3 + bool(keys[3]))
    # "In the third, …", "In the third the Medic …"
    opens = before is not None and before.word in ("in", "on") and first.article == "the"
    ends = words[1:] and (
        words[1].key in (",", "he", "she", "i", "we", "they") or words[1].article or words[1].key in names
    )
    return _turn(number, 1) if opens and ends and number > current else None


def _ends_heading(word: Word) -> bool:
    return word.sort == "stop" or word.key in ":-–—)"


def _cardinal(key: str) -> int:
    return int(key) if key.isdecimal() and len(key) < 4 else NUMBERS.get(key) or ROMAN.get(key, 0)


def _turn(number: int, length: int) -> tuple[Token, int] | None:
    return (Token(Kind.TURN, str(number)), length) if number else None
