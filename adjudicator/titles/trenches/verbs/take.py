"""`fr1 take rifle`: picking up what a fallen man left, which costs him no action."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from adjudicator.engine.choices import Choice
from adjudicator.engine.common_rules import UNKNOWN_STEP
from adjudicator.engine.notation.words import Words
from adjudicator.titles.trenches import (
    damage,
    photo,
    rules,
)
from adjudicator.titles.trenches.ammunition import open_faults
from adjudicator.titles.trenches.flags import Step, wonder
from adjudicator.titles.trenches.knowledge import lost, may_lie
from adjudicator.titles.trenches.verbs.action import Action
from adjudicator.titles.trenches.wording import item_name
from domain.titles.trenches.facts import ItemGained
from domain.titles.trenches.grid import distance
from domain.titles.trenches.position import FAULTS, FIREARMS, ITEMS, Man, TrenchesPosition
from domain.titles.trenches.subjects import dropped_in, fault_of


@dataclass
class Take(Action):
    word = "take"
    synonyms = ("grab", "loot")

    item: str

    @property
    def spends(self) -> str:
        return ""

    @classmethod
    def read(cls, step: Step, man: Man, words: Words) -> Self:
        return cls(man, words.keyword(ITEMS, "an item"))

    @classmethod
    def candidates(cls, step: Step, man: Man, target: str) -> Iterable[Self]:
        lying = step.position.dropped.get(man.area, ()) if target in ("", man.name) and not man.fate else ()
        return [cls(man, item) for item in lying]

    def offer(self, step: Step) -> Choice:
        return self.choice(self.item, f"Pick up the {item_name(self.item)}")

    def checks(self, step: Step) -> None:
        super().checks(step)
        position, man, item, rule = step.position, self.man, self.item, rules.EQUIPMENT_DROPPED
        if lost(position, man) or self._may_lie_here(position):
            wonder(step, rule, f"no {item_name(item)} lay by {man.name}", "he could not take it")
        elif item not in position.dropped.get(man.area, ()):
            step.flag(rule, f"The record shows no {item_name(item)} lying in {man.area}.")
        if item == "rifle":
            photo.check_rifle(step, man)
        step.unchecked(rules.EQUIPMENT_TAKING, "We do not hold the rule for picking things up.")

    def _may_lie_here(self, position: TrenchesPosition) -> bool:
        """Also where it is another's, whose damage the record never gave."""
        others = (man for man in position.men_in(self.man.area) if man is not self.man)
        return may_lie(position, self.item, self.man.area) or any(
            self.item in man.items and damage.may_be_untold(position, man, near=True) for man in others
        )

    def effects(self, step: Step) -> None:
        super().effects(step)
        position, man, item = step.position, self.man, self.item
        places = [area for area, piles in position.dropped.items() if item in piles]
        area = min(places, key=lambda place: distance(place, man.area), default="")
        if area != man.area and self._may_lie_here(position):
            area = ""
        causes, text = (dropped_in(area, item),) if area else (), f"{man.name} takes the {item_name(item)}."
        is_unsure = item in FIREARMS and self._may_be_faulty(position)
        step.enact(ItemGained(man.name, item, area), rules.EQUIPMENT_TAKING, text, causes)
        if is_unsure:
            step.blur([fault_of(man.name, item, fault) for fault in FAULTS], UNKNOWN_STEP)

    def _may_be_faulty(self, position: TrenchesPosition) -> bool:
        """It is not known whose weapon it was, or how he left it."""
        if lost(position, self.man) or may_lie(position, self.item, self.man.area):
            return True
        fallen = (man for man in position.gone.values() if man.area == self.man.area)
        return any(self.item in man.items and open_faults(position, man, self.item) for man in fallen)
