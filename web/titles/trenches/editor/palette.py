"""The tools, with pictures drawn by the code that draws the board."""

from functools import partial

from domain.titles.trenches.position import FEATURES, FIREARMS, MARKERS, NATIONS, TrenchesPosition
from web.drawing import tool_pictures
from web.drawing.editor import PIECE, PLACE, Done, Target, Tool, open_sheet
from web.drawing.fields import item_fields, select
from web.drawing.markup import NOTHING, element
from web.drawing.tool_pictures import picture
from web.titles.trenches import ground, symbols
from web.titles.trenches.editor import painting
from web.titles.trenches.editor.sheets import ITEM_WORDS, MAP, RANK_WORDS
from web.titles.trenches.layout import box_of
from web.titles.trenches.pieces import Look, token

TrenchesTool = Tool[TrenchesPosition]

_SAMPLE = "A1"
_PAINT = "Tap or drag to paint. Paint again to take it off."
_WEAPON = select("weapon", "Weapon", {item: ITEM_WORDS[item] for item in FIREARMS} | {"": "None"}, "rifle")
_KIT = (
    select("rank", "Rank", RANK_WORDS),
    *item_fields({item: ITEM_WORDS[item] for item in ("grenade", "cutters", "flare")}, (), ("grenade",)),
)


def _feature(feature: str) -> TrenchesTool:
    area = element("g", "areas", ground.draw_area(_SAMPLE, (feature,), live=False))
    pattern = NOTHING if feature == "round" else ground.pattern(feature, [_SAMPLE])
    art = picture(area, pattern, view=box_of(_SAMPLE))
    return Tool(feature, feature.title(), _PAINT, art, partial(painting.paint, feature), paints=True)


def _marker(marker: str) -> TrenchesTool:
    art = picture(ground.MARKERS[marker])
    return Tool(marker, marker.title(), _PAINT, art, partial(painting.mark, marker), paints=True)


def _men(nation: str) -> TrenchesTool:
    # A raider's pistol and cutters come by rule, and he never has a rifle.
    fields = _KIT if nation == "raider" else (_WEAPON, *_KIT)
    hint = "Tap an area, or drag to place a man in each."
    use = partial(painting.place_men, nation)
    return Tool(
        nation, symbols.NATIONS[nation], hint, picture(token(Look(nation))), use, paints=True, fields=fields
    )


PALETTE: dict[str, list[TrenchesTool]] = {
    "Map": [
        *map(_feature, FEATURES),
        Tool("size", "Size", "", tool_pictures.SIZE, lambda *_: Done(ask=Target(MAP)), ()),
    ],
    "Markers": [*map(_marker, MARKERS)],
    "Men": [*map(_men, NATIONS)],
    "Change": [
        Tool("edit", "Edit", "Tap a man to rename or equip him.", tool_pictures.EDIT, open_sheet, (PIECE,)),
        Tool(
            "move",
            "Move",
            "Tap a man or a marker, then where it goes.",
            tool_pictures.MOVE,
            painting.move,
            (PIECE, PLACE),
            then=(PLACE,),
        ),
        Tool(
            "erase",
            "Erase",
            "Tap or drag. Men go first, then markers, then paint.",
            tool_pictures.ERASE,
            painting.erase,
            (PIECE, PLACE),
            paints=True,
        ),
    ],
}
