"""Eliminations, wounds and critical condition."""

from typing import NamedTuple

from adjudicator.engine.catalogue import Rule
from adjudicator.engine.options import Options
from adjudicator.titles.sabotage.base_rules import WOUND_CRITICAL
from adjudicator.titles.sabotage.terms import Step, counted
from domain.core.facts import Fact
from domain.core.verdict import Authority
from domain.titles.sabotage import subjects
from domain.titles.sabotage.fact import Spared, Unchanged
from domain.titles.sabotage.piece_facts import ConditionChanged, PieceLeft, WoundsChanged
from domain.titles.sabotage.position import ELIMINATED, Piece
from domain.titles.sabotage.turn_facts import CheckClosed, LootEarned

_CRITICAL = "critical.wounds"


class Harm(NamedTuple):
    """What strikes a piece. `how` ends the sentence, as in "by the gas"; `by` is the commando behind it."""

    rule: Rule
    how: str
    causes: tuple[str, ...]
    by: str = ""
    clause: Authority | None = None
    options: tuple[str, ...] = ()
    number: str = ""
    # The line names the victim, who suffers whatever the rules say.
    named: bool = False
    # False where the rules do not bear the line out, or cannot be checked.
    lawful: bool = True


def _befall(step: Step, fact: Fact, harm: Harm, text: str) -> bool:
    if harm.lawful and step.derive(
        fact, harm.rule, text, harm.causes, clause=harm.clause, options=harm.options, number=harm.number
    ):
        return True
    if harm.named:
        step.enact(fact, harm.rule, text, harm.causes)
    return harm.named


def eliminate(step: Step, piece: Piece, harm: Harm) -> bool:
    """True if the piece left play. For one that may be a barrel, use `gas.destroy`."""
    if piece.fate:
        return False
    text = f"{piece.name} is {'eliminated' if piece.is_character else 'destroyed'} {harm.how}."
    if not _befall(step, PieceLeft(piece.name, ELIMINATED, piece.tile), harm, text):
        return False
    if piece.is_soldier:
        step.keep(LootEarned(piece.tile, harm.by))
    return True


def spare(
    step: Step,
    piece: Piece,
    rule: Rule,
    reason: str,
    causes: tuple[str, ...],
    *,
    clause: Authority | None = None,
    options: tuple[str, ...] = (),
    number: str = "",
) -> bool:
    """Say why a piece is unharmed. False if a card waives the rule that would have saved it."""
    text = f"{piece.name} is unharmed: {reason}."
    return step.derive(Spared(piece.name), rule, text, causes, clause=clause, options=options, number=number)


def wounds_to_spare(options: Options, piece: Piece) -> int:
    """How many more wounds he can take."""
    return max(0, options.number(_CRITICAL) - piece.wounds)


def wound(step: Step, piece: Piece, hits: int, harm: Harm) -> None:
    taken = min(hits, wounds_to_spare(step.options, piece))
    if piece.fate or not taken:
        return
    total = piece.wounds + taken
    text = f"{piece.name} takes {counted(taken, 'wound')} {harm.how}"
    if piece.wounds:
        text, harm = (
            f"{text}, and now has {total}",
            harm._replace(causes=(*harm.causes, subjects.wounds(piece.name))),
        )
    if _befall(step, WoundsChanged(piece.name, total), harm, f"{text}."):
        update_condition(step, piece)


def update_condition(step: Step, piece: Piece) -> None:
    name = piece.name
    if piece.critical == (piece.wounds >= step.options.number(_CRITICAL)):
        return
    causes = (subjects.wounds(name),)
    if piece.critical:
        step.enact(ConditionChanged(name, None), WOUND_CRITICAL, f"{name} is no longer critical.", causes)
        return
    critical = ConditionChanged(name, step.position.turn)
    step.derive(critical, WOUND_CRITICAL, f"{name} is in critical condition.", causes, number=_CRITICAL)
    if piece.critical and name in step.position.checks:
        step.keep(CheckClosed(name))


def bleed_out(step: Step) -> None:
    """At the end of a turn, those who were already critical as it began are eliminated."""
    position = step.position
    for piece in [piece for piece in position.pieces.values() if piece.critical]:
        causes = (subjects.critical(piece.name),)
        if piece.critical_since == position.turn:
            text = f"{piece.name} must get first aid before the end of the next turn."
            step.derive(Unchanged((subjects.life(piece.name),)), WOUND_CRITICAL, text, causes)
        else:
            eliminate(step, piece, Harm(WOUND_CRITICAL, "for want of first aid", causes))
