"""Set-up lines: laying out a terrain."""

from collections.abc import Callable

from adjudicator.engine import limits
from adjudicator.engine.errors import Unreadable
from adjudicator.engine.notation.spelling import spell
from adjudicator.engine.notation.words import Words
from adjudicator.titles.sabotage import box, nest
from adjudicator.titles.sabotage.names import (
    BOMBARDMENT,
    ITEMS,
    STANDARD_WEAPONS,
    TILE_WORDS,
    WEAPON_WORDS,
    accept_mask,
    given_name,
    known_items,
    names_in_use,
    new_piece_name,
    read_item,
    read_tile,
)
from adjudicator.titles.sabotage.statement_lines import read_statement
from adjudicator.titles.sabotage.terms import Step
from adjudicator.titles.sabotage.tiles import side_by_side
from domain.titles.sabotage.board_facts import (
    EntranceSet,
    ItemDeclared,
    NestPlaced,
    SwitchPlaced,
    TerrainGridded,
    TerrainLaid,
    TileLaid,
    TilesLinked,
    TrapdoorSet,
    WeaponDescribed,
)
from domain.titles.sabotage.piece_facts import ItemGained, PiecePlaced
from domain.titles.sabotage.position import (
    BARREL,
    COMMANDO,
    DESTROY,
    ENEMIES,
    ESCORT,
    GOLIATH,
    LARGE,
    LOCKED,
    MEDIUM,
    OBJECTIVE,
    OPEN,
    OPPOSITE,
    PROTECT,
    SMALL,
    USE,
    WALL,
    SabotagePosition,
    Tile,
    Weapon,
)

# The terrain of tiles that no `terrain` line comes before.
_DEFAULT_TERRAIN = "Terrain"


def set_up(step: Step, words: Words) -> None:
    declare = DECLARATIONS.get(words.peek())
    # A piece or a weapon may be called “item”.
    if declare and not (declare is _item and words.find(names_in_use(step.position))):
        words.take(words.peek())
        declare(step, words)
        return
    true = not words.accept("not")
    statement = read_statement(step.position, words, also=DECLARATIONS)
    words.end()
    if statement.holds(step.position) != true or (true and statement.repeatable):
        statement.state(step, true)


def _terrain(step: Step, words: Words) -> None:
    if len(step.position.terrains) >= limits.TILES:
        raise Unreadable(f"A game has at most {limits.TILES} terrains.")
    step.keep(TerrainLaid(words.new_name("the terrain", step.position.terrains)))


def _tile(step: Step, words: Words) -> None:
    position = step.position
    if len(position.tiles) >= limits.TILES:
        raise Unreadable(f"A game has at most {limits.TILES} tiles.")
    name = words.new_name("the tile", names_in_use(position), TILE_WORDS)
    size = words.keyword((SMALL, MEDIUM, LARGE), "a tile's size")
    indoor = words.keyword(("indoor", "outdoor"), "indoor or outdoor") == "indoor"
    spaces = at = None
    while detail := words.accept("spaces", "at"):
        if detail == "spaces":
            spaces = words.number("the number of spaces", 0, 99)
        else:
            at = (words.number("the column", -99, 99), words.number("the row", -99, 99))
    if not position.terrains:
        step.keep(TerrainLaid(_DEFAULT_TERRAIN))
    terrain = next(reversed(position.terrains.values()))
    if terrain.dismantled:
        raise Unreadable(f"{terrain.name} has been dismantled. Start a new one with a “terrain” line.")
    step.keep(TileLaid(name, terrain.name, size, indoor, spaces, at))
    if terrain.gridded:
        _link_neighbours(step, position.tiles[name])


def _link_neighbours(step: Step, tile: Tile) -> None:
    for other in step.position.tiles.values():
        if other.name not in tile.links and (direction := side_by_side(tile, other)):
            step.keep(TilesLinked(tile.name, direction, other.name))


def _grid(step: Step, words: Words) -> None:
    position = step.position
    words.take("neighbours")
    terrain = next(reversed(position.terrains), "")
    tiles = [tile for tile in position.standing_tiles() if tile.terrain == terrain]
    if not terrain or (tiles and not any(tile.at for tile in tiles)):
        raise Unreadable(
            "No tile of this terrain has a place on the grid. End each tile's line with “at COLUMN ROW”."
        )
    step.keep(TerrainGridded(terrain))
    for tile in tiles:
        _link_neighbours(step, tile)


def _link(step: Step, words: Words) -> None:
    if words.peek() in ("neighbours", "neighbors") and not words.peek(1):
        _grid(step, words)
        return
    if not words.find(step.position.tiles):
        words.refuse("a tile", (*map(spell, step.position.tiles), "neighbours"))
    tile = _standing_tile(step.position, words)
    direction = words.keyword(OPPOSITE, "a direction")
    words.skip_filler()
    other = _standing_tile(step.position, words)
    if other is tile:
        raise Unreadable(f"{tile.name} cannot be linked to itself. Name another tile.")
    barrier = words.accept("door", WALL) or ""
    if barrier == "door":
        barrier = words.keyword((OPEN, LOCKED), "open or locked")
    step.keep(TilesLinked(tile.name, direction, other.name, barrier))


def _standing_tile(position: SabotagePosition, words: Words) -> Tile:
    tile = read_tile(position, words)
    if position.terrains[tile.terrain].dismantled:
        raise Unreadable(f"{tile.name} was dismantled with {tile.terrain}. Name another tile.")
    return tile


def _at(step: Step, words: Words) -> str:
    words.keyword(("at",), "“at” and a tile")
    return _standing_tile(step.position, words).name


def _commando(step: Step, words: Words) -> None:
    position = step.position
    name = new_piece_name(position, words, "the commando")
    tile, visible, masked, items = "", False, False, []
    details = ("at", "stealthy", "visible", "masked", "with")
    while detail := "masked" if _wears_mask(position, words) else words.accept(*details):
        if detail == "at":
            tile = _standing_tile(position, words).name
        elif detail == "with":
            items.append(read_item(position, words))
            while not words.done and words.peek() not in details:
                items.append(read_item(position, words))
        elif detail == "masked":
            masked = True
        else:
            visible = detail == "visible"
    step.keep(PiecePlaced(name, COMMANDO, tile, masked, visible))
    for item in items:
        step.keep(ItemGained(name, item))


def _wears_mask(position: SabotagePosition, words: Words) -> bool:
    """`with mask` means `masked`, unless the owner has declared such an item."""
    return not words.find(known_items(position), 1) and accept_mask(words)


def _enemy(step: Step, words: Words) -> None:
    nameless = words.peek() in ENEMIES and words.peek(1) not in ENEMIES
    name = "" if nameless else new_piece_name(step.position, words, "the enemy")
    _token(step, words, name, words.keyword(ENEMIES, "a kind of enemy"))


def _goliath(step: Step, words: Words) -> None:
    name = "" if _nameless(words) else new_piece_name(step.position, words, "the Goliath")
    _token(step, words, name, GOLIATH)


def _nameless(words: Words) -> bool:
    return words.peek() == "at" and words.peek(1) != "at"


def _token(step: Step, words: Words, name: str, kind: str) -> None:
    tile, masked, sentry, dice = "", False, False, None
    while detail := "masked" if accept_mask(words) else words.accept("sentry", "dice", "at"):
        if detail == "at":
            tile = _standing_tile(step.position, words).name
        elif detail == "dice":
            dice = words.number("the number of dice", 1, limits.DICE)
        masked, sentry = masked or detail == "masked", sentry or detail == "sentry"
    tile = tile or _at(step, words)
    name = name or given_name(step.position, kind)
    step.keep(PiecePlaced(name, kind, tile, masked, sentry=sentry, dice=dice))
    box.check(step, box.token_for(kind, masked))
    if kind == GOLIATH:
        nest.connect(step, step.position.pieces[name])


def _barrel(step: Step, words: Words) -> None:
    position = step.position
    name = given_name(position, BARREL) if _nameless(words) else new_piece_name(position, words, "the barrel")
    step.keep(PiecePlaced(name, BARREL, _at(step, words)))
    box.check(step, box.BARRELS)


def _escort(step: Step, words: Words) -> None:
    name = new_piece_name(step.position, words, "the escort")
    step.keep(PiecePlaced(name, ESCORT, _at(step, words), bool(words.accept("masked")), visible=True))


def _objective(step: Step, words: Words) -> None:
    name = new_piece_name(step.position, words, "the objective")
    step.keep(
        PiecePlaced(name, OBJECTIVE, _at(step, words), goal=words.accept(DESTROY, USE, PROTECT) or DESTROY)
    )


def _nest(step: Step, words: Words) -> None:
    step.keep(NestPlaced(_at(step, words)))
    box.check(step, box.NESTS)


def _entrance(step: Step, words: Words) -> None:
    step.keep(EntranceSet(_at(step, words), bool(words.accept("barricaded"))))


def _switch(step: Step, words: Words) -> None:
    step.keep(SwitchPlaced(_at(step, words)))


def _trapdoor(step: Step, words: Words) -> None:
    step.keep(TrapdoorSet(_at(step, words), words.accept(LOCKED, OPEN) or OPEN))


def _weapon(step: Step, words: Words) -> None:
    position = step.position
    known = (*position.weapons, *STANDARD_WEAPONS)
    if words.find(known):
        name = words.name(known, "a weapon")
    elif words.find(position.items):
        name = words.name(position.items, "a weapon")
    elif len(position.weapons) >= limits.PIECES:
        raise Unreadable(f"A game has at most {limits.PIECES:,} weapons.")
    else:
        name = words.new_name("the weapon", names_in_use(position), WEAPON_WORDS | {*ITEMS, BOMBARDMENT})
    words.keyword(("dice",), "“dice” and their number")
    dice = words.number("the number of dice", 0, limits.DICE)
    silent, reach = False, None
    while detail := words.accept("silent", "range"):
        if detail == "range":
            reach = words.number("the range in tiles", 0, limits.TILES)
        silent = silent or detail == "silent"
    step.keep(WeaponDescribed(Weapon(name, dice, silent, reach)))


def _item(step: Step, words: Words) -> None:
    position = step.position
    if words.find(known_items(position)):
        read_item(position, words)
    elif len(position.items) >= limits.PIECES:
        raise Unreadable(f"A game has at most {limits.PIECES:,} kinds of item.")
    else:
        step.keep(
            ItemDeclared(words.new_name("the item", names_in_use(position), WEAPON_WORDS | {BOMBARDMENT}))
        )


DECLARATIONS: dict[str, Callable[[Step, Words], None]] = {
    "terrain": _terrain,
    "tile": _tile,
    "link": _link,
    "commando": _commando,
    "enemy": _enemy,
    "goliath": _goliath,
    "barrel": _barrel,
    "escort": _escort,
    "objective": _objective,
    "nest": _nest,
    "entrance": _entrance,
    "switch": _switch,
    "trapdoor": _trapdoor,
    "weapon": _weapon,
    "item": _item,
}
