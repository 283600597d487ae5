"""`reinforcements roll 3`, or `reinforcements ?` where nobody recalls who came."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from adjudicator.engine.choices import Choice, Dice
from adjudicator.engine.common_rules import UNKNOWN_STEP
from adjudicator.engine.notation.spelling import counted
from adjudicator.engine.notation.words import Faces, Words
from adjudicator.engine.verbs import Verb
from adjudicator.titles.trenches import first_time, phases, reinforcements, rules
from adjudicator.titles.trenches.catalogue import PHOTO, REINFORCEMENTS
from adjudicator.titles.trenches.dialogues import rolled
from adjudicator.titles.trenches.flags import Step, count_dice
from adjudicator.titles.trenches.reading import read_outcome, read_particulars
from domain.core.facts import TURN
from domain.core.judgement import Roll
from domain.titles.trenches.facts import ReinforcementsRolled
from domain.titles.trenches.position import (
    TrenchesPosition,
)
from domain.titles.trenches.subjects import ARRIVALS


@dataclass
class Reinforce(Verb[TrenchesPosition]):
    word = "reinforcements"

    roll: Faces = ()
    forgotten: bool = False

    @classmethod
    def read(cls, step: Step, actor: None, words: Words) -> Self:
        if words.accept("?"):
            return cls(forgotten=True)
        given = read_particulars(
            step, words, 10, due=() if first_time.is_second_wave(step.position) else ("roll",)
        )
        read_outcome(step, words, given)
        return cls(given.roll)

    @classmethod
    def candidates(cls, step: Step, actor: None, target: str) -> Iterable[Self]:
        return [] if target or not step.position.turn or REINFORCEMENTS in step.position.recorded else [cls()]

    def offer(self, step: Step) -> Choice:
        if first_time.is_second_wave(step.position):
            return Choice(self.word, "Bring on the second wave")
        return rolled(self.word, "Roll for reinforcements", Dice("Reinforcements", 10, 1))

    def checks(self, step: Step) -> None:
        phases.check(step, REINFORCEMENTS)
        if self.forgotten:
            step.unchecked(UNKNOWN_STEP, "Nobody remembers who arrived.")
        elif step.position.scenario == PHOTO:
            step.flag(rules.PHOTO_RAIDERS, reinforcements.NONE_FOR_RAIDERS, causes=(TURN,))

    def effects(self, step: Step) -> None:
        position = step.position
        phases.enter(step, REINFORCEMENTS)
        if phases.mark(step, REINFORCEMENTS):
            first_time.open_timetable(step)
        if self.forgotten:
            step.blur([ARRIVALS], UNKNOWN_STEP, "Men whom the record does not name may be on the blue areas.")
        elif self.roll:
            self._count(step)
        elif position.scenario != PHOTO and not first_time.has_timetable(position):
            step.unchecked(rules.REINFORCE_BOWL, "The record gives no roll for these reinforcements.")

    def _count(self, step: Step) -> None:
        step.roll(Roll("reinforcements", 10, self.roll, side="attacker"))
        if first_time.is_second_wave(step.position):
            step.flag(rules.FIRST_ARRIVALS, "Turn 2 brings ten French, with no roll.", causes=(TURN,))
            return
        if step.position.reinforcement_roll is not None:
            step.flag(rules.TURN_ORDER, "Reinforcements have already been rolled for in this turn.")
        count_dice(step, rules.REINFORCE_ROLL, "The roll for reinforcements", self.roll, 1, 10)
        if None not in self.roll:
            men = sum(face or 0 for face in self.roll)
            text = f"Up to {counted(men, 'man', 'men')} may arrive." if men else "A 0 brings nobody."
            step.derive(ReinforcementsRolled(men), rules.REINFORCE_ROLL, text)
