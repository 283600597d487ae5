"""Statements about one man."""

from dataclasses import dataclass

from adjudicator.engine import limits
from adjudicator.engine.catalogue import Rule
from adjudicator.engine.common_rules import SEEN, UNKNOWN_STEP
from adjudicator.engine.errors import Ambiguous, Unreadable
from adjudicator.engine.notation.words import FILLERS, Faces, Words
from adjudicator.engine.ruleset import OPEN, Statement
from adjudicator.engine.unknown import Truth
from adjudicator.titles.trenches import casualties, damage, first_time, rules
from adjudicator.titles.trenches.ammunition import BURST
from adjudicator.titles.trenches.catalogue import FIRST_TIME, PHOTO
from adjudicator.titles.trenches.flags import Step
from adjudicator.titles.trenches.kit_statements import Faulty, Has, Primed
from adjudicator.titles.trenches.knowledge import FALLEN, is_at, is_in, lost, states, stranger_in
from adjudicator.titles.trenches.reading import read_area
from domain.titles.trenches.facts import (
    HitsCancelled,
    HitTaken,
    ManMoved,
    ManPlaced,
    ShotFired,
)
from domain.titles.trenches.position import (
    FATES,
    FAULTS,
    FIREARMS,
    ITEMS,
    PRIMED,
    STATES,
    Man,
    TrenchesPosition,
)
from domain.titles.trenches.subjects import (
    ARRIVALS,
    CONDUCT,
    STRANGERS,
    hits_on,
    kit_of,
    place_of,
    readiness_of,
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
            damage.bring_back(step, man)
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


@dataclass(frozen=True)
class Newcomer(Statement[TrenchesPosition]):
    """`french fr11 at A3 with rifle`: a man whom the record has lacked. His kit may be left out."""

    man: ManPlaced

    def holds(self, position: TrenchesPosition) -> bool:
        return False

    def truth(self, position: TrenchesPosition) -> Truth:
        may_start = position.scenario != PHOTO or self.man.nation in ("raider", "german")
        return (position.is_open(ARRIVALS) or (may_start and position.is_open(STRANGERS))) and OPEN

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

    def observe(self, step: Step, true: bool) -> None:
        name, area = self.man.man, self.man.area
        if not true:
            return
        if self.truth(step.position) and not stranger_in(step.position, area):
            message = f"{area} is no blue area, and the record does not show how {name} came there."
            step.unchecked(UNKNOWN_STEP, message)
        if self.man.nation == "american" and step.position.scenario == FIRST_TIME:
            first_time.check_arrival(step, name, self.man.nation)
        step.lack(rules.REINFORCE_ROLL)
        self.impose(step, true, "")
        if step.position.is_open(STRANGERS):
            # He may have been in play for long.
            step.blur((state_of(name), *readiness_of(name)), SEEN)
            step.rule_out(state_of(name), FATES)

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
        if shot and shot.weapon == "trenchgun" and not hits and self.name not in (shot.man, shot.target):
            # The spread may have reached him.
            astray = lost(position, *map(position.man, (self.name, shot.man, shot.target)))
            return self.count <= 1 and OPEN if astray else self.holds(position)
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
