"""`de3 flare`: firing the flare, which lights the map."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from adjudicator.engine.choices import Choice
from adjudicator.engine.notation.words import Words
from adjudicator.titles.trenches import (
    rules,
)
from adjudicator.titles.trenches.catalogue import PHOTO
from adjudicator.titles.trenches.flags import Step, wonder
from adjudicator.titles.trenches.verbs.action import Action, area_of, check_held, show_held
from adjudicator.titles.trenches.verbs.prime import check_pin
from domain.titles.trenches.facts import (
    FlareChanged,
    PinReplaced,
)
from domain.titles.trenches.position import (
    Man,
)
from domain.titles.trenches.subjects import FLARE, pin_of


@dataclass
class Flare(Action):
    word = "flare"

    @classmethod
    def read(cls, step: Step, man: Man, words: Words) -> Self:
        return cls(man)

    @classmethod
    def candidates(cls, step: Step, man: Man, target: str) -> Iterable[Self]:
        return [cls(man)] if target in ("", man.name) and "flare" in man.items else []

    def offer(self, step: Step) -> Choice:
        return self.choice("", "Fire the flare")

    def checks(self, step: Step) -> None:
        super().checks(step)
        position, rule = step.position, rules.PHOTO_FLARE
        check_held(step, self.man, "flare")
        if position.scenario != PHOTO:
            step.unchecked(rules.NO_SCENARIO, "Only the photo scenario has rules for the flare.")
            return
        if position.flare:
            step.flag(rule, "The flare has already been fired in this game.")
        elif position.is_open(FLARE):
            wonder(step, rule, "the flare had already been fired", "it could not be fired again")
        check_pin(step, self.man, "flare", rule)

    def effects(self, step: Step) -> None:
        super().effects(step)
        man, rule = self.man, rules.PHOTO_FLARE
        show_held(step, man, "flare")
        causes = (pin_of(man.name, "flare"),) if man.pin("flare") else ()
        text = f"{man.name} fires the flare, which lights the whole map."
        # He keeps the launcher: it is a second firing that breaks the rule.
        step.enact(PinReplaced(man.name, "flare"), rule, text, causes)
        step.enact(
            FlareChanged("lit", step.position.turn, area_of(step.position, man.name)), rule, text, causes
        )
