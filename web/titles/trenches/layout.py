"""Where each area of the map goes."""

from functools import cache
from math import ceil

from domain.titles.trenches.grid import coordinates
from web.drawing.shapes import Box, Point

AREA = 48
# The band along the north and west edges that holds the coordinates.
BAND = 22
MARGIN = 8
# The heading of the tray, and each row of it.
_TRAY_HEAD, _TRAY_ROW = 36, 56


@cache
def box_of(area: str) -> Box:
    column, row = coordinates(area)
    return Box((column - 1) * AREA, (row - 1) * AREA, AREA, AREA)


@cache
def centre_of(area: str) -> Point:
    return box_of(area).centre


def tray_slot(place: int, columns: int, rows: int) -> Box:
    row, column = divmod(place, columns)
    return Box(column * AREA, rows * AREA + _TRAY_HEAD + row * _TRAY_ROW, AREA, AREA)


def tray(men: int, columns: int, rows: int) -> Box:
    """Under the map, for so many men whose place is unknown."""
    height = _TRAY_HEAD + ceil(men / columns) * _TRAY_ROW
    return Box(0, rows * AREA + MARGIN, columns * AREA, height - MARGIN)


def view_of_map(columns: int, rows: int, unplaced: int = 0) -> Box:
    below = tray(unplaced, columns, rows).height + MARGIN if unplaced else 0
    return Box(-BAND, -BAND, columns * AREA + BAND + MARGIN, rows * AREA + BAND + MARGIN + below)
