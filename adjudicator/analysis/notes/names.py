"""What writers call their pieces, and the ways in which a name is shortened or mistyped."""

import re
from collections import Counter
from collections.abc import Collection

from adjudicator.analysis.notes.spelling import is_short_for, is_slip, plain
from adjudicator.analysis.notes.vocabulary import Word

_NAME_PARTS = re.compile(r"[A-Z]?[^\W\dA-Z_]+|[A-Z]+(?![a-z])|\d+")
_HEAD = re.compile(r"^[^\w\n]*([A-Z][a-z]{2,5})[.:] ", re.MULTILINE)
_FIRST_WORD = re.compile(r"^[^\w\n]*([A-Za-z]{3,5}) ", re.MULTILINE)
_SERIAL_SUBJECT = re.compile(r"(?:^|[.;] )([a-z]\d{1,2}) (?=[a-z]{3})", re.MULTILINE)
_SMALL_SERIAL = re.compile(r"\b[a-q]\d\b")
_NO_NAMES = ("he", "she", "it", "we", "they", "you")
_NICKNAMES = {"sarge": ("sergeant",), "doc": ("medic",), "sparks": ("radioman", "signaller")}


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
    short = not any(map(str.isdigit, name)) and is_short_for(word.key, plain(name))
    return short or plain(name) in _NICKNAMES.get(word.key, ())


def is_mistyped(word: Word, name: str) -> bool:
    return not any(map(str.isdigit, name + word.key)) and is_slip(word.key, plain(name))


def abbreviations(text: str, names: Collection[str]) -> dict[str, str]:
    """Names cut short at the head of a line: "Off.", "Gren:", or one word time and again."""
    firsts = Counter(_FIRST_WORD.findall(text))
    heads = {*_HEAD.findall(text), *(word for word, count in firsts.items() if count > 2)}
    meant = {head: [name for name in names if plain(name).startswith(plain(head))] for head in heads}
    return {head: found[0] for head, found in meant.items() if len(found) == 1}


def letters_dice(text: str, names: Collection[str]) -> bool:
    """Whether "d4" is a die: the writer gives every other area its capital."""
    return {word[0] for word in _SMALL_SERIAL.findall(text) if word not in names} == {"d"}


def aliases(text: str, actors: Collection[str]) -> dict[str, str]:
    """The players' names for their pieces: "Red (Scout)", "S = Scout", "I played the Scout"."""
    pieces = {plain(name): name for name in actors}
    found: dict[str, set[str]] = {}
    verbs = r" ?= ?| (?:as|plays|played|(?:is |was )?playing|took|had|has|ran|is|was|am)\s+(?:the\s+)?"
    patterns = (
        rf"\b(\w+)(?:{verbs})(\w+)\b(?!['’])",
        r"\b(\w+)\s*\((?:the )?(\w+)\)",
        r"\b([Ii])['’]?m (?:playing )?(?:the )?(\w+)",
    )
    for at, pattern in enumerate(patterns):
        for match in re.finditer(pattern, text):
            pairs = [(match[1], match[2])] + [(match[2], match[1])] * (at == 1 or "=" in match[0])
            for alias, name in pairs:
                proper = alias[0].isupper() or "=" in match[0] or alias in ("me", "i")
                if (
                    proper
                    and not alias.isdecimal()
                    and plain(name) in pieces
                    and plain(alias) not in (*pieces, *_NO_NAMES)
                ):
                    found.setdefault("i" if alias == "me" else plain(alias), set()).add(pieces[plain(name)])
    # "b1 fires", time and again, is bleu1 and no area.
    for alias, count in Counter(_SERIAL_SUBJECT.findall(text)).items():
        fitting = {name for name in actors if is_plural_or_part(Word(alias, alias, 0, 0), name)}
        if count > 1 and fitting and alias not in pieces:
            found[alias] = fitting
    return {alias: names.pop() for alias, names in found.items() if len(names) == 1}
