"""From a player's words to the terms that the index holds."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

import Stemmer
from rapidfuzz import process
from rapidfuzz.distance import OSA

from adjudicator.analysis.asking.guide import Guide
from adjudicator.analysis.word_counts import is_english

_WORD = re.compile(r"[^\W_]+")
_LONGEST_PHRASE = 4


def words_of(text: str) -> list[str]:
    letters = unicodedata.normalize("NFKD", text.casefold())
    return _WORD.findall("".join(c for c in letters if not unicodedata.combining(c) and c not in "'’`"))


def _stems(words: Sequence[str]) -> list[str]:
    # A stemmer may not be shared between threads, and costs next to nothing to make.
    stems: list[str] = Stemmer.Stemmer("english", 0).stemWords(words)
    return stems


class Terms(NamedTuple):
    # With slips mended.
    typed: list[str]
    # One for each word or phrase that says something.
    words: list[str]
    kinds: list[str]
    # Weaker signs: words side by side, and each word as it was typed, the empty ones too.
    hints: list[str]

    @property
    def all(self) -> set[str]:
        return {*self.words, *self.kinds, *self.hints}


class Vocabulary:
    """A later guide's words win over an earlier one's. Slips are mended to the words of `texts`."""

    def __init__(self, guides: Sequence[Guide], texts: Iterable[str]) -> None:
        self._empty = {word for guide in guides for word in guide.empty.split()}
        self._same: dict[tuple[str, ...], str] = {}
        self._kinds: dict[str, list[str]] = defaultdict(list)
        for guide in guides:
            for key, words in _lists(guide.same):
                self._same |= {tuple(_stems(each)): key for each in ([key], *words)}
        for guide in guides:
            for key, words in _lists(guide.kinds):
                for each in words:
                    self._kinds[" ".join(self._read(each))] += self._read([key])
        listed = (f"{key} {words}" for guide in guides for key, words in (guide.same | guide.kinds).items())
        self._spellings = dict.fromkeys(words_of(" ".join((*listed, *texts, *sorted(self._empty)))))
        self._known = set(_stems(list(self._spellings)))

    def terms(self, text: str) -> Terms:
        typed = [mended for word in words_of(text) for mended in self._mend(word)]
        words = [word for word, _ in groupby(self._read(typed))]
        hints = [*map(" ".join, pairwise(words)), *(f"={stem}" for stem in _stems(typed))]
        return Terms(typed, words, [kind for word in words for kind in self._kinds.get(word, ())], hints)

    def has_kind(self, word: str) -> bool:
        return word in self._kinds

    def _read(self, words: list[str]) -> Iterator[str]:
        """The longest phrase that is listed comes first."""
        stems, at = _stems(words), 0
        while at < len(stems):
            for length in range(min(_LONGEST_PHRASE, len(stems) - at), 0, -1):
                key = self._same.get(tuple(stems[at : at + length]))
                if key and (length > 1 or words[at] not in self._empty):
                    yield _stems([key])[0]
                    break
            else:
                if words[at] not in self._empty:
                    yield stems[at]
            at += length

    def _mend(self, word: str) -> list[str]:
        """A word of English is never a slip: “paint” does not mean “point”."""
        if len(word) < 3 or _stems([word])[0] in self._known or word.isdecimal() or is_english(word):
            return [word]
        for at in range(3, len(word) - 2):
            if {word[:at], word[at:]} <= self._spellings.keys():
                return [word[:at], word[at:]]
        slips = 1 if len(word) < 7 else 2
        for form in (word, word.removesuffix("s")):
            near = process.extract(form, self._spellings.keys(), scorer=OSA.distance, score_cutoff=slips)
            # Of those equally near: the same letters in another order, and then the same first letter.
            near.sort(key=lambda each: (each[1], sorted(each[0]) != sorted(word), each[0][0] != word[0]))
            if near:
                return [near[0][0]]
        return [word]


def _lists(table: dict[str, str]) -> Iterator[tuple[str, list[list[str]]]]:
    return ((key, [words_of(each) for each in listed.split(",")]) for key, listed in table.items())
