"""The board as the editor shows it: with empty cells to fill, edges to tap, and a place off the board."""

from collections.abc import Collection, Iterator

from markupsafe import Markup

from adjudicator.engine.notation.spelling import counted
from domain.titles.sabotage.position import SabotagePosition, Terrain
from web.drawing import symbols as common
from web.drawing.editor import PIECE
from web.drawing.frame import diagram, figure_of, notice, portrait
from web.drawing.markup import element, title
from web.drawing.shapes import ORIGIN, Box, rect
from web.drawing.symbols import symbol
from web.drawing.view import Scene
from web.titles.sabotage import symbols
from web.titles.sabotage.board import terrain_layers
from web.titles.sabotage.editor.placing import OFF_BOARD
from web.titles.sabotage.editor.terrain import CELL, EDGE, FIRST_CELL, TERRAIN, beside, tiles_of
from web.titles.sabotage.layout import GUTTER, STEPS, Layout, lay_out
from web.titles.sabotage.news import news_of
from web.titles.sabotage.pieces import Look, token

# Empty cells round the outside are only this deep, so that the tiles stay large on a phone.
_RIM = 84
_EDGE_DEPTH, _EDGE_LENGTH = 76, 92
_ZOOM = 1
_MOST_COLUMNS = 6


def draw_board(scene: Scene, kinds: Collection[str]) -> Markup:
    """`kinds` are those of target that the tool in hand can take."""
    position: SabotagePosition = scene.position
    figures = [_draw_terrain(terrain, scene, kinds) for terrain in position.terrains.values()]
    return diagram("sabotage", figures, "Add a terrain to begin.") + _off_board(position, kinds)


def _draw_terrain(terrain: Terrain, scene: Scene, kinds: Collection[str]) -> Markup:
    tiles = tiles_of(scene.position, terrain.name)
    layout = lay_out(tiles)
    layers, view = terrain_layers(tiles, layout, scene, news_of(scene)), layout.view
    if not tiles:
        view = Box.around(ORIGIN, 340, 190)
        layers.append(_cell(Box.around(ORIGIN, 156, 156), FIRST_CELL, terrain.name, "The first tile"))
    elif CELL in kinds:
        view = view.inset(-_RIM - GUTTER / 2)
        layers += _cells(layout, view.inset(GUTTER / 2))
    elif EDGE in kinds:
        layers += _edges(layout)
    caption = [
        element(
            "button", "terrain-name", terrain.name, type="button", data_kind=TERRAIN, data_target=terrain.name
        )
        if TERRAIN in kinds
        else element("b", "art-title", terrain.name)
    ]
    if terrain.alarm:
        caption.append(notice("is-alarm", symbols.BELL, "Alarm on"))
    summary = f"{terrain.name}: {counted(len(tiles), 'tile')}"
    return figure_of(
        view, layers, caption=caption, summary=summary, zoom=_ZOOM, wide=layout.columns > _MOST_COLUMNS
    )


def _cells(layout: Layout, within: Box) -> Iterator[Markup]:
    seen = set(layout.cells.values())
    for name, cell in layout.cells.items():
        for direction, (east, south) in STEPS.items():
            if beside(cell, direction) not in seen:
                seen.add(beside(cell, direction))
                box = layout.boxes[name]
                centre = box.centre.moved(east * (box.width + GUTTER), south * (box.height + GUTTER))
                empty = _clipped(Box.around(centre, box.width, box.height), within)
                yield _cell(empty, CELL, f"{direction} {name}", f"Empty cell {direction} of {name}")


def _clipped(box: Box, within: Box) -> Box:
    x, y = max(box.x, within.x), max(box.y, within.y)
    (east, south), (most_east, most_south) = box.point(1, 1), within.point(1, 1)
    return Box(x, y, min(east, most_east) - x, min(south, most_south) - y)


def _cell(box: Box, kind: str, name: str, words: str) -> Markup:
    art = rect("halo", box, 14), symbol(common.PLUS, box.centre, 1.3)
    return element("g", "empty-cell", title(words), *art, data_kind=kind, data_target=name)


def _edges(layout: Layout) -> Iterator[Markup]:
    names = {cell: name for name, cell in layout.cells.items()}
    shapes = {"east": (_EDGE_DEPTH, _EDGE_LENGTH), "south": (_EDGE_LENGTH, _EDGE_DEPTH)}
    for cell, name in names.items():
        for direction, shape in shapes.items():
            if other := names.get(beside(cell, direction)):
                box = Box.around(layout.boxes[name].centre.halfway(layout.boxes[other].centre), *shape)
                art = title(f"Edge between {name} and {other}"), rect("halo", box, 14)
                yield element("g", "edge", *art, data_kind=EDGE, data_target=f"{direction} {name}")


def _off_board(position: SabotagePosition, kinds: Collection[str]) -> Markup:
    waiting = [piece for piece in position.commandos() if not piece.tile]
    if not waiting and OFF_BOARD not in kinds:
        return Markup()

    def button(kind: str, name: str, *content: str) -> Markup:
        return element("button", "", *content, type="button", data_kind=kind, data_target=name)

    commandos = (button(PIECE, piece.name, portrait(token(Look.of(piece))), piece.name) for piece in waiting)
    return element("div", "art-panel sabotage off-board", button(OFF_BOARD, "", "Off the board"), *commandos)
