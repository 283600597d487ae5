"""An escort who goes with a commando."""

from adjudicator.engine.errors import Unreadable
from adjudicator.engine.notation.spelling import spell
from adjudicator.engine.notation.words import Words
from adjudicator.titles.sabotage import whereabouts
from adjudicator.titles.sabotage.base_rules import MOVE_ADJACENT
from adjudicator.titles.sabotage.mentions import read_piece
from adjudicator.titles.sabotage.terms import Step
from domain.titles.sabotage.position import ESCORT, Piece, SabotagePosition


def read_escort(step: Step, words: Words) -> Piece | None:
    if not words.accept("with"):
        return None
    escort = read_piece(step, words, "an escort")
    if escort.kind != ESCORT:
        raise Unreadable(f"{escort.name} is not an escort. Give each commando a line of his own.")
    return escort


def escorts_of(position: SabotagePosition, commando: Piece) -> list[Piece | None]:
    """Going alone, or with each escort on his tile."""
    return [None, *(piece for piece in position.on(position.tile_of(commando)) if piece.kind == ESCORT)]


def with_escort(escort: Piece | None) -> tuple[str, str]:
    """The ending of the line, and of its label."""
    return (f" with {spell(escort.name)}", f" with {escort.name}") if escort else ("", "")


def join_escort(step: Step, commando: Piece, escort: Piece | None) -> None:
    if escort:
        whereabouts.put_back(step, escort)
        whereabouts.find(step, escort, commando.tile)


def check_escort(step: Step, commando: Piece, escort: Piece | None) -> None:
    if escort and not commando.maybe_at and escort.tile != commando.tile:
        step.flag(MOVE_ADJACENT, f"{escort.name} is not on {commando.name}'s tile, and cannot go with him.")
