"""The plain names under which a writer brings men on, such as "a Frenchman, Recruit, at A4"."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import takewhile

from adjudicator.analysis.notes.spelling import plain
from adjudicator.analysis.word_counts import is_common
from adjudicator.engine.phrasing import Kind, Token

_CUE = re.compile(r"\b(?:reinf|rf\b|new|arriv|fresh|replacement|recruit|join|placed|came on)", re.IGNORECASE)
# How far before his place a man's name may stand.
_WORDS = 12


def newcomers(
    text: str, tag: Callable[[str], list[Token]], is_way_in: Callable[[str], bool]
) -> frozenset[str]:
    """In plain spelling. Each is first used in an arrival, as the last strange name before a way in."""
    uses = Counter(map(plain, re.findall(r"[\w-]+", text)))
    found: set[str] = set()
    met: set[str] = set()
    for line in text.splitlines():
        if _CUE.search(line):
            found.update(name for name in _named(tag(line), line, uses, is_way_in) if name not in met)
        met.update(map(plain, re.findall(r"[\w-]+", line)))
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

    def is_within(token: Token) -> bool:
        is_known = token.kind is Kind.PIECE and token.form != "guessed"
        return not (is_known or token.kind in (Kind.PLACE, Kind.NUMBER) or token.value in (".", ";"))

    for at, place in enumerate(tokens):
        if place.kind is Kind.PLACE and is_way_in(place.value):
            before = takewhile(is_within, reversed(tokens[max(0, at - _WORDS) : at]))
            yield from [token.word for token in before if is_name(token)][:1]
