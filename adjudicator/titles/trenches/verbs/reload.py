"""`us2 reload us1`: the second man owns the weapon, and may be the first."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from adjudicator.engine.choices import Choice
from adjudicator.engine.notation.spelling import spell
from adjudicator.engine.notation.words import Words
from adjudicator.titles.trenches import (
    ammunition,
    chauchat,
    rules,
)
from adjudicator.titles.trenches.flags import Step
from adjudicator.titles.trenches.reading import read_man
from adjudicator.titles.trenches.verbs.action import (
    Action,
    able,
    check_in_play,
    man_named,
)
from adjudicator.titles.trenches.wording import item_name
from domain.core.facts import presumed
from domain.titles.trenches.facts import WeaponReadied
from domain.titles.trenches.position import (
    FAULTS,
    Man,
    TrenchesPosition,
)
from domain.titles.trenches.subjects import fault_of


@dataclass
class Reload(Action):
    word = "reload"

    owner: Man

    @classmethod
    def read(cls, step: Step, man: Man, words: Words) -> Self:
        return cls(man, read_man(step.position, words))

    @classmethod
    def targets(cls, step: Step, man: Man) -> Iterable[str]:
        """We hold a rule only for the Chauchat, and offer no other weapon of another man."""
        return ["", *(one.name for one in able(step) if "chauchat" in one.items and one is not man)]

    @classmethod
    def candidates(cls, step: Step, man: Man, target: str) -> Iterable[Self]:
        owner = man_named(step.position, target or man.name)
        return (
            [cls(man, owner)] if owner and owner.side == man.side and _unready(step.position, owner) else []
        )

    def offer(self, step: Step) -> Choice:
        name = self.owner.name
        if self.owner is self.man:
            return self.choice(spell(name), "Reload")
        return self.choice(spell(name), f"Reload for {name}", name)

    def _weapons(self, position: TrenchesPosition) -> list[str]:
        weapons = _unready(position, self.owner) or self.owner.firearms
        return ["chauchat"] if "chauchat" in weapons else weapons

    def checks(self, step: Step) -> None:
        super().checks(step)
        check_in_play(step, self.owner)
        if self._weapons(step.position) == ["chauchat"]:
            chauchat.check_reload(step, self.man, self.owner)
        else:
            step.unchecked(rules.FIRE_RELOAD, "We hold no rule for reloading this weapon.")

    def effects(self, step: Step) -> None:
        super().effects(step)
        position, owner = step.position, self.owner
        chauchat.cease_fire(step, f"{self.man.name} reloads")
        for weapon in self._weapons(position):
            rule = rules.CHAUCHAT_RELOAD if weapon == "chauchat" else rules.FIRE_RELOAD
            text = f"{owner.name}'s {item_name(weapon)} is ready to fire again."
            faults = (*owner.faults.get(weapon, ()), *ammunition.open_faults(position, owner, weapon))
            step.settle(tuple(presumed(fault_of(owner.name, weapon, fault)) for fault in FAULTS))
            for fault in dict.fromkeys(faults):
                readied = WeaponReadied(owner.name, weapon, fault)
                if weapon != "chauchat" or not step.derive(readied, rule, text):
                    step.enact(readied, rule, text)


def _unready(position: TrenchesPosition, man: Man) -> list[str]:
    """His weapons that may need it. A Chauchat that is firing will."""
    return [
        weapon
        for weapon in man.firearms
        if weapon in man.faults
        or (weapon == "chauchat" and position.firing == man.name)
        or ammunition.open_faults(position, man, weapon)
    ]
