"""Notes kept as a table, with a column for each piece and a row for each turn."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from adjudicator.analysis.notes.spelling import plain

_SEPARATORS = tuple(map(re.compile, (r"\|", r"\t", ";", r" {2,}")))
_EVENT = ("event", "events", "ev", "evt", "card", "wind")


class Cell(NamedTuple):
    # The piece that heads its column, or "".
    owner: str
    text: str


class Columns(NamedTuple):
    separator: re.Pattern[str]
    heads: list[str]
    # Its rows start with a separator.
    is_framed: bool

    def cells(self, row: str) -> Iterator[Cell]:
        """None if the line is no row. A row may lack its last cells, unless only spaces set them apart."""
        texts = self.separator.split(row)[self.is_framed :]
        if len(texts) < 2 or (" " in self.separator.pattern and len(texts) != len(self.heads)):
            return
        for head, text in zip([*self.heads, *[""] * len(texts)], map(str.strip, texts), strict=False):
            if plain(text) or "?" in text or not text.isascii():
                yield Cell("", f"event {text}") if head in _EVENT else Cell(head, text)


def columns_of(line: str, piece_named: Callable[[str], str]) -> Columns | None:
    """If the line is such a table's head: it names two pieces or more, each in a cell of its own."""
    for separator in _SEPARATORS:
        texts = [text.strip(" *_") for text in separator.split(line)]
        heads = [plain(text) if plain(text) in _EVENT else piece_named(text) for text in texts]
        pieces = [head for head in heads if head and head not in _EVENT]
        others = [text for text, head in zip(texts, heads, strict=True) if not head]
        if len(set(pieces)) > 1 and all(len(text.split()) < 3 and not text[-1:].isdigit() for text in others):
            is_framed = not texts[0] and not heads[1]
            # The corner above the turns may be empty, and then it is lost with the line's indent.
            return Columns(separator, ([""] * bool(heads[0]) + heads)[is_framed:], is_framed)
    return None
