"""`fr1 take rifle`: picking up what a fallen man left, which costs him no action."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from adjudicator.engine.choices import Choice
from adjudicator.engine.notation.words import Words
from adjudicator.titles.trenches import (
    damage,
    photo,
    rules,
)
from adjudicator.titles.trenches.flags import Step, wonder
from adjudicator.titles.trenches.knowledge import lost, may_lie
from adjudicator.titles.trenches.verbs.action import Action
from adjudicator.titles.trenches.wording import item_name
from domain.titles.trenches.facts import ItemGained
from domain.titles.trenches.grid import distance
from domain.titles.trenches.position import ITEMS, Man, TrenchesPosition
from domain.titles.trenches.subjects import dropped_in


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
        step.enact(ItemGained(man.name, item, area), rules.EQUIPMENT_TAKING, text, causes)
