"""What notes say became of the enemies on a tile that was just shot at, where the rules say otherwise."""

from adjudicator.engine.notation.spelling import spell, tokenise
from adjudicator.engine.phrasing import Clause, Kind, Reading, Token
from adjudicator.titles.sabotage.notes.pieces import SOLDIER, Game, is_foe, kind_of, matching
from domain.titles.sabotage.position import BARREL, Piece

_PLAIN_WORDS = ("masked", "too", "gas", "here", "at", "by", "be")
_QUALIFIERS = ("other", "only", "all")


def after_shot(table: Game, clause: Clause) -> Reading:
    """A `set` for a masked man or a Goliath who was taken off, or for a man whom the gas spared."""
    words = tokenise("".join(table.lines[-1:]))[0]
    if words[1:2] != ["shoot"] or words[2] not in table.position.tiles or clause.says(Kind.RESULT, "miss"):
        return ()
    tile, is_gas = words[2], words[-2:] == ["hit", BARREL]
    spared = clause.says(Kind.RESULT, "unharmed")
    for result, whom in clause.outcomes():
        meant = whom or clause.subject
        told = [token for token in clause.tokens if token.part == result.part and token is not meant]
        if not meant or not _is_plain(table, meant, told, tile):
            continue
        if spared and is_gas and result.value == "unharmed":
            return _spared(table, meant, tile)
        if not spared and result.value == "dead":
            return _taken_off(table, clause, meant, tile, is_gas=is_gas)
    return ()


def _is_plain(table: Game, meant: Token, told: list[Token], tile: str) -> bool:
    """Such a line makes a mistake, so any word that may narrow who is meant speaks against it."""
    plain = (*_PLAIN_WORDS, tile)
    narrowing = [t for t in told if t.kind not in (Kind.FILL, Kind.RESULT) and t.value not in plain]
    is_one = meant.form != "s" and all(token.word not in _QUALIFIERS for token in told)
    return is_foe(table.position, meant) and is_one and not narrowing


def _spared(table: Game, meant: Token, tile: str) -> Reading:
    line = tuple(f"set not {name} eliminated" for name in _fallen(table, meant, tile)[-1:])
    # One who fell before this shot is not meant.
    return line if table.broken(line) and not _standing(table, meant, tile) else ()


def _taken_off(table: Game, clause: Clause, meant: Token, tile: str, *, is_gas: bool) -> Reading:
    is_named = meant.kind is Kind.PIECE
    if _fallen(table, meant, tile) and not (is_named or clause.says(Kind.MARK, "masked")):
        return ()
    for piece in _standing(table, meant, tile):
        if piece.is_goliath or (is_gas and piece.masked):
            ways = ["masked " * piece.masked + piece.kind] * (not is_named) + [spell(piece.name)]
            return next(iter(table.first_readable(*((f"set {way} eliminated",) for way in ways))), ())
    return ()


def _standing(table: Game, meant: Token, tile: str) -> list[Piece]:
    return [p for p in matching(table.position, meant) if tile in (p.tile, *p.maybe_at) and not p.fate]


def _fallen(table: Game, meant: Token, tile: str) -> list[str]:
    kind = kind_of(table.position, meant)
    there = [piece for piece in table.position.gone.values() if piece.tile == tile]
    return [spell(p.name) for p in there if p.kind == kind or (kind == SOLDIER and p.is_soldier)]
