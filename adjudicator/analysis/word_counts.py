"""How common a word is in English, which tells a slip of the finger from another word."""

from functools import cache

from spellchecker.spellchecker import SpellChecker, WordFrequency

_RARE_COUNT = 2_000


@cache
def _counts() -> WordFrequency:
    return SpellChecker().word_frequency


def is_english(word: str) -> bool:
    return word in _counts()


def is_common(word: str) -> bool:
    return _counts()[word] > _RARE_COUNT


def share_of_english(word: str) -> float:
    """Never nothing: the counts of rare words are too rough to tell them apart."""
    return (_counts()[word] + _RARE_COUNT) / _counts().total_words
