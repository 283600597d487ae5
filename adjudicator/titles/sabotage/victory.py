"""Objectives, and the result."""

from adjudicator.engine.notation.spelling import listing
from adjudicator.titles.sabotage import knowledge
from adjudicator.titles.sabotage.base_rules import VICTORY
from adjudicator.titles.sabotage.names import names_of
from adjudicator.titles.sabotage.terms import ASSUMED, LOSS, WIN, Step
from domain.core.facts import RESULT, ResultReached
from domain.titles.sabotage import subjects
from domain.titles.sabotage.piece_facts import PieceLeft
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


def is_done(objective: Piece) -> bool:
    if objective.goal == USE:
        return objective.used
    return (objective.fate == ELIMINATED) == (objective.goal == DESTROY)


def review(step: Step) -> None:
    """See whether the pieces that left play in this step decide the game."""
    position = step.position
    if position.result or PieceLeft not in map(type, step.facts):
        return
    left = [position.piece(fact.piece) for fact in step.facts if isinstance(fact, PieceLeft)]
    for piece in left:
        if piece.fate == ELIMINATED and (piece.kind == ESCORT or piece.goal == PROTECT):
            text = f"The commandos lose: {piece.name} had to be kept safe."
            if step.derive(ResultReached(LOSS), VICTORY, text, (subjects.life(piece.name),), clause=ASSUMED):
                return
    if not any(piece.is_commando for piece in left):
        return
    if not (others := position.commandos()):
        decide(step)
    elif all(knowledge.gone(position, other) for other in others):
        step.blur(
            (RESULT,),
            VICTORY,
            f"The game is over, unless {listing(names_of(others), 'or')} is still in play.",
        )


def decide(step: Step) -> None:
    position = step.position
    if position.result:
        return
    commandos = [piece for piece in position.gone.values() if piece.is_commando]
    undone = [objective for objective in objectives(position) if not is_done(objective)]
    if unsure := _unsure(position):
        text = f"The result is open: the record does not say what became of {listing(names_of(unsure))}."
        step.blur((RESULT,), VICTORY, text, tuple(map(_cause, unsure)))
    elif lacking := shortfall(position):
        fallen = [piece for piece in commandos if piece.fate == ELIMINATED]
        causes = tuple(map(_cause, (*undone, *fallen)))
        step.derive(ResultReached(LOSS), VICTORY, f"The commandos lose: {lacking}.", causes)
    else:
        causes = tuple(
            map(_cause, (*objectives(position), *(piece for piece in commandos if piece.fate == EXITED)))
        )
        text = "The commandos win: every objective is done, and a commando got out."
        step.derive(ResultReached(WIN), VICTORY, text, causes)


def _cause(piece: Piece) -> str:
    """The latest fact about this says how the piece stands."""
    return (subjects.used if piece.used else subjects.life if piece.fate else subjects.place)(piece.name)


def _aspect(piece: Piece) -> str:
    """The subject by which the piece counts towards the result."""
    return subjects.used(piece.name) if piece.goal == USE else subjects.life(piece.name)


def _unsure(position: SabotagePosition) -> list[Piece]:
    """The pieces whose unknown fate would decide the result."""
    if not position.unknown:
        return []
    pieces = [*position.pieces.values(), *position.gone.values()]
    unsure = [p for p in pieces if (p.goal or p.is_friend) and position.is_open(_aspect(p))]
    goals = objectives(position)
    out = any(p.is_commando and p.fate == EXITED and p not in unsure for p in pieces)
    failed = any(not is_done(goal) and goal not in unsure for goal in goals)
    if failed or not goals or not (out or any(piece.is_commando for piece in unsure)):
        return []
    return [piece for piece in unsure if not (out and piece.is_commando)]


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
