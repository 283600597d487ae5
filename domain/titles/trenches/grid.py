"""Areas: a column letter from west to east, and a row number from north to south."""

from collections.abc import Iterator
from functools import cache, lru_cache
from string import ascii_uppercase

MOST_COLUMNS = len(ascii_uppercase)
MOST_ROWS = 99


def area_at(column: int, row: int) -> str:
    """Both count from 1."""
    return f"{ascii_uppercase[column - 1]}{row}"


@cache
def coordinates(area: str) -> tuple[int, int]:
    """The column and the row, both counted from 1."""
    return ascii_uppercase.index(area[0]) + 1, int(area[1:])


def distance(one: str, other: str) -> int:
    """In orthogonal steps."""
    (column, row), (other_column, other_row) = coordinates(one), coordinates(other)
    return abs(column - other_column) + abs(row - other_row)


def in_line(one: str, other: str) -> bool:
    return one[0] == other[0] or one[1:] == other[1:]


def rectangle(corner: str, opposite: str) -> Iterator[str]:
    (west, east), (north, south) = map(sorted, zip(coordinates(corner), coordinates(opposite), strict=True))
    return (area_at(column, row) for column in range(west, east + 1) for row in range(north, south + 1))


@lru_cache(maxsize=4096)
def between(one: str, other: str) -> tuple[str, ...]:
    """The areas that a line of fire passes. There is none but along a row or a column."""
    return tuple(a for a in rectangle(one, other) if a not in (one, other)) if in_line(one, other) else ()
