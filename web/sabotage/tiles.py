"""A tile: its floor, its name and size, the gas or smoke on it, and the row of tokens along its foot."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from markupsafe import Markup

from adjudicator.options import Options
from adjudicator.sabotage.dice import to_hit
from domain.sabotage.position import LOCKED, SabotagePosition, Tile
from web.drawing import symbols as common
from web.drawing.markup import NOTHING, class_list, element, join, statement, title
from web.drawing.shapes import ORIGIN, Box, Point, fitting_size, group, label, path, rect, text_width
from web.drawing.symbols import symbol
from web.sabotage import symbols

_HEAD, _FOOT = 25, 29
_CHIP, _CHIP_TEXT = 24, 13
_SIZE_WIDTH = 42


class Chip(NamedTuple):
    """A fixture, a cloud or an item."""

    kind: str
    outline: str
    meaning: str
    why: str | None = None
    text: str = ""

    @property
    def width(self) -> float:
        return _CHIP + (text_width(self.text, _CHIP_TEXT) + 3 if self.text else 0)


def standing_room(box: Box, *, chips: bool) -> Box:
    return Box(box.x + 3, box.y + _HEAD, box.width - 6, box.height - _HEAD - (_FOOT if chips else 5))


def draw_tile(tile: Tile, box: Box, options: Options, *, changed: bool) -> Markup:
    needed, number, readings = to_hit(options, tile)
    caveat = options.caveat((number, *readings) if number else readings)
    traits = [tile.size, "indoor" if tile.indoor else "outdoor", f"hit on {needed}+{caveat}"]
    if tile.spaces is not None:
        traits.append(f"room for {tile.spaces}")
    if tile.smoke:
        traits.append("counts as small in the smoke")
    return element(
        "g",
        class_list("tile", changed=changed),
        title(f"{tile.name}: {', '.join(traits)}"),
        floor(box, tile.size, indoor=tile.indoor),
        cloud(box, "smoke") if tile.smoke else NOTHING,
        NOTHING if tile.gas is None else cloud(box, "gas"),
        rect("halo", box.inset(-1), 4 if tile.indoor else 15),
        _heading(box, tile.name, tile.size, needed),
        data_target=tile.name,
        data_kind="place",
    )


@lru_cache(maxsize=1024)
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


@lru_cache(maxsize=1024)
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


@lru_cache(maxsize=1024)
def _heading(box: Box, name: str, size: str, needed: int) -> Markup:
    room = box.width - _SIZE_WIDTH - 16
    at, size_of_name = box.point(0, 0).moved(9, 14), fitting_size(name, room, 15, 18)
    return label("tile-name", name, at, size_of_name, room) + size_tag(
        box.point(1, 0).moved(-_SIZE_WIDTH / 2 - 5, 14), size, needed
    )


def size_tag(at: Point, size: str, needed: int) -> Markup:
    text = label("", f"{size[0].upper()} {needed}+", at, 14)
    return element("g", f"size is-{size}", rect("", Box.around(at, _SIZE_WIDTH, 18), 6), text)


def chips_on(tile: Tile, position: SabotagePosition) -> Iterator[Chip]:
    name = tile.name
    if tile.gas is not None:
        turn = tile.gas or position.turn
        expiry = f"Gas, until the end of {f'turn {turn}' if turn else 'the first turn'}"
        yield Chip("gas", common.GAS, expiry, statement("gas at {}", name), f"to T{turn}" if turn else "gas")
    if tile.smoke:
        yield Chip("smoke", common.CLOUD, "Smoke", statement("smoke at {}", name))
    if name in position.nests:
        yield _nest(tile, position)
    if tile.entrance and tile.barricaded:
        yield Chip("fixture", symbols.BARRICADE, "Enemy entrance, barricaded")
    elif tile.entrance:
        yield Chip("fixture", symbols.ENTRANCE, "Enemy entrance")
    if tile.trapdoor == LOCKED:
        yield Chip("fixture", symbols.LOCKED_LADDER, "Trap door, locked")
    elif tile.trapdoor:
        yield Chip("fixture", symbols.LADDER, "Trap door, open")
    if tile.switch:
        used = ", already used" if position.terrains[tile.terrain].silenced else ""
        yield Chip("fixture", symbols.LEVER, f"Alarm switch{used}", statement("alarm {}", tile.terrain))
    if tile.planted:
        yield Chip("danger", symbols.TNT, "TNT, planted", statement("tnt at {}", name), f"×{tile.planted}")
    for item, count in Counter(tile.items).items():
        meaning, why = f"To take: {symbols.item_word(item)}", statement("{} at {}", item, name)
        yield Chip("item", symbols.item_symbol(item), meaning, why, f"×{count}" if count > 1 else "")


def _nest(tile: Tile, position: SabotagePosition) -> Chip:
    """A nest matters for the Goliaths that it drives, or else for who sits in it."""
    goliaths = (
        statement("{} active", piece.name)
        for piece in position.pieces.values()
        if piece.is_goliath and position.tile_of(piece).terrain == tile.terrain
    )
    crew = (statement("{} at {}", piece.name, tile.name) for piece in position.on(tile) if piece.is_soldier)
    why = next(goliaths, None) or next(crew, None)
    if position.nests[tile.name]:
        return Chip("danger", symbols.NEST, "Goliath nest, manned", why, "on")
    return Chip("fixture", symbols.NEST, "Goliath nest, not manned", why)


@lru_cache(maxsize=1024)
def draw_chips(chips: tuple[Chip, ...], box: Box) -> Markup:
    """Along the foot of the tile, smaller if they are many."""
    scale = min(1, (box.width - 12) / sum(chip.width + 2 for chip in chips))
    at = box.point(0, 1).moved(7, -_FOOT / 2 - 2)
    drawn = []
    for chip in chips:
        drawn.append(draw_chip(chip, at.moved(chip.width * scale / 2, 0), scale))
        at = at.moved((chip.width + 2) * scale, 0)
    return join(drawn)


def draw_chip(chip: Chip, at: Point, scale: float = 1) -> Markup:
    face = Point((_CHIP - chip.width) / 2, 0)
    return group(
        f"chip-art is-{chip.kind}",
        at,
        title(chip.meaning),
        rect("", Box.around(ORIGIN, chip.width, _CHIP), _CHIP / 2 if chip.kind == "item" else 5),
        symbol(chip.outline, face, 0.72),
        label("", chip.text, Point(_CHIP / 2 - 2, 0), _CHIP_TEXT) if chip.text else NOTHING,
        scale=scale,
        data_why=chip.why,
    )
