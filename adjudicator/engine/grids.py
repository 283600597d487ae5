"""What an owner may enter of a game, as grids to tap. Each grid spells itself in the record's notation."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple


class Question(NamedTuple):
    """A row of a grid. `answers` gives each value's label; with none, the answer is typed."""

    key: str
    label: str
    answers: Mapping[str, str] = {}
    # The rows that share it stand under this heading.
    part: str = ""
    # It is asked only if the row with this key has one of these answers.
    asked_if: tuple[str, Sequence[str]] | None = None


class Grid(ABC):
    # A table's option, or the word that starts a piece of equipment's line.
    name: str
    title: str
    hint: str = ""
    # The made-up value to try a table out with, if not its option's example.
    trial: str = ""
    # Such as "up to", where the number of steps that it checks depends on what it says.
    bound: str = ""

    @abstractmethod
    def questions(self) -> Iterable[Question]: ...

    @abstractmethod
    def answers(self, text: str) -> dict[str, str]:
        """What a readable text says, by key. An empty one gives the answers to start from."""

    @abstractmethod
    def text(self, answers: Mapping[str, str]) -> str:
        """Unchecked: whoever reads it names what is wrong."""


class Contents(NamedTuple):
    """What a game's box may hold, beside cards and plain options. A title's `box_contents` gives it."""

    tables: Sequence[Grid] = ()
    equipment: Sequence[Grid] = ()
