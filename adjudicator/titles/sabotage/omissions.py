"""Checks and reactions that are owed at once, and the findings when play moves on without them."""

from adjudicator.engine.notation.spelling import listing
from adjudicator.engine.unknown import Unknown
from adjudicator.titles.sabotage import knowledge
from adjudicator.titles.sabotage.base_rules import REACTION_FIRE, STEALTH_CHECK
from adjudicator.titles.sabotage.expansion_rules import GOLIATH_REACTION
from adjudicator.titles.sabotage.terms import PRINTED, Step
from domain.core.verdict import EARLIER
from domain.titles.sabotage import subjects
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


def check(step: Step) -> None:
    """Flag what a line of the commandos, or a marker, moves on past."""
    if step.position.reactions:
        check_reactions(step)
    if step.position.checks:
        _check_stealth(step)


def close(step: Step) -> None:
    if step.position.reactions:
        close_reactions(step)
    for name in tuple(step.position.checks):
        step.keep(CheckClosed(name))


def check_reactions(step: Step) -> None:
    position = step.position
    for owed in position.reactions:
        if not owed.enemy:
            given = Unknown(f"an enemy saw {owed.commando} move", f"no enemy saw {owed.commando} move")
            step.omit(REACTION_FIRE, "A reaction is missing.", "", subjects.reaction(""), given=given)
    for owed in reactions_due(position):
        enemy, debt = position.pieces[owed.enemy], subjects.reaction(owed.enemy)
        rule, deed = (GOLIATH_REACTION, "exploded") if enemy.is_goliath else (REACTION_FIRE, "fired")
        if enemy.is_goliath and step.options.from_memory:
            step.lack(rule)
        step.omit(
            rule,
            f"{EARLIER}{enemy.name} should have {deed} when {owed.commando} "
            f"{'left' if owed.leaving else 'entered'} {enemy.tile}.",
            enemy.name,
            debt,
            causes=(subjects.stealth(owed.commando), debt),
            options=("reaction.revealed",) if owed.revealed else (),
        )


def close_reactions(step: Step) -> None:
    if reactions := step.position.reactions:
        step.keep(ReactionsClosed(tuple(owed.enemy for owed in reactions)))


def _check_stealth(step: Step) -> None:
    position = step.position
    for name, owed in position.checks.items():
        met, debt = [position.piece(enemy) for enemy in owed.enemies], subjects.check(name)
        seen = knowledge.visible(position, position.piece(name))
        maybe = Unknown(f"{name} met an enemy while he was stealthy", f"{name} met no enemy")
        step.omit(
            STEALTH_CHECK,
            f"{EARLIER}{name} met {listing(owed.enemies)} and should have made a stealth check."
            if met
            else "A stealth check is missing.",
            name,
            debt,
            given=maybe if seen or not met or knowledge.disguised(position, position.piece(name)) else True,
            causes=(debt,),
            clause=PRINTED if any(enemy.is_goliath for enemy in met) else None,
            options=("barrel.check",) if met and all(enemy.is_barrel for enemy in met) else (),
        )
