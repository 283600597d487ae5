"""`fr1 cut F5`: cutting the wire there."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from adjudicator.engine.choices import Choice
from adjudicator.engine.notation.words import Words
from adjudicator.titles.trenches import (
    rules,
)
from adjudicator.titles.trenches.flags import Step
from adjudicator.titles.trenches.knowledge import lost
from adjudicator.titles.trenches.reading import (
    read_area,
)
from adjudicator.titles.trenches.verbs.action import (
    Action,
    area_of,
    check_held,
    show_held,
)
from domain.titles.trenches.facts import MarkerRemoved
from domain.titles.trenches.grid import distance
from domain.titles.trenches.position import Man


@dataclass
class Cut(Action):
    word = "cut"

    area: str

    @classmethod
    def read(cls, step: Step, man: Man, words: Words) -> Self:
        return cls(man, read_area(step.position, words))

    @classmethod
    def targets(cls, step: Step, man: Man) -> Iterable[str]:
        """We hold no rule for how near he must be, and offer the wire beside him."""
        astray = lost(step.position, man)
        return [area for area in step.position.counters("wire") if astray or distance(area, man.area) <= 1]

    @classmethod
    def candidates(cls, step: Step, man: Man, target: str) -> Iterable[Self]:
        area = area_of(step.position, target)
        return [cls(man, area)] if area in step.position.counters("wire") else []

    def offer(self, step: Step) -> Choice:
        return self.choice(self.area, f"Cut the wire in {self.area}", self.area)

    def checks(self, step: Step) -> None:
        super().checks(step)
        check_held(step, self.man, "cutters")
        step.unchecked(rules.WIRE_CUTTING, "We do not hold the rule for cutting wire.")

    def effects(self, step: Step) -> None:
        super().effects(step)
        show_held(step, self.man, "cutters")
        rule, area = rules.WIRE_CUTTING, self.area
        if area in step.position.counters("wire"):
            step.enact(MarkerRemoved("wire", area), rule, f"{self.man.name} cuts the wire in {area}.")
        else:
            step.unchecked(rule, f"The record shows no wire in {area}, so nothing is removed.")
