"""The parts of a turn: how one is begun, and what it must have held when play moves past it."""

from collections.abc import Collection

from adjudicator.engine.common_rules import UNRECORDED
from adjudicator.engine.notation.spelling import listing
from adjudicator.titles.sabotage import (
    casualties,
    enemy_fire,
    gas,
    goliath,
    nest,
    omissions,
    orders,
    reinforcements,
    smoke,
    unrecorded,
)
from adjudicator.titles.sabotage.terms import Step
from domain.titles.sabotage import subjects
from domain.titles.sabotage.position import (
    END,
    ENEMY_STEPS,
    EVENT,
    LAYING,
    MOVEMENT,
    REINFORCEMENTS,
    SHOOTING,
    Piece,
    SabotagePosition,
)
from domain.titles.sabotage.turn_facts import EnemyStepBegun, TurnEnded


def under_way(position: SabotagePosition) -> bool:
    """Whether a turn has begun and not ended."""
    return position.phase not in ("", END, LAYING)


def check_part(step: Step) -> None:
    """Flag whatever this part of the turn still owes."""
    omissions.check(step)
    phase = step.position.phase
    if phase == REINFORCEMENTS:
        reinforcements.check_step(step)
    elif phase == MOVEMENT:
        orders.check_step(step)
    elif phase == SHOOTING:
        goliath.check_step(step)
        enemy_fire.check_step(step)


def begin_part(step: Step, phase: str, *, implied: bool = False) -> None:
    """An enemy step begins: by its marker, or as one of its lines has `implied`."""
    position = step.position
    _close_part(step)
    if phase != REINFORCEMENTS:
        unrecorded.pass_to(step, ENEMY_STEPS[ENEMY_STEPS.index(phase) - 1])
    if not position.markers and not position.sightings:
        nest.refresh(step, fixing=True)
    alarmed = tuple(name for name, terrain in position.terrains.items() if terrain.alarm)
    step.keep(EnemyStepBegun(phase, alarmed, implied and step.options.from_memory))
    if phase == MOVEMENT:
        orders.open_step(step)
    elif phase == SHOOTING and not implied:
        goliath.open_shooting(step)


def may_begin(step: Step, phase: str) -> bool:
    """Whether a line may belong to this enemy step although no marker has begun it."""
    later = ENEMY_STEPS[ENEMY_STEPS.index(phase) + 1 :]
    position = step.position
    return (
        unrecorded.unmarked(step)
        and under_way(position)
        and not any(each in later for each in position.markers)
    )


def reach(step: Step, phase: str, staying: Collection[Piece] = ()) -> None:
    """Before an enemy's line: its step may have begun unmarked, and other lines of it may be missing."""
    if may_begin(step, phase):
        if step.position.phase != phase:
            begin_part(step, phase, implied=True)
        if phase == MOVEMENT:
            unrecorded.pass_to(step, phase, staying)


def is_outside(step: Step, phase: str) -> bool:
    return step.position.phase != phase and not may_begin(step, phase)


def check_end(step: Step) -> None:
    position = step.position
    check_part(step)
    if under_way(position) and not unrecorded.unmarked(step):
        missing = [] if position.events else [EVENT]
        missing += [phase for phase in ENEMY_STEPS if phase not in position.markers]
        if missing:
            step.unchecked(UNRECORDED, f"Turn {position.turn} has no {listing(missing, 'or')} in the record.")


def end(step: Step) -> None:
    position = step.position
    if under_way(position):
        unrecorded.pass_to(step, END)
    _close_part(step)
    if not under_way(position):
        return
    gas.expire(step)
    smoke.linger(step)
    casualties.bleed_out(step)
    step.keep(TurnEnded())
    if position.unknown:
        step.settle(tuple(subjects.actions(commando.name) for commando in position.commandos()))


def _close_part(step: Step) -> None:
    omissions.close(step)
    if step.position.unknown:
        step.settle((subjects.ARRIVALS,))
