"""The plain names under which a writer brings men on, such as "a Frenchman, Recruit, at A4"."""

import re
from collections import Counter
from collections.abc import Callable, Iterator

from adjudicator.analysis.notes.spelling import plain_words
from adjudicator.analysis.word_counts import is_common
from adjudicator.engine.phrasing import Kind, Token

_CUE = re.compile(
    r"\b(?:reinf|rf\b|new|arriv|fresh|replacement|recruit|join|placed|came on|appear|enter)", re.IGNORECASE
)
# How far before his place a man's name may stand.
_WORDS = 12
# What may stand between them. With any other word, he is rather the player who brings a man on.
_DESCRIBING = (Kind.ROLE, Kind.THING, Kind.FILL, Kind.BE, Kind.PREPOSITION, Kind.BREAK)
_NO_ARRIVAL = (".", ";", "still", "to")


def newcomers(
    text: str, tag: Callable[[str], list[Token]], is_way_in: Callable[[str], bool]
) -> frozenset[str]:
    """In plain spelling. Each is first used in an arrival, with only his description before a way in."""
    uses = Counter(plain_words(text))
    found: set[str] = set()
    met: set[str] = set()
    for line in text.splitlines():
        if _CUE.search(line):
            found.update(name for name in _named(tag(line), line, uses, is_way_in) if name not in met)
        met.update(plain_words(line))
    return frozenset(found)


def _named(
    tokens: list[Token], line: str, uses: Counter[str], is_way_in: Callable[[str], bool]
) -> Iterator[str]:
    def is_name(token: Token) -> bool:
        is_strange = token.kind is Kind.UNKNOWN or token.form == "guessed"
        if not is_strange or token.article or not token.word.isalpha() or len(token.word) < 3:
            return False
        is_proper = line[token.start : token.end].istitle()
        is_rare = not is_common(token.word)
        return is_proper or is_rare if uses[token.word] > 1 else is_proper and is_rare

    def describes(token: Token) -> bool:
        is_placed = token.word == "placed" or (
            token.value in ("enter", "launch") and "bring" not in token.lemma
        )
        is_nation = token.kind is Kind.UNKNOWN and len(token.word) < 3
        return is_placed or is_nation or (token.kind in _DESCRIBING and token.word not in _NO_ARRIVAL)

    for at, place in enumerate(tokens):
        if place.kind is Kind.PLACE and is_way_in(place.value):
            name = next(
                (token for token in reversed(tokens[max(0, at - _WORDS) : at]) if not describes(token)), None
            )
            if name and is_name(name):
                yield name.word
