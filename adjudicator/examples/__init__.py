"""The constructed example games, and the ready positions for quick questions. A folder for each game."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from domain.games import GAMES

_FOLDER = Path(__file__).parent


@dataclass(frozen=True)
class Example:
    game: str
    name: str
    text: str

    @property
    def id(self) -> str:
        return f"example-{self.game}-{self.name}"


def _read(folder: Path) -> Iterator[Example]:
    for game in GAMES:
        for path in sorted((folder / game).glob("*.txt")):
            yield Example(game, path.stem, path.read_text(encoding="utf-8"))


@cache
def examples() -> tuple[Example, ...]:
    return tuple(_read(_FOLDER))


@cache
def questions() -> tuple[Example, ...]:
    return tuple(_read(_FOLDER / "questions"))
