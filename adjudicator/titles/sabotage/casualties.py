"""Eliminations, wounds and critical condition."""

from typing import NamedTuple

from adjudicator.engine.catalogue import Rule
from adjudicator.engine.options import Options
from adjudicator.engine.unknown import Truth, Unknown
from adjudicator.titles.sabotage import knowledge, whereabouts
from adjudicator.titles.sabotage.base_rules import LOOT_DRAW, WOUND_CRITICAL
from adjudicator.titles.sabotage.knowledge import ANY_SOLDIER, Wanted
from adjudicator.titles.sabotage.names import is_nameless
from adjudicator.titles.sabotage.terms import ASSUMED, Step, how_many
from domain.core.facts import Fact, presumed
from domain.core.verdict import Authority
from domain.titles.sabotage import subjects
from domain.titles.sabotage.fact import Spared, Unchanged
from domain.titles.sabotage.piece_facts import ConditionChanged, PieceLeft, WoundsChanged
from domain.titles.sabotage.position import ELIMINATED, UNKNOWN, Piece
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
    # What must be so for it to strike.
    given: Truth = True


def _befall(step: Step, fact: Fact, harm: Harm, text: str) -> bool:
    # A waived rule derives nothing, but what the line names happens all the same.
    stands = harm.named and step.hand and step.waived(harm.rule, getattr(fact, "piece", None))
    if (
        harm.lawful
        and not stands
        and step.derive(
            fact,
            harm.rule,
            text,
            harm.causes,
            clause=harm.clause,
            options=harm.options,
            number=harm.number,
            given=harm.given,
            stated=harm.named,
        )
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
    if isinstance(harm.given, Unknown) and not step.waived(harm.rule, piece.name):
        whereabouts.imperil(step, piece, harm.rule, f"If {harm.given.so}, {text}", harm.causes)
        return False
    if not _befall(step, PieceLeft(piece.name, ELIMINATED, piece.tile), harm, text):
        return False
    if step.position.is_open(subjects.identity(piece.name)):
        _imperil_likes(step, piece, harm)
    if piece.is_soldier:
        step.keep(LootEarned(piece.tile, harm.by))
    return True


def _like(token: Piece) -> Wanted:
    """Those for whom a token may stand that a line called only by its kind."""
    return ANY_SOLDIER if token.kind == UNKNOWN else Wanted(token.kind)


def _imperil_likes(step: Step, piece: Piece, harm: Harm) -> None:
    """The line called it only by its kind, so it may have been another token that the record knows."""
    position = step.position
    like = _like(piece)
    for other in knowledge.lost_on(position, piece.tile):
        if like.could_be(position, other):
            whereabouts.imperil(step, other, harm.rule, f"That may have been {other.name}.", harm.causes)


def imperil_stand_ins(step: Step, piece: Piece, harm: Harm) -> None:
    """A token on its tile that was called only by its kind may have been this named piece that fell."""
    position = step.position
    if not position.unknown or is_nameless(piece) or knowledge.may_be_another(position, piece):
        return
    for other in filter(is_nameless, position.on(position.tile_of(piece))):
        if position.is_open(subjects.identity(other.name)) and _like(other).could_be(position, piece):
            whereabouts.imperil(
                step, other, harm.rule, f"{other.name} may have been {piece.name}.", harm.causes
            )


def imperil_unseen(step: Step, tile: str, wanted: Wanted, rule: Rule, causes: tuple[str, ...]) -> None:
    """Whichever of these may be on the tile may have been eliminated."""
    position = step.position
    for piece in knowledge.lost_on(position, tile):
        if wanted.could_be(position, piece):
            whereabouts.imperil(step, piece, rule, f"{piece.name} may have been on {tile}.", causes)
    if knowledge.stranger_on(position, tile, wanted):
        step.blur((subjects.LOOT,), LOOT_DRAW)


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
    text = f"{piece.name} takes {how_many(taken, 'wound')} {harm.how}"
    causes, unsure = (subjects.wounds(piece.name),), step.position.is_open(subjects.wounds(piece.name))
    if piece.wounds:
        text += f", and now has {'at least ' * unsure}{total}"
        harm = harm._replace(causes=harm.causes + causes)
    if _befall(step, WoundsChanged(piece.name, total), harm, f"{text}."):
        # A line may state the hit, but that it is a wound is the rule's word.
        if harm.rule is WOUND_CRITICAL and step.options.authority(WOUND_CRITICAL) is ASSUMED:
            step.settle(causes, WOUND_CRITICAL.id)
        update_condition(step, piece)
        if unsure and not piece.critical:
            may_be_wounded(step, piece, wounds_to_spare(step.options, piece), "", causes)


def may_be_wounded(step: Step, piece: Piece, most: int, text: str, causes: tuple[str, ...]) -> None:
    """He may have up to this many wounds more than the position shows."""
    subject, limit = subjects.wounds(piece.name), step.options.number(_CRITICAL)
    most += most_wounds(step, piece)
    step.blur((subject,), WOUND_CRITICAL, text, causes)
    step.rule_out(subject, (str(n) for n in range(limit + 1) if not piece.wounds <= n <= most))
    if most >= limit:
        step.blur((subjects.critical(piece.name),), WOUND_CRITICAL, text, causes)


def presume_unhurt(step: Step, piece: Piece, hits: int) -> None:
    """From memory his wounds are as they are written, though a sighting may show up to so many more."""
    subject, limit = presumed(subjects.wounds(piece.name)), step.options.number(_CRITICAL)
    hits += untold_hits(step, piece)
    step.blur((subject,), WOUND_CRITICAL)
    step.rule_out(subject, map(str, range(hits + 1, limit + 1)))


def untold_hits(step: Step, piece: Piece) -> int:
    return _most(step, presumed(subjects.wounds(piece.name)), 0)


def most_wounds(step: Step, piece: Piece) -> int:
    return _most(step, subjects.wounds(piece.name), piece.wounds)


def _most(step: Step, subject: str, if_known: int) -> int:
    if not step.position.is_open(subject):
        return if_known
    possible = range(step.options.number(_CRITICAL) + 1)
    return max((n for n in possible if str(n) not in step.position.ruled_out(subject)), default=if_known)


def update_condition(step: Step, piece: Piece) -> None:
    name, causes = piece.name, (subjects.wounds(piece.name),)
    if piece.critical == (piece.wounds >= step.options.number(_CRITICAL)):
        if step.position.is_open(subjects.critical(name)) and not step.position.is_open(causes[0]):
            step.settle((subjects.critical(name),))
        return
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
    for piece in position.friends():
        if not (critical := knowledge.critical(position, piece)):
            continue
        causes = (subjects.critical(piece.name),)
        if piece.critical_since == position.turn:
            text = f"{piece.name} must get first aid before the end of the next turn."
            step.derive(Unchanged((subjects.life(piece.name),)), WOUND_CRITICAL, text, causes)
        else:
            eliminate(step, piece, Harm(WOUND_CRITICAL, "for want of first aid", causes, given=critical))
