"""What writers call their pieces, and the ways in which a name is shortened or mistyped."""

import re
from collections import Counter
from collections.abc import Callable, Collection
from typing import NamedTuple

from adjudicator.analysis.notes.english import PARTS_OF_A_TURN, TURN_WORDS
from adjudicator.analysis.notes.spelling import VOWELS, is_short_for, is_slip, plain, plain_words
from adjudicator.analysis.notes.vocabulary import Word
from adjudicator.engine.phrasing import Kind, Token

_NAME_PARTS = re.compile(r"[A-Z]?[^\W\dA-Z_]+|[A-Z]+(?![a-z])|\d+")
# A word that opens a clause, any stop after it, and what follows.
_OPENER = re.compile(
    r"(?:^|(?<=[\d.,;:|~!/)]))[^\w\n]{0,12}?(?<![\w'’])([^\W\d]{1,9})(\.?)(?![\w/'’])(?= ?(\S[^\n]{0,30}))",
    re.MULTILINE,
)
_SERIAL_SUBJECT = re.compile(r"(?:^|[.;] )([a-z]\d{1,2}) (?=[a-z]{3})", re.MULTILINE)
_AREA_SUBJECT = re.compile(r"(?:^|[.;:] )([A-Za-z]\d{1,2})(?: ?-?[>→]| to | [a-z]{3,}s\b)", re.MULTILINE)
_SMALL_SERIAL = re.compile(r"\b[a-q]\d\b")
_NO_NAMES = ("he", "she", "it", "we", "they")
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


def abbreviations(text: str, names: Collection[str], tag: Callable[[str], list[Token]]) -> dict[str, str]:
    """The writer's own short names, letter for letter: words that stand where a subject does.

    One that means something else, as "Off" and "W" do, needs a stop after it, or to be his habit.
    """
    meant: dict[str, str] = {}
    uses, marked = Counter[str](), set()
    for word, stop, rest in _OPENER.findall(text):
        fitting = [name for name in names if _abbreviates(plain(word), plain(name))]
        exact = [name for name in names if plain(name) == plain(word)]
        if len(fitting := exact or fitting) == 1 and (
            rest[0] == ":" or _is_predicate(tag(rest.removeprefix("- ")))
        ):
            meant[word] = fitting[0]
            uses[word] += 1
            marked |= {word} if (stop or rest[0] == ":") and word[0].isupper() else set()
    in_full = {name: count for word, count in uses.items() if plain(word) == plain(name := meant[word])}
    initials = sum(len(word) == 1 for word in meant)

    def is_short(word: str) -> bool:
        (token, *_), name = tag(word), meant[word]
        if plain(word) in (
            plain(name),
            *_NO_NAMES,
            *PARTS_OF_A_TURN,
            *TURN_WORDS - {"t", "r"},
            "i",
            "you",
            "a",
        ):
            return False
        if token.form == "guessed" or token.kind is Kind.UNKNOWN:
            return word in marked or uses[word] > 1
        habit = uses[word] > 1 + word.islower() or (word.isupper() and len(word) == 1 < initials)
        return (habit and uses[word] > in_full.get(name, 0)) or (word in marked and len(word) > 2)

    return {word: name for word, name in meant.items() if is_short(word)}


def _abbreviates(word: str, name: str) -> bool:
    """Also "Pk" for Pike, and "Arty" for Artillerist."""
    if len(word) > 3 and word.endswith(("y", "ie")) and name.startswith(word.removesuffix("e")[:-1]):
        return True
    return is_short_for(word, name) or (
        len(word) == 2 and word[0] == name[:1] and word[1] in set(name) - VOWELS
    )


def _is_predicate(tokens: list[Token]) -> bool:
    first = next((token for token in tokens if token.kind is not Kind.FILL), None)
    return first is not None and (
        first.kind in (Kind.ACT, Kind.PLACE, Kind.THING) or first.value in ("to", "at", "arrow")
    )


class Habits(NamedTuple):
    """What a word such as "d4" is to this writer."""

    # A die: he gives every other area its capital.
    letters_dice: bool = False
    # He calls the men by their areas, which he writes so: "upper" or "lower". Otherwise "".
    areas_case: str = ""
    # The names under which he brings men on, in plain spelling.
    newcomers: frozenset[str] = frozenset()

    def is_area(self, word: str) -> bool:
        """Even if a man bears that name."""
        return self.areas_case == ("upper" if word.isupper() else "lower")


NO_HABITS = Habits()


def habits(text: str, names: Collection[str], is_place: Callable[[str], object]) -> Habits:
    known, uses = set(map(plain, names)), Counter(plain_words(text))
    doers = [
        word for word in _AREA_SUBJECT.findall(text) if is_place(plain(word)) and plain(word) not in known
    ]
    # Only the set-up names the men who could be no area.
    is_habit = len(set(doers)) > 2 and all(uses[name] == 1 for name in known if not is_place(name))
    return Habits(
        {word[0] for word in _SMALL_SERIAL.findall(text) if word not in names} == {"d"},
        is_habit * ("upper" if 2 * sum(map(str.isupper, doers)) > len(doers) else "lower"),
    )


def aliases(text: str, actors: Collection[str]) -> dict[str, str]:
    """The players' names for their pieces: "Red (Scout)", "S = Scout", "I played the Scout"."""
    pieces = {plain(name): name for name in actors}
    found: dict[str, set[str]] = {}
    # In "Red had Scout fire" and "Red ran fr1 to C4", he may have others too.
    ends = r"$|[^\w\s]|(?:and|but|this|again|tonight|today|last)\b"
    alone = rf"(?:took|had|has|ran)(?=\s+(?:the\s+)?\w+\s*(?:{ends}))"
    has = f"(?:was|am) on|as|plays?|played|(?:is |was )?playing|{alone}|is|was|were|am"
    verbs = rf" ?= ?| (?:{has})\s+(?:the\s+)?"
    patterns = (
        rf"\b(\w+)[\"”]?(?:{verbs})(\w+)\b(?!['’])",
        r"\b(\w+)\s*\((?:the )?(\w+)\)",
        r"\b([Ii])['’]?m (?:playing )?(?:the )?(\w+)",
        # "Red played the Scout, Blue the Medic and Green the Sapper"
        r"(?:,| and) ([A-Z]\w+|you) the (\w+)(?=[,.]| and\b|$)",
    )
    for at, pattern in enumerate(patterns):
        for match in re.finditer(pattern, text, re.MULTILINE):
            pairs = [(match[1], match[2])] + [(match[2], match[1])] * (at == 1 or "=" in match[0])
            for alias, name in pairs:
                proper = alias[0].isupper() or "=" in match[0] or alias in ("me", "i", "you")
                if (
                    proper
                    and not alias.isdecimal()
                    and plain(name) in pieces
                    and plain(alias) not in (*pieces, *_NO_NAMES)
                ):
                    found.setdefault("i" if alias == "me" else plain(alias), set()).add(pieces[plain(name)])
    # "b1 fires", time and again, is bleu1 and no area.
    subjects = Counter(_SERIAL_SUBJECT.findall(text))
    serials = {
        alias: {name for name in actors if is_plural_or_part(Word(alias, alias, 0, 0), name)}
        for alias in (*_SMALL_SERIAL.findall(text), *subjects)
        if alias not in pieces
    }
    # So are they all, if each fits a man.
    every = all(serials.values()) and len({alias[0] for alias in serials}) > 1
    found |= {alias: names for alias, names in serials.items() if names and (every or subjects[alias] > 1)}
    return {alias: names.pop() for alias, names in found.items() if len(names) == 1}
