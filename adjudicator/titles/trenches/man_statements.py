"""Statements about one man."""

from dataclasses import dataclass

from adjudicator.engine import limits
from adjudicator.engine.catalogue import Rule
from adjudicator.engine.common_rules import SEEN
from adjudicator.engine.errors import Ambiguous, Unreadable
from adjudicator.engine.notation.spelling import listing
from adjudicator.engine.notation.words import FILLERS, Faces, Words
from adjudicator.engine.ruleset import OPEN, Statement
from adjudicator.engine.unknown import Truth, both, no
from adjudicator.titles.trenches import casualties, damage, rules
from adjudicator.titles.trenches.ammunition import BURST
from adjudicator.titles.trenches.flags import Step, still_open
from adjudicator.titles.trenches.knowledge import FALLEN, IN_PLAY, is_at, is_in, lost, states
from adjudicator.titles.trenches.reading import read_area
from adjudicator.titles.trenches.wording import item_name
from domain.titles.trenches.facts import (
    HitsCancelled,
    HitTaken,
    ItemGained,
    ItemLost,
    ManMoved,
    ManPlaced,
    PinPulled,
    PinReplaced,
    ShotFired,
    WeaponFailed,
    WeaponReadied,
)
from domain.titles.trenches.position import FAULTS, FIREARMS, ITEMS, PRIMED, STATES, Man, TrenchesPosition
from domain.titles.trenches.subjects import (
    ARRIVALS,
    CONDUCT,
    fault_of,
    hits_on,
    item_of,
    kit_of,
    pin_of,
    place_of,
    state_of,
)

PREDICATES = ("at", *STATES, *FAULTS, "primed", "hits", "has")


def read_about_man(position: TrenchesPosition, words: Words, man: Man) -> Statement[TrenchesPosition]:
    name = man.name
    predicate = words.take("at") if words.peek() in FILLERS else words.keyword(PREDICATES, "said of a man")
    if predicate == "at":
        return At(name, read_area(position, words))
    if predicate == "has":
        return Has(name, words.keyword(ITEMS, "an item"))
    if predicate == "hits":
        return Hits(name, words.number("a number of hits", 0, limits.DICE))
    if predicate == "primed":
        return Primed(name, words.accept(*PRIMED) or "")
    if predicate not in STATES:
        return Faulty(name, predicate, words.accept(*FIREARMS) or "")
    die = words.faces(10) if words.said[0] == "set" and words.accept("roll") else ()
    if len(die) > 1:
        raise Unreadable("Damage takes one die. Give each hit's damage on a line of its own.")
    return InState(name, predicate, die, seen=words.said[0] == "seen")


@dataclass(frozen=True)
class At(Statement[TrenchesPosition]):
    name: str
    area: str

    def holds(self, position: TrenchesPosition) -> bool:
        return self.name in position.men and position.men[self.name].area == self.area

    def truth(self, position: TrenchesPosition) -> Truth:
        return is_at(position, position.man(self.name), self.area)

    def subjects(self, position: TrenchesPosition) -> tuple[str, ...]:
        return (place_of(self.name),)

    def impose(self, step: Step, true: bool, by: str) -> None:
        position, man = step.position, step.position.man(self.name)
        if true:
            _bring_back(step, man)
            step.keep(
                ManMoved(self.name, self.area if lost(position, man) else man.area, (self.area,), "put")
            )
        elif self.truth(position) is True:
            raise Ambiguous(f"That leaves open where {self.name} is. Say where, or that he has left play.")
        elif lost(position, man):
            step.rule_out(place_of(self.name), [self.area])

    def observe(self, step: Step, true: bool) -> None:
        if not true and self.truth(step.position) is True:
            step.blur([place_of(self.name)], SEEN)
        self.impose(step, true, "")

    def absence(self, position: TrenchesPosition) -> tuple[Rule, str]:
        return rules.MOVE_ADJACENT, f"{self.name} has not moved to {self.area}."


def _bring_back(step: Step, man: Man) -> None:
    """What is said of him shows that he is in play."""
    unknown = len(states(step.position, man)) > 1
    if man.fate:
        with still_open(step, state_of(man.name)):
            InState(man.name, "wounded" if man.wounded else "unhurt").impose(step, True, "")
    if unknown:
        casualties.show_in_play(step, man)


@dataclass(frozen=True)
class Newcomer(Statement[TrenchesPosition]):
    """`french fr11 at A3 with rifle`: a man whom the record has lacked. His kit may be left out."""

    man: ManPlaced

    def holds(self, position: TrenchesPosition) -> bool:
        return False

    def truth(self, position: TrenchesPosition) -> Truth:
        return position.is_open(ARRIVALS) and OPEN

    def subjects(self, position: TrenchesPosition) -> tuple[str, ...]:
        return (place_of(self.man.man),)

    def impose(self, step: Step, true: bool, by: str) -> None:
        if not true:
            return
        name = self.man.man
        step.keep(self.man)
        if self.man.items:
            step.settle(kit_of(name))
        else:
            step.blur(kit_of(name), SEEN)

    def absence(self, position: TrenchesPosition) -> tuple[Rule, str]:
        return rules.REINFORCE_ROLL, f"{self.man.man} has not arrived."


@dataclass(frozen=True)
class InState(Statement[TrenchesPosition]):
    name: str
    state: str
    die: Faces = ()
    seen: bool = False

    def holds(self, position: TrenchesPosition) -> bool:
        return position.man(self.name).state == self.state

    def truth(self, position: TrenchesPosition) -> Truth:
        man = position.man(self.name)
        if (
            self.seen
            and damage.may_be_untold(position, man)
            and self.state in (man.state, "wounded", *FALLEN)
        ):
            return OPEN
        return is_in(position, man, (self.state,))

    def observe(self, step: Step, true: bool) -> None:
        position, man = step.position, step.position.man(self.name)
        if true:
            damage.observe(step, man, self.state)
        elif self.holds(position) and len(states(position, man)) == 1:
            step.blur([state_of(self.name)], SEEN)
            step.rule_out(state_of(self.name), [self.state])
        else:
            self.impose(step, False, "")

    def subjects(self, position: TrenchesPosition) -> tuple[str, ...]:
        man = position.man(self.name)
        if man.fate or (man.wounded and self.state in ("wounded", "unhurt")):
            return (state_of(self.name),)
        # He has survived, which the latest shot at him may explain.
        return state_of(self.name), hits_on(self.name)

    def impose(self, step: Step, true: bool, by: str) -> None:
        man, state = step.position.man(self.name), self.state
        if not true:
            if len(states(step.position, man)) > 1:
                casualties.narrow(step, man, [state])
                return
            if not self.holds(step.position):
                return
            if state == "unhurt":
                raise Ambiguous(f"That leaves {self.name}'s state open. Say wounded, out or dead.")
            state = "wounded" if man.wounded and man.fate else "unhurt"
        if step.position.turn:
            damage.give(step, man, state, by, self.die)
        else:
            damage.lay_out(step, man, state)

    def absence(self, position: TrenchesPosition) -> tuple[Rule, str]:
        if self.state == "exited":
            return rules.MAP_EDGE, f"{self.name} has not left the map."
        return rules.FIRE_TABLE, f"No shot, grenade or fight has harmed {self.name}."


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
            _bring_back(step, man)
        if true and man.fallen:
            raise Unreadable(f"{self.name} has left play, and holds nothing. Use “dropped {self.item} at”.")
        while self.holds(step.position) != true:
            step.keep(ItemGained(self.name, self.item) if true else ItemLost(self.name, self.item))
        step.settle(self.subjects(step.position))

    def absence(self, position: TrenchesPosition) -> tuple[Rule, str]:
        rule = rules.PHOTO_CAMERA if self.item == "camera" else rules.EQUIPMENT_HELD
        return rule, f"{self.name} has never had the {item_name(self.item)}."


@dataclass(frozen=True)
class Hits(Statement[TrenchesPosition]):
    name: str
    count: int

    def holds(self, position: TrenchesPosition) -> bool:
        return position.hits.get(self.name, 0) == self.count

    def truth(self, position: TrenchesPosition) -> Truth:
        """A die that is forgotten, or a distance that is unknown, may have given more."""
        if not position.latest and position.is_open(CONDUCT):
            return OPEN
        hits = [fact for fact in position.latest if isinstance(fact, HitTaken) and fact.man == self.name]
        shot = next((fact for fact in position.latest if isinstance(fact, ShotFired)), None)
        if shot and not all(hit.sure for hit in hits) and (shot.needed is not None or position.unknown):
            return self.count <= (BURST if shot.burst else 1) and OPEN
        return self.holds(position)

    def observe(self, step: Step, true: bool) -> None:
        if true:
            self.impose(step, true, "")

    def subjects(self, position: TrenchesPosition) -> tuple[str, ...]:
        subject = hits_on(self.name)
        return (subject,) if self.name in position.hits or _settles(position, subject) else ()

    def impose(self, step: Step, true: bool, by: str) -> None:
        position = step.position
        if not true:
            if self.holds(position):
                raise Ambiguous(f"That leaves open how many hits {self.name} took. Say how many.")
            return
        more = self.count - position.hits.get(self.name, 0)
        if more < 0:
            step.keep(HitsCancelled(self.name, -more))
        shot = next((fact for fact in position.latest if isinstance(fact, ShotFired)), None)
        for _ in range(more):
            step.keep(HitTaken(self.name, by or (shot.man if shot else ""), shot.weapon if shot else ""))

    def absence(self, position: TrenchesPosition) -> tuple[Rule, str]:
        return rules.FIRE_TABLE, f"Nothing was fired at {self.name} in the latest step."


def _settles(position: TrenchesPosition, subject: str) -> bool:
    return any(subject in fact.subjects() for fact in position.latest)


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
        if not true:
            for weapon in faulty:
                step.keep(WeaponReadied(self.name, weapon, self.fault))
            step.settle(self.subjects(step.position))
            return
        weapons = [self.weapon] if self.weapon else faulty[:1] or step.position.man(self.name).firearms
        if not weapons:
            raise Unreadable(f"{self.name} has no weapon to be {self.fault}. Give him one first.")
        if len(weapons) > 1:
            raise Ambiguous(f"{self.name} has more than one weapon. Add {listing(weapons, 'or')}.")
        step.keep(WeaponFailed(self.name, weapons[0], self.fault))

    def absence(self, position: TrenchesPosition) -> tuple[Rule, str]:
        rule = rules.MP18_JAM if self.fault == "jammed" else rules.FIRE_AMMO
        return rule, f"No die has left {self.name}'s {item_name(self.weapon) or 'weapon'} {self.fault}."
