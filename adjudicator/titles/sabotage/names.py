"""The names in a line: tiles, items, and pieces, which a kind and a tile may pick instead."""

from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import count
from typing import NamedTuple

from adjudicator.engine import limits
from adjudicator.engine.errors import Ambiguous, Unreadable
from adjudicator.engine.notation.spelling import listing, spell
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
)

PANZERFAUST, SMOKE, MORTAR, GRENADE, TNT = "panzerfaust", "smoke", "mortar", "grenade", "tnt"
CROWBAR, FIRSTAID, UNIFORM, SPOTTED = "crowbar", "firstaid", "uniform", "spotted"
ITEMS = (PANZERFAUST, SMOKE, MORTAR, GRENADE, TNT, CROWBAR, FIRSTAID, UNIFORM, SPOTTED)
BOMBARDMENT = "bombardment"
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
# The words with which a line starts to describe one.
KIND_WORDS = frozenset({*NAMELESS, "masked", "unmasked"})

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


class Wanted(NamedTuple):
    """A nameless token as a line describes it."""

    kind: str
    masked: bool | None = None
    tile: str = ""

    def fits(self, piece: Piece) -> bool:
        return (
            piece.kind == self.kind and self.masked in (None, piece.masked) and self.tile in ("", piece.tile)
        )

    def __str__(self) -> str:
        mask = {None: "", True: "masked ", False: "unmasked "}[self.masked]
        return f"{mask}{self.kind}" + (f" on {self.tile}" if self.tile else "")


def accept_verb(words: Words, verb: str) -> bool:
    """Read the verb if it comes next, in either form."""
    return bool(words.verb((verb,)) if verb_among(words.peek(), (verb,)) else words.accept(verb))


def read_tile(position: SabotagePosition, words: Words) -> Tile:
    return position.tiles[words.name(position.tiles, "a tile")]


def read_terrain(position: SabotagePosition, words: Words) -> str:
    return words.name(position.terrains, "a terrain")


def known_items(position: SabotagePosition) -> list[str]:
    return [*ITEMS, *(name for name in position.weapons if name not in ITEMS)]


def read_item(position: SabotagePosition, words: Words) -> str:
    return words.name(known_items(position), "an item or a declared weapon")


def find_piece(position: SabotagePosition, words: Words) -> Piece | None:
    """The piece, in play or not, that the next word names."""
    name = words.find(position.pieces) or words.find(position.gone)
    return position.piece(name) if name else None


def read_mention(position: SabotagePosition, words: Words, what: str = "a piece") -> Piece | Wanted:
    """A piece's name, or `[masked] KIND [masked] [at TILE]`."""
    if words.peek() not in KIND_WORDS:
        piece = find_piece(position, words)
        if piece is None:
            words.refuse(what, map(spell, position.pieces))
        words.take(spell(piece.name))
        return piece
    mask = words.accept("masked", "unmasked")
    kind = words.keyword(NAMELESS, "a kind of enemy")
    mask = mask or words.accept("masked", "unmasked")
    tile = read_tile(position, words).name if words.accept("at") else ""
    return Wanted(kind, None if mask is None else mask == "masked", tile)


def read_piece(position: SabotagePosition, words: Words, what: str, near: str = "") -> Piece:
    """One piece. A nameless one is looked for on the tile `near` first."""
    return pick(position, read_mention(position, words, what), lambda piece: piece.tile == near)


def read_victims(position: SabotagePosition, words: Words, tile: Tile) -> list[Piece]:
    victims: list[Piece] = []
    while not victims or not words.done:
        mention = read_mention(position, words, "a piece that was hit")
        victims.append(pick(position, mention, lambda piece: piece.tile == tile.name, victims))
    return victims


def pick(
    position: SabotagePosition,
    mention: Piece | Wanted,
    likely: Callable[[Piece], bool] = lambda piece: True,
    taken: Collection[Piece] = (),
) -> Piece:
    """Of the tokens that fit, one of those that are `likely` meant, if there are any."""
    if isinstance(mention, Piece):
        return mention
    fitting = [piece for piece in position.pieces.values() if mention.fits(piece) and piece not in taken]
    if not fitting:
        raise Unreadable(f"There is no {'other ' if taken else ''}{mention}. Check its kind and its tile.")
    fitting = [piece for piece in fitting if likely(piece)] or fitting
    if not all_alike(fitting):
        raise Ambiguous(
            f"“{mention}” could be {listing(names_of(fitting), 'or')}. "
            "Name one, or add masked, unmasked or its tile."
        )
    return fitting[0]


def likeness(piece: Piece) -> tuple[object, ...]:
    """Equal for pieces between which there is no real choice."""
    if piece.kind not in NAMELESS:
        return (piece.name,)
    return (piece.kind, piece.tile, piece.masked, piece.sentry, piece.dice, piece.active)


def all_alike(pieces: Sequence[Piece]) -> bool:
    return len(set(map(likeness, pieces))) <= 1


def names_of(pieces: Iterable[Piece]) -> list[str]:
    return [piece.name for piece in pieces]


def names_in_use(position: SabotagePosition) -> list[str]:
    """A shot may name a piece or a tile, and a statement a piece or a weapon, so they share their names."""
    return [*position.pieces, *position.gone, *position.tiles, *position.weapons]


def new_piece_name(position: SabotagePosition, words: Words, what: str) -> str:
    check_room_for_piece(position)
    return words.new_name(what, names_in_use(position), PIECE_WORDS)


def given_name(position: SabotagePosition, kind: str) -> str:
    """The name that a nameless token gets, such as `mauser-2`."""
    check_room_for_piece(position)
    stem = "enemy" if kind == UNKNOWN else kind
    used = set(map(str.casefold, names_in_use(position)))
    fresh = next(number for number in count(1) if f"{stem}-{number}" not in used)
    if fresh > _FRESH_NAMES:
        for name, piece in position.gone.items():
            if name.startswith(f"{stem}-") and piece.kind in NAMELESS:
                return name
    return f"{stem}-{fresh}"


def check_room_for_piece(position: SabotagePosition) -> None:
    if len(position.pieces) >= limits.PIECES:
        raise Unreadable(f"A game has at most {limits.PIECES:,} pieces in play.")


def item_word(item: str) -> str:
    return _ITEM_WORDS.get(item, item)
