"""Shots and grenades, and whom they reach."""

from domain.titles.trenches.facts.base import ManFact, TrenchesFact
from domain.titles.trenches.position import Grenade, Man, TrenchesPosition
from domain.titles.trenches.subjects import deed_of, hits_on, last_hit_on, marker_in


class ShotFired(ManFact, frozen=True):
    """`needed` is the lowest face that hits, after modifiers; None where the fire table is blank."""

    settles = False

    target: str
    weapon: str
    origin: str
    aim: str
    distance: int
    needed: int | None = None
    burst: bool = False

    def change(self, man: Man, position: TrenchesPosition) -> None:
        shots = self.conduct(position).shots
        shots[self.weapon] = shots.get(self.weapon, 0) + 1
        if self.weapon == "chauchat":
            position.firing = self.man

    def subjects(self) -> tuple[str, ...]:
        return (deed_of(self.man),)


class FiringEnded(TrenchesFact, frozen=True):
    def apply(self, position: TrenchesPosition) -> None:
        position.firing = ""


class ShotSpread(TrenchesFact, frozen=True):
    """The areas beside `aim` that a trench gun's shot reaches."""

    aim: str
    areas: tuple[str, ...]


class HitTaken(ManFact, frozen=True):
    """The weapon is `spread` for a trench gun's. A hit that is not `sure` may or may not have been one."""

    by: str
    weapon: str
    sure: bool = True

    def change(self, man: Man, position: TrenchesPosition) -> None:
        man.last_hit_by = self.by or man.last_hit_by
        position.open_hits.setdefault(self.man, []).append(self.weapon)
        if self.sure:
            position.hits[self.man] = position.hits.get(self.man, 0) + 1

    def subjects(self) -> tuple[str, ...]:
        return (hits_on(self.man), last_hit_on(self.man))


class ShotMissed(ManFact, frozen=True):
    """Nothing of this step hit him."""

    by: str

    def subjects(self) -> tuple[str, ...]:
        return (hits_on(self.man),)


class HitsCancelled(ManFact, frozen=True):
    count: int

    def change(self, man: Man, position: TrenchesPosition) -> None:
        position.hits[self.man] = position.hits.get(self.man, 0) - self.count
        del position.open_hits.get(self.man, [])[-self.count :]

    def subjects(self) -> tuple[str, ...]:
        return (hits_on(self.man),)


class CaughtInBlast(ManFact, frozen=True):
    """Of a `grenade`, a `bag` or a `shell`."""

    weapon: str

    def change(self, man: Man, position: TrenchesPosition) -> None:
        position.blasted[self.man] = self.weapon


class DamageGiven(ManFact, frozen=True):
    """The blast that has just caught him is settled, or else his latest open hit."""

    def change(self, man: Man, position: TrenchesPosition) -> None:
        if not position.blasted.pop(self.man, ""):
            del position.open_hits.get(self.man, [])[-1:]


class GrenadeThrown(ManFact, frozen=True):
    settles = False

    item: str
    origin: str
    aim: str
    distance: int
    launched: bool = False

    def change(self, man: Man, position: TrenchesPosition) -> None:
        shots, way = self.conduct(position).shots, "launch" if self.launched else "throw"
        shots[way] = shots.get(way, 0) + 1

    def subjects(self) -> tuple[str, ...]:
        return (deed_of(self.man),)


class GrenadeLanded(TrenchesFact, frozen=True):
    grenade: Grenade

    def apply(self, position: TrenchesPosition) -> None:
        position.grenades.append(self.grenade)

    def subjects(self) -> tuple[str, ...]:
        return tuple(marker_in("grenade", area) for area in (self.grenade.area, self.grenade.aim) if area)


class GrenadeRemoved(TrenchesFact, frozen=True):
    grenade: Grenade

    def apply(self, position: TrenchesPosition) -> None:
        if self.grenade in position.grenades:
            position.grenades.remove(self.grenade)

    def subjects(self) -> tuple[str, ...]:
        return (marker_in("grenade", self.grenade.area),)
