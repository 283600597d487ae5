"""The lines that frame a turn: turn 3; reinforcements; movement; shooting; end; finish"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import ClassVar, Self

from adjudicator.engine.choices import Choice
from adjudicator.engine.common_rules import UNKNOWN_STEP, UNRECORDED
from adjudicator.engine.notation.words import Words
from adjudicator.engine.verbs import Verb
from adjudicator.titles.sabotage import box, omissions, turn, unrecorded, victory
from adjudicator.titles.sabotage.base_rules import TURN_ORDER
from adjudicator.titles.sabotage.terms import Step
from domain.core.facts import PhaseBegun, TurnBegun
from domain.titles.sabotage import subjects
from domain.titles.sabotage.position import (
    ENEMY_STEPS,
    EVENT,
    MOVEMENT,
    REINFORCEMENTS,
    SHOOTING,
    SabotagePosition,
)

_LAST_TURN = 999_999


class Marker(Verb[SabotagePosition]):
    label: ClassVar[str]

    @classmethod
    def read(cls, step: Step, actor: None, words: Words) -> "Marker":
        return cls()

    @classmethod
    def candidates(cls, step: Step, actor: None, target: str) -> Iterable[Self]:
        return () if target else (cls(),)

    def offer(self, step: Step) -> Choice:
        return Choice(self.word, self.label)


@dataclass
class Turn(Verb[SabotagePosition]):
    word = "turn"

    number: int

    @classmethod
    def read(cls, step: Step, actor: None, words: Words) -> Self:
        return cls(words.number("the turn's number", 1, _LAST_TURN))

    @classmethod
    def candidates(cls, step: Step, actor: None, target: str) -> Iterable[Self]:
        return () if target else (cls(step.position.turn + 1),)

    def offer(self, step: Step) -> Choice:
        return Choice(f"turn {self.number}", f"Start turn {self.number}")

    def checks(self, step: Step) -> None:
        last = step.position.turn
        if last and self.number <= last:
            step.flag(TURN_ORDER, f"Turn {self.number} cannot follow turn {last}.")
        elif last and self.number > last + 1 and not unrecorded.unmarked(step):
            step.unchecked(UNRECORDED, f"The record skips from turn {last} to turn {self.number}.")
        turn.check_end(step)

    def effects(self, step: Step) -> None:
        last = step.position.turn
        if not last:
            # What is wrong with the set-up is no reason not to start.
            box.check_all(step)
        turn.end(step)
        if last and self.number > last + 1 and step.options.from_memory:
            unrecorded.let_arrive(step)
            unrecorded.let_move(step)
            omissions.close(step)
        step.enact(TurnBegun(self.number), TURN_ORDER, f"Turn {self.number} begins.")
        step.keep(PhaseBegun(EVENT))


class EnemyStep(Marker):
    def checks(self, step: Step) -> None:
        position, phase = step.position, self.word
        turn.check_part(step)
        if not turn.under_way(position):
            step.flag(TURN_ORDER, f"The {phase} step comes after the end of the turn.")
        elif position.phase in ENEMY_STEPS[ENEMY_STEPS.index(phase) :] and position.phase in position.markers:
            step.flag(TURN_ORDER, f"The {phase} step cannot follow the {position.phase} step.")
        elif phase in position.markers:
            step.flag(TURN_ORDER, f"This turn has had its {phase} step already.")

    def effects(self, step: Step) -> None:
        turn.begin_part(step, self.word)


class Reinforcements(EnemyStep):
    word = REINFORCEMENTS
    label = "Reinforcements"

    @classmethod
    def read(cls, step: Step, actor: None, words: Words) -> Marker:
        return ForgottenArrivals() if words.accept("?") else cls()


class ForgottenArrivals(Marker):
    """Some may have arrived, and nobody recalls who. It is the step's marker too, if that has not come."""

    word = "reinforcements ?"
    label = "Nobody recalls who arrived"

    @classmethod
    def candidates(cls, step: Step, actor: None, target: str) -> Iterable[Self]:
        return super().candidates(step, actor, target) if step.position.phase == REINFORCEMENTS else ()

    def checks(self, step: Step) -> None:
        step.unchecked(UNKNOWN_STEP, "Nobody recalls which enemies arrived.")
        if step.position.phase != REINFORCEMENTS:
            Reinforcements().checks(step)

    def effects(self, step: Step) -> None:
        if step.position.phase != REINFORCEMENTS:
            Reinforcements().effects(step)
        step.blur((subjects.ARRIVALS,), UNKNOWN_STEP)
        unrecorded.let_arrive(step)


class Movement(EnemyStep):
    word = MOVEMENT
    label = "Enemy movement"


class Shooting(EnemyStep):
    word = SHOOTING
    label = "Enemy shooting"


class End(Marker):
    word = "end"
    label = "End the turn"

    def checks(self, step: Step) -> None:
        if not turn.under_way(step.position):
            step.flag(TURN_ORDER, "The turn has ended already.")
        turn.check_end(step)

    def effects(self, step: Step) -> None:
        turn.end(step)


class Finish(Marker):
    word = "finish"
    label = "Finish the game"

    def checks(self, step: Step) -> None:
        turn.check_end(step)

    def effects(self, step: Step) -> None:
        turn.end(step)
        victory.review(step)
        victory.decide(step)
