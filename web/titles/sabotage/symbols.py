"""This game's symbols, and the words for them."""

from domain.titles.sabotage.position import (
    BARREL,
    COMMANDO,
    DESTROY,
    ESCORT,
    GOLIATH,
    MAUSER,
    MP40,
    PARATROOPER,
    PROTECT,
    UNKNOWN,
    USE,
)
from web.drawing.symbols import CLOUD, GRENADE, PISTOL, PLUS, QUESTION, RIFLE, SHIELD

_SHOULDERS = "M-11 13c0-6 5-8 11-8s11 2 11 8z"
BERET = "M-9-6c1-8 15-10 17-3l-1 2zM-6-5 6-6C7 6-7 6-6-5z" + _SHOULDERS
BAREHEADED = "M0-11a7 7 0 1 0 .1 0z" + _SHOULDERS
UNIFORM = "M-10-10 0-14l10 4-3 4H-7zM-7-5H7C6 6-6 6-7-5z" + _SHOULDERS
SUBMACHINE_GUN = "M-14-7H6v-2h2v3h7v3H6v1H5v13H1V-2h-6l-2 9h-5l2-9h-4z"
PARACHUTE = "M-13-1c0-16 26-16 26 0L2 9v5h-4V9zM-9-1l7 7-2-7zM9-1H4L2 6zM-2-1 0 6l2-7z"
TRACKS = (
    "M-12-7H5l11 5c1 5-3 11-8 11H-9c-6 0-9-12-3-16zM-8-11H2l2 3H-9z"
    "M-8-1a3 3 0 1 0 .1 0zM0-1a3 3 0 1 0 .1 0zM8-1a3 3 0 1 0 .1 0z"
)
TARGET = "M0-11a11 11 0 1 0 .1 0zM0-8a8 8 0 1 0 .1 0zM0-4a4 4 0 1 0 .1 0z"
COG = "M-2-11h4l1 4 4-2 3 4-3 3v4l3 3-3 4-4-2-1 4h-4l-1-4-4 2-3-4 3-3v-4l-3-3 3-4 4 2zM0-3a3 3 0 1 0 .1 0z"
MASK = (
    "M-7-11a6 6 0 1 0 .1 0zM-7-8a3 3 0 1 0 .1 0zM7-11a6 6 0 1 0 .1 0zM7-8a3 3 0 1 0 .1 0z"
    "M0-2l6 6v6q-6 5-12 0V4z"
)
EYE = "M-13 0C-7-11 7-11 13 0 7 11-7 11-13 0zM0-5a5 5 0 1 0 .1 0z"
BOLT = "M3-13-9 2h7l-1 11L9-2H2z"
FLAG = "M-8-12h3v1h15L6-5l4 6H-5v11h-3z"
BELL = "M0-12c6 1 8 5 8 12l3 6h-22l3-6c0-7 2-11 8-12zM-4 8h8a4 4 0 0 1-8 0z"
PADLOCK = "M-9-2h2v-3a7 7 0 0 1 14 0v3h2v13H-9zM-4-2h8v-3a4 4 0 0 0-8 0zM-1 2v5h2V2z"
DOOR = "M-8-12H8v24H5V-9H-5v21h-3zM-4-8l7 3v14l-7 3z"
LADDER = "M-8-12h3v3H5v-3h3v24H5V9H-5v3h-3zM-5-6v4H5v-4zM-5 1v5H5V1z"
LOCKED_LADDER = (
    "M-12-12h3v3h7v-3h3v8h-3v-2h-7v4h7v3h-7v5h7v3h-7v5h-3z"
    "M0 3h1V1a5 5 0 0 1 10 0v2h1v9H0zM4 3h4V1a2 2 0 0 0-4 0z"
)
ENTRANCE = "M-13-3h9v-6l9 9-9 9V3h-9zM3-12h9v24H3V9h6V-9H3z"
BARRICADE = "M-12-9h24v6h-24zM-12 1h24v6h-24zM-8 7h3v5h-3zM5 7h3v5H5zM-8-3h3v4h-3zM5-3h3v4H5z"
LEVER = "M-11 5h8L3-5a4 4 0 1 1 3 2L1 5h10v6h-22z"
NEST = "M-13 10V5h8v5zM-4 10V5h8v5zM5 10V5h8v5zM-9 4v-5h8v5zM0 4v-5h9v5zM-1-2v-10h2v10zM2-12l8 3-8 3z"
TNT = "M-10-5h6v17h-6zM-3-5h6v17h-6zM4-5h6v17H4zM-1-6c0-6 6-7 10-5l-1 2c-3-1-7-1-7 3z"
_PANZERFAUST = "M-13 10 1-3l1-5 10-4-3 10-5 2-14 13z"
_MORTAR = "M-11 8h2L3-12l6 3-4 7 6 13H8L3 1-2 8h2v3h-11z"
_CROWBAR = "M-12 10 4-8c4-5 11 0 7 5L9-4c1-3-1-4-3-1L-9 12z"

KINDS = {
    COMMANDO: ("commando", BERET),
    ESCORT: ("escort", BAREHEADED),
    MAUSER: ("Mauser", RIFLE),
    MP40: ("MP40", SUBMACHINE_GUN),
    PARATROOPER: ("paratrooper", PARACHUTE),
    UNKNOWN: ("soldier of unknown kind", QUESTION),
    GOLIATH: ("Goliath", TRACKS),
    BARREL: ("barrel", ""),
}
GOALS = {DESTROY: TARGET, USE: COG, PROTECT: SHIELD}
ITEMS = {
    "panzerfaust": _PANZERFAUST,
    "smoke": CLOUD,
    "mortar": _MORTAR,
    "grenade": GRENADE,
    "tnt": TNT,
    "crowbar": _CROWBAR,
    "firstaid": PLUS,
    "uniform": UNIFORM,
    "spotted": EYE,
}


def item_symbol(item: str) -> str:
    """Any other item is a weapon that the record has named."""
    return ITEMS.get(item, PISTOL)
