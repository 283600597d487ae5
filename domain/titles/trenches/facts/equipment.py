"""What the men carry, and the state that it is in."""

from domain.titles.trenches.facts.base import ManFact, TrenchesFact, discard
from domain.titles.trenches.position import Faults, Man, Pile, Pin, TrenchesPosition
from domain.titles.trenches.subjects import dropped_in, fault_of, item_of, pin_of


def lay(position: TrenchesPosition, area: str, item: str, faults: Faults) -> None:
    pile = position.dropped.setdefault(area, {}).setdefault(item, Pile())
    pile.count += 1
    pile.faults = dict(faults)


def lift(position: TrenchesPosition, area: str, item: str) -> Faults | None:
    """Take one from the ground and give its faults, or None if none lies there."""
    piles = position.dropped.get(area, {})
    if (pile := piles.get(item)) is None:
        return None
    faults, pile.faults = pile.faults, {}
    pile.count -= 1
    if not pile.count:
        del piles[item]
    if not piles:
        del position.dropped[area]
    return faults


class ItemGained(ManFact, frozen=True):
    """`area` is where it lay, if he took it from the ground."""

    item: str
    area: str = ""

    def change(self, man: Man, position: TrenchesPosition) -> None:
        faults = lift(position, self.area, self.item)
        if self.item not in man.items:
            man.faults.pop(self.item, None)
            if faults:
                man.faults[self.item] = faults
        man.items.append(self.item)

    def subjects(self) -> tuple[str, ...]:
        lay_there = (dropped_in(self.area, self.item),) if self.area else ()
        return (item_of(self.man, self.item), *lay_there)


class ItemLost(ManFact, frozen=True):
    """One of them is used up or taken away, and a pulled pin with it."""

    is_price = True

    item: str

    def change(self, man: Man, position: TrenchesPosition) -> None:
        discard(man.items, self.item)
        if pin := man.pin(self.item):
            man.pins.remove(pin)
        if self.item not in man.items:
            man.faults.pop(self.item, None)

    def subjects(self) -> tuple[str, ...]:
        return (item_of(self.man, self.item), pin_of(self.man, self.item))


class ItemsDropped(ManFact, frozen=True):
    area: str
    items: tuple[str, ...]

    def change(self, man: Man, position: TrenchesPosition) -> None:
        for item in self.items:
            lay(position, self.area, item, man.faults.get(item, {}))

    def subjects(self) -> tuple[str, ...]:
        return tuple(s for item in self.items for s in (item_of(self.man, item), dropped_in(self.area, item)))


class GroundChanged(TrenchesFact, frozen=True):
    """One item is laid on the ground, or cleared from it."""

    area: str
    item: str
    lies: bool
    # `jammed`, `empty`, or both.
    faults: tuple[str, ...] = ()

    def apply(self, position: TrenchesPosition) -> None:
        if self.lies:
            lay(position, self.area, self.item, dict.fromkeys(self.faults, ""))
        else:
            lift(position, self.area, self.item)

    def subjects(self) -> tuple[str, ...]:
        return (dropped_in(self.area, self.item),)


class PinPulled(ManFact, frozen=True):
    item: str
    turn: int = 0

    def change(self, man: Man, position: TrenchesPosition) -> None:
        if sum(pin.item == self.item for pin in man.pins) < max(1, man.items.count(self.item)):
            man.pins.append(Pin(self.item, self.turn))

    def subjects(self) -> tuple[str, ...]:
        return (pin_of(self.man, self.item),)


class PinReplaced(ManFact, frozen=True):
    item: str

    def change(self, man: Man, position: TrenchesPosition) -> None:
        man.pins = [pin for pin in man.pins if pin.item != self.item]

    def subjects(self) -> tuple[str, ...]:
        return (pin_of(self.man, self.item),)


class WeaponFact(ManFact, frozen=True):
    """The fault is `jammed` or `empty`."""

    weapon: str
    fault: str

    def subjects(self) -> tuple[str, ...]:
        return (fault_of(self.man, self.weapon, self.fault),)


class WeaponFailed(WeaponFact, frozen=True):
    # The assumed number without which it would still fire.
    number: str = ""

    def change(self, man: Man, position: TrenchesPosition) -> None:
        faults = man.faults.setdefault(self.weapon, {})
        if self.fault not in faults or not self.number:
            faults[self.fault] = self.number


class WeaponHeldOut(WeaponFact, frozen=True):
    """The dice could have given it this fault, and did not."""

    settles = False


class WeaponReadied(WeaponFact, frozen=True):
    def change(self, man: Man, position: TrenchesPosition) -> None:
        faults = man.faults.get(self.weapon, {})
        faults.pop(self.fault, None)
        if not faults:
            man.faults.pop(self.weapon, None)
