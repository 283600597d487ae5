"""Where each area of the map goes."""

from functools import cache

from domain.titles.trenches.grid import coordinates
from web.drawing.shapes import Box, Point

AREA = 48
# The band along the north and west edges that holds the coordinates.
BAND = 22
MARGIN = 8


@cache
def box_of(area: str) -> Box:
    column, row = coordinates(area)
    return Box((column - 1) * AREA, (row - 1) * AREA, AREA, AREA)


@cache
def centre_of(area: str) -> Point:
    return box_of(area).centre


def view_of_map(columns: int, rows: int) -> Box:
    return Box(-BAND, -BAND, columns * AREA + BAND + MARGIN, rows * AREA + BAND + MARGIN)
