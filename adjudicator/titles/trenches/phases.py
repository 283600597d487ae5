"""The order of a turn's phases, and what is left undone when play moves past one."""

from adjudicator.titles.trenches import rules
from adjudicator.titles.trenches.catalogue import ACTIONS, END, EVENT, FIRST_TIME, GAS, REINFORCEMENTS
from adjudicator.titles.trenches.first_time import close_timetable
from adjudicator.titles.trenches.flags import Step
from adjudicator.titles.trenches.omissions import close_gas, close_reinforcements
from domain.core.facts import PhaseBegun
from domain.titles.trenches.facts import GasDue, PartRecorded
from domain.titles.trenches.position import TrenchesPosition

_ORDER = {phase: place for place, phase in enumerate(("", REINFORCEMENTS, GAS, EVENT, ACTIONS, END))}
_TOO_LATE = {
    REINFORCEMENTS: "Reinforcements come first in a turn",
    GAS: "Gas drifts before the event and before the men act",
    EVENT: "The event comes before the men act",
}
_SO_FAR = {
    GAS: "the gas has already drifted",
    EVENT: "the event is already rolled",
    ACTIONS: "the men have already begun to act",
}


def is_past(position: TrenchesPosition, phase: str) -> bool:
    return _ORDER[position.phase] > _ORDER[phase]


def enter(step: Step, phase: str) -> None:
    """This line belongs to that phase. A late one is flagged, and does not turn the clock back."""
    position = step.position
    if position.phase == phase:
        return
    if position.phase == END:
        step.flag(rules.TURN_ORDER, f"Turn {position.turn} has ended, and no new turn has begun.")
    elif is_past(position, phase):
        step.flag(rules.TURN_ORDER, f"{_TOO_LATE[phase]}, and {_SO_FAR[position.phase]}.")
    else:
        _move_on(step, phase)


def mark(step: Step, phase: str) -> bool:
    """This line is that phase's marker. False if the turn has had one already."""
    enter(step, phase)
    if phase in step.position.recorded:
        return False
    step.keep(PartRecorded(phase))
    return True


def _move_on(step: Step, phase: str) -> None:
    position = step.position
    if phase != REINFORCEMENTS and not is_past(position, REINFORCEMENTS):
        if position.scenario == FIRST_TIME:
            close_timetable(step)
        close_reinforcements(step)
        if gas := position.counters("gas"):
            step.keep(GasDue(tuple(gas)))
    if position.phase == GAS:
        close_gas(step)
    step.keep(PhaseBegun(phase))
