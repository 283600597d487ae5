"""What notes say became of the enemies on a tile that was just shot at, where the rules say otherwise."""

from adjudicator.engine.notation.spelling import spell, tokenise
from adjudicator.engine.phrasing import Clause, Kind, Reading, Token
from adjudicator.titles.sabotage.notes.pieces import SOLDIER, Game, is_foe, kind_of, matching
from domain.titles.sabotage.position import BARREL, Piece


def after_shot(table: Game, clause: Clause) -> Reading:
    """A `set` for a masked man or a Goliath who was taken off, or for a man whom the gas spared."""
    words = tokenise("".join(table.lines[-1:]))[0]
    if words[1:2] != ["shoot"] or words[2] not in table.position.tiles:
        return ()
    tile, is_gas = words[2], words[-2:] == ["hit", BARREL]
    spared = clause.says(Kind.RESULT, "unharmed")
    for result, whom in clause.outcomes():
        meant = whom or clause.subject
        fell = result.value == "dead" or (is_gas and (result.word == "gassed" or result.value == "hit"))
        if (
            not meant
            or not is_foe(table.position, meant)
            or not (result.value == "unharmed" if spared else fell)
        ):
            continue
        for way in _only_ones(table, clause, meant, tile, is_gas=is_gas, spared=spared):
            # Only what goes against the shot is worth a line.
            if table.broken(line := (f"set {'not ' * spared}{way} eliminated",)):
                return line
    return ()


def _only_ones(
    table: Game, clause: Clause, meant: Token, tile: str, *, is_gas: bool, spared: bool
) -> list[str]:
    """Ways to write who is meant, unless the words also fit one who fared as they say."""
    position, kind = table.position, kind_of(table.position, meant)
    standing = [piece for piece in matching(position, meant) if piece.tile == tile and not piece.fate]
    fallen = [
        piece
        for piece in position.gone.values()
        if piece.tile == tile and (piece.kind == kind or (kind == SOLDIER and piece.is_soldier))
    ]
    if spared:
        return _ways(fallen[-1]) if fallen and is_gas and not standing else []
    is_sure = not fallen or meant.kind is Kind.PIECE or clause.says(Kind.MARK, "masked")
    proof = [piece for piece in standing if piece.is_goliath or (is_gas and piece.masked)]
    return _ways(proof[0])[meant.kind is Kind.PIECE :] if proof and is_sure else []


def _ways(piece: Piece) -> list[str]:
    return ["masked " * piece.masked + piece.kind, spell(piece.name)]
