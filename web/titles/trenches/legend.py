"""The legend, drawn by the code that draws the board."""

from functools import cache

from markupsafe import Markup

from domain.titles.trenches.facts import ShotSpread
from web.drawing.key import Entry, entry, ghost_entry, key, step_entries
from web.drawing.markup import NOTHING, element
from web.drawing.shapes import ORIGIN, Box, Point, arc, arrow
from web.drawing.tokens import spared_badge
from web.titles.trenches import ground, marks, symbols
from web.titles.trenches.layout import box_of
from web.titles.trenches.pieces import Look, hit_mark, token

_SAMPLE = "A1"

_MEN = {
    **{word: Look(nation) for nation, word in symbols.NATIONS.items()},
    "Officer": Look("french", rank="officer"),
    "Veteran": Look("french", rank="veteran"),
    "Loader": Look("american", loader=True),
    "Wounded": Look("french", wounded=True),
    "State unknown": Look("french", unsure=True),
    "Weapon jammed": Look("german", "mp18", fault="jammed"),
    "Weapon empty": Look("american", "chauchat", fault="empty"),
    "Pin pulled": Look("french", primed="grenade"),
}
_AREAS = {
    "Square area": "",
    "Round area": "round",
    "Trench": "trench",
    "Blue numbered area": "blue",
    "Red numbered area": "red",
    "Exit area": "exit",
}
_MARKERS = {
    "wire": "Barbed wire",
    "trunk": "Tree trunk",
    "surprise": "Surprise",
    "plane": "Plane",
    "gas": "Gas",
}


@cache
def draw_legend() -> Markup:
    carried = [
        entry(word[0].upper() + word[1:], token(Look("french", item)))
        for item, (word, _) in symbols.ITEMS.items()
    ]
    return key(
        "trenches",
        {
            "Men": [entry(meaning, token(look)) for meaning, look in _MEN.items()],
            "What a man carries": carried,
            "The map": [
                *(_area(meaning, feature) for meaning, feature in _AREAS.items()),
                *(entry(meaning, ground.MARKERS[marker]) for marker, meaning in _MARKERS.items()),
                entry("Last seen here", ground.unsure_marker("gas", ORIGIN)),
                entry("Dropped items", ground.pile(["rifle"], ORIGIN), view=Box.around(ORIGIN, 36, 36)),
            ],
            "This step": _marks(),
        },
    )


def _area(meaning: str, feature: str) -> Entry:
    area = element("g", "areas", ground.draw_area(_SAMPLE, (feature,) if feature else (), live=False))
    pattern = NOTHING if feature in ("", "round") else ground.pattern(feature, [_SAMPLE])
    return entry(meaning, area, pattern, view=box_of(_SAMPLE).inset(-4))


def _marks() -> list[Entry]:
    man = token(Look("german", "rifle"))
    west, east = Point(-28, 8), Point(28, 8)
    spread = marks.spread(ShotSpread(_SAMPLE, (_SAMPLE,)))
    return [
        entry("Path of a move", arrow("move", [west, east])),
        entry("Route not recorded", arrow("move is-untraced", [west, east])),
        entry("Line of fire", arrow("shot", [west, east])),
        entry("Trench gun’s spread", spread, view=box_of(_SAMPLE).inset(-4)),
        entry("Throw or launch", arc("throw", west, east)),
        entry("Grenade’s aim", marks.aim_mark(ORIGIN)),
        entry("Where it landed", element("g", "grenade", marks.grenade_mark("grenade"))),
        entry("Landing not recorded", element("g", "grenade", marks.grenade_mark("grenade", astray=True))),
        entry("A shell", marks.shell_mark(ORIGIN)),
        entry("Drift or dispersion", arrow("drift", [west, east])),
        entry("Hand to hand", marks.fight_mark(ORIGIN, ORIGIN), view=Box.around(ORIGIN, 36, 36)),
        entry("Flare fired", marks.flare_mark(ORIGIN)),
        entry("Hit", man, hit_mark(1)),
        entry("Missed or unharmed", man, spared_badge()),
        ghost_entry("Just fallen", man, exited=False),
        ghost_entry("Just left the map", token(Look("french", "rifle")), exited=True),
        *step_entries(man),
    ]
