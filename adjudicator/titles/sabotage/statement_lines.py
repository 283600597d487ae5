"""Reading a statement."""

from collections.abc import Callable, Iterable

from adjudicator.engine.errors import Unreadable
from adjudicator.engine.notation.spelling import spell
from adjudicator.engine.notation.words import Words
from adjudicator.titles.sabotage import board_statements as board
from adjudicator.titles.sabotage import piece_statements as pieces
from adjudicator.titles.sabotage.claim import Claim
from adjudicator.titles.sabotage.knowledge import SOLDIER, Wanted
from adjudicator.titles.sabotage.mentions import KIND_WORDS, read_mention, the_one
from adjudicator.titles.sabotage.names import (
    NAMELESS,
    SMOKE,
    TNT,
    find_piece,
    known_items,
    read_item,
    read_terrain,
    read_tile,
)
from adjudicator.titles.sabotage.place_statements import At, Left
from adjudicator.titles.sabotage.terms import LOSS, WIN
from domain.titles.sabotage.position import (
    BARREL,
    COMMANDO,
    ELIMINATED,
    ENEMIES,
    ESCORT,
    EXITED,
    LOCKED,
    OBJECTIVE,
    OPEN,
    SabotagePosition,
)

_OPENINGS = ("alarm", "gas", "door", "result")
_COUNTS = ("wounds", "actions", "saved")
_FLAGS: dict[str, Callable[[str], Claim]] = {
    "critical": pieces.Critical,
    "active": pieces.Active,
    "disguised": pieces.Disguised,
    "used": pieces.Used,
}
PREDICATES = ("at", ELIMINATED, EXITED, "stealthy", "visible", *_COUNTS, "has", "is", *_FLAGS)
_AFTER_A_KIND = {*PREDICATES, "masked", "unmasked"} - {"at"}


def read_statement(position: SabotagePosition, words: Words, also: Iterable[str] = ()) -> Claim:
    """`also` are other words that could have begun the line, for the suggestion."""
    if opening := words.accept(*_OPENINGS):
        return _about_the_board(position, words, opening)
    if name := words.find(position.pieces):
        words.take(spell(name))
        return _about_a_piece(position, words, name)
    items = known_items(position)
    # A weapon may bear a soldier's kind as its name; then `mp40 at Yard` alone means the weapon.
    if words.find(items) and not (
        words.peek() in NAMELESS and {words.peek(1), words.peek(3)} & _AFTER_A_KIND
    ):
        return _about_an_item(position, words)
    if words.peek() not in KIND_WORDS and not find_piece(position, words):
        known = (*also, *map(spell, position.pieces), *_OPENINGS, *map(spell, items))
        words.refuse(
            "a set-up word, a piece or an item" if also else "a piece, an item or a statement", known
        )
    mention = read_mention(position, words)
    if not isinstance(mention, Wanted):
        return _about_a_piece(position, words, mention.name)
    if mention.tile and words.peek() not in PREDICATES:
        return board.Stands(mention)
    departed = [piece for piece in position.gone.values() if mention.fits(piece)]
    if departed and not any(map(mention.fits, position.pieces.values())):
        return _about_a_piece(position, words, departed[-1].name)
    fitting = [piece for piece in position.pieces.values() if mention.fits(piece)]
    if not fitting:
        raise Unreadable(f"There is no {mention}. Check its kind and its tile.")
    return _about_a_piece(position, words, the_one(mention, [p for p in fitting if p.tile] or fitting).name)


def _about_the_board(position: SabotagePosition, words: Words, opening: str) -> Claim:
    if opening == "alarm":
        terrain = read_terrain(position, words)
        return board.Silenced(terrain) if words.accept("silenced") else board.Alarm(terrain)
    if opening == "gas":
        return board.Gas(_at(position, words))
    if opening == "door":
        tile, other = read_tile(position, words), read_tile(position, words)
        return board.Door(tile.name, other.name, words.keyword((OPEN, LOCKED), "open or locked"))
    return board.Result(words.keyword((WIN, LOSS), "a result"))


def _about_an_item(position: SabotagePosition, words: Words) -> Claim:
    item = read_item(position, words)
    tile = _at(position, words)
    if item == SMOKE and not words.accept("unused"):
        return board.Smoke(tile)
    if item == TNT and words.accept("planted"):
        return board.Planted(item, tile)
    return board.Lies(item, tile)


def _about_a_piece(position: SabotagePosition, words: Words, name: str) -> Claim:
    predicate = words.keyword(PREDICATES, f"something to say of {name}")
    if predicate == "at":
        return At(name, read_tile(position, words).name)
    if predicate in (ELIMINATED, EXITED):
        return Left(name, predicate)
    if predicate in ("stealthy", "visible"):
        return pieces.Stealth(name, predicate == "visible")
    if predicate in _COUNTS:
        return pieces.Count(name, predicate, words.number(f"the number for “{predicate}”", 0, 99))
    if predicate == "has":
        return pieces.Has(name, read_item(position, words))
    if predicate == "is":
        return pieces.Is(
            name, words.keyword((*ENEMIES, SOLDIER, BARREL, COMMANDO, ESCORT, OBJECTIVE), "a kind")
        )
    return _FLAGS[predicate](name)


def _at(position: SabotagePosition, words: Words) -> str:
    words.keyword(("at",), "“at” and a tile")
    return read_tile(position, words).name
