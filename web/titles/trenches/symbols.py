"""This game's symbols, and the words for them."""

from web.drawing.shapes import star
from web.drawing.symbols import GRENADE, PISTOL, RIFLE

HELMET = "M-13 6c3-1 3-2 3-4C-10-6-5-8-2-8v-2h4v2c3 0 8 2 8 10 0 2 0 3 3 4z"
CHEVRONS = "M-10-2 0-11l10 9v5L0-6-10 3zM-10 7 0-2l10 9v5L0 3l-10 9z"
ROUNDS = "M-10 11V-4l3-7 3 7v15zM-3 11V-4l3-7 3 7v15zM4 11V-4l3-7 3 7v15z"
CAMERA = "M-12-6h6l2-4h8l2 4h6V9h-24zM0-3a4.5 4.5 0 1 0 .1 0z"
MOON = "M1-11A11 11 0 1 0 11 3 8 8 0 0 1 1-11z"
FLARE = star(8, 13, 4.5)
SABRES = (
    "M-12-12l4 1L6 4l3-2 1 2-2 2 4 4-2 2-4-4-2 2-2-1 2-3-15-14z"
    "M12-12l-4 1-7 7 3 3 7-7zM-1 4l-3-3-2 3-3-2-1 2 2 2-4 4 2 2 4-4 2 2 2-1-2-3z"
)
PLANE = "M-2-19h4l1 6h16c4 0 4 9 0 9H3L2 11l7 2v5H-9v-5l7-2-1-15h-16c-4 0-4-9 0-9h16z"
TRUNK = "M-14 15c5-3 6-8 6-14l-7-8 3-2 5 5v-11l4 5 3-7 3 8 4-3V3c0 6 2 9 7 12z"
# A line, not an outline.
WIRE = (
    "M-23-7h46M-23 8h46"
    "M-17-11l6 8m0-8-6 8m14-8 6 8m0-8-6 8m14-8 6 8m0-8-6 8M-10 4l6 8m0-8-6 8m14-8 6 8m0-8-6 8"
)

_MACHINE_GUN = "M-14-8h10v1h14v2h5v2h-5v2H1L9 10H6L-1 1-7 10h-3l6-11h-10z"
_FLAME = "M1-13C2-6 9-3 9 4A9 8 0 0 1-9 4c0-4 2-6 4-8 0 3 1 4 2 4-1-5 1-9 4-13z"
_MP18 = "M-15-4h7l1-2h21v5H-3l-4 2-8 4zM3 0a5 5 0 1 0 .1 0z"
_TRENCH_GUN = "M-15-1h6l2-3H7v4H4v3h-8V0l-4 2-7 4zM9-5l4-4 2 2-4 3zM10-3h6v2h-6zM9 1l2-1 4 4-2 2z"
_CHAUCHAT = "M-15-4h7v-2h23v3h-3l3 11h-2L9-3H7A6 8 0 0 1-5-2l-1 8h-3V0l-6 3z"
_BAG = "M-10-2h20V11h-20zM-7-2a7 9 0 0 1 14 0H5A5 7 0 0 0-5-2z"
_LAUNCHER = "M-15 7-7 2l1-2 10-6V-8l6-4 5 9-7 3-2-1-8 4 1 2-3 1-1-1-6 7z"
_CUTTERS = "M-4-12 0-5l4-7 3 3-4 8 7 11-3 2-7-9-7 9-3-2 7-11-4-8z"

ITEMS = {
    "pistol": ("pistol", PISTOL),
    "rifle": ("rifle", RIFLE),
    "machinegun": ("machine gun", _MACHINE_GUN),
    "flamethrower": ("flamethrower", _FLAME),
    "mp18": ("MP18", _MP18),
    "trenchgun": ("trench gun", _TRENCH_GUN),
    "chauchat": ("Chauchat", _CHAUCHAT),
    "grenade": ("grenade", GRENADE),
    "bag": ("bag of grenades", _BAG),
    "launcher": ("grenade launcher", _LAUNCHER),
    "cutters": ("cutters", _CUTTERS),
    "flare": ("flare", FLARE),
    "camera": ("camera", CAMERA),
}
NATIONS = {"french": "French", "american": "American", "german": "German", "raider": "Corps-Francs raider"}
FATES = {"out": "hors de combat", "dead": "dead", "exited": "left the map"}


def item_symbol(item: str) -> str:
    return ITEMS[item][1]


def item_word(item: str) -> str:
    return ITEMS[item][0]
