"""Checks and reactions that are owed at once, and the findings when play moves on without them."""

from adjudicator.engine.notation.spelling import listing
from adjudicator.titles.sabotage.base_rules import REACTION_FIRE, STEALTH_CHECK
from adjudicator.titles.sabotage.expansion_rules import GOLIATH_REACTION
from adjudicator.titles.sabotage.terms import PRINTED, Step
from domain.titles.sabotage.position import Reaction, SabotagePosition
from domain.titles.sabotage.turn_facts import CheckClosed, ReactionsClosed


def reactions_due(position: SabotagePosition) -> list[Reaction]:
    """A reaction lapses when either party is out of the fight."""
    due = []
    for reaction in position.reactions:
        enemy, commando = position.pieces.get(reaction.enemy), position.pieces.get(reaction.commando)
        if (
            enemy
            and commando
            and commando.tile
            and not commando.critical
            and (enemy.is_soldier or enemy.active)
        ):
            due.append(reaction)
    return due


def close_reactions(step: Step) -> None:
    position = step.position
    if not position.reactions:
        return
    for reaction in reactions_due(position):
        enemy = position.pieces[reaction.enemy]
        rule, deed = (GOLIATH_REACTION, "exploded") if enemy.is_goliath else (REACTION_FIRE, "fired")
        step.flag(
            rule,
            f"{enemy.name} should have {deed} when {reaction.commando} "
            f"{'left' if reaction.leaving else 'entered'} {enemy.tile}.",
            options=("reaction.revealed",) if reaction.revealed else (),
        )
    step.keep(ReactionsClosed(tuple(reaction.enemy for reaction in position.reactions)))


def close_checks(step: Step) -> None:
    position = step.position
    if not position.checks:
        return
    for name, check in list(position.checks.items()):
        met = [position.piece(enemy) for enemy in check.enemies]
        step.flag(
            STEALTH_CHECK,
            f"{name} met {listing(check.enemies)} and should have made a stealth check.",
            clause=PRINTED if any(enemy.is_goliath for enemy in met) else None,
            options=("barrel.check",) if all(enemy.is_barrel for enemy in met) else (),
        )
        step.keep(CheckClosed(name))
