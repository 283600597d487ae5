"""What was drawn a moment ago, for the next visitor who asks for the same."""

from collections.abc import Callable, Hashable
from contextlib import suppress
from typing import Generic, TypeVar

from eventsourcing.application import LRUCache

T = TypeVar("T")


class Recent(Generic[T]):
    def __init__(self, size: int) -> None:
        self._kept: LRUCache[Hashable, T] = LRUCache(size)

    def get(self, key: Hashable, make: Callable[[], T]) -> T:
        with suppress(KeyError):
            return self._kept.get(key)
        self._kept.put(key, made := make())
        return made
