"""What the tables share: each is read from an option's text, spells itself, and gives its rows."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import groupby
from typing import Any, ClassVar, NamedTuple, Self

from adjudicator.engine.errors import Unreadable
from adjudicator.engine.notation.spelling import QUOTED, listing
from adjudicator.engine.notation.words import Words
from adjudicator.engine.options import Options

# What an area may be or hold, as costs, blocks and modifiers name it.
TRAITS = {
    "wire": "barbed wire",
    "trunk": "a tree trunk",
    "surprise": "a Surprise marker",
    "gas": "gas",
    "trench": "the trench",
    "round": "a round area",
    "square": "a square area",
    "man": "another man",
}
# The whole of a table in which no row has an effect.
NOTHING = "none"

_SPAN = re.compile(r"(\d\d?)(?:-(\d\d?))?", re.ASCII)


class Row(NamedTuple):
    """One row of a grid. `values` are the usual ones to tap, among them "" if it may be left out."""

    key: str
    label: str
    values: tuple[str, ...]
    value: str


class Table(ABC):
    option: ClassVar[str]
    title: ClassVar[str]
    question: ClassVar[str]
    # Made up, as are all values that we show.
    example: ClassVar[str]
    rules: ClassVar[tuple[str, ...]]

    @classmethod
    def of(cls, options: Options) -> Self | None:
        """The one that this game is played with, if it is given."""
        text = options.values[cls.option]
        return _parsed(cls, text) if text else None

    @classmethod
    def parse(cls, text: str) -> Self:
        try:
            return cls.read(text)
        except Unreadable as error:
            raise Unreadable(f"{cls.option}: {error} For example: {cls.example}") from None

    @classmethod
    def canonical(cls, text: str) -> str:
        return str(cls.parse(text))

    @classmethod
    @abstractmethod
    def read(cls, text: str) -> Self: ...


@lru_cache(maxsize=256)
def _parsed(table: type[Table], text: str) -> Any:
    return table.parse(text)


class Grid(Table):
    """A value for each row's key. One made from cells is unchecked until its text is parsed."""

    def __init__(self, cells: Mapping[str, str] | None = None) -> None:
        self.cells = {key: value for key, value in (cells or {}).items() if value}

    @classmethod
    def read(cls, text: str) -> Self:
        words = words_of(text)
        return cls({} if words.keys in ([NOTHING], ["nothing"]) else cls.read_cells(words))

    @classmethod
    def read_cells(cls, words: Words) -> dict[str, str]:
        cells: dict[str, str] = {}
        while not (cells and words.done):
            for key, value in cls.read_entry(words):
                if key in cells:
                    raise Unreadable(f"{cls.name_of(key)} is given twice. Keep one.")
                cells[key] = value
        return cells

    @classmethod
    def name_of(cls, key: str) -> str:
        return f"“{key}”"

    @classmethod
    @abstractmethod
    def read_entry(cls, words: Words) -> Iterable[tuple[str, str]]:
        """The cells up to the next comma, which may have been left out."""

    @abstractmethod
    def layout(self) -> Iterable[tuple[str, str, tuple[str, ...]]]:
        """Each row's key, label and usual values."""

    def rows(self) -> list[Row]:
        return [Row(key, label, values, self.cells.get(key, "")) for key, label, values in self.layout()]

    def __str__(self) -> str:
        return ", ".join(f"{row.key} {row.value}" for row in self.rows() if row.value) or NOTHING


class DieGrid(Grid):
    """A row for each face of a die."""

    faces: Sequence[int]
    values: ClassVar[tuple[str, ...]]

    @classmethod
    def read(cls, text: str) -> Self:
        return cls(cls.read_cells(words_of(text))).complete()

    @classmethod
    def name_of(cls, key: str) -> str:
        return f"Face {key}"

    @classmethod
    def read_entry(cls, words: Words) -> Iterable[tuple[str, str]]:
        faces = _read_faces(words)
        while at_face(words):
            faces += _read_faces(words)
        value = cls.read_value(words)
        return [(str(face), value) for face in faces]

    @classmethod
    @abstractmethod
    def read_value(cls, words: Words) -> str: ...

    def complete(self) -> Self:
        keys = [str(face) for face in self.faces]
        if strange := [key for key in self.cells if key not in keys]:
            raise Unreadable(
                f"There is no row for {listing(strange, 'or')}: the faces are {keys[0]} to {keys[-1]}."
            )
        if missing := [key for key in keys if key not in self.cells]:
            raise Unreadable(
                f"Nothing is given for face {listing(missing, 'or')}. Each face needs its result."
            )
        return self

    def layout(self) -> Iterable[tuple[str, str, tuple[str, ...]]]:
        return ((str(face), str(face), self.values) for face in self.faces)

    def runs(self) -> Iterator[str]:
        for value, run in groupby(self.rows(), key=lambda row: row.value):
            first, *rest = (row.key for row in run)
            if value:
                yield f"{first}-{rest[-1]} {value}" if rest else f"{first} {value}"

    def __str__(self) -> str:
        return ", ".join(self.runs())


def words_of(text: str) -> Words:
    """Without the colons and semicolons that people put in a table, or quotes around the whole."""
    words = Words(text)
    if len(words.keys) == 1 and words.quoted:
        words = Words(words.raw[0])
    kept = [
        (raw, key) if key.startswith(QUOTED) else (raw.strip(":;"), key.strip(":;"))
        for raw, key in zip(words.raw, words.keys, strict=True)
        if key.strip(":;=")
    ]
    words.raw, words.keys = [raw for raw, _ in kept], [key for _, key in kept]
    return words


def read_trait(words: Words, *others: str) -> str:
    plural = "man" if words.peek() == "men" else words.peek().removesuffix("s")
    return words.take(plural) if plural in TRAITS else words.keyword((*TRAITS, *others), "a thing on the map")


def at_face(words: Words) -> bool:
    return words.peek()[:1].isdecimal()


def _read_faces(words: Words) -> list[int]:
    """`3` or `1-3`. A 10 is the D10's 0."""
    span = words.peek()
    while span and words.peek(1) and (span.endswith("-") or words.peek(1).startswith("-")):
        words.at += 1
        span += words.peek()
    if not (match := _SPAN.fullmatch(span)):
        words.refuse("a face of the die, or a run such as 1-3")
    words.take(span)
    low, high = int(match[1]), int(match[2] or match[1])
    if high < low:
        raise Unreadable(f"The run {span} goes backwards.")
    return [0 if face == 10 else face for face in range(low, high + 1)]
