"""The lines that frame a turn: `turn`, `event`, `end` and `finish`."""

from adjudicator.engine.common_rules import UNRECORDED
from adjudicator.engine.notation.spelling import listing
from adjudicator.engine.notation.words import Words
from adjudicator.titles.trenches import chauchat, first_time, grenades, phases, photo, placement, rules
from adjudicator.titles.trenches.catalogue import END, EVENT, FIRST_TIME, GAS, PHOTO, REINFORCEMENTS
from adjudicator.titles.trenches.flags import Step
from domain.core.facts import TurnBegun
from domain.titles.trenches.facts import FlareDated, GameFinished, TurnCleared

LAST_TURN = 999_999


def begin(step: Step, words: Words) -> None:
    # If the first `turn` is unreadable, the steps after it are not to blame.
    words.declared = "turn"
    number = words.number("a turn", 1, LAST_TURN)
    words.end()
    position = step.position
    before = position.turn
    if before:
        _close(step)
        if number <= before:
            step.flag(rules.TURN_ORDER, f"Turn {number} cannot follow turn {before}.")
        elif number > before + 1:
            step.unchecked(UNRECORDED, f"Nothing is recorded between turns {before} and {number}.")
            first_time.forget_timetable(step)
            photo.burn_down(step, number - 1)
    elif number == 1 and position.scenario:
        placement.check(step)
    if position.scenario == FIRST_TIME:
        first_time.close_bowl(step, number)
    step.keep(TurnCleared())
    step.keep(TurnBegun(number))
    if position.flare == "lit" and not position.flare_turn:
        step.keep(FlareDated(number))


def end(step: Step, words: Words) -> None:
    words.end()
    if step.position.phase == END:
        step.flag(rules.TURN_ORDER, f"Turn {step.position.turn} has already ended.")
    _close(step)


def finish(step: Step, words: Words) -> None:
    words.end()
    position = step.position
    _close(step)
    step.keep(GameFinished())
    if position.result:
        return
    if position.scenario == FIRST_TIME:
        first_time.decide(step)
    elif position.scenario == PHOTO:
        photo.decide(step)
    else:
        step.unchecked(rules.NO_SCENARIO, "The record names no scenario, so nothing says who won.")


def _close(step: Step) -> None:
    position = step.position
    if position.phase != END:
        phases.enter(step, END)
        _report_unrecorded(step)
    chauchat.cease_fire(step, "the turn ends")
    grenades.clear(step)
    photo.burn_down(step, position.turn)


def _report_unrecorded(step: Step) -> None:
    position = step.position
    parts = {REINFORCEMENTS: position.scenario != PHOTO, GAS: bool(position.gas_to_roll), EVENT: True}
    if missing := [part for part, due in parts.items() if due and part not in position.recorded]:
        step.unchecked(UNRECORDED, f"Turn {position.turn} has no {listing(missing, 'or')} line.")
