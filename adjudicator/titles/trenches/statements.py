"""Statements about the map and the game, and the reading of every statement."""

from collections import Counter
from dataclasses import dataclass

from adjudicator.engine import limits
from adjudicator.engine.catalogue import Rule
from adjudicator.engine.common_rules import SEEN, SETUP
from adjudicator.engine.errors import Ambiguous, Unreadable
from adjudicator.engine.notation.spelling import listing
from adjudicator.engine.notation.words import Words
from adjudicator.engine.ruleset import OPEN, Statement
from adjudicator.engine.unknown import Truth
from adjudicator.titles.trenches import gas, rules
from adjudicator.titles.trenches.catalogue import CATALOGUE, PHOTO
from adjudicator.titles.trenches.flags import Step
from adjudicator.titles.trenches.knowledge import may_lie, score_is_open
from adjudicator.titles.trenches.man_statements import Newcomer, read_about_man
from adjudicator.titles.trenches.reading import find_man, read_area, read_areas, read_man, read_man_and_kit
from adjudicator.titles.trenches.wording import item_name
from domain.core.facts import RESULT, ResultReached, presumed
from domain.titles.trenches.facts import (
    FlareChanged,
    GrenadeLanded,
    GrenadeRemoved,
    GroundChanged,
    MarkerPlaced,
    MarkerRemoved,
    PointsScored,
)
from domain.titles.trenches.position import (
    FAULTS,
    FIREARMS,
    ITEMS,
    MARKERS,
    NATIONS,
    Grenade,
    Pile,
    TrenchesPosition,
)
from domain.titles.trenches.subjects import CONDUCT, FLARE, SCORE, dropped_in, marker_in

KEYWORDS = (*MARKERS, "grenade", "dropped", "flare", "score", "result")


def read_statement(position: TrenchesPosition, words: Words) -> Statement[TrenchesPosition]:
    keyword = words.accept(*KEYWORDS)
    if keyword is None and words.peek() in NATIONS and not find_man(position, words):
        return Newcomer(read_man_and_kit(position, words, words.take(words.peek())))
    if keyword is None:
        return read_about_man(position, words, read_man(position, words, KEYWORDS))
    if keyword == "flare":
        return Flare(words.keyword(("lit", "used"), "the state of the flare"))
    if keyword == "score":
        return Score(words.number("a score", -9999, 9999))
    if keyword == "result":
        return Result(words.keyword(CATALOGUE.results, "a result"))
    if keyword == "dropped":
        return _read_dropped(position, words)
    _read_at(words)
    return MarkerAt(keyword, read_areas(position, words))


def _read_at(words: Words) -> None:
    words.skip_filler()
    words.said.append("at")


def _read_dropped(position: TrenchesPosition, words: Words) -> "Dropped":
    item, count = words.keyword(ITEMS, "an item"), 1
    while words.peek() == item and count < limits.PIECES:
        words.take(item)
        count += 1
    _read_at(words)
    area = read_area(position, words)
    faults: list[str] = []
    while item in FIREARMS and (fault := words.accept(*(f for f in FAULTS if f not in faults))):
        faults.append(fault)
    return Dropped(item, area, count, tuple(faults))


@dataclass(frozen=True)
class MarkerAt(Statement[TrenchesPosition]):
    """An area that is named twice holds two."""

    marker: str
    areas: tuple[str, ...]

    def _present(self, position: TrenchesPosition) -> list[str]:
        if self.marker == "grenade":
            return [grenade.area for grenade in position.grenades]
        return position.counters(self.marker)

    def _lacking(self, position: TrenchesPosition) -> list[str]:
        return list((Counter(self.areas) - Counter(self._present(position))).elements())

    def holds(self, position: TrenchesPosition) -> bool:
        return not self._lacking(position)

    def truth(self, position: TrenchesPosition) -> Truth:
        if self.marker == "grenade" and position.is_open(CONDUCT):
            return self.holds(position) or OPEN
        unknown = {area for area in self.areas if position.is_open(marker_in(self.marker, area))}
        return unknown.issuperset(self._lacking(position)) and (OPEN if unknown else True)

    def observe(self, step: Step, true: bool) -> None:
        for area in self.areas if true and self.marker == "gas" else ():
            gas.find(step, area)
        self.impose(step, true, "")

    def subjects(self, position: TrenchesPosition) -> tuple[str, ...]:
        return tuple(marker_in(self.marker, area) for area in self._lacking(position) or self.areas)

    def impose(self, step: Step, true: bool, by: str) -> None:
        if true:
            self._place(step, by)
        else:
            self._remove(step, set(self.areas))
        step.settle(tuple(marker_in(self.marker, area) for area in self.areas))

    def _place(self, step: Step, by: str) -> None:
        position = step.position
        if self.marker == "plane":
            # There is one plane, so placing it again moves it.
            self._remove(step, set(position.counters("plane")) - set(self.areas))
        lacking = self._lacking(position)
        if len(lacking) + len(self._present(position)) > limits.PIECES:
            raise Unreadable(f"A map holds at most {limits.PIECES:,} markers of one kind.")
        for area in lacking:
            grenade = self.marker == "grenade"
            step.keep(GrenadeLanded(Grenade(area, area, by)) if grenade else MarkerPlaced(self.marker, area))

    def _remove(self, step: Step, areas: set[str]) -> None:
        if self.marker == "grenade":
            for grenade in [grenade for grenade in step.position.grenades if grenade.area in areas]:
                step.keep(GrenadeRemoved(grenade))
        else:
            for area in [area for area in step.position.counters(self.marker) if area in areas]:
                step.keep(MarkerRemoved(self.marker, area))

    def absence(self, position: TrenchesPosition) -> tuple[Rule, str]:
        rule = {"gas": rules.GAS_DRIFT, "grenade": rules.GRENADE_THROW}.get(self.marker, SETUP)
        return rule, f"Nothing has put the {self.marker} in {listing(self._lacking(position), 'or')}."


@dataclass(frozen=True)
class Dropped(Statement[TrenchesPosition]):
    """At least so many lie there, and the uppermost has these faults."""

    item: str
    area: str
    count: int = 1
    faults: tuple[str, ...] = ()

    def _pile(self, position: TrenchesPosition) -> Pile:
        return position.dropped.get(self.area, {}).get(self.item) or Pile()

    def holds(self, position: TrenchesPosition) -> bool:
        pile = self._pile(position)
        return pile.count >= self.count and all(fault in pile.faults for fault in self.faults)

    def truth(self, position: TrenchesPosition) -> Truth:
        return OPEN if may_lie(position, self.item, self.area) else self.holds(position)

    def subjects(self, position: TrenchesPosition) -> tuple[str, ...]:
        return (dropped_in(self.area, self.item),)

    def impose(self, step: Step, true: bool, by: str) -> None:
        position = step.position
        if true and not self.holds(position) and self._pile(position).count >= self.count:
            # Only the faults are new, so the uppermost is laid again.
            step.keep(GroundChanged(self.area, self.item, False))
        while self.holds(position) != true:
            step.keep(GroundChanged(self.area, self.item, true, self.faults))
        step.settle(self.subjects(position))

    def absence(self, position: TrenchesPosition) -> tuple[Rule, str]:
        return rules.EQUIPMENT_DROPPED, f"Nobody has dropped the {item_name(self.item)} in {self.area}."


@dataclass(frozen=True)
class Flare(Statement[TrenchesPosition]):
    """A flare is used from the moment that it is lit."""

    state: str

    def holds(self, position: TrenchesPosition) -> bool:
        return position.flare in ("lit", self.state)

    def truth(self, position: TrenchesPosition) -> Truth:
        if not position.is_open(FLARE):
            return self.holds(position)
        return (
            "lit" not in position.ruled_out(FLARE) and OPEN
            if self.state == "lit"
            else bool(position.flare) or OPEN
        )

    def subjects(self, position: TrenchesPosition) -> tuple[str, ...]:
        return (FLARE,)

    def impose(self, step: Step, true: bool, by: str) -> None:
        if true:
            step.keep(FlareChanged(self.state, step.position.turn if self.state == "lit" else 0))
        elif self.state == "lit" and step.position.is_open(FLARE):
            step.rule_out(FLARE, ["lit"])
        elif self.truth(step.position):
            step.keep(FlareChanged("used" if self.state == "lit" else ""))

    def absence(self, position: TrenchesPosition) -> tuple[Rule, str]:
        return rules.PHOTO_FLARE, "Nobody has fired the flare."


@dataclass(frozen=True)
class Score(Statement[TrenchesPosition]):
    points: int

    def holds(self, position: TrenchesPosition) -> bool:
        return position.score == self.points

    def truth(self, position: TrenchesPosition) -> Truth:
        if score_is_open(position):
            return str(self.points) not in position.ruled_out(SCORE) and OPEN
        return self.holds(position)

    def observe(self, step: Step, true: bool) -> None:
        if true:
            self.impose(step, true, "")
        elif self.truth(step.position):
            step.blur([SCORE] * (not step.position.is_open(SCORE)), SEEN)
            step.rule_out(SCORE, [str(self.points)])

    def subjects(self, position: TrenchesPosition) -> tuple[str, ...]:
        return (SCORE,)

    def impose(self, step: Step, true: bool, by: str) -> None:
        if true:
            step.keep(PointsScored(self.points - step.position.score, "stated"))
            step.settle((presumed(SCORE),))
        elif self.holds(step.position):
            raise Ambiguous("That leaves the score open. Say what it is.")

    def absence(self, position: TrenchesPosition) -> tuple[Rule, str]:
        if position.sheet:
            return rules.FIRST_SCORE, f"The score is {position.score}."
        return rules.FIRST_SCORE, "Nothing has scored, so the score is 0."


@dataclass(frozen=True)
class Result(Statement[TrenchesPosition]):
    result: str

    def holds(self, position: TrenchesPosition) -> bool:
        return position.result == self.result

    def subjects(self, position: TrenchesPosition) -> tuple[str, ...]:
        return (RESULT,)

    def impose(self, step: Step, true: bool, by: str) -> None:
        if true or self.holds(step.position):
            step.keep(ResultReached(self.result if true else ""))

    def absence(self, position: TrenchesPosition) -> tuple[Rule, str]:
        if not position.scenario:
            return rules.NO_SCENARIO, "The record names no scenario, so nothing says who wins."
        if position.scenario == PHOTO:
            return rules.PHOTO_RESULT, "The camera has not come home, and the game is not finished."
        return rules.FIRST_RESULT, "The game is not finished, so its score decides nothing yet."
