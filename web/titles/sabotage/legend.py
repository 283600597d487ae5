"""The legend, drawn by the code that draws the board."""

from functools import cache

from markupsafe import Markup

from adjudicator.titles.sabotage.names import item_word
from domain.titles.sabotage import position as names
from domain.titles.sabotage.position import COMMANDO, GOLIATH, MAUSER, OBJECTIVE
from web.drawing import symbols as common
from web.drawing.key import Entry, entry, ghost_entry, key, step_entries
from web.drawing.shapes import ORIGIN, Box, Point, arc, arrow
from web.drawing.tokens import spared_badge
from web.titles.sabotage import symbols
from web.titles.sabotage.chips import Chip, draw_chip
from web.titles.sabotage.links import BARRIERS, detour, threshold
from web.titles.sabotage.marks import blast
from web.titles.sabotage.pieces import Look, token
from web.titles.sabotage.tiles import cloud, floor, size_tag

_TILE = Box.around(ORIGIN, 84, 84)

_PIECES = {
    "Stealthy commando": Look(COMMANDO),
    "Visible commando": Look(COMMANDO, visible=True),
    "In uniform": Look(COMMANDO, disguised=True),
    "Two wounds": Look(COMMANDO, wounds=2),
    "Critical": Look(COMMANDO, critical=True),
    "State unknown": Look(COMMANDO, unknown=("stealth",)),
    "Escort": Look(names.ESCORT),
    "Mauser": Look(MAUSER),
    "MP40": Look(names.MP40),
    "Paratrooper": Look(names.PARATROOPER),
    "Kind forgotten": Look(names.UNKNOWN),
    "Gas mask": Look(MAUSER, masked=True),
    "Sentry": Look(MAUSER, sentry=True),
    "Inactive Goliath": Look(GOLIATH),
    "Active Goliath": Look(GOLIATH, active=True),
    "Gas barrel": Look(names.BARREL),
    **{f"Objective to {goal}": Look(OBJECTIVE, goal=goal) for goal in symbols.GOALS},
}
_CHIPS = (
    Chip("gas", common.GAS, "Gas lasts to the end of turn 3", text="turn 3"),
    Chip("fixture", common.QUESTION, "Enemies may be here"),
    Chip("fixture", symbols.NEST, "Goliath nest"),
    Chip("danger", symbols.NEST, "Manned nest", text="on"),
    Chip("fixture", symbols.ENTRANCE, "Enemy entrance"),
    Chip("fixture", symbols.BARRICADE, "Barricaded entrance"),
    Chip("fixture", symbols.LADDER, "Open trap door"),
    Chip("fixture", symbols.LOCKED_LADDER, "Locked trap door"),
    Chip("fixture", symbols.LEVER, "Alarm switch"),
    Chip("fixture", symbols.BAREHEADED, "Room for four", text="4"),
    Chip("danger", symbols.TNT, "Planted TNT", text="×1"),
    *(Chip("item", outline, f"To take: {item_word(item)}") for item, outline in symbols.ITEMS.items()),
    Chip("item", common.PISTOL, "To take: a weapon"),
)


@cache
def draw_legend() -> Markup:
    return key(
        "sabotage",
        {
            "Pieces": [entry(meaning, token(look)) for meaning, look in _PIECES.items()],
            "Tiles": _tiles(),
            "On a tile": [
                entry(chip.meaning, draw_chip(chip, ORIGIN, min(1.6, 62 / chip.width))) for chip in _CHIPS
            ],
            "This step": _marks(),
        },
    )


def _tiles() -> list[Entry]:
    view = _TILE.inset(-4)
    outdoor = floor(_TILE, names.MEDIUM, indoor=False)
    bend = [Point(-24, 20), Point(0, 20), Point(0, -20), Point(24, -20)]
    return [
        entry("Outdoor", outdoor, view=view),
        entry("Indoor", floor(_TILE, names.MEDIUM, indoor=True), view=view),
        entry("Small, medium or large, and the number to hit", size_tag(ORIGIN, names.SMALL, 4)),
        entry("Gas", outdoor, cloud(_TILE, "gas"), view=view),
        entry("Smoke", outdoor, cloud(_TILE, "smoke"), view=view),
        *(entry(meaning, threshold(kind, ORIGIN, 68, upright=True)) for kind, meaning in BARRIERS.items()),
        entry("Linked, though drawn apart", detour("", bend)),
    ]


def _marks() -> list[Entry]:
    soldier = token(Look(MAUSER))
    west, east = Point(-28, 8), Point(28, 8)
    return [
        entry("Move", arrow("move", [west, east])),
        entry("Shot, throw or knife", arc("shot", west, east)),
        entry("Blast", blast(ORIGIN, 0.5)),
        ghost_entry("Just eliminated", soldier, exited=False),
        ghost_entry("Just got out", token(Look(COMMANDO)), exited=True),
        entry("Spared", soldier, spared_badge()),
        *step_entries(soldier),
    ]
