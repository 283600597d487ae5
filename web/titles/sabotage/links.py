"""What lies between tiles: open ways, doors and walls."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from markupsafe import Markup

from domain.core.position import Position
from domain.titles.sabotage import subjects
from domain.titles.sabotage.position import LOCKED, OPEN, WALL, Link, Tile
from web.drawing import symbols as common
from web.drawing.markup import NOTHING, class_list, element, join, statement, title
from web.drawing.shapes import ORIGIN, Box, Point, circle, group, path, plate, polyline, rect, shortened
from web.drawing.symbols import symbol
from web.titles.sabotage import symbols
from web.titles.sabotage.layout import GUTTER, STEPS, Layout
from web.titles.sabotage.news import News

# A door that was locked, and may have been forced in play that is not recorded.
UNSURE = "unsure"
BARRIERS = {
    "": "Open way",
    OPEN: "Open door",
    LOCKED: "Locked door",
    UNSURE: "Door, locked or not",
    WALL: "Wall",
}
_FACES = {OPEN: symbols.DOOR, LOCKED: symbols.PADLOCK, UNSURE: common.QUESTION}
_WAY = 58


def draw_links(
    tiles: Sequence[Tile], layout: Layout, news: News, position: Position | None = None
) -> Iterator[Markup]:
    for tile in tiles:
        for other, link in tile.links.items():
            if other not in layout.cells or tile.name < other:
                changed = bool(news.doors) and frozenset((tile.name, other)) in news.doors
                if link.barrier == LOCKED and position and position.is_open(subjects.door(tile.name, other)):
                    link = Link(link.direction, UNSURE)
                yield _draw_link(tile.name, other, link, layout, changed)


@lru_cache(maxsize=2048)
def _draw_link(one: str, other: str, link: Link, layout: Layout, changed: bool) -> Markup:
    box = layout.boxes[one]
    if other not in layout.boxes:
        art = _signpost(box, link, other)
    elif sum(abs(a - b) for a, b in zip(layout.cells[one], layout.cells[other], strict=True)) == 1:
        upright = box.y == layout.boxes[other].y
        length = box.height if upright else box.width
        art = threshold(link.barrier, box.centre.halfway(layout.boxes[other].centre), length, upright=upright)
    else:
        art = detour(link.barrier, _route(box, layout.boxes[other]))
    asked = LOCKED if link.barrier == UNSURE else link.barrier
    return element(
        "g",
        class_list("link", changed=changed),
        title(f"{BARRIERS[link.barrier]} between {one} and {other}"),
        art,
        data_why=statement(f"door {{}} {{}} {asked}", one, other) if link.barrier in _FACES else None,
    )


def threshold(barrier: str, at: Point, length: float, *, upright: bool) -> Markup:
    """Across the gutter between two tiles that touch. A door is set in a wall."""

    def strip(classes: str, along: float, across: float, radius: float | None = None) -> Markup:
        return rect(classes, Box.around(at, *((across, along) if upright else (along, across))), radius)

    if not barrier:
        return strip("way", _WAY, GUTTER + 5, 3)
    wall = strip("wall", length - 8, GUTTER - 4, 2)
    if barrier == WALL:
        return wall + _courses(at, length - 8, upright=upright)
    return (
        wall + (NOTHING if barrier != OPEN else strip("way", _WAY - 14, GUTTER + 5, 3)) + _door(barrier, at)
    )


def _courses(at: Point, length: float, *, upright: bool) -> Markup:
    ends = [at.moved(0, end) if upright else at.moved(end, 0) for end in (-length / 2 + 12, length / 2)]
    return path("mortar-joints", polyline(ends))


def _door(barrier: str, at: Point) -> Markup:
    face = symbol(_FACES[barrier], scale=0.72)
    return group(f"door is-{barrier}", at, rect("", Box.around(ORIGIN, 22, 26), 5), face)


def detour(barrier: str, route: Sequence[Point]) -> Markup:
    """A link between tiles that could not be drawn side by side."""
    ends = [circle("detour-end", 5, end) for end in (route[0], route[-1])]
    middle = route[1].halfway(route[2])
    if barrier == WALL:
        return join([path("detour", polyline(route)), *ends, rect("wall", Box.around(middle, 18, 18), 2)])
    return join([path("detour", polyline(route)), *ends, _door(barrier, middle) if barrier else NOTHING])


def _route(start: Box, end: Box) -> list[Point]:
    """Along the gutters, so that it crosses no tile, and off centre, so that it meets no door."""
    eastwards, southwards = end.x >= start.x, end.y >= start.y
    leave = start.point(eastwards, 0.8 if southwards else 0.24)
    turn = leave.moved(GUTTER / 2 if eastwards else -GUTTER / 2, 0)
    if abs(end.x - start.x) <= start.width + GUTTER:
        enter = end.point(end.x <= start.x, 0.24 if southwards else 0.8)
        return [leave, turn, Point(turn.x, enter.y), enter]
    from_north = end.y > start.y
    enter = end.point(0.2 if eastwards else 0.8, not from_north)
    lane = enter.moved(0, -GUTTER / 2 if from_north else GUTTER / 2)
    return [leave, turn, Point(turn.x, lane.y), lane, enter]


def _signpost(box: Box, link: Link, other: str) -> Markup:
    """A link to another terrain, which is drawn by itself."""
    east, south = STEPS[link.direction]
    at = box.centre.moved(east * (box.width + 2) / 2, south * (box.height + 2) / 2)
    words = f"{'?' if link.barrier == UNSURE else link.barrier}: {other}" if link.barrier else f"to {other}"
    sign = plate("is-sign", shortened(words, 13, box.width - 16), ORIGIN, 13)
    return element("g", "", sign, transform=f"translate({at})rotate({east * 90})")
