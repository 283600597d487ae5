"""The markers of a turn, and what each of them closes."""

from adjudicator.engine import cards
from adjudicator.engine.common_rules import FORGOTTEN, UNRECORDED
from adjudicator.engine.notation.spelling import listing
from adjudicator.engine.notation.words import Words
from adjudicator.titles.sabotage import (
    box,
    casualties,
    enemy_fire,
    enemy_movement,
    gas,
    goliath,
    nest,
    omissions,
    reinforcements,
    smoke,
    victory,
)
from adjudicator.titles.sabotage.base_rules import TURN_ORDER
from adjudicator.titles.sabotage.names import read_terrain
from adjudicator.titles.sabotage.terms import Step
from domain.core.facts import PhaseBegun, TurnBegun
from domain.titles.sabotage.position import (
    END,
    ENEMY_STEPS,
    EVENT,
    LAYING,
    MOVEMENT,
    OPPOSITE,
    REINFORCEMENTS,
    SHOOTING,
    UNKNOWN,
    SabotagePosition,
)
from domain.titles.sabotage.turn_facts import EnemyStepBegun, EventDrawn, TurnEnded

DIRECTIONS = (*OPPOSITE, UNKNOWN)
_LAST_TURN = 999_999


def under_way(position: SabotagePosition) -> bool:
    """Whether a turn has begun and not ended."""
    return position.phase not in ("", END, LAYING)


def begin(step: Step, words: Words) -> None:
    position = step.position
    number = words.number("the turn's number", 1, _LAST_TURN)
    words.end()
    if not position.turn:
        box.check_all(step)
    elif number <= position.turn:
        step.flag(TURN_ORDER, f"Turn {number} cannot follow turn {position.turn}.")
    elif number > position.turn + 1:
        step.unchecked(UNRECORDED, f"The record skips from turn {position.turn} to turn {number}.")
    imply_end(step)
    step.enact(TurnBegun(number), TURN_ORDER, f"Turn {number} begins.")
    step.keep(PhaseBegun(EVENT))


def event(step: Step, words: Words) -> None:
    position = step.position
    words.skip_filler()
    direction = words.keyword(DIRECTIONS, "a direction")
    title = words.text("the card's title") if words.quoted else ""
    terrain = read_terrain(position, words) if words.accept("on") else ""
    words.end()
    omissions.close_reactions(step)
    omissions.close_checks(step)
    if position.phase != EVENT:
        step.flag(TURN_ORDER, "The event comes first in a turn, before anybody acts.")
    elif terrain in position.events:
        step.flag(TURN_ORDER, "This turn has had its event already.")
    if direction == UNKNOWN:
        step.unchecked(FORGOTTEN, "Nobody remembers the event's direction.")
    card = f"The event “{title}”" if title else "The event"
    way = "in a direction that nobody remembers" if direction == UNKNOWN else direction
    text = f"{card} sends patrols {way}{f' on {terrain}' if terrain else ''}."
    step.enact(EventDrawn(direction, terrain), TURN_ORDER, text)
    cards.play_event(step, title)


def enemy_step(step: Step, words: Words) -> None:
    position, phase = step.position, words.said[0]
    words.end()
    _close_part(step)
    if not under_way(position):
        step.flag(TURN_ORDER, f"The {phase} step comes after the end of the turn.")
    elif position.phase in ENEMY_STEPS[ENEMY_STEPS.index(phase) :]:
        step.flag(TURN_ORDER, f"The {phase} step cannot follow the {position.phase} step.")
    elif phase in position.markers:
        step.flag(TURN_ORDER, f"This turn has had its {phase} step already.")
    if not position.markers:
        nest.refresh(step, fixing=True)
    step.keep(
        EnemyStepBegun(phase, tuple(name for name, terrain in position.terrains.items() if terrain.alarm))
    )
    if phase == MOVEMENT:
        enemy_movement.open_step(step)
    elif phase == SHOOTING:
        goliath.open_shooting(step)


def end(step: Step, words: Words) -> None:
    words.end()
    if not under_way(step.position):
        step.flag(TURN_ORDER, "The turn has ended already.")
    imply_end(step)


def finish(step: Step, words: Words) -> None:
    words.end()
    imply_end(step)
    victory.review(step)
    victory.decide(step)


def imply_end(step: Step) -> None:
    position = step.position
    _close_part(step)
    if not under_way(position):
        return
    missing = [] if position.events else [EVENT]
    missing += [phase for phase in ENEMY_STEPS if phase not in position.markers]
    if missing:
        step.unchecked(UNRECORDED, f"Turn {position.turn} has no {listing(missing, 'or')} in the record.")
    gas.expire(step)
    smoke.linger(step)
    casualties.bleed_out(step)
    step.keep(TurnEnded())


def _close_part(step: Step) -> None:
    """Flag whatever this part of the turn still owes."""
    omissions.close_reactions(step)
    omissions.close_checks(step)
    phase = step.position.phase
    if phase == REINFORCEMENTS:
        reinforcements.close_step(step)
    elif phase == MOVEMENT:
        enemy_movement.close_step(step)
    elif phase == SHOOTING:
        goliath.close_shooting(step)
        enemy_fire.close_shooting(step)
