"""The names in a line: of tiles, items and pieces."""

from collections.abc import Collection, Iterable, Sequence
from functools import cache
from itertools import count, filterfalse

from adjudicator.engine import limits
from adjudicator.engine.errors import Unreadable
from adjudicator.engine.notation.spelling import folded
from adjudicator.engine.notation.words import RESERVED, Words, verb_among
from domain.titles.sabotage.position import (
    BARREL,
    ENEMIES,
    GOLIATH,
    MAUSER,
    MP40,
    PARATROOPER,
    UNKNOWN,
    Piece,
    SabotagePosition,
    Tile,
    Weapon,
)

PANZERFAUST, SMOKE, MORTAR, GRENADE, TNT = "panzerfaust", "smoke", "mortar", "grenade", "tnt"
CROWBAR, FIRSTAID, UNIFORM, SPOTTED = "crowbar", "firstaid", "uniform", "spotted"
ITEMS = (PANZERFAUST, SMOKE, MORTAR, GRENADE, TNT, CROWBAR, FIRSTAID, UNIFORM, SPOTTED)
BOMBARDMENT = "bombardment"
# The weapons that need no `weapon` line.
STANDARD_WEAPONS = (PANZERFAUST, MORTAR, GRENADE, SMOKE, BOMBARDMENT)
_ITEM_WORDS = {TNT: "TNT", FIRSTAID: "first aid", SMOKE: "smoke grenade"}

KIND_NAMES = {
    MAUSER: "Mauser",
    MP40: "MP40",
    PARATROOPER: "paratrooper",
    GOLIATH: "Goliath",
    UNKNOWN: "enemy of unknown kind",
    BARREL: "gas barrel",
}
# The kinds whose tokens bear no name.
NAMELESS = (*ENEMIES, BARREL)

_LINE_STARTS = {
    *("event", "reinforcements", "movement", "shooting", "end", "enemies", "arrive", "arrives"),
    *("loot", "dismantle", "terrain", "tile", "link", "commando", "enemy", "goliath", "barrel", "escort"),
    *("objective", "nest", "entrance", "switch", "trapdoor", "weapon", "alarm", "gas", "door"),
}
TILE_WORDS = RESERVED | {"cost", "trapdoor"}
WEAPON_WORDS = RESERVED | _LINE_STARTS | {"cost", "stealthy", "visible", "masked", "with"}
PIECE_WORDS = frozenset(
    {
        *RESERVED,
        *_LINE_STARTS,
        *ITEMS,
        *NAMELESS,
        BOMBARDMENT,
        *("cost", "masked", "unmasked", "with", "hit", "miss", "reroll"),
        *("move", "moves", "shoot", "shoots", "explode", "explodes"),
    }
)

# Past this number, a nameless token takes the name of one that has left play, so that no game
# remembers names without end.
_FRESH_NAMES = 30


def accept_verb(words: Words, verb: str) -> bool:
    """Read the verb if it comes next, in either form."""
    return bool(words.verb((verb,)) if verb_among(words.peek(), (verb,)) else words.accept(verb))


def read_tile(position: SabotagePosition, words: Words) -> Tile:
    return position.tiles[words.name(position.tiles, "a tile")]


def read_terrain(position: SabotagePosition, words: Words) -> str:
    return words.name(position.terrains, "a terrain")


def known_items(position: SabotagePosition) -> list[str]:
    return list(dict.fromkeys((*ITEMS, *position.weapons, *position.items)))


def read_item(position: SabotagePosition, words: Words) -> str:
    return words.name(known_items(position), "an item or a declared weapon")


def find_piece(position: SabotagePosition, words: Words) -> Piece | None:
    """The piece, in play or not, that the next word names."""
    if words.at < len(words.raw) and (piece := position.pieces.get(words.raw[words.at])):
        return piece
    name = words.find(position.pieces) or words.find(position.gone)
    return position.piece(name) if name else None


def likeness(piece: Piece) -> tuple[object, ...]:
    """Equal for pieces between which there is no real choice."""
    if piece.kind not in NAMELESS:
        return (piece.name,)
    return (piece.kind, piece.tile, piece.masked, piece.sentry, piece.dice, piece.active, piece.maybe_at)


def all_alike(pieces: Sequence[Piece]) -> bool:
    return len(set(map(likeness, pieces))) <= 1


def names_of(pieces: Iterable[Piece]) -> list[str]:
    return [piece.name for piece in pieces]


def names_in_use(position: SabotagePosition) -> list[str]:
    """A shot may name a piece or a tile, and a statement a piece or a weapon, so they share their names."""
    return [*position.pieces, *position.gone, *position.tiles, *position.weapons, *position.items]


def new_piece_name(position: SabotagePosition, words: Words, what: str) -> str:
    check_room_for_piece(position)
    return words.new_name(what, names_in_use(position), PIECE_WORDS)


def given_name(position: SabotagePosition, kind: str, taken: Collection[str] = ()) -> str:
    """The name that a nameless token gets, such as `mauser-2`."""
    check_room_for_piece(position)
    stem = _stem(kind)
    fresh = _fresh_names(stem)
    # In a long game they are all in use, which shows without folding every name.
    many = len(position.pieces) + len(position.gone) >= len(fresh)
    crowded = many and fresh.difference(position.gone) <= position.pieces.keys()
    unused = "" if crowded else _first_unused(position, stem, taken)
    if unused not in fresh:
        prefix = f"{stem}-"
        for name, piece in position.gone.items():
            if name.startswith(prefix) and piece.kind in NAMELESS and name not in taken:
                return name
    return unused or _first_unused(position, stem, taken)


def _first_unused(position: SabotagePosition, stem: str, taken: Collection[str]) -> str:
    used = set(folded((*names_in_use(position), *taken)))
    return next(filterfalse(used.__contains__, map(f"{stem}-{{}}".format, count(1))))


@cache
def _fresh_names(stem: str) -> frozenset[str]:
    return frozenset(f"{stem}-{number}" for number in range(1, _FRESH_NAMES + 1))


def is_nameless(piece: Piece) -> bool:
    stem, _, number = piece.name.rpartition("-")
    return stem == _stem(piece.kind) and number.isdigit()


def _stem(kind: str) -> str:
    return "enemy" if kind == UNKNOWN else kind


def weapon_named(position: SabotagePosition, name: str) -> Weapon:
    return position.weapons.get(name) or Weapon(name)


def check_room_for_piece(position: SabotagePosition) -> None:
    if len(position.pieces) >= limits.PIECES:
        raise Unreadable(f"A game has at most {limits.PIECES:,} pieces in play.")


def item_word(item: str) -> str:
    return _ITEM_WORDS.get(item, item)


def accept_mask(words: Words) -> bool:
    """Read `masked`, or `with [a] [gas] mask`, if that comes next."""
    for length in (2, 3, 4):
        said = words.keys[words.at : words.at + length]
        if said[:1] == ["with"] and said[-1] in ("mask", "gasmask") and {*said[1:-1]} <= {"a", "gas"}:
            words.at += len(said) - 1
            return bool(words.take("masked"))
    return bool(words.accept("masked"))
