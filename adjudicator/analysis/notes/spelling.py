"""The forms in which a word may be typed: its tenses, and slips of the finger."""

import re
import unicodedata
from functools import lru_cache

from adjudicator.analysis.word_counts import is_common

_IRREGULAR = """go went gone, run ran, come came, get got gotten, make made, take took taken,
    shoot shot shots, throw threw thrown, creep crept, sneak snuck, slink slunk, steal stole stolen,
    flee fled, leave left, fall fell fallen, hide hid, leap leapt, dive dove, slide slid, swim swam,
    swing swung, tear tore, withdraw withdrew withdrawn, break broke, begin began, bring brought,
    catch caught,
    do did done, fling flung, sling slung, give gave given, hold held, keep kept, sit sat, stand stood,
    see saw seen, say said,
    tell told, think thought, mean meant, forget forgot forgotten, choose chose, win won, lose lost,
    blow blew blown, light lit, lay laid, wear wore, fight fought, drive drove driven, find found,
    draw drew drawn, spend spent, strike struck, slay slew slain, bite bit, buy bought, send sent,
    write wrote written, deal dealt, have had has, stride strode, wind wound, dig dug, hang hung, feed fed,
    stick stuck, lead led, beat beaten, burn burnt, knife knives, sweep swept, speed sped,
    spring sprang, fly flew, ride rode"""
_PAST = {past: verb for verb, *pasts in map(str.split, _IRREGULAR.split(",")) for past in pasts}
_ENDINGS = (
    ("ies", "y", "s"),
    ("s", "", "s"),
    ("es", "", "s"),
    ("ied", "y", "past"),
    ("ed", "e", "past"),
    ("ed", "", "past"),
    ("ing", "e", "ing"),
    ("ing", "", "ing"),
    ("ying", "ie", "ing"),
)
_KEYS = {
    key: (row, column)
    for row, keys in enumerate(("qwertyuiop", "asdfghjkl", "zxcvbnm"))
    for column, key in enumerate(keys)
}
VOWELS = frozenset("aeiouy")


def plain(word: str) -> str:
    """In lower case, without accents or anything but letters and digits."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", word.casefold())))


def plain_words(text: str) -> list[str]:
    return [plain(word) for word in re.findall(r"[\w-]+", text)]


@lru_cache(maxsize=4096)
def stems(word: str) -> dict[str, str]:
    """Each word that this may be a form of, with the form."""
    found = {word: ""}
    if word in _PAST:
        found[_PAST[word]] = "s" if word.endswith("s") else "past"
    for ending, restored, form in _ENDINGS:
        stem = word.removesuffix(ending)
        if stem != word and len(stem + restored) > 2 - (stem in ("go", "do")):
            found.setdefault(stem + restored, form)
            if not restored and form != "s" and stem[-1] == stem[-2]:
                found.setdefault(stem[:-1], form)
    return found


def forms(verb: str) -> set[str]:
    stem = verb.removesuffix("e")
    plural = f"{verb[:-1]}ies" if verb.endswith("y") and verb[-2] not in VOWELS else f"{verb}s"
    return {verb, plural, f"{stem}ed", f"{stem}ing", *(past for past, of in _PAST.items() if of == verb)}


def is_slip(typed: str, word: str) -> bool:
    """A common word is meant as it stands: easy is not east."""
    return _is_one_slip_from(typed, word) and not is_common(typed)


def _is_one_slip_from(typed: str, word: str) -> bool:
    """Not every changed letter is a slip of the finger: gabe is not gate."""
    if min(len(typed), len(word) - 1) < 3 or abs(len(typed) - len(word)) > 1 or typed == word:
        return False
    at = _common_start(typed, word)
    mine, its = typed[at:], word[at:]
    if len(mine) == len(its) and mine[:2] == its[1::-1] and mine[2:] == its[2:]:
        return True
    if at == 0:
        return False
    if mine == its[1:]:
        return len(word) > 4 or its[0] in VOWELS or its[0] == word[at - 1]
    if mine[1:] == its:
        return len(word) > 5 or mine[0] == typed[at - 1] or _neighbours(mine[0], typed[at - 1])
    if mine[1:] == its[1:]:
        return (
            len(word) > 6 or _neighbours(mine[0], its[0]) or (len(word) > 5 and {mine[0], its[0]} <= VOWELS)
        )
    return False


def is_short_for(typed: str, word: str) -> bool:
    """Its first letters, its consonants, or the one and then the other: Butch, Bnkr, Guardrm, Sigbox."""
    if len(typed) >= len(word) or any(map(str.isdigit, typed)):
        return False
    alike = _common_start(typed, word)
    letters, rest = iter(word[alike:]), typed[alike:]
    ending = word[-1] * (word[-1] == "y" or alike > 3)
    bare = VOWELS.isdisjoint((rest if alike > 3 else typed[1:]).removesuffix(ending))
    skeleton = bare and all(each in letters for each in rest)
    joined = alike > 2 and len(rest) > 2 and word.endswith(rest)
    return not rest or joined or (len(typed) > 2 and alike > 0 and skeleton)


def _common_start(one: str, other: str) -> int:
    pairs = list(zip(one, other, strict=False))
    return next((at for at, (mine, its) in enumerate(pairs) if mine != its), len(pairs))


def _neighbours(one: str, other: str) -> bool:
    if one not in _KEYS or other not in _KEYS:
        return False
    (row, column), (other_row, other_column) = sorted((_KEYS[one], _KEYS[other]))
    return other_column - column in {0: (1,), 1: (-1, 0)}.get(other_row - row, ())
