"""The ways in which a name is shortened or mistyped, the surest first."""

import re

from adjudicator.analysis.notes.spelling import is_short_for, is_slip, plain
from adjudicator.analysis.notes.vocabulary import Word

_NAME_PARTS = re.compile(r"[A-Z]?[^\W\dA-Z_]+|[A-Z]+(?![a-z])|\d+")


def is_plural_or_part(word: Word, name: str) -> bool:
    """ "the mill" for Old-Mill, "docks" for Dock, "BR" for BoilerRoom."""
    parts = [plain(part) for part in _NAME_PARTS.findall(name)]
    if any(part.isdecimal() for part in parts):
        initialled = len(parts) == 2 and word.key == parts[0][0] + parts[1]
        return initialled or (len(parts) == 2 and parts[1].isdecimal() and _same_number(word.key, *parts))
    whole = plain(name)
    if f"{whole}s" == word.key or whole == f"{word.key}s":
        return True
    return len(parts) > 1 and (
        (len(word.key) > 2 and word.key in parts) or word.typed == "".join(p[0] for p in parts).upper()
    )


def _same_number(key: str, letters: str, number: str) -> bool:
    """ "french3" for fr3."""
    stem = key.rstrip("0123456789")
    return (
        key[len(stem) :] == number
        and len(stem) > 1
        and (stem.startswith(letters) or letters.startswith(stem))
    )


def is_cut_short(word: Word, name: str) -> bool:
    return not any(map(str.isdigit, name)) and is_short_for(word.key, plain(name))


def is_mistyped(word: Word, name: str) -> bool:
    return not any(map(str.isdigit, name + word.key)) and is_slip(word.key, plain(name))
