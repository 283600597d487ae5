"""The particulars of a terrain, a tile or a piece."""

from collections.abc import Iterator

from adjudicator.engine.errors import Refused
from adjudicator.engine.notation.spelling import fold
from adjudicator.titles.sabotage.names import (
    GRENADE,
    ITEMS,
    KIND_NAMES,
    SPOTTED,
    TNT,
    item_word,
    names_in_use,
    weapon_named,
)
from domain.titles.sabotage.position import (
    DESTROY,
    LARGE,
    MEDIUM,
    OBJECTIVE,
    PROTECT,
    SMALL,
    USE,
    Piece,
    SabotagePosition,
    Terrain,
    Tile,
    Weapon,
)
from web.drawing.editor import PIECE, Sheet, Target, fresh_name, named
from web.drawing.fields import (
    Field,
    Values,
    capitalised,
    item_fields,
    items_in,
    name_field,
    number,
    select,
    tick,
)
from web.titles.sabotage.editor.terrain import TERRAIN, rename_tile, tiles_of

SIZES = {size: size.title() for size in (SMALL, MEDIUM, LARGE)}
GOALS = {goal: f"To {goal}" for goal in (DESTROY, USE, PROTECT)}
ITEM_WORDS = {item: capitalised(item_word(item)) for item in ITEMS}

_DICE = range(1, 9)


def sheet_of(position: SabotagePosition, target: Target) -> Sheet:
    if target.kind == TERRAIN:
        return _terrain(position, named(position.terrains, target.name))
    if target.kind != PIECE:
        return _tile(position, named(position.tiles, target.name))
    piece = named(position.pieces, target.name)
    return _commando(position, piece) if piece.is_commando else _token(piece)


def _terrain(position: SabotagePosition, terrain: Terrain) -> Sheet:
    def change(values: Values) -> None:
        for tile in tiles_of(position, terrain.name):
            tile.terrain = values["name"]
        if values["name"] != terrain.name and values["name"] in position.terrains:
            raise Refused(f"Another terrain is already called {values['name']}.")
        terrain.name, terrain.alarm = values["name"], bool(values["alarm"])
        position.terrains = {each.name: each for each in position.terrains.values()}

    return Sheet(
        "Terrain", {"": [name_field(terrain.name), tick("alarm", "Alarm on", terrain.alarm)]}, change
    )


def _tile(position: SabotagePosition, tile: Tile) -> Sheet:
    def change(values: Values) -> None:
        rename_tile(position, tile, values["name"])
        tile.size, tile.indoor = values["size"], bool(values["indoor"])
        tile.spaces = int(values["spaces"]) if values["spaces"] else None
        tile.items = [*items_in(values), *(item for item in tile.items if item not in ITEMS)]

    about = [
        name_field(tile.name),
        select("size", "Size", SIZES, tile.size),
        number("spaces", "Spaces", range(1, 17), tile.spaces, "Not counted"),
        tick("indoor", "Indoor", tile.indoor),
    ]
    return Sheet("Tile", {"": about, "Lying here": item_fields(ITEM_WORDS, tile.items, ())}, change)


def _token(piece: Piece) -> Sheet:
    def change(values: Values) -> None:
        piece.name, piece.goal = values["name"], values.get("goal", "")
        piece.masked, piece.sentry = bool(values.get("masked")), bool(values.get("sentry"))
        piece.dice = int(values["dice"]) if values.get("dice") else None

    fields = [name_field(piece.name)]
    if piece.kind == OBJECTIVE:
        fields.append(select("goal", "Goal", GOALS, piece.goal))
    if piece.is_soldier:
        fields.append(number("dice", "Dice", _DICE, piece.dice, "As usual"))
    if piece.is_character:
        fields.append(tick("masked", "Gas mask", piece.masked))
    if piece.is_enemy:
        fields.append(tick("sentry", "Sentry: never moves", piece.sentry))
    return Sheet(capitalised(KIND_NAMES.get(piece.kind, piece.kind)), {"": fields}, change)


def _commando(position: SabotagePosition, commando: Piece) -> Sheet:
    held = [weapon_named(position, item) for item in commando.items if item not in ITEMS]
    # One more than he holds, so that there is always room to add one.
    slots = [*held, Weapon("")]

    def change(values: Values) -> None:
        commando.name = values["name"]
        commando.visible, commando.masked = bool(values["visible"]), bool(values["masked"])
        commando.items = [*_arm(position, slots, values), *items_in(values)]

    about = [
        name_field(commando.name),
        tick("visible", "Visible", commando.visible),
        tick("masked", "Gas mask", commando.masked),
    ]
    weapons = {
        f"Weapon {slot + 1}, as his card shows it": _weapon_fields(slot, weapon)
        for slot, weapon in enumerate(slots)
    }
    carried = {item: word for item, word in ITEM_WORDS.items() if item != SPOTTED or item in commando.items}
    equipment = item_fields(carried, commando.items, (GRENADE, TNT))
    return Sheet("Commando", {"": about, **weapons, "Equipment": equipment}, change)


def _weapon_fields(slot: int, weapon: Weapon) -> list[Field]:
    return [
        number(f"dice-{slot}", "Dice", _DICE, weapon.dice, "No weapon"),
        tick(f"silent-{slot}", "Silent", weapon.silent),
        Field("text", f"weapon-{slot}", "Weapon's name (optional)", weapon.name),
    ]


def _arm(position: SabotagePosition, slots: list[Weapon], values: Values) -> Iterator[str]:
    """Describe the weapons in these slots, and give their names. A name stands for one weapon in the game."""
    for slot, before in enumerate(slots):
        typed, dice = values[f"weapon-{slot}"], values[f"dice-{slot}"]
        if not dice:
            if typed != before.name:
                raise Refused(f"Choose how many dice the {typed or 'weapon'} rolls.")
            continue
        known = next(
            (weapon for weapon in position.weapons.values() if fold(weapon.name) == fold(typed)), None
        )
        name = known.name if known else typed or fresh_name("Gun-", names_in_use(position))
        weapon = Weapon(name, int(dice), bool(values[f"silent-{slot}"]), (known or before).range)
        if known and known not in (weapon, before) and any(name in p.items for p in position.pieces.values()):
            raise Refused(f"A different weapon is already called {name}. Give this one another name.")
        position.weapons[name] = weapon
        yield name
