"""What becomes unknown where the record leaves play out, and what a player may then have seen."""

from collections.abc import Callable, Collection, Iterator
from functools import partial

from adjudicator.engine.choices import Choice
from adjudicator.engine.common_rules import UNKNOWN_STEP
from adjudicator.engine.notation.spelling import spell
from adjudicator.titles.trenches import first_time, gas, phases
from adjudicator.titles.trenches.catalogue import ACTIONS, EVENT, FIRST_TIME, PHOTO, REINFORCEMENTS
from adjudicator.titles.trenches.flags import Step
from adjudicator.titles.trenches.knowledge import lost, states
from adjudicator.titles.trenches.wording import STATES
from domain.core.facts import RESULT, PhaseBegun, presumed
from domain.titles.trenches.facts import FiringEnded, GrenadeRemoved, TurnCleared
from domain.titles.trenches.position import Man, TrenchesPosition
from domain.titles.trenches.subjects import (
    ARRIVALS,
    CONDUCT,
    FLARE,
    SCORE,
    STRANGERS,
    marker_in,
    place_of,
)

_FAMILIES = ("at:", "state:", "has:", "primed:", "jammed:", "empty:", "dropped:", "gas:")


def lose_track(step: Step) -> None:
    """The map stays, and so do its markers, but for wire that somebody could cut and the plane."""
    position = step.position
    for grenade in tuple(position.grenades):
        step.keep(GrenadeRemoved(grenade))
    for fact in (FiringEnded(), TurnCleared(), PhaseBegun("")):
        step.keep(fact)
    first_time.forget_timetable(step)
    subjects = [*_FAMILIES, CONDUCT]
    # Both scenarios give the attacker cutters.
    has_unnamed = bool(position.scenario) and position.is_open(STRANGERS)
    if has_unnamed or any("cutters" in man.items for man in position.everyone()):
        subjects += (marker_in("wire", area) for area in position.counters("wire"))
    if position.scenario == PHOTO:
        subjects += (marker_in("plane", area) for area in position.counters("plane"))
        subjects += [RESULT] * (has_unnamed and not position.result)
    else:
        subjects += (ARRIVALS, STRANGERS, SCORE) if position.scenario == FIRST_TIME else (ARRIVALS, STRANGERS)
    held = position.flare or any("flare" in man.items for man in position.everyone())
    if (held or position.scenario == PHOTO) and position.flare != "used":
        subjects.append(FLARE)
    step.blur(subjects, UNKNOWN_STEP, "The record no longer tells where the men are, or in what state.")


def catch_up(step: Step) -> None:
    """From memory, the start of this turn may be missing from the record."""
    if step.options.from_memory:
        phases.allow_for_missing(step, ACTIONS)


def optional_play(step: Step, about: Collection[str]) -> Iterator[Callable[[Step], None]]:
    """A part of a turn that play has passed with no marker was not recorded. From memory, nor is a flight."""
    position = step.position
    fled = [man for man in position.men.values() if place_of(man.name) in about]
    if step.options.from_memory and any(gas.is_in_reach(position, man) for man in fled):
        yield partial(gas.let_flee, men=fled)
    if unrolled := [subject for subject in about if position.is_open(presumed(subject))]:
        yield lambda step: step.blur(unrolled, UNKNOWN_STEP, "The record lacks what would have shown this.")
    for phase, allow in ((REINFORCEMENTS, _let_arrive), (EVENT, phases.allow_for_event)):
        recorded = position.recorded if phases.is_past(position, phase) else position.recorded_before
        if recorded is not None and phase not in (*recorded, *position.recorded):
            yield allow


def _let_arrive(step: Step) -> None:
    if step.position.scenario != PHOTO:
        step.blur([ARRIVALS], UNKNOWN_STEP)


def sightings(position: TrenchesPosition, man: Man | None, target: str) -> Iterator[Choice]:
    """The `seen` lines that would settle what is unknown of this man and area."""

    def seen(claim: str, label: str) -> Choice:
        return Choice(f"seen {claim}", label, man.name if man else "", target, verb="seen")

    if not position.is_area(target):
        if man and target in ("", man.name) and len(possible := states(position, man)) > 1:
            yield from (
                seen(f"{spell(man.name)} {so}", f"{man.name} was seen {STATES[so]}") for so in possible
            )
        return
    for one in [man] if man else position.men.values():
        if lost(position, one):
            yield seen(f"{spell(one.name)} at {target}", f"{one.name} was seen in {target}")
    if not man and position.is_open(marker_in("gas", target)):
        yield seen(f"gas at {target}", f"Gas was seen in {target}")
