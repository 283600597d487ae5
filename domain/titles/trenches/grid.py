"""Areas: a column letter from west to east, and a row number from north to south."""

from collections.abc import Iterator
from functools import lru_cache
from string import ascii_uppercase

MOST_COLUMNS = len(ascii_uppercase)
MOST_ROWS = 99


def area_at(column: int, row: int) -> str:
    """Both count from 1."""
    return f"{ascii_uppercase[column - 1]}{row}"


# The column and the row of every area that a map can have.
AREAS = {area_at(c, r): (c, r) for c in range(1, MOST_COLUMNS + 1) for r in range(1, MOST_ROWS + 1)}


def coordinates(area: str) -> tuple[int, int]:
    return AREAS[area]


@lru_cache(maxsize=16384)
def distance(one: str, other: str) -> int:
    """In orthogonal steps."""
    (column, row), (other_column, other_row) = AREAS[one], AREAS[other]
    return abs(column - other_column) + abs(row - other_row)


@lru_cache(maxsize=4096)
def beeline(origin: str, goal: str) -> tuple[str, ...]:
    """The areas entered on a shortest way: along the row, then along the column."""
    (column, row), (to_column, to_row) = AREAS[origin], AREAS[goal]
    along = [area_at(c, row) for c in _steps(column, to_column)]
    return (*along, *(area_at(to_column, r) for r in _steps(row, to_row)))


def _steps(start: int, end: int) -> range:
    way = 1 if end > start else -1
    return range(start + way, end + way, way)


@lru_cache(maxsize=16384)
def in_line(one: str, other: str) -> bool:
    return one[0] == other[0] or one[1:] == other[1:]


def rectangle(corner: str, opposite: str) -> Iterator[str]:
    (west, east), (north, south) = map(sorted, zip(coordinates(corner), coordinates(opposite), strict=True))
    return (area_at(column, row) for column in range(west, east + 1) for row in range(north, south + 1))


@lru_cache(maxsize=4096)
def between(one: str, other: str) -> tuple[str, ...]:
    """The areas that a line of fire passes. There is none but along a row or a column."""
    return beeline(one, other)[:-1] if in_line(one, other) else ()


@lru_cache(maxsize=1024)
def around(area: str, reach: int, columns: int, rows: int) -> tuple[str, ...]:
    """The other areas of a map of this size that are at most so far from it."""
    column, row = AREAS[area]
    return tuple(
        area_at(c, r)
        for c in range(max(1, column - reach), min(columns, column + reach) + 1)
        for r in range(max(1, row - reach), min(rows, row + reach) + 1)
        if 0 < abs(c - column) + abs(r - row) <= reach
    )
