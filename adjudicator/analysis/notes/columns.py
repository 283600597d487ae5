"""Notes kept as a table: pieces against turns, either way round, or else a row for each deed."""

import csv
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import dropwhile
from string import digits
from typing import NamedTuple

from adjudicator.analysis.notes.english import TURN_WORDS
from adjudicator.analysis.notes.spelling import plain

_SEPARATORS = tuple(map(re.compile, (r"\|", r"\t", ";", r" {2,}", ",")))
_EVENT = ("event", "events", "ev", "evt", "card", "wind")
_TURN = re.compile(r"\W*(?:[^\W\d]{1,5}\W?)?(\d{1,3})\W*")
# The parts of a deed, and the heads of their columns.
_PARTS = {
    "turn": "turn t round rd rnd gt",
    "event": " ".join(_EVENT),
    "doer": "who man unit piece commando actor figure fig firer name soldier character char model",
    "deed": "action actions does did what deed order orders act move activity",
    "from": "from",
    "aim": "target tgt whom to",
    "dice": "die dice roll rolls rolled dr d6 d10",
    "ammo": "ammo",
    "side": "side team nation player",
}
_HEADS = {head: part for part, heads in _PARTS.items() for head in heads.split()}


class Cell(NamedTuple):
    # The piece that heads its column, or "".
    owner: str
    text: str
    # The turn that it opens.
    turn: str = ""


@dataclass
class Columns:
    """A column for each piece."""

    separator: re.Pattern[str]
    heads: list[str]
    # Its rows start with a separator.
    is_framed: bool

    def cells(self, row: str) -> Iterator[Cell]:
        """None if the line is no row."""
        for at, (head, text) in enumerate(self._filled(row)):
            if turn := not at and not head and re.fullmatch(r"\W*(\d{1,3})\W*", text):
                yield Cell("", "", turn[1])
            else:
                yield Cell("", f"event {text}") if head in _EVENT else Cell(head, text)

    def _filled(self, row: str) -> list[tuple[str, str]]:
        """Each cell with its head. A row may lack its last cells, unless a space or a comma parts them."""
        texts = _split(self.separator, row)[self.is_framed :]
        if len(texts) < 2 or (self.separator.pattern[0] in " ," and len(texts) != len(self.heads)):
            return []
        pairs = zip([*self.heads, *[""] * len(texts)], map(str.strip, texts), strict=False)
        return [(head, text) for head, text in pairs if plain(text) or "?" in text or not text.isascii()]


@dataclass
class Rows(Columns):
    """A row for each deed."""

    piece_named: Callable[[str], str]
    # It is written with a space after each separator.
    is_spaced: bool
    _event: tuple[str, str] = ("", "")

    def cells(self, row: str) -> Iterator[Cell]:
        filled = [(part, text) for part, text in self._filled(row) if text not in "–—”″〃"]
        said = dict(reversed(filled))
        turn = _TURN.fullmatch(said.get("turn", ""))
        is_prose = self.separator.pattern == "," and not self.is_spaced and ", " in re.sub('".*"', "", row)
        # A row that lost its first, empty cells is read as any other line is.
        if not filled or is_prose or ("turn" in said and not turn):
            return
        yield Cell("", "", turn[1] if turn else "")
        if "event" in said and self._event != (event := (said.get("turn", ""), said["event"])):
            self._event = event
            yield Cell("", f"event {said['event']}")
        told = list(dropwhile(self._only_sorts, (e for e in filled if e[0] not in ("turn", "event"))))
        parts = [part for part, _ in told]
        if "aim" in parts and "dice" in parts[: parts.index("aim")]:
            told.insert(parts.index("dice"), told.pop(parts.index("aim")))
        words = [f"{part} {text}" if part in ("from", "ammo") else text for part, text in told]
        # "gas D6 | drift" is one clause.
        is_whole = " " in said.get("doer", "") and any(map(str.isdigit, said["doer"]))
        bar = " | " if len(words) <= len(self.heads) else "|"
        yield Cell("", bar.join(words).replace(bar, " ", is_whole))

    def _only_sorts(self, cell: tuple[str, str]) -> bool:
        """A row's number, or its side."""
        part, text = cell
        return text.isdecimal() or (part == "side" and text.isalpha() and not self.piece_named(text))


@dataclass
class Turns(Columns):
    """A column for each turn, and a row for each piece or for the like of events."""

    piece_named: Callable[[str], str]

    def cells(self, row: str) -> Iterator[Cell]:
        (head, label), *filled = self._filled(row) or [("", "")]
        owner = self.piece_named(label)
        for turn, text in filled if label and not head else ():
            if turn:
                yield Cell(owner, text if owner else f"{label} {text}", turn)


def _split(separator: re.Pattern[str], line: str) -> list[str]:
    """A spreadsheet quotes a cell that holds its separator."""
    if separator.pattern in ",;":
        return next(csv.reader([line], delimiter=separator.pattern))
    return separator.split(line)


def table_of(line: str, piece_named: Callable[[str], str]) -> Columns | None:
    """If the line is a table's head: it names two pieces or more, some turns, or the parts of a deed."""
    for separator in _SEPARATORS:
        texts = [text.strip(" *_") for text in _split(separator, line)]
        table = _by_piece(separator, texts, piece_named) or _by_turn(separator, texts, piece_named)
        if table := table or _by_deed(separator, texts, line, piece_named):
            return table
    return None


def _by_piece(separator: re.Pattern[str], texts: list[str], named: Callable[[str], str]) -> Columns | None:
    heads = [plain(text) if plain(text) in _EVENT else named(text) for text in texts]
    pieces = [head for head in heads if head and head not in _EVENT]
    others = [text for text, head in zip(texts, heads, strict=True) if not head]
    # A list of names has commas too.
    is_list = separator.pattern == "," and _HEADS.get(plain(texts[0])) != "turn"
    # "fr1 | fires | de1" is a deed.
    between = zip(heads, heads[1:], texts[1:], heads[2:], strict=False)
    is_deed = any(
        one in pieces and other in pieces and not head and text.islower()
        for one, head, text, other in between
    )
    if (
        len(set(pieces)) < 2
        or is_list
        or is_deed
        or any(len(t.split()) > 2 or t[-1:].isdigit() for t in others)
    ):
        return None
    return Columns(separator, *_with_corner(texts, heads))


def _with_corner(texts: list[str], heads: list[str]) -> tuple[list[str], bool]:
    """The heads of a grid's columns, and whether its rows start with a separator."""
    is_framed = not texts[0] and not heads[1]
    # The corner may be empty, and then it is lost with the line's indent.
    return ([""] * bool(heads[0]) + heads)[is_framed:], is_framed


def _by_turn(separator: re.Pattern[str], texts: list[str], named: Callable[[str], str]) -> Turns | None:
    heads = [found[1] if (found := _TURN.fullmatch(text)) and not named(text) else "" for text in texts]
    turns = [int(head) for head in heads if head]
    if len(turns) < 3 or turns != list(range(turns[0], turns[0] + len(turns))):
        return None
    words = {plain(text).rstrip(digits) for text, head in zip(texts, heads, strict=True) if head}
    corner = [_HEADS.get(plain(text)) for text, head in zip(texts, heads, strict=True) if text and not head]
    # Bare numbers may be dice, or a row of events.
    is_bare = words == {""} and separator.pattern in (r"\|", r"\t") and corner in ([], ["turn"], ["doer"])
    if not is_bare and not (len(words) == 1 and words.pop() in (*TURN_WORDS, "gt") and len(corner) < 2):
        return None
    return Turns(separator, *_with_corner(texts, heads), named)


def _by_deed(
    separator: re.Pattern[str], texts: list[str], line: str, named: Callable[[str], str]
) -> Rows | None:
    heads = [_HEADS.get(plain(re.split(r"[/( ]", text)[0]), "") for text in texts]
    is_short = all(len(text.split()) < 4 and not named(text) for text in texts)
    if not is_short or not {"doer", "deed"} <= set(heads) or len(list(filter(None, texts))) < 3:
        return None
    return Rows(separator, heads[not texts[0] :], not texts[0], named, ", " in line)
