"""Statements about what a man carries."""

from dataclasses import dataclass

from adjudicator.engine.catalogue import Rule
from adjudicator.engine.errors import Ambiguous, Unreadable
from adjudicator.engine.notation.spelling import listing
from adjudicator.engine.ruleset import Statement
from adjudicator.engine.unknown import Truth, both, no
from adjudicator.titles.trenches import rules
from adjudicator.titles.trenches.casualties import narrow
from adjudicator.titles.trenches.damage import bring_back
from adjudicator.titles.trenches.flags import Step
from adjudicator.titles.trenches.knowledge import FALLEN, IN_PLAY, is_in
from adjudicator.titles.trenches.wording import item_name
from domain.core.facts import presumed
from domain.titles.trenches.facts import (
    ItemGained,
    ItemLost,
    PinPulled,
    PinReplaced,
    WeaponFailed,
    WeaponReadied,
)
from domain.titles.trenches.position import FIREARMS, PRIMED, TrenchesPosition
from domain.titles.trenches.subjects import (
    fault_of,
    item_of,
    pin_of,
)


@dataclass(frozen=True)
class Has(Statement[TrenchesPosition]):
    name: str
    item: str

    def holds(self, position: TrenchesPosition) -> bool:
        man = position.man(self.name)
        return self.item in man.items and not man.fallen

    def truth(self, position: TrenchesPosition) -> Truth:
        standing = no(is_in(position, position.man(self.name), FALLEN))
        return standing and both(super().truth(position), standing)

    def subjects(self, position: TrenchesPosition) -> tuple[str, ...]:
        return (item_of(self.name, self.item),)

    def impose(self, step: Step, true: bool, by: str) -> None:
        man = step.position.man(self.name)
        if true and man.fallen and is_in(step.position, man, IN_PLAY):
            bring_back(step, man)
        if true and man.fallen:
            raise Unreadable(f"{self.name} has left play, and holds nothing. Use “dropped {self.item} at”.")
        if true and is_in(step.position, man, FALLEN):
            narrow(step, man, FALLEN)
        while self.holds(step.position) != true:
            step.keep(ItemGained(self.name, self.item) if true else ItemLost(self.name, self.item))
        step.settle(self.subjects(step.position))

    def absence(self, position: TrenchesPosition) -> tuple[Rule, str]:
        rule = rules.PHOTO_CAMERA if self.item == "camera" else rules.EQUIPMENT_HELD
        return rule, f"{self.name} has never had the {item_name(self.item)}."


@dataclass(frozen=True)
class Primed(Statement[TrenchesPosition]):
    """With no item, it is about any."""

    name: str
    item: str

    def _primed(self, position: TrenchesPosition) -> list[str]:
        man = position.man(self.name)
        return [pin.item for pin in man.pins if self.item in ("", pin.item) and not man.fallen]

    def holds(self, position: TrenchesPosition) -> bool:
        return bool(self._primed(position))

    def subjects(self, position: TrenchesPosition) -> tuple[str, ...]:
        items = self._primed(position) or ((self.item,) if self.item else PRIMED)
        return tuple(pin_of(self.name, item) for item in items)

    def impose(self, step: Step, true: bool, by: str) -> None:
        man = step.position.man(self.name)
        if not true:
            for item in self._primed(step.position):
                step.keep(PinReplaced(self.name, item))
        elif not self.holds(step.position):
            item = self.item or next((item for item in PRIMED if item in man.items), "grenade")
            Has(self.name, item).impose(step, True, by)
            step.keep(PinPulled(self.name, item))
        step.settle(self.subjects(step.position))

    def absence(self, position: TrenchesPosition) -> tuple[Rule, str]:
        return rules.GRENADE_PRIME, f"{self.name} has not pulled the pin."


@dataclass(frozen=True)
class Faulty(Statement[TrenchesPosition]):
    """With no weapon, it is about any."""

    name: str
    fault: str
    weapon: str

    def _faulty(self, position: TrenchesPosition) -> list[str]:
        faults = position.man(self.name).faults
        return [weapon for weapon in faults if self.fault in faults[weapon] and self.weapon in ("", weapon)]

    def holds(self, position: TrenchesPosition) -> bool:
        return bool(self._faulty(position))

    def subjects(self, position: TrenchesPosition) -> tuple[str, ...]:
        weapons = self._faulty(position) or ((self.weapon,) if self.weapon else FIREARMS)
        return tuple(fault_of(self.name, weapon, self.fault) for weapon in weapons)

    def impose(self, step: Step, true: bool, by: str) -> None:
        faulty = self._faulty(step.position)
        step.settle(tuple(map(presumed, self.subjects(step.position))))
        if not true:
            for weapon in faulty:
                step.keep(WeaponReadied(self.name, weapon, self.fault))
            step.settle(self.subjects(step.position))
            return
        weapons = [self.weapon] if self.weapon else faulty[:1] or step.position.man(self.name).firearms
        if not weapons and step.position.is_open(item_of(self.name, "rifle")):
            # Nor is it known what he carries.
            return
        if not weapons:
            raise Unreadable(f"{self.name} has no weapon to be {self.fault}. Give him one first.")
        if len(weapons) > 1:
            raise Ambiguous(f"{self.name} has more than one weapon. Add {listing(weapons, 'or')}.")
        step.keep(WeaponFailed(self.name, weapons[0], self.fault))

    def absence(self, position: TrenchesPosition) -> tuple[Rule, str]:
        rule = rules.MP18_JAM if self.fault == "jammed" else rules.FIRE_AMMO
        return rule, f"No die has left {self.name}'s {item_name(self.weapon) or 'weapon'} {self.fault}."
