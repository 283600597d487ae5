"""`de1 burst fr1 roll 1 3 2 6 ammo 4 9 1 5`: the MP18's four shots at one man."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from adjudicator.engine.choices import Choice, Dice
from adjudicator.engine.notation.words import Words
from adjudicator.titles.trenches import (
    ammunition,
    rules,
)
from adjudicator.titles.trenches.ammunition import BURST, JAMS_ON
from adjudicator.titles.trenches.flags import Step, count_dice
from adjudicator.titles.trenches.reading import read_other
from adjudicator.titles.trenches.verbs.action import (
    man_named,
)
from adjudicator.titles.trenches.verbs.fire import Fire, read_dice
from domain.titles.trenches.position import Man


@dataclass
class Burst(Fire):
    word = "burst"
    synonyms = ()

    @classmethod
    def read(cls, step: Step, man: Man, words: Words) -> Self:
        target = read_other(step.position, words, man)
        if words.accept("with"):
            words.keyword(("mp18",), "the weapon that fires bursts")
        given = read_dice(step, words, target, "mp18")
        if given.roll == (None,):
            given.roll *= BURST
        return cls(man, target, "mp18", given)

    @classmethod
    def targets(cls, step: Step, man: Man) -> Iterable[str]:
        return super().targets(step, man) if "mp18" in man.items else ()

    @classmethod
    def candidates(cls, step: Step, man: Man, target: str) -> Iterable[Self]:
        other = man_named(step.position, target)
        return [cls(man, other, "mp18")] if other and other is not man and "mp18" in man.items else []

    def offer(self, step: Step) -> Choice:
        to_hit, jam = (
            Dice("The burst", 6, BURST, self.needed(step)),
            Dice("For a jam", 10, BURST, JAMS_ON + 1),
        )
        return self.rolling(step, "", f"Fire a burst at {self.target.name}", to_hit, jam)

    def needed(self, step: Step) -> int | None:
        needed = super().needed(step)
        return None if needed is None else needed + step.options.number("mp18.penalty")

    def roll_dice(self, step: Step) -> None:
        count_dice(step, rules.MP18_BURST, "A burst", self.given.roll, BURST, 6)
        if self.given.roll:
            self.shoot(step, "burst", 6)
            ammunition.roll_for_burst(step, self.man, self.given.ammo, self.given.passed)
