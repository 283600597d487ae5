"""The constructed example games, and the ready positions for quick questions."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from domain.titles import GAMES

_FOLDER = Path(__file__).parent


@dataclass(frozen=True)
class Example:
    game: str
    name: str
    text: str

    @property
    def disputes_path(self) -> Path:
        return _FOLDER / self.game / "examples" / f"{self.name}.toml"

    @property
    def id(self) -> str:
        return f"example-{self.game}-{self.name}"


def _read(folder: str) -> Iterator[Example]:
    for game in GAMES:
        for path in sorted((_FOLDER / game / folder).glob("*.txt")):
            yield Example(game, path.stem, path.read_text(encoding="utf-8"))


@cache
def examples() -> tuple[Example, ...]:
    return tuple(_read("examples"))


@cache
def questions() -> tuple[Example, ...]:
    return tuple(_read("questions"))
