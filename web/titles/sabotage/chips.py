"""The row along the foot of a tile: its gas and smoke, its fixtures, and the items that lie there."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from markupsafe import Markup

from adjudicator.titles.sabotage import knowledge
from adjudicator.titles.sabotage.names import item_word
from domain.titles.sabotage import subjects
from domain.titles.sabotage.position import LOCKED, SabotagePosition, Tile
from web.drawing import symbols as common
from web.drawing.markup import NOTHING, join, statement, title
from web.drawing.shapes import ORIGIN, Box, Point, group, label, rect, text_width
from web.drawing.symbols import symbol
from web.titles.sabotage import symbols

ROW_HEIGHT = 29
_CHIP, _CHIP_TEXT = 24, 13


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


def chips_on(tile: Tile, position: SabotagePosition) -> Iterator[Chip]:
    name = tile.name
    if position.unknown and knowledge.unseen_on(position, name):
        yield Chip(
            "fixture",
            common.QUESTION,
            "Enemies may be here: the record does not say",
            statement("soldier at {}", name),
        )
    if (gassed := knowledge.gassed(position, tile)) and gassed is not True:
        yield Chip("gas", common.GAS, "There may be gas", statement("gas at {}", name), "?")
    elif gassed:
        turn = tile.gas or position.turn
        expiry = f"Gas, until the end of {f'turn {turn}' if turn else 'the first turn'}"
        yield Chip("gas", common.GAS, expiry, statement("gas at {}", name), f"turn {turn}" if turn else "gas")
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
    if tile.spaces is not None:
        yield Chip("fixture", symbols.BAREHEADED, f"Room for {tile.spaces}", text=str(tile.spaces))
    if tile.planted:
        yield Chip("danger", symbols.TNT, "TNT, planted", statement("tnt at {}", name), f"×{tile.planted}")
    for item, count in Counter(tile.items).items():
        meaning, why = f"To take: {item_word(item)}", statement("{} at {}", item, name)
        yield Chip("item", symbols.item_symbol(item), meaning, why, f"×{count}" if count > 1 else "")


def _nest(tile: Tile, position: SabotagePosition) -> Chip:
    """A nest matters for the Goliaths that it drives, or else for who sits in it."""
    goliaths = (
        statement("{} active", piece.name)
        for piece in position.pieces.values()
        if piece.is_goliath and position.terrain_of(piece) == tile.terrain
    )
    crew = (statement("{} at {}", piece.name, tile.name) for piece in position.on(tile) if piece.is_soldier)
    why = next(goliaths, None) or next(crew, None)
    if position.is_open(subjects.nest(tile.name)):
        return Chip("fixture", symbols.NEST, "Goliath nest, manned or not", why, "?")
    if position.nests[tile.name]:
        return Chip("danger", symbols.NEST, "Goliath nest, manned", why, "on")
    return Chip("fixture", symbols.NEST, "Goliath nest, not manned", why)


@lru_cache(maxsize=1024)
def draw_chips(chips: tuple[Chip, ...], box: Box) -> Markup:
    """Along the foot of the tile, smaller if they are many."""
    scale = min(1, (box.width - 12) / sum(chip.width + 2 for chip in chips))
    at = box.point(0, 1).moved(7, -ROW_HEIGHT / 2 - 2)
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
