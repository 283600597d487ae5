"""A tile: its floor, its name and size, and the gas or smoke over it."""

from functools import lru_cache
from typing import NamedTuple

from markupsafe import Markup

from adjudicator.engine.options import Options
from adjudicator.titles.sabotage.dice import to_hit
from domain.titles.sabotage.position import Tile
from web.drawing import symbols as common
from web.drawing.markup import class_list, element, join, title
from web.drawing.shapes import Box, Point, fitting_size, label, path, rect
from web.drawing.symbols import symbol
from web.titles.sabotage.chips import ROW_HEIGHT

_HEAD = 25
_SIZE_WIDTH = 42


class _Look(NamedTuple):
    name: str
    size: str
    indoor: bool
    spaces: int | None
    smoke: bool
    gas: bool
    needed: int
    caveat: str


@lru_cache(maxsize=256)
def standing_room(box: Box, *, chips: bool) -> Box:
    return Box(box.x + 5, box.y + _HEAD, box.width - 10, box.height - _HEAD - (ROW_HEIGHT if chips else 5))


def draw_tile(tile: Tile, box: Box, options: Options, *, changed: bool) -> Markup:
    needed, caveat = _to_hit(options, tile.size, tile.smoke)
    look = _Look(
        tile.name, tile.size, tile.indoor, tile.spaces, tile.smoke, tile.gas is not None, needed, caveat
    )
    return _draw_tile(look, box, changed)


@lru_cache(maxsize=256)
def _to_hit(options: Options, size: str, smoke: bool) -> tuple[int, str]:
    needed, number, readings, *_ = to_hit(options, Tile("", "", size, smoke=smoke))
    return needed, options.caveat((number, *readings) if number else readings)


@lru_cache(maxsize=2048)
def _draw_tile(look: _Look, box: Box, changed: bool) -> Markup:
    traits = [look.size, "indoor" if look.indoor else "outdoor", f"hit on {look.needed}+{look.caveat}"]
    if look.spaces is not None:
        traits.append(f"room for {look.spaces}")
    if look.smoke:
        traits.append("counts as small in the smoke")
    # Bold letters are wider than a label reckons.
    room = round((box.width - _SIZE_WIDTH - 16) * 0.92)
    return element(
        "g",
        class_list("tile", changed=changed),
        title(f"{look.name}: {', '.join(traits)}"),
        floor(box, look.size, indoor=look.indoor),
        *(cloud(box, kind) for kind in ("smoke",) * look.smoke + ("gas",) * look.gas),
        rect("halo", box.inset(-1), 4 if look.indoor else 15),
        label(
            "tile-name", look.name, box.point(0, 0).moved(9, 14), fitting_size(look.name, room, 15, 18), room
        ),
        size_tag(box.point(1, 0).moved(-_SIZE_WIDTH / 2 - 5, 14), look.size, look.needed),
        data_target=look.name,
        data_kind="place",
    )


def floor(box: Box, size: str, *, indoor: bool) -> Markup:
    """Boards and square corners indoors; grass and round corners outdoors."""
    if indoor:
        boards = range(_HEAD, int(box.height) - 10, 26)
        grain = "".join(f"M{box.point(0, 0).moved(0, down)}h{box.width}" for down in boards)
    else:
        tufts = ((0.1, 0.27), (0.86, 0.36), (0.47, 0.55), (0.08, 0.72), (0.88, 0.9))
        grain = "".join(f"M{box.point(*tuft)}l-3-6m6 6v-9m3 9 3-6" for tuft in tufts)
    ground = class_list("floor", f"is-{size}", indoor=indoor)
    return rect(ground, box, 3 if indoor else 14) + path("grain", grain)


def cloud(box: Box, kind: str) -> Markup:
    """Smoke billows; gas lies in waves."""
    inner = box.inset(4)
    if kind == "smoke":
        puffs = ((0.24, 0.3), (0.76, 0.42), (0.3, 0.72), (0.74, 0.8))
        texture = join(
            symbol(common.CLOUD, inner.point(*puff), round(box.width / 75, 1), "") for puff in puffs
        )
    else:
        waves = "q6-7 12 0" + "t12 0" * (int(inner.width) // 12 - 1)
        texture = path("", "".join(f"M{inner.point(0.01, down / 6)}{waves}" for down in range(1, 6)))
    return element("g", f"cloud is-{kind}", rect("", inner, 10), texture)


def size_tag(at: Point, size: str, needed: int) -> Markup:
    text = label("", f"{size[0].upper()} {needed}+", at, 14)
    return element("g", f"size is-{size}", rect("", Box.around(at, _SIZE_WIDTH, 18), 6), text)
