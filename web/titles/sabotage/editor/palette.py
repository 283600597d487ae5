"""The tools, with pictures drawn by the code that draws the board."""

from functools import partial

from markupsafe import Markup

from adjudicator.titles.sabotage.names import KIND_NAMES
from domain.titles.sabotage import position as names
from domain.titles.sabotage.position import SabotagePosition
from web.drawing import tool_pictures
from web.drawing.editor import PIECE, PLACE, Tool, open_sheet
from web.drawing.fields import Field, capitalised, select, tick
from web.drawing.shapes import ORIGIN, Box, label
from web.drawing.tool_pictures import picture
from web.titles.sabotage import symbols
from web.titles.sabotage.chips import Chip, draw_chip
from web.titles.sabotage.editor import placing, terrain
from web.titles.sabotage.editor.placing import OFF_BOARD
from web.titles.sabotage.editor.sheets import GOALS, ITEM_WORDS, SIZES
from web.titles.sabotage.editor.terrain import CELL, EDGE, FIRST_CELL, TERRAIN
from web.titles.sabotage.links import threshold
from web.titles.sabotage.pieces import Look, token
from web.titles.sabotage.tiles import floor

SabotageTool = Tool[SabotagePosition]

_INDOOR = tick("indoor", "Indoor")
_MASKED, _SENTRY = tick("masked", "Gas mask"), tick("sentry", "Sentry")
_TOGGLE = "Tap a tile to put it there, and again to take it off."


def _tile(size: str) -> SabotageTool:
    art = picture(
        floor(Box.around(ORIGIN, 50, 50), size, indoor=False), label("", size[0].upper(), ORIGIN, 26)
    )
    hint = "Tap a + to lay a tile there, or a tile to change it."
    use = partial(terrain.lay_tile, size)
    return Tool(size, SIZES[size], hint, art, use, (CELL, FIRST_CELL, PLACE), fields=(_INDOOR,))


def _edge(name: str, words: str, barrier: str | None) -> SabotageTool:
    art = tool_pictures.APART if barrier is None else picture(threshold(barrier, ORIGIN, 58, upright=True))
    hint = "Tap the edge between two tiles."
    return Tool(name, words, hint, art, partial(terrain.set_edge, barrier), (EDGE,))


def _piece(kind: str, *fields: Field) -> SabotageTool:
    art = picture(token(Look(kind, goal=names.DESTROY if kind == names.OBJECTIVE else "")))
    words = capitalised(KIND_NAMES.get(kind, kind))
    use = partial(placing.place_piece, kind)
    if kind == names.COMMANDO:
        return Tool(kind, words, "Tap his tile, or “Off the board”.", art, use, (PLACE, OFF_BOARD))
    return Tool(kind, words, "Tap a tile for each one.", art, use, fields=fields)


def _chip(outline: str, kind: str = "fixture") -> Markup:
    return picture(draw_chip(Chip(kind, outline, ""), ORIGIN, 1.9))


PALETTE: dict[str, list[SabotageTool]] = {
    "Tiles": [
        *map(_tile, SIZES),
        Tool("terrain", "New terrain", "", tool_pictures.ADD, terrain.add_terrain, ()),
    ],
    "Doors": [
        _edge("open-door", "Open door", names.OPEN),
        _edge("locked-door", "Locked door", names.LOCKED),
        _edge("wall", "Wall", names.WALL),
        _edge("way", "Open way", ""),
        _edge("unlink", "Not linked", None),
    ],
    "Allies": [
        _piece(names.COMMANDO),
        _piece(names.OBJECTIVE, select("goal", "Goal", GOALS)),
        _piece(names.ESCORT),
    ],
    "Enemy": [
        _piece(names.MAUSER, _MASKED, _SENTRY),
        _piece(names.MP40, _MASKED, _SENTRY),
        _piece(names.PARATROOPER, _MASKED, _SENTRY),
        _piece(names.GOLIATH),
        _piece(names.BARREL),
    ],
    "Tokens": [
        Tool("entrance", "Entrance", _TOGGLE, _chip(symbols.ENTRANCE), placing.toggle_entrance),
        Tool(
            "trapdoor",
            "Trap door",
            _TOGGLE,
            _chip(symbols.LADDER),
            placing.toggle_trapdoor,
            fields=(select("trapdoor", "Trap door", {names.OPEN: "Open", names.LOCKED: "Locked"}),),
        ),
        Tool("nest", "Goliath nest", _TOGGLE, _chip(symbols.NEST), placing.toggle_nest),
        Tool("switch", "Alarm switch", _TOGGLE, _chip(symbols.LEVER), placing.toggle_switch),
        Tool(
            "item",
            "Item",
            "Tap the tile that it lies on.",
            _chip(symbols.TNT, "item"),
            placing.lay_item,
            fields=(select("item", "Item", ITEM_WORDS),),
        ),
    ],
    "Change": [
        Tool(
            "edit",
            "Edit",
            "Tap a piece, a tile or a terrain's name.",
            tool_pictures.EDIT,
            open_sheet,
            (PIECE, PLACE, TERRAIN),
        ),
        Tool(
            "move",
            "Move",
            "Tap a piece or a tile, then where it goes.",
            tool_pictures.MOVE,
            placing.move,
            (PIECE, PLACE),
            then=(PLACE, CELL, FIRST_CELL, OFF_BOARD),
        ),
        Tool(
            "erase",
            "Erase",
            "Tap a piece, a tile or a terrain's name.",
            tool_pictures.ERASE,
            placing.erase,
            (PIECE, PLACE, TERRAIN),
        ),
    ],
}
