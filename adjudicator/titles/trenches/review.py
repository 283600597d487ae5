"""What the review tells of The Trench Cleaners: who fell to whom, the score, and the camera."""

from collections import Counter
from collections.abc import Iterator, Sequence

from adjudicator.engine.catalogue import Catalogue
from adjudicator.engine.chronicle import (
    Career,
    Chronicler,
    Happening,
    Measure,
    agree,
    named,
    pieces_of,
    sentence,
    times,
)
from adjudicator.engine.notation.spelling import counted, listing
from adjudicator.titles.trenches.catalogue import FIRST_TIME
from adjudicator.titles.trenches.first_time import DRAW, WIN
from adjudicator.titles.trenches.knowledge import score_is_open
from domain.core.facts import Fact, ResultReached
from domain.core.judgement import Judgement, Roll
from domain.titles.trenches import facts, subjects
from domain.titles.trenches.facts.base import ManFact
from domain.titles.trenches.position import TrenchesPosition

ATTACKER, DEFENDER = "attacker", "defender"
_NATIONS = {
    "french": ("Frenchman", "French"),
    "american": ("American", "Americans"),
    "german": ("German", "Germans"),
    "raider": ("raider", "raiders"),
}
_FATES = {"out": "hors de combat", "dead": "dead", "exited": "left the map"}
_PRIZES = {"machinegun": "the machine gun", "mp18": "the MP18", "chauchat": "the Chauchat"}
_TO_HIT = ("to hit", "burst", "grenade")
# The wind and the order of phases take no side.
_TWO_EDGED = ("gas.drift", "gas.flee", "turn.order", "melee.dice", "mp18.burst")
_ARRIVALS = ("reinforce.roll", "reinforce.blue", "first.arrivals")

_SCORE = Measure("Attacker", "Score", ATTACKER, ((DRAW, "draw"), (WIN, "win")))
_MEN = {side: Measure(side.capitalize(), "Men in play", side) for side in (ATTACKER, DEFENDER)}
_CAMERA = Measure("Camera held", side=ATTACKER)
_FLARE = Measure("Flare", side=DEFENDER)


class TrenchesChronicler(Chronicler):
    inert = (facts.ManUnharmed, facts.WeaponHeldOut, facts.NothingScored)

    def __init__(self, catalogue: Catalogue) -> None:
        super().__init__(catalogue)
        self._nations: dict[str, str] = {}
        # By the subject that harm names as its cause: the step and turn of the blow, and who struck it.
        self._blows: dict[str, tuple[int, int, str]] = {}
        self._credits: dict[str, str] = {}
        # The wound of each wounded man, and its turn.
        self._wounded: dict[str, tuple[Happening, int]] = {}
        self._score = 0
        self._totals: dict[Happening, int] = {}

    def hear(
        self, fact: Fact, number: int, step: Judgement[Fact], position: TrenchesPosition
    ) -> Happening | None:
        if isinstance(fact, ManFact):
            career = self.named.get(fact.man)
            return self._hear_of(career, fact, number, step) if career else None
        match fact:
            case facts.ManPlaced(man=name, nation=nation):
                side = DEFENDER if nation == "german" else ATTACKER
                self.enter(Career(name, f"{_NATIONS[nation][0]}, {fact.rank}".rstrip(", "), side, number))
                self._nations[name] = nation
                weight = 0 if step.aside or not fact.arrived else 1
                return Happening("arrival", weight, f"{name} arrives in {fact.area}.", name)
            case facts.GrenadeLanded(grenade=grenade):
                for subject in fact.subjects():
                    self._blows[subject] = (number, step.turn, grenade.thrower)
            case facts.PointsScored():
                return self._points(fact, position)
            case facts.FlareChanged(state=state):
                text = sentence(fact, "The flare is lit.")
                return Happening("flare", 4 if state == "lit" else 0, text, favours=DEFENDER)
            case ResultReached():
                return super().hear(fact, number, step, position)
        return None

    def _hear_of(self, man: Career, fact: Fact, number: int, step: Judgement[Fact]) -> Happening | None:
        name, side, foe = man.name, man.side, self.opponent(man.side)
        match fact:
            case facts.ManMoved(how="move"):
                return Happening("move", 0.1, sentence(fact), name, side)
            case facts.ManMoved(how="flee"):
                return Happening("flight", 0.25, sentence(fact), name)
            case facts.ShotFired() | facts.GrenadeThrown():
                man.deeds["fired" if isinstance(fact, facts.ShotFired) else "used a grenade"] += 1
                return Happening("attack", 0.4, sentence(fact), name, side, deed=True)
            case facts.FightFought(opponent=other):
                for one, another in ((name, other), (other, name)):
                    self.named[one].deeds["fought"] += 1
                    self._blows[subjects.deed_of(one)] = (number, step.turn, another)
                return Happening("fight", 0.7, sentence(fact), name, deed=True)
            case facts.HitTaken(by=by):
                self._blows[subjects.last_hit_on(name)] = (number, step.turn, by)
            case facts.WoundChanged(wounded=True) if name not in self._wounded:
                at, _ = self._blow(fact, number, step)
                wound = Happening("wound", 0.6, f"{name} is wounded.", name, "", foe, step=at)
                self._wounded[name] = wound, step.turn
                return wound
            case facts.WoundChanged(wounded=False):
                self._wounded.pop(name, None)
            case facts.ManLeft():
                return self._left(man, fact, number, step)
            case facts.ManReturned():
                if man.leaving:
                    man.leaving.undone = True
                self._credit(name, "")
                man.fate, man.left, man.leaving = "", None, None
                return Happening("returned", 0, "", favours=side)
            case facts.WeaponFailed():
                text = sentence(fact, f"{name}'s weapon fails.").split(": ")[0].rstrip(".")
                return Happening("fault", 0.5, f"{text}.", name, name, foe)
            case facts.ItemGained(item="camera", area=area):
                man.deeds["picked up the camera" if area else "took the photograph"] += 1
                text = sentence(fact, f"{name} has the camera.")
                return Happening("camera", 5 if area else 7, text, name, name, side)
            case facts.ItemsDropped(items=items, area=area) if man.leaving:
                if "camera" in items:
                    text, at = f"{name} drops the camera in {area}.", man.leaving.step
                    return Happening("dropped", 5, text, name, name, foe, "the loss of the camera", step=at)
                if prize := next((_PRIZES[item] for item in items if item in _PRIZES), ""):
                    man.leaving.weight += 1.5
                    man.leaving.text = man.leaving.text.replace(name, f"{name}, who has {prize},", 1)
        return None

    def _blow(self, harm: Fact, number: int, step: Judgement[Fact]) -> tuple[int, str]:
        """The step of this turn that did the harm, which a later `set` may only record, and its doer."""
        blows = (self._blows.get(cause) for cause in harm.causes)
        return next(((blow[0], blow[2]) for blow in blows if blow and blow[1] == step.turn), (number, ""))

    def _credit(self, victim: str, by: str) -> None:
        if (earlier := self.named.get(self._credits.pop(victim, ""))) and victim in earlier.victims:
            earlier.victims.remove(victim)
        if by in self.named:
            self._credits[victim] = by
            self.named[by].victims.append(victim)

    def _left(self, man: Career, fact: facts.ManLeft, number: int, step: Judgement[Fact]) -> Happening | None:
        name, fate = man.name, _FATES[fact.fate]
        if man.fate:
            man.fate = fate
            return None
        if fact.fate == "exited":
            happening = Happening("exit", 2.5, f"{name} leaves the map.", name, "", man.side)
        else:
            at, by = self._blow(fact, number, step)
            self._credit(name, by)
            if name in self._wounded and self._wounded[name][1] == step.turn:
                # His fall says it all.
                self._wounded[name][0].weight = 0
            text, foe = sentence(fact, f"{name} is {fate}."), self.opponent(man.side)
            weight = 3.5 if "," in man.kind else 2
            happening = Happening("fall", weight, text, name, man.side, foe, f"the fall of {name}", step=at)
        man.leave(number, fate, happening)
        return happening

    def _points(self, fact: facts.PointsScored, position: TrenchesPosition) -> Happening:
        before, self._score = self._score, self._score + fact.points
        if fact.by and not fact.withdrawn:
            self._credit(fact.man, fact.by)
        text, weight = _scoring(before, self._score), 1.5 if _result(before) == _result(self._score) else 7
        known = not score_is_open(position)
        if not known:
            text, weight = _worth(fact.points), 1.5
        elif fact.reason == "stated":
            text = f"The score stands at {self._score}."
        leaving = man.leaving if (man := self.named.get(fact.man)) and not fact.withdrawn else None
        favours, at = ATTACKER if fact.points > 0 else DEFENDER, leaving.step if leaving else 0
        happening = Happening("score", weight, text, favours=favours, points=fact.points, step=at)
        if known:
            self._totals[happening] = self._score
        return happening

    def _men(self, names: Sequence[str]) -> str:
        nations = Counter(self._nations[name] for name in names)
        return listing(counted(men, *_NATIONS[nation]) for nation, men in nations.items())

    def merge(self, alike: Sequence[Happening]) -> str:
        first, names = alike[0], pieces_of(alike)
        match first.kind:
            case "arrival":
                return f"{self._men(names)} {agree(names, 'arrives', 'arrive')}."
            case "move" if names[1:]:
                return f"{self._men(names)} move."
            case "flight":
                return f"{named(names, 'man', 'men')} {agree(names, 'flees', 'flee')} the gas."
            case "attack" if alike[1:]:
                return f"The {first.group} attacks {times(len(alike))}."
            case "fight" if alike[1:]:
                return f"There are {len(alike)} fights hand to hand."
            case "score" if alike[-1] not in self._totals:
                return _worth(sum(each.points for each in alike))
            case "score" if alike[1:] and first in self._totals:
                return _scoring(self._totals[first] - first.points, self._totals[alike[-1]])
            case "wound":
                return f"{named(names, 'man', 'men')} {agree(names, 'is', 'are')} wounded."
            case "fall":
                return f"The {first.group} loses {named(names, 'man', 'men')}."
            case "exit":
                return f"{named(names, 'man', 'men')} {agree(names, 'leaves', 'leave')} the map."
        return super().merge(alike)

    def measures(self, position: TrenchesPosition) -> Iterator[tuple[Measure, int]]:
        if position.scenario == FIRST_TIME:
            yield _SCORE, position.score
        men = position.men.values()
        defenders = [man.nation for man in men].count("german")
        yield _MEN[ATTACKER], len(men) - defenders
        yield _MEN[DEFENDER], defenders
        if position.night:
            yield _CAMERA, any("camera" in man.items and man.side == ATTACKER for man in men)
            yield _FLARE, position.flare == "lit"

    def deeds(self, career: Career) -> Iterator[str]:
        for deed, count in career.deeds.items():
            yield deed if count == 1 and " " in deed else f"{deed} {times(count)}"
        if career.victims:
            yield f"felled {named(career.victims, 'man', 'men')}"

    def state(self, career: Career, position: TrenchesPosition) -> str:
        if position.is_open(subjects.state_of(career.name)):
            return "fate not recorded"
        return "wounded" if career.name in self._wounded else "in play"

    def is_to_hit(self, roll: Roll) -> bool:
        return roll.needed is not None and roll.purpose in _TO_HIT

    def gainer(self, rule: str, piece: str, step: Judgement[Fact], *, omission: bool) -> str | None:
        if rule in _TWO_EDGED:
            return ""
        if rule in _ARRIVALS:
            return DEFENDER if omission else ATTACKER
        side = super().gainer(rule, piece, step, omission=omission)
        missed = rule == "fire.table" and any(isinstance(fact, facts.ShotMissed) for fact in step.facts)
        return self.opponent(side) if side and missed else side

    def result_without(self, points: int, position: TrenchesPosition) -> str | None:
        decided = position.scenario == FIRST_TIME and position.result == _result(position.score)
        return _result(position.score - points) if decided and not score_is_open(position) else None


def _result(score: int) -> str:
    return ATTACKER if score >= WIN else "draw" if score >= DRAW else DEFENDER


def _worth(points: int) -> str:
    """Where the total is not known."""
    return f"The attacker {'loses' if points < 0 else 'gains'} {counted(abs(points), 'point')}."


def _scoring(before: int, after: int) -> str:
    if before == after:
        return f"The score ends where it was, at {after}."
    text = f"The score {'rises' if after > before else 'falls'} to {after}"
    if _result(before) == _result(after):
        return f"{text}."
    if after > before:
        return f"{text}, enough for a {'win' if after >= WIN else 'draw'}."
    return f"{text}, too few for a {'win' if after >= DRAW else 'draw'}."


CHRONICLER = TrenchesChronicler
