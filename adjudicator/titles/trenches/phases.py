"""The order of a turn's phases, and what is left undone or unrecorded when play moves past one."""

from adjudicator.engine.common_rules import UNKNOWN_STEP
from adjudicator.titles.trenches import first_time, gas, reinforcements, rules
from adjudicator.titles.trenches.catalogue import ACTIONS, END, EVENT, GAS, REINFORCEMENTS
from adjudicator.titles.trenches.flags import Step
from adjudicator.titles.trenches.knowledge import lies
from adjudicator.titles.trenches.tables.events import EventTable
from domain.core.facts import PHASE, PhaseBegun
from domain.titles.trenches.facts import GasDue, PartRecorded
from domain.titles.trenches.position import MARKERS, TrenchesPosition
from domain.titles.trenches.subjects import marker_in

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


def _passes(position: TrenchesPosition, phase: str, on_the_way_to: str) -> bool:
    return _ORDER[position.phase] <= _ORDER[phase] < _ORDER[on_the_way_to]


def check(step: Step, phase: str) -> None:
    """Of a line that belongs to that phase: that it is not late, and leaves nothing undone."""
    position = step.position
    if position.phase == phase:
        return
    if position.phase == END:
        message = f"Turn {position.turn} has ended, and no new turn has begun."
        step.flag(rules.TURN_ORDER, message, causes=(PHASE,))
    elif is_past(position, phase):
        step.flag(rules.TURN_ORDER, f"{_TOO_LATE[phase]}, and {_SO_FAR[position.phase]}.", causes=(PHASE,))
    elif position.phase == REINFORCEMENTS:
        reinforcements.check_done(step)
    elif position.phase == GAS:
        gas.check_done(step)


def enter(step: Step, phase: str) -> None:
    """A late line does not turn the clock back."""
    position = step.position
    if position.phase == phase or is_past(position, phase):
        return
    check(step, phase)
    if _passes(position, REINFORCEMENTS, phase) and (counters := position.counters("gas")):
        step.keep(GasDue(tuple(counters)))
    if step.options.from_memory:
        allow_for_missing(step, phase)
    elif _passes(position, GAS, phase):
        gas.close(step)
    if _passes(position, REINFORCEMENTS, phase):
        first_time.close_timetable(step)
    step.keep(PhaseBegun(phase))


def mark(step: Step, phase: str) -> bool:
    """This line is that phase's marker. False if the turn has had one already."""
    if phase in step.position.recorded:
        return False
    step.keep(PartRecorded(phase))
    return True


def allow_for_missing(step: Step, until: str) -> None:
    """From memory, the phases from this one up to that may have been played with no line to show it."""
    position = step.position
    if _passes(position, REINFORCEMENTS, until):
        reinforcements.allow_for_missing(step)
    if _passes(position, GAS, until):
        gas.allow_for_missing(step)
    if _passes(position, EVENT, until) and EVENT not in position.recorded:
        allow_for_event(step)


def allow_for_event(step: Step) -> None:
    """An event that nobody recalls may have brought gas, or what else the owner's table places."""
    position, table = step.position, EventTable.of(step.options)
    for marker in [marker for marker in MARKERS if marker in table.effects] if table else ["gas"]:
        known = [marker_in(marker, a) for a in position.counters(marker) if lies(position, marker, a) is True]
        step.blur([marker_in(marker, "")], UNKNOWN_STEP)
        step.settle(tuple(known))
