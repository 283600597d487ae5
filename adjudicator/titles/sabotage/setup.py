"""Set-up lines: laying out a terrain, and dismantling it."""

from collections.abc import Callable

from adjudicator.engine import limits
from adjudicator.engine.errors import Unreadable
from adjudicator.engine.notation.words import Words
from adjudicator.titles.sabotage import box, nest, omissions
from adjudicator.titles.sabotage.attacks import STANDARD_WEAPONS
from adjudicator.titles.sabotage.base_rules import TERRAIN_DISMANTLED
from adjudicator.titles.sabotage.expansion_rules import SMOKE_LASTS
from adjudicator.titles.sabotage.names import (
    BOMBARDMENT,
    ITEMS,
    TILE_WORDS,
    WEAPON_WORDS,
    given_name,
    names_in_use,
    new_piece_name,
    read_item,
    read_terrain,
    read_tile,
)
from adjudicator.titles.sabotage.statement_lines import read_statement
from adjudicator.titles.sabotage.terms import Step
from domain.titles.sabotage import subjects
from domain.titles.sabotage.board_facts import (
    EntranceSet,
    NestPlaced,
    SmokeCleared,
    SwitchPlaced,
    TerrainDismantled,
    TerrainLaid,
    TileLaid,
    TilesLinked,
    TrapdoorSet,
    WeaponDescribed,
)
from domain.titles.sabotage.piece_facts import ItemGained, PieceLeft, PieceMoved, PiecePlaced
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
    REMOVED,
    SMALL,
    USE,
    WALL,
    SabotagePosition,
    Tile,
    Weapon,
)
from domain.titles.sabotage.turn_facts import CheckClosed

# The terrain of tiles that no `terrain` line comes before.
_DEFAULT_TERRAIN = "Terrain"


def set_up(step: Step, words: Words) -> None:
    if declare := DECLARATIONS.get(words.peek()):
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


def _link(step: Step, words: Words) -> None:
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
    while detail := words.accept(*details):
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
    while detail := words.accept("masked", "sentry", "dice", "at"):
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
}


def dismantle(step: Step, words: Words) -> None:
    """Commandos on the terrain go off the board, from where they may enter another. All else leaves play."""
    position = step.position
    terrain = read_terrain(position, words)
    words.end()
    text = f"{terrain} is dismantled, and all that is on it is removed."
    cleared = [subjects.alarm(terrain)]
    for tile in position.tiles.values():
        if tile.terrain != terrain:
            continue
        if tile.smoke:
            step.enact(SmokeCleared(tile.name), SMOKE_LASTS, f"The smoke on {tile.name} goes with {terrain}.")
        cleared += [subjects.gas(tile.name), subjects.lying(tile.name, "tnt")]
        cleared += [subjects.lying(tile.name, item) for item in tile.items]
        for piece in position.on(tile):
            if piece.is_commando:
                step.keep(CheckClosed(piece.name))
                step.enact(PieceMoved(piece.name, tile.name, ""), TERRAIN_DISMANTLED, text)
            else:
                step.enact(PieceLeft(piece.name, REMOVED, tile.name), TERRAIN_DISMANTLED, text)
    step.enact(TerrainDismantled(terrain, tuple(cleared)), TERRAIN_DISMANTLED, text)
    omissions.close_reactions(step)
