"""`fr1 prime grenade`: pulling the pin of a grenade, a bag or the flare."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from adjudicator.engine.catalogue import Rule
from adjudicator.engine.choices import Choice
from adjudicator.engine.notation.words import Words
from adjudicator.titles.trenches import (
    rules,
)
from adjudicator.titles.trenches.flags import Step, wonder
from adjudicator.titles.trenches.verbs.action import Action, check_held, show_held
from adjudicator.titles.trenches.wording import item_name
from domain.titles.trenches.facts import PinPulled
from domain.titles.trenches.position import (
    PRIMED,
    THROWN,
    Man,
)
from domain.titles.trenches.subjects import pin_of


@dataclass
class Prime(Action):
    word = "prime"

    item: str

    @property
    def spends(self) -> str:
        return "flare" if self.item == "flare" else "grenade"

    @classmethod
    def read(cls, step: Step, man: Man, words: Words) -> Self:
        return cls(man, words.accept(*PRIMED) or "grenade")

    @classmethod
    def candidates(cls, step: Step, man: Man, target: str) -> Iterable[Self]:
        items = THROWN if step.position.flare and step.binds(rules.PHOTO_FLARE) else PRIMED
        unprimed = (item for item in items if item in man.items and not man.pin(item))
        return [cls(man, item) for item in unprimed] if target in ("", man.name) else []

    def offer(self, step: Step) -> Choice:
        return self.choice(self.item, f"Pull the pin of the {item_name(self.item)}")

    def checks(self, step: Step) -> None:
        super().checks(step)
        check_held(step, self.man, self.item)

    def effects(self, step: Step) -> None:
        super().effects(step)
        name, item = self.man.name, self.item
        show_held(step, self.man, item)
        rule = rules.PHOTO_FLARE if item == "flare" else rules.GRENADE_PRIME
        step.enact(
            PinPulled(name, item, step.position.turn), rule, f"{name} pulls the pin of his {item_name(item)}."
        )


def check_pin(step: Step, man: Man, item: str, rule: Rule) -> None:
    position, pin = step.position, man.pin(item)
    if position.is_open(pin_of(man.name, item)):
        wonder(step, rule, f"{man.name} had not pulled the pin", f"he could not use the {item_name(item)}")
    elif pin is None:
        step.flag(rule, f"{man.name} has not pulled the pin of a {item_name(item)}.")
    elif item != "flare" and pin.turn == position.turn and step.options["grenade.same-turn"] == "no":
        message = f"{man.name} has only just pulled the pin, so he must wait for the next turn."
        step.flag(rule, message, options=("grenade.same-turn",))
