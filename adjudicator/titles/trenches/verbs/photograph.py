"""`ra1 photo`: taking the camera from the plane."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from adjudicator.engine.choices import Choice
from adjudicator.engine.notation.spelling import counted
from adjudicator.engine.notation.words import Words
from adjudicator.engine.unknown import no
from adjudicator.titles.trenches import (
    rules,
)
from adjudicator.titles.trenches.catalogue import PHOTO
from adjudicator.titles.trenches.flags import Step, wonder
from adjudicator.titles.trenches.knowledge import lies, lost
from adjudicator.titles.trenches.verbs.action import Action
from domain.titles.trenches.facts import ItemGained, MarkerRemoved
from domain.titles.trenches.grid import distance
from domain.titles.trenches.position import Man, TrenchesPosition
from domain.titles.trenches.subjects import marker_in, place_of

_WIDEST_REACH = 4


@dataclass
class Photograph(Action):
    word = "photo"
    synonyms = ("photograph",)

    @classmethod
    def read(cls, step: Step, man: Man, words: Words) -> Self:
        return cls(man)

    @classmethod
    def candidates(cls, step: Step, man: Man, target: str) -> Iterable[Self]:
        return [cls(man)] if target in ("", man.name) and step.position.counters("plane") else []

    def offer(self, step: Step) -> Choice:
        return self.choice("", "Take the photograph")

    def _plane(self, position: TrenchesPosition) -> str:
        return min(position.counters("plane"), key=lambda plane: distance(plane, self.man.area), default="")

    def checks(self, step: Step) -> None:
        super().checks(step)
        position, man, rule = step.position, self.man, rules.PHOTO_CAMERA
        if position.scenario != PHOTO:
            step.unchecked(rules.NO_SCENARIO, "Only the photo scenario has rules for the photograph.")
            return
        plane, reach = self._plane(position), step.options.number("photo.reach")
        within = f"within {counted(reach, 'area')}"
        if man.nation != "raider":
            step.flag(rule, f"Only a raider takes the photograph, and {man.name} is not one.")
        gone = not plane or no(lies(position, "plane", plane))
        step.flag(rule, "There is no plane on the map to photograph.", given=gone)
        if lost(position, man):
            wonder(step, rule, f"{man.name} was not {within} of the plane", "he could not take it")
        elif plane and (areas := distance(man.area, plane)) > reach:
            message = f"{man.name} is {areas} areas from the plane, and must be {within}."
            step.flag(rule, message, options=("photo.reach",) if areas <= _WIDEST_REACH else ())

    def effects(self, step: Step) -> None:
        super().effects(step)
        position, man, rule, plane = step.position, self.man, rules.PHOTO_CAMERA, self._plane(step.position)
        causes = (place_of(man.name), marker_in("plane", plane)) if plane else ()
        deeds = [(ItemGained(man.name, "camera"), f"{man.name} takes the photograph, and has the camera.")]
        removal = [(MarkerRemoved("plane", plane), f"The plane in {plane} is removed.")] if plane else []
        reading = ("photo.reach",) if plane and 1 < distance(man.area, plane) <= _WIDEST_REACH else ()
        for fact, text in (*deeds, *removal):
            if position.scenario != PHOTO or not step.derive(fact, rule, text, causes, options=reading):
                step.enact(fact, rule, text, causes)
