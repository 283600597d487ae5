"""Where each tile of a terrain goes: by its `at`, else by its links, else wherever there is room."""

from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import count
from typing import NamedTuple

from domain.titles.sabotage.position import Tile
from web.drawing.shapes import Box

GUTTER = 14
MARGIN = 14
STEPS = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}

_SQUARE_TILE = (156, 156)
# A long terrain is drawn small on a phone, so its tiles take in height what they lack in width.
_NARROW_TILE = (128, 180)
# Tiles that nothing places are set side by side, up to this many columns.
_SHELF = 4

Cell = tuple[int, int]


class _Plan(NamedTuple):
    name: str
    at: Cell | None
    # Each neighbour on this terrain, and its direction.
    links: tuple[tuple[str, str], ...]


@dataclass(frozen=True, eq=False)
class Layout:
    cells: dict[str, Cell]
    boxes: dict[str, Box]
    columns: int
    view: Box


def lay_out(tiles: Sequence[Tile]) -> Layout:
    names = {tile.name for tile in tiles}
    plans = (
        _Plan(tile.name, tile.at, tuple((to, way.direction) for to, way in tile.links.items() if to in names))
        for tile in tiles
    )
    return _lay_out(tuple(plans))


@lru_cache(maxsize=128)
def _lay_out(plans: tuple[_Plan, ...]) -> Layout:
    cells = _closed_up(_place({plan.name: plan for plan in plans}))
    columns, rows = _extent(cells.values())
    width, height = _NARROW_TILE if columns >= 4 and columns - rows >= 2 else _SQUARE_TILE
    across, down = width + GUTTER, height + GUTTER
    boxes = {name: Box(column * across, row * down, width, height) for name, (column, row) in cells.items()}
    view = Box(0, 0, columns * across - GUTTER, rows * down - GUTTER).inset(-MARGIN)
    return Layout(cells, boxes, columns, view)


def _place(plans: dict[str, _Plan]) -> dict[str, Cell]:
    cells = _closed_up(_grow(plans, {name: plan.at for name, plan in plans.items() if plan.at}))
    for name in plans:
        if name not in cells:
            island = _closed_up(_grow(plans, {name: (0, 0)}))
            east, south = _room_for(island, set(cells.values()))
            cells |= {tile: (column + east, row + south) for tile, (column, row) in island.items()}
    return cells


def _grow(plans: dict[str, _Plan], seeds: dict[str, Cell]) -> dict[str, Cell]:
    """The seeds, and all that their links reach. A tile whose cell is taken waits for the rest."""
    cells: dict[str, Cell] = {}
    taken: set[Cell] = set()
    waiting = deque((name, cell, "") for name, cell in seeds.items())
    crowded_out: deque[tuple[str, Cell, str]] = deque()
    while waiting or crowded_out:
        first_try = bool(waiting)
        name, cell, direction = (waiting or crowded_out).popleft()
        if name in cells:
            continue
        if cell in taken and first_try:
            crowded_out.append((name, cell, direction))
            continue
        column, row = cells[name] = _nearest_free(cell, direction, taken)
        taken.add(cells[name])
        for neighbour, way in plans[name].links:
            if neighbour not in seeds:
                waiting.append((neighbour, (column + STEPS[way][0], row + STEPS[way][1]), way))
    return cells


def _nearest_free(cell: Cell, direction: str, taken: set[Cell]) -> Cell:
    """To one side, so that the tile still lies in the direction that its link gives."""
    column, row = cell
    shifts = (side * reach for reach in count() for side in (1, -1))
    sideways = direction in ("east", "west")
    candidates = ((column, row + shift) if sideways else (column + shift, row) for shift in shifts)
    return next(candidate for candidate in candidates if candidate not in taken)


def _room_for(island: dict[str, Cell], taken: set[Cell]) -> Cell:
    width = _extent(island.values())[0]
    starts = range(max(_SHELF, _extent(taken)[0], width) - width + 1)
    return next(
        (east, south)
        for south in count()
        for east in starts
        if taken.isdisjoint((column + east, row + south) for column, row in island.values())
    )


def _closed_up(cells: dict[str, Cell]) -> dict[str, Cell]:
    """Counted from 0, with at most one empty column or row between two tiles."""
    columns = _renumbered(column for column, _ in cells.values())
    rows = _renumbered(row for _, row in cells.values())
    return {name: (columns[column], rows[row]) for name, (column, row) in cells.items()}


def _renumbered(lines: Iterable[int]) -> dict[int, int]:
    numbers: dict[int, int] = {}
    number = -2
    for line in sorted(set(lines)):
        number = numbers[line] = number + (1 if line - 1 in numbers else 2)
    return numbers


def _extent(cells: Iterable[Cell]) -> Cell:
    columns, rows = zip((0, 0), *cells, strict=True)
    return max(columns) + 1, max(rows) + 1
