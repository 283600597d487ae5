"""A `set` that gives a man's state: the damage of a hit or a grenade, or the table's own word."""

from adjudicator.engine.notation.words import Faces
from adjudicator.engine.options import Options
from adjudicator.titles.trenches import casualties, first_time, rules
from adjudicator.titles.trenches.catalogue import CATALOGUE, FIRST_TIME
from adjudicator.titles.trenches.damage_dice import column_for, result_of
from adjudicator.titles.trenches.flags import Step
from adjudicator.titles.trenches.tables import DamageColumn
from adjudicator.titles.trenches.tables.events import SHELL
from adjudicator.titles.trenches.wording import STATES, a_face
from domain.core.judgement import Roll
from domain.titles.trenches.facts import (
    DamageGiven,
    FightFought,
    ItemsDropped,
    ManLeft,
    ManReturned,
    ShotMissed,
    WoundChanged,
)
from domain.titles.trenches.grid import distance
from domain.titles.trenches.position import FATES, Grenade, Man, TrenchesPosition
from domain.titles.trenches.subjects import EVENT, deed_of, hits_on, last_hit_on, marker_in

_HARMS = ("wounded", "out", "dead")
_TABLE = "damage.table"


def lay_out(step: Step, man: Man, state: str) -> None:
    """In the set-up, a state is simply so."""
    fallen = man.fallen
    _change(step, man, state)
    if man.fallen and not fallen:
        step.keep(ItemsDropped(man.name, man.area, tuple(man.items)))


def give(step: Step, man: Man, state: str, by: str, die: Faces) -> None:
    position = step.position
    before, was_fallen = man.state, man.fallen
    credited, causes = _source(position, man) if state in _HARMS else ("", ())
    if not man.fate and state != "exited":
        _judge(step, man, state, die)
    _change(step, man, state, causes)
    scored = position.scenario == FIRST_TIME
    if scored and before in FATES and state != before:
        first_time.withdraw_points(step, man)
    if state == "exited" and before != state:
        casualties.follow_exit(step, man)
    elif man.fallen and not was_fallen:
        casualties.follow_fall(step, man, by or credited)
    elif scored and man.fallen and (bool(by) if state == before else man.side == "attacker"):
        # A credit that comes late, or an Allied man who was only out until now.
        first_time.score_casualty(step, man, by)


def _change(step: Step, man: Man, state: str, causes: tuple[str, ...] = ()) -> None:
    if man.fate and state != man.fate and not (man.fallen and state in _HARMS[1:]):
        step.keep(ManReturned(man.name))
    if state in FATES:
        step.keep(ManLeft(man.name, state, man.area, causes=causes))
    else:
        step.keep(WoundChanged(man.name, state == "wounded", causes=causes))


def _source(position: TrenchesPosition, man: Man) -> tuple[str, tuple[str, ...]]:
    """The man to credit with harm to him, and its cause."""
    name = man.name
    hit = man.last_hit_by, (last_hit_on(name),)
    if position.blasted.get(name) == SHELL:
        return "", (EVENT,)
    if position.open_hits.get(name) and man.last_hit_by:
        return hit
    for fact in position.latest:
        if isinstance(fact, FightFought) and name in (fact.man, fact.opponent):
            return fact.opponent if name == fact.man else fact.man, (deed_of(name),)
    if man.last_hit_by:
        return hit
    if grenade := position.nearest_grenade(man.area):
        return grenade.thrower, (marker_in("grenade", grenade.area or grenade.aim),)
    # The table took a miss for a hit.
    miss = _miss(position, man)
    return (miss.by, (hits_on(name),)) if miss else ("", ())


def _miss(position: TrenchesPosition, man: Man) -> ShotMissed | None:
    return next((f for f in position.latest if isinstance(f, ShotMissed) and f.man == man.name), None)


def _judge(step: Step, man: Man, state: str, die: Faces) -> None:
    position = step.position
    if weapon := _unsettled(position, man):
        _consult_table(step, man, state, weapon, die)
        step.keep(DamageGiven(man.name))
    elif grenade := position.nearest_grenade(man.area):
        if die or state in _HARMS:
            _consult_table(step, man, state, grenade.item, die)
            if grenade.area != man.area and step.vouched:
                _check_reach(step, man, grenade)
    elif state in _HARMS and state != man.state and (miss := _miss(position, man)) and miss.derived:
        step.contradict(CATALOGUE.rules[miss.rule], miss)


def _check_reach(step: Step, man: Man, grenade: Grenade) -> None:
    reach = step.options["grenade.blast"]
    if not reach or not grenade.area:
        step.unchecked(rules.DAMAGE_TABLE, "We do not hold how far this grenade's blast reaches.")
    elif distance(grenade.area, man.area) > int(reach):
        message = f"The blast in {grenade.area} does not reach {man.name} in {man.area}."
        step.flag(rules.DAMAGE_TABLE, message, number="grenade.blast")


def _consult_table(step: Step, man: Man, state: str, weapon: str, die: Faces) -> None:
    column = column_for(step.options, weapon)
    if die:
        sides = column.sides if column else 10
        step.roll(Roll("damage", sides, die, piece=man.name, sides_assumed=column is None))
    if column is None:
        step.unchecked(rules.DAMAGE_TABLE, "We do not hold the damage table, so we take this on trust.")
    elif die and None not in die:
        _check_face(step, man, state, column, die[0] or 0)
    elif die or any(_fits(man, state, result) for result in column.cells.values()):
        step.unchecked(
            rules.DAMAGE_TABLE, "The record gives no damage die to look up. Add `roll` and its face."
        )
    elif state != man.state:
        step.flag(rules.DAMAGE_TABLE, f"No face leaves {man.name} {STATES[state]}.", number=_TABLE)


def _check_face(step: Step, man: Man, state: str, column: DamageColumn, face: int) -> None:
    result = result_of(column, face)
    if _fits(man, state, result):
        step.vouched = True
    else:
        gives = "does no harm" if result == "none" else f"leaves him {STATES[result]}"
        step.flag(
            rules.DAMAGE_TABLE, f"{man.name} is not {STATES[state]}: {a_face(face)} {gives}.", number=_TABLE
        )


def _fits(man: Man, state: str, result: str) -> bool:
    """The table does not say what a second wound does, so that may leave him wounded or put him out."""
    if result == "none":
        return state == man.state
    return state == result or (man.wounded and (result, state) == ("wounded", "out"))


def die_for(position: TrenchesPosition, options: Options, man: Man) -> DamageColumn | None:
    """The part of the owner's table for the damage that he would be given now."""
    if weapon := _unsettled(position, man):
        return column_for(options, weapon)
    grenade = position.nearest_grenade(man.area)
    return column_for(options, grenade.item) if grenade else None


def _unsettled(position: TrenchesPosition, man: Man) -> str:
    """The weapon of the latest blow on him whose damage has not been given."""
    return position.blasted.get(man.name) or "".join(position.open_hits.get(man.name, ())[-1:])


def awaited(position: TrenchesPosition) -> list[Man]:
    """Those whom the latest step hit or caught in a blast, and whose damage is still to give."""
    hit = (name for name in position.hits if position.hits[name] and position.open_hits.get(name))
    return [position.men[name] for name in dict.fromkeys((*hit, *position.blasted)) if name in position.men]
