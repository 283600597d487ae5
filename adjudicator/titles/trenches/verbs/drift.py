"""`gas E5 roll 3`: one counter's die."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from adjudicator.engine.choices import Choice, Dice
from adjudicator.engine.common_rules import UNKNOWN_STEP
from adjudicator.engine.notation.words import Faces, Words
from adjudicator.engine.unknown import no
from adjudicator.engine.verbs import Verb
from adjudicator.titles.trenches import gas, phases, rules
from adjudicator.titles.trenches.catalogue import GAS
from adjudicator.titles.trenches.dialogues import rolled
from adjudicator.titles.trenches.flags import Step, count_dice
from adjudicator.titles.trenches.knowledge import lies, maybe
from adjudicator.titles.trenches.reading import (
    read_area,
    read_outcome,
    read_particulars,
)
from adjudicator.titles.trenches.wording import a_face
from domain.core.judgement import Roll
from domain.titles.trenches.facts import GasDrifted, GasRolled, MarkerPlaced
from domain.titles.trenches.position import (
    TrenchesPosition,
)
from domain.titles.trenches.subjects import marker_in

_WINDS = {1: "east", 2: "west", 3: "north", 4: "south"}


@dataclass
class Drift(Verb[TrenchesPosition]):
    word = "gas"

    area: str
    roll: Faces = ()

    @classmethod
    def read(cls, step: Step, actor: None, words: Words) -> Self:
        area, given = read_area(step.position, words), read_particulars(step, words, 10)
        read_outcome(step, words, given)
        return cls(area, given.roll)

    @classmethod
    def targets(cls, step: Step, actor: None) -> Iterable[str]:
        return dict.fromkeys(step.position.counters("gas"))

    @classmethod
    def candidates(cls, step: Step, actor: None, target: str) -> Iterable[Self]:
        return [cls(target)] if step.position.turn and target in step.position.counters("gas") else []

    def offer(self, step: Step) -> Choice:
        return rolled(
            f"gas {self.area}", f"Roll for the gas in {self.area}", Dice("Gas drift", 10, 1), self.area
        )

    def checks(self, step: Step) -> None:
        position, area, rule = step.position, self.area, rules.GAS_DRIFT
        phases.check(step, GAS)
        there, causes = lies(position, "gas", area), (marker_in("gas", area),)
        if there is not True:
            message = f"There is no gas in {area} to roll for."
            step.flag(rule, message, given=no(there), then="there was none to roll for", causes=causes)
        elif position.counters("gas").count(area) <= position.gas_rolled.count(area):
            alone = not gas.any_lost(position) or maybe(f"no other counter lay in {area}")
            step.flag(rule, f"The gas in {area} has already had its die in this turn.", given=alone)

    def effects(self, step: Step) -> None:
        position, area = step.position, self.area
        phases.enter(step, GAS)
        phases.mark(step, GAS)
        if lies(position, "gas", area) is False:
            step.enact(MarkerPlaced("gas", area), rules.GAS_DRIFT, f"Gas is put in {area}, as played.")
        count_dice(step, rules.GAS_DRIFT, "A gas counter", self.roll, 1, 10)
        if self.roll:
            step.roll(Roll("gas drift", 10, self.roll))
        others = gas.any_lost(position)
        gas.find(step, area)
        if not self.roll or None in self.roll:
            step.keep(GasRolled(area, ("",)))
            gas.lose(step, [area] if self.roll else [])
            return
        rests = area
        for face in self.roll:
            rests = rests and _blow(step, rests, face or 0)
        step.keep(GasRolled(area, (rests,) if rests else ()))
        if others and area not in position.counters("gas"):
            step.blur([marker_in("gas", area)], UNKNOWN_STEP)


def _blow(step: Step, area: str, face: int) -> str:
    """Where the counter is afterwards, or "" if it is gone."""
    causes = (marker_in("gas", area),)
    if face == 0:
        rests, what = "", "is removed"
    elif face not in _WINDS:
        rests, what = area, "stays"
    elif rests := step.position.beside(area, _WINDS[face]):
        what = f"drifts {_WINDS[face]} to {rests}"
        gas.make_way(step, rests)
    else:
        if step.waived(rules.GAS_DRIFT):
            return area
        step.unchecked(rules.MAP_EDGE, "We hold no rule for gas at the map's edge, and take it as gone.")
        text = f"On {a_face(face)}, the gas in {area} drifts {_WINDS[face]} off the map."
        step.enact(GasDrifted(area, ""), rules.MAP_EDGE, text, causes)
        return ""
    text = f"On {a_face(face)}, the gas in {area} {what}."
    return rests if step.derive(GasDrifted(area, rests), rules.GAS_DRIFT, text, causes) else area
