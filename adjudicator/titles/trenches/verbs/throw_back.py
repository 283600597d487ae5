"""`de1 throwback E5`: the grenade nearest to him, which costs him no action."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from adjudicator.engine.choices import Choice
from adjudicator.engine.notation.words import Faces, Words
from adjudicator.titles.trenches import (
    damage_dice,
    grenades,
    rules,
)
from adjudicator.titles.trenches.flags import Step
from adjudicator.titles.trenches.knowledge import lost, maybe
from adjudicator.titles.trenches.reading import (
    read_area,
)
from adjudicator.titles.trenches.verbs.action import Action, area_of
from domain.titles.trenches.facts import GrenadeLanded, GrenadeRemoved
from domain.titles.trenches.grid import distance
from domain.titles.trenches.position import Grenade, Man, TrenchesPosition
from domain.titles.trenches.subjects import CONDUCT, marker_in


@dataclass
class ThrowBack(Action):
    word = "throwback"

    area: str
    damage: Faces = ()

    @property
    def spends(self) -> str:
        return ""

    @classmethod
    def read(cls, step: Step, man: Man, words: Words) -> Self:
        return cls(man, read_area(step.position, words), words.faces(10) if words.accept("damage") else ())

    @classmethod
    def targets(cls, step: Step, man: Man) -> Iterable[str]:
        """We hold no rule for it, and offer a grenade at his feet as far as he could throw one."""
        grenade = _at_hand(step.position, man)
        at_feet = grenade and grenade.area == man.area
        return step.position.around(man.area, grenades.BY_HAND[grenade.item]) if grenade and at_feet else ()

    @classmethod
    def candidates(cls, step: Step, man: Man, target: str) -> Iterable[Self]:
        area = area_of(step.position, target) if target != man.name else ""
        return [cls(man, area)] if area and step.position.grenades else []

    def offer(self, step: Step) -> Choice:
        return self.choice(self.area, f"Throw the grenade back to {self.area}", self.area)

    def checks(self, step: Step) -> None:
        super().checks(step)
        position, rule = step.position, rules.GRENADE_THROWBACK
        step.unchecked(rule, "We do not hold the rule for throwing a grenade back.")
        if (grenade := _at_hand(position, self.man)) is None:
            step.unchecked(rule, f"The record shows no grenade for {self.man.name} to throw back.")
        elif grenade.launched:
            thrown = [one for one in position.grenades if not one.launched]
            furthest = 0 if grenade.area else distance(grenade.aim, self.man.area) + grenades.DISPERSES
            unsure = position.is_open(CONDUCT) or any(
                lost(position, self.man) or not one.area or distance(one.area, self.man.area) <= furthest
                for one in thrown
            )
            message = "That grenade was launched from a rifle: it cannot be thrown back."
            given = not unsure or maybe("it was the launched grenade")
            step.flag(rules.LAUNCHER_THROWBACK, message, given=given, then="it could not be thrown back")

    def effects(self, step: Step) -> None:
        super().effects(step)
        name, area, rule = self.man.name, self.area, rules.GRENADE_THROWBACK
        grenade, text = _at_hand(step.position, self.man), f"{name} throws the grenade back, to {area}."
        causes = (marker_in("grenade", grenade.area or grenade.aim),) if grenade else ()
        if grenade:
            step.enact(GrenadeRemoved(grenade), rule, text, causes)
        item, launched = (grenade.item, grenade.launched) if grenade else ("grenade", False)
        step.enact(GrenadeLanded(Grenade(area, area, name, item, launched)), rule, text, causes)
        damage_dice.blast(step, [area], item, marker_in("grenade", area), self.damage)


def _at_hand(position: TrenchesPosition, man: Man) -> Grenade | None:
    """The nearest, and of several as near one that was thrown."""
    return min(
        reversed(position.grenades),
        key=lambda grenade: (distance(grenade.area or grenade.aim, man.area), grenade.launched),
        default=None,
    )
