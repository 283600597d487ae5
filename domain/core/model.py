"""A game as the domain sees it: its position and its facts."""

from collections.abc import Iterable, Iterator
from functools import reduce
from operator import or_
from typing import Any, Generic, TypeVar

import msgspec

from domain.core.facts import COMMON_FACTS, Fact
from domain.core.position import Position

P = TypeVar("P", bound=Position)


def descendants(base: type[Any]) -> Iterator[type[Any]]:
    for child in base.__subclasses__():
        yield child
        yield from descendants(child)


def union_of(types: Iterable[type[Any]]) -> Any:
    return reduce(or_, types)


class Model(Generic[P]):
    """`family` is the base class of the game's facts. Import them all before making the model."""

    def __init__(self, name: str, position: type[P], family: type[Fact]) -> None:
        self.name = name
        self.empty = position
        self.facts: tuple[type[Fact], ...] = tuple(descendants(family))
        self._decoder = msgspec.msgpack.Decoder(position)
        latest: Any = tuple[union_of(COMMON_FACTS + self.facts), ...]  # type: ignore[misc]
        # In a struct, since msgspec works out any other type anew for each conversion.
        self._latest: Any = msgspec.defstruct("Latest", [("facts", latest)], array_like=True)

    def freeze(self, position: P) -> bytes:
        return msgspec.msgpack.encode(position)

    def thaw(self, checkpoint: bytes) -> P:
        position = self._decoder.decode(checkpoint)
        position.latest = msgspec.convert((position.latest,), self._latest).facts
        return position

    def copy(self, position: P) -> P:
        return self.thaw(self.freeze(position))
