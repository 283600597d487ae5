"""Objectives, and the result."""

from adjudicator.engine.errors import Unreadable
from adjudicator.engine.notation.spelling import listing
from adjudicator.titles.sabotage.actions import Action
from adjudicator.titles.sabotage.base_rules import OBJECTIVE_USE, VICTORY
from adjudicator.titles.sabotage.names import names_of, read_piece
from adjudicator.titles.sabotage.terms import ASSUMED, LOSS, WIN, Step
from domain.core.facts import ResultReached
from domain.titles.sabotage import subjects
from domain.titles.sabotage.piece_facts import ObjectiveUsed, PieceLeft
from domain.titles.sabotage.position import (
    DESTROY,
    ELIMINATED,
    ESCORT,
    EXITED,
    OBJECTIVE,
    PROTECT,
    USE,
    Piece,
    SabotagePosition,
)


def use(action: Action) -> None:
    step, name = action.step, action.commando.name
    objective = read_piece(step.position, action.words, "an objective")
    if objective.kind != OBJECTIVE:
        raise Unreadable(f"{objective.name} is not an objective. Name one that is.")
    here = action.begin(1)
    if objective.fate or objective.tile != here.name:
        step.flag(OBJECTIVE_USE, f"{name} cannot use {objective.name}: it is not on his tile.")
    text = f"{name} uses {objective.name}."
    step.enact(ObjectiveUsed(objective.name), OBJECTIVE_USE, text, (subjects.place(name),))


def is_done(objective: Piece) -> bool:
    if objective.goal == USE:
        return objective.used
    return (objective.fate == ELIMINATED) == (objective.goal == DESTROY)


def review(step: Step) -> None:
    """See whether the pieces that left play in this step decide the game."""
    position = step.position
    left = [position.piece(fact.piece) for fact in step.facts if isinstance(fact, PieceLeft)]
    if position.result or not left:
        return
    for piece in left:
        if piece.fate == ELIMINATED and (piece.kind == ESCORT or piece.goal == PROTECT):
            text = f"The commandos lose: {piece.name} had to be kept safe."
            if step.derive(ResultReached(LOSS), VICTORY, text, (subjects.life(piece.name),), clause=ASSUMED):
                return
    if any(piece.is_commando for piece in left) and not position.commandos():
        decide(step)


def decide(step: Step) -> None:
    position = step.position
    if position.result:
        return
    causes = [
        subjects.life(piece.name) for piece in position.gone.values() if piece.is_commando or piece.goal
    ]
    causes += [subjects.used(objective.name) for objective in objectives(position) if objective.used]
    if lacking := shortfall(position):
        step.derive(ResultReached(LOSS), VICTORY, f"The commandos lose: {lacking}.", tuple(causes))
    else:
        text = "The commandos win: every objective is done, and a commando got out."
        step.derive(ResultReached(WIN), VICTORY, text, tuple(causes))


def shortfall(position: SabotagePosition) -> str:
    """What stands between the commandos and a win, or ""."""
    if not objectives(position):
        return "the record has no objective"
    if undone := names_of(objective for objective in objectives(position) if not is_done(objective)):
        return f"{listing(undone)} {'is' if len(undone) == 1 else 'are'} not done"
    if not any(piece.is_commando and piece.fate == EXITED for piece in position.gone.values()):
        return "no commando got out"
    return ""


def objectives(position: SabotagePosition) -> list[Piece]:
    return [
        piece for piece in (*position.pieces.values(), *position.gone.values()) if piece.kind == OBJECTIVE
    ]
