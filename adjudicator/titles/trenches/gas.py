"""Gas drifts, and men flee it."""

from adjudicator.engine.common_rules import FORGOTTEN
from adjudicator.engine.notation.words import Words
from adjudicator.titles.trenches import phases, rules
from adjudicator.titles.trenches.actions import put_back
from adjudicator.titles.trenches.catalogue import END, GAS
from adjudicator.titles.trenches.flags import Step, count_dice, flag_each
from adjudicator.titles.trenches.reading import read_area, read_outcome, read_particulars
from adjudicator.titles.trenches.wording import a_face
from domain.core.judgement import Roll
from domain.titles.trenches.facts import GasDrifted, GasRolled, ManMoved, MarkerPlaced
from domain.titles.trenches.grid import distance
from domain.titles.trenches.position import Man
from domain.titles.trenches.subjects import marker_in

_WINDS = {1: "east", 2: "west", 3: "north", 4: "south"}


def drift(step: Step, words: Words) -> None:
    position = step.position
    area = read_area(position, words)
    given = read_particulars(position, words, 10)
    read_outcome(position, words, given)
    phases.mark(step, GAS)
    counters = position.counters("gas").count(area)
    if not counters:
        step.flag(rules.GAS_DRIFT, f"There is no gas in {area} to roll for.")
        step.enact(MarkerPlaced("gas", area), rules.GAS_DRIFT, f"Gas is put in {area}, as played.")
    elif counters <= position.gas_rolled.count(area):
        step.flag(rules.GAS_DRIFT, f"The gas in {area} has already had its die in this turn.")
    count_dice(step, rules.GAS_DRIFT, "A gas counter", given.roll, 1, 10)
    if not given.roll or None in given.roll:
        step.keep(GasRolled(area, ("",)))
    else:
        rests = area
        for face in given.roll:
            rests = rests and _blow(step, rests, face or 0)
        step.keep(GasRolled(area, (rests,) if rests else ()))
    if given.roll:
        step.roll(Roll("gas drift", 10, given.roll))


def _blow(step: Step, area: str, face: int) -> str:
    """Where the counter is afterwards, or "" if it is gone."""
    if face == 0:
        rests, what = "", "is removed"
    elif face not in _WINDS:
        rests, what = area, "stays"
    elif rests := step.position.beside(area, _WINDS[face]):
        what = f"drifts {_WINDS[face]} to {rests}"
    else:
        if step.waived(rules.GAS_DRIFT):
            return area
        step.unchecked(rules.MAP_EDGE, "We hold no rule for gas at the map's edge, and take it as gone.")
        text = f"On {a_face(face)}, the gas in {area} drifts {_WINDS[face]} off the map."
        step.enact(GasDrifted(area, ""), rules.MAP_EDGE, text, (marker_in("gas", area),))
        return ""
    text = f"On {a_face(face)}, the gas in {area} {what}."
    return (
        rests
        if step.derive(GasDrifted(area, rests), rules.GAS_DRIFT, text, (marker_in("gas", area),))
        else area
    )


def flee(step: Step, man: Man, words: Words) -> None:
    position = step.position
    area = read_area(position, words)
    words.end()
    step.actor = man.name
    # An event may bring gas, so a flight after the gas phase is in order.
    if position.phase == END or not phases.is_past(position, GAS):
        phases.enter(step, GAS)
    put_back(step, man)
    in_gas = man.area in position.counters("gas")
    if not in_gas and "" in position.gas_rolled:
        step.unchecked(FORGOTTEN, "Nobody remembers where the gas drifted.")
    elif not in_gas:
        step.flag(rules.GAS_FLEE, f"{man.name} has nothing to flee: there is no gas in {man.area}.")
    if distance(man.area, area) != 1:
        flag_each(step, rules.GAS_FLEE, rules.MOVE_ADJACENT, f"{area} does not share a side with {man.area}.")
    causes = (marker_in("gas", man.area),) if in_gas else ()
    text = f"{man.name} flees from {man.area} to {area}."
    step.enact(ManMoved(man.name, man.area, (area,), "flee"), rules.GAS_FLEE, text, causes)
