"""`fr1 exit`: leaving the map, which is part of a move."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from adjudicator.engine.catalogue import Rule
from adjudicator.engine.choices import Choice
from adjudicator.engine.notation.words import Words
from adjudicator.titles.trenches import (
    casualties,
    chauchat,
    rules,
)
from adjudicator.titles.trenches.catalogue import FIRST_TIME, PHOTO
from adjudicator.titles.trenches.flags import Step, still_open, wonder
from adjudicator.titles.trenches.knowledge import lost
from adjudicator.titles.trenches.verbs.action import Action
from domain.titles.trenches.facts import ManLeft
from domain.titles.trenches.position import (
    Man,
    TrenchesPosition,
)
from domain.titles.trenches.subjects import place_of


@dataclass
class Leave(Action):
    word = "exit"
    synonyms = ("leave",)

    @property
    def spends(self) -> str:
        return "move"

    @classmethod
    def read(cls, step: Step, man: Man, words: Words) -> Self:
        return cls(man)

    @classmethod
    def targets(cls, step: Step, man: Man) -> Iterable[str]:
        """Where no rule covers leaving, it is offered only on an exit."""
        covered = _way_out(step.position, man)[1]
        return (
            ("",) if covered or (man.side == "attacker" and man.area in step.position.areas("exit")) else ()
        )

    @classmethod
    def candidates(cls, step: Step, man: Man, target: str) -> Iterable[Self]:
        return [cls(man)] if target in ("", man.name) else []

    def offer(self, step: Step) -> Choice:
        return self.choice("", "Leave the map")

    def checks(self, step: Step) -> None:
        super().checks(step)
        position, man = step.position, self.man
        chauchat.check_move(step, man, 0)
        rule, feature = _way_out(position, man)
        kind = "an exit area" if feature == "exit" else "a blue area"
        if not feature:
            step.unchecked(rule, f"No rule that we hold covers {man.name} leaving the map.")
        elif lost(position, man):
            wonder(step, rule, f"{man.name} was not in {kind}", "he could not leave")
        elif man.area not in position.areas(feature):
            step.flag(rule, f"{man.name} cannot leave from {man.area}: it is not {kind}.")

    def effects(self, step: Step) -> None:
        super().effects(step)
        position, man = step.position, self.man
        text = f"{man.name} leaves the map{'' if lost(position, man) else f' from {man.area}'}."
        with still_open(step, place_of(man.name)):
            step.enact(ManLeft(man.name, "exited", man.area), _way_out(position, man)[0], text)
        casualties.follow_exit(step, man)


def _way_out(position: TrenchesPosition, man: Man) -> tuple[Rule, str]:
    """The rule for his leaving, and the areas that it allows; "" if we hold none."""
    if position.scenario == FIRST_TIME and man.side == "attacker":
        return rules.FIRST_EXIT, "exit"
    if position.scenario == PHOTO and man.nation == "raider":
        return rules.PHOTO_EXIT, "blue"
    return rules.MAP_EDGE, ""
