"""A cursor over one line. Reading through it gives the errors, canonical spelling and completions."""

from collections.abc import Collection, Iterable
from functools import cache
from typing import NoReturn

from adjudicator.engine import limits
from adjudicator.engine.errors import Unreadable
from adjudicator.engine.notation.spelling import (
    QUOTED,
    fold,
    folded,
    is_one_word,
    nearest,
    quote,
    spell,
    suggestion,
    tokenise,
)
from domain.core.judgement import faces_of

Faces = tuple[int | None, ...]

FILLERS = ("to", "at", "into")
# Words that every game's lines may hold, and so no piece can bear as its name.
RESERVED = frozenset(
    {"expect", "set", "note", "void", "adopt", "not", "by", "because", "card", "waives", "turn", "finish"}
    | {"legal", "illegal", "doubtful", "unchecked", "result", "roll", *FILLERS}
)


def verb_among(key: str, verbs: Collection[str]) -> str | None:
    """The verb that `key` is a form of: `moves` is `move`, and `launches` is `launch`."""
    if key in verbs:
        return key
    for form in (key.removesuffix("s"), key.removesuffix("es")):
        if form in verbs:
            return form
    return None


@cache
def _plain_faces(sides: int) -> dict[str, int | None]:
    return {**{str(face): face for face in faces_of(sides)}, "?": None}


class Words:
    """Every method that reads a word also notes its canonical spelling in `said`."""

    __slots__ = ("at", "comment", "declared", "keys", "missed", "offered", "raw", "said")

    def __init__(self, line: str) -> None:
        if len(line.removeprefix("void ")) > limits.LINE_CHARACTERS:
            raise Unreadable(f"This line is longer than {limits.LINE_CHARACTERS:,} characters. Shorten it.")
        self.raw, self.keys, self.comment = tokenise(line)
        self.at = 0
        self.said: list[str] = []
        # What could have followed the last word.
        self.offered: list[str] = []
        self.declared = ""
        # The optional words that were looked for in vain, and where.
        self.missed: list[tuple[int, Collection[str]]] = []

    @property
    def done(self) -> bool:
        return self.at >= len(self.keys)

    @property
    def canonical(self) -> str:
        return " ".join(self.said)

    def peek(self, ahead: int = 0) -> str:
        """A coming word in lower case, or "" past the end. A quoted word never equals a keyword."""
        at = self.at + ahead
        return self.keys[at] if at < len(self.keys) else ""

    @property
    def quoted(self) -> bool:
        return self.peek().startswith(QUOTED)

    def take(self, canonical: str) -> str:
        """Pass the next word, which the caller has understood as `canonical`."""
        self.at += 1
        self.said.append(canonical)
        return canonical

    def accept(self, *keywords: str) -> str | None:
        """Read one of these keywords if it comes next."""
        if self.at >= len(self.keys):
            self.offered += keywords
            return None
        key = self.keys[self.at]
        if key in keywords:
            return self.take(key)
        self.missed.append((self.at, keywords))
        return None

    def keyword(self, keywords: Collection[str], what: str) -> str:
        """Read one of these keywords. `what` names them in an error, as in "a direction"."""
        key = self.keys[self.at] if self.at < len(self.keys) else ""
        if key not in keywords:
            self.refuse(what, keywords)
        self.at += 1
        self.said.append(key)
        return key

    def verb(self, verbs: Collection[str], what: str = "an action") -> str:
        """Read a verb in either form, and drop a `to`, `at` or `into` after it."""
        verb = verb_among(self.peek(), verbs)
        if verb is None:
            self.refuse(what, verbs)
        self.take(verb)
        self.skip_filler()
        return verb

    def skip_filler(self) -> None:
        if self.at < len(self.keys) and self.keys[self.at] in FILLERS:
            self.at += 1

    def find(self, names: Collection[str], ahead: int = 0) -> str | None:
        """Which of these names a coming word is, without reading it."""
        at = self.at + ahead
        if at >= len(self.keys):
            self.offered += map(spell, names)
            return None
        if self.raw[at] in names:
            return self.raw[at]
        key = self.keys[at].removeprefix(QUOTED)
        keys = folded(names)
        return list(names)[keys.index(key)] if key in keys else None

    def name(self, names: Collection[str], what: str) -> str:
        """Read one of these names, and give it as it was declared."""
        name = self.find(names)
        if name is None:
            self.refuse(what, [spell(name) for name in names])
        self.at += 1
        self.said.append(spell(name))
        return name

    def new_name(self, what: str, taken: Collection[str] = (), reserved: Collection[str] = RESERVED) -> str:
        """Read a name that is being declared."""
        if self.done:
            self.refuse(f"a name for {what}")
        name, key = " ".join(self.raw[self.at].split()), self.peek().removeprefix(QUOTED)
        if self.find(taken):
            raise Unreadable(f"The name {name} is already in use. Give {what} another.")
        self.declared = key
        if key in reserved or key.isdigit() or key == "?":
            raise Unreadable(f"{name} means something else in a line. Give {what} another name.")
        if not self.quoted and not is_one_word(name):
            raise Unreadable(f"A name is one word, or quoted. Write {quote(name)}.")
        if not 0 < len(name) <= limits.NAME_CHARACTERS or not name.isprintable():
            raise Unreadable(f"A name has 1 to {limits.NAME_CHARACTERS} printable characters.")
        self.take(spell(name))
        return name

    def at_number(self) -> bool:
        digits = self.peek().removeprefix("-").removeprefix("+")
        return digits.isdecimal() and len(digits) < 10

    def number(self, what: str, low: int = 0, high: int = 999) -> int:
        if not self.at_number():
            self.refuse(f"{what}, in digits")
        number = int(self.peek())
        if not low <= number <= high:
            raise Unreadable(f"{number} cannot be {what}. Give a number from {low} to {high}.")
        self.take(str(number))
        return number

    def faces(self, sides: int) -> Faces:
        """Read one or more dice. A `?` gives None, and a D10's `10` its 0."""
        keys, end, plain = self.keys, self.at, _plain_faces(sides)
        while end < len(keys) and keys[end] in plain:
            end += 1
        if self.at < end <= self.at + limits.DICE and (end == len(keys) or keys[end].isalpha()):
            # Nearly every roll is spelt as we would spell it.
            said = keys[self.at : end]
            self.said += said
            self.at = end
            return tuple(map(plain.__getitem__, said))
        possible = faces_of(sides)
        faces: list[int | None] = []
        while self.peek() == "?" or self.at_number():
            face = None if self.peek() == "?" else int(self.peek())
            if face == sides == 10:
                face = 0
            if face is not None and face not in possible:
                raise Unreadable(
                    f"A D{sides} has no face {face}. Give each die from {possible[0]} to {possible[-1]}, "
                    "with spaces between, or ? for one that nobody remembers."
                )
            self.take("?" if face is None else str(face))
            faces.append(face)
        if not faces:
            self.refuse("the dice rolled", [*map(str, possible), "?"])
        if len(faces) > limits.DICE:
            raise Unreadable(f"A roll has at most {limits.DICE} dice.")
        return tuple(faces)

    def text(self, what: str) -> str:
        """Read quoted words, or a single bare one."""
        if self.done:
            self.refuse(f"{what}, in quotes")
        text = " ".join(self.raw[self.at].split())
        self.take(quote(text))
        return text

    def rest(self) -> str:
        """Read all that is left, whatever it is."""
        start = len(self.said)
        while not self.done:
            word = self.raw[self.at]
            self.take(quote(word) if self.quoted else word)
        return " ".join(self.said[start:])

    def end(self) -> None:
        """No word is ever skipped. Call this before judging, so that a typo is reported as one."""
        if self.at < len(self.keys):
            word, expected = self.raw[self.at], self._missed_here()
            close = nearest(word, expected)
            advice = f"Did you mean {close}?" if close else "Remove it, or start a comment with #."
            message = f"“{word}” does not belong after “{self.canonical}”. {advice}"
            raise Unreadable(message, meant=(word, close))

    def refuse(self, what: str, expected: Iterable[str] = ()) -> NoReturn:
        """Fail because the next word is not `what`."""
        expected = tuple(expected)
        if self.done:
            self.offered += expected
            hint = f" {suggestion('', expected)}" if expected else ""
            raise Unreadable(f"The line stops short: it needs {what}.{hint}", expected=expected)
        word = self.raw[self.at]
        close = nearest(word, (*expected, *self._missed_here()))
        hint = f" Did you mean {close}?" if close else f" {suggestion(word, expected)}" if expected else ""
        message = f"“{word}” is not {what}.{hint}"
        raise Unreadable(message, expected=expected, unknown=fold(word), meant=(word, close))

    def _missed_here(self) -> list[str]:
        return [keyword for at, keywords in self.missed if at == self.at for keyword in keywords]
