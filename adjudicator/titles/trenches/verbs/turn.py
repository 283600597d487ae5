"""The lines that frame a turn: `turn 3`, `end` and `finish`."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from adjudicator.engine.choices import Choice
from adjudicator.engine.common_rules import UNKNOWN_STEP, UNRECORDED
from adjudicator.engine.notation.spelling import listing
from adjudicator.engine.notation.words import Words
from adjudicator.engine.verbs import Verb
from adjudicator.titles.trenches import chauchat, first_time, grenades, phases, photo, placement, rules
from adjudicator.titles.trenches.catalogue import END, EVENT, FIRST_TIME, GAS, PHOTO, REINFORCEMENTS
from adjudicator.titles.trenches.flags import Step
from domain.core.facts import PHASE, TurnBegun
from domain.titles.trenches.facts import (
    FlareDated,
    GameFinished,
    TurnCleared,
)
from domain.titles.trenches.position import (
    TrenchesPosition,
)
from domain.titles.trenches.subjects import ARRIVALS, marker_in

LAST_TURN = 999_999


@dataclass
class End(Verb[TrenchesPosition]):
    word = "end"

    @classmethod
    def read(cls, step: Step, actor: None, words: Words) -> Self:
        return cls()

    @classmethod
    def candidates(cls, step: Step, actor: None, target: str) -> Iterable[Self]:
        return [cls()] if step.position.turn and not target else []

    def offer(self, step: Step) -> Choice:
        return Choice(self.word, f"End turn {step.position.turn}")

    def checks(self, step: Step) -> None:
        if step.position.phase == END:
            step.flag(rules.TURN_ORDER, f"Turn {step.position.turn} has already ended.", causes=(PHASE,))
        phases.check(step, END)

    def effects(self, step: Step) -> None:
        _close(step)


@dataclass
class Finish(End):
    word = "finish"

    def offer(self, step: Step) -> Choice:
        return Choice(self.word, "Finish the game")

    def checks(self, step: Step) -> None:
        phases.check(step, END)

    def effects(self, step: Step) -> None:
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


@dataclass
class Turn(Verb[TrenchesPosition]):
    word = "turn"

    number: int

    @classmethod
    def read(cls, step: Step, actor: None, words: Words) -> Self:
        # If the first `turn` is unreadable, the steps after it are not to blame.
        words.declared = "turn"
        return cls(words.number("a turn", 1, LAST_TURN))

    @classmethod
    def candidates(cls, step: Step, actor: None, target: str) -> Iterable[Self]:
        return [] if target else [cls(step.position.turn + 1)]

    def offer(self, step: Step) -> Choice:
        return Choice(f"turn {self.number}", f"Begin turn {self.number}")

    def checks(self, step: Step) -> None:
        if before := step.position.turn:
            phases.check(step, END)
        if self.number <= before:
            step.flag(rules.TURN_ORDER, f"Turn {self.number} cannot follow turn {before}.")

    def effects(self, step: Step) -> None:
        position, before = step.position, step.position.turn
        if before:
            _close(step)
        elif self.number == 1 and position.scenario:
            # Not among the checks, so that a game with a faulty set-up can still be begun by a tap.
            placement.check(step)
        if before and self.number > before + 1:
            self._skip_turns(step)
        first_time.close_bowl(step, self.number)
        step.keep(TurnCleared())
        step.keep(TurnBegun(self.number))
        if position.flare == "lit" and not position.flare_turn:
            step.keep(FlareDated(self.number))

    def _skip_turns(self, step: Step) -> None:
        if step.options.from_memory:
            step.blur([ARRIVALS] * (step.position.scenario != PHOTO), UNKNOWN_STEP)
            step.blur([marker_in("gas", "")], UNKNOWN_STEP)
            phases.allow_for_event(step)
        else:
            step.unchecked(
                UNRECORDED, f"Nothing is recorded between turns {step.position.turn} and {self.number}."
            )
        first_time.forget_timetable(step)
        photo.burn_down(step, self.number - 1)


def _close(step: Step) -> None:
    position = step.position
    if position.phase != END:
        phases.enter(step, END)
        parts = {REINFORCEMENTS: position.scenario != PHOTO, GAS: bool(position.gas_to_roll), EVENT: True}
        missing = [part for part, due in parts.items() if due and part not in position.recorded]
        if missing and not step.options.from_memory:
            step.unchecked(UNRECORDED, f"Turn {position.turn} has no {listing(missing, 'or')} line.")
    chauchat.cease_fire(step, "the turn ends")
    grenades.clear(step)
    photo.burn_down(step, position.turn)
