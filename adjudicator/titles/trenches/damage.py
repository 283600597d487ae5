"""A `set` that gives a man's state: the damage of a hit or a grenade, or the table's own word."""

from adjudicator.engine.common_rules import UNKNOWN_STEP
from adjudicator.engine.notation.words import Faces
from adjudicator.engine.options import Options
from adjudicator.titles.trenches import casualties, first_time, rules
from adjudicator.titles.trenches.catalogue import CATALOGUE, FIRST_TIME
from adjudicator.titles.trenches.damage_dice import after, column_for, result_of
from adjudicator.titles.trenches.flags import Step, still_open
from adjudicator.titles.trenches.knowledge import FALLEN, IN_PLAY, is_unseen, lost, states
from adjudicator.titles.trenches.tables import DamageColumn
from adjudicator.titles.trenches.tables.events import SHELL
from adjudicator.titles.trenches.wording import STATES, a_face
from domain.core.facts import presumed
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
from domain.titles.trenches.subjects import (
    EVENT,
    SCORE,
    STRANGERS,
    deed_of,
    hits_on,
    last_hit_on,
    marker_in,
    place_of,
    state_of,
)

_HARMS = ("wounded", "out", "dead")
_TABLE = "damage.table"


def lay_out(step: Step, man: Man, state: str) -> None:
    """In the set-up, a state is simply so."""
    fallen = man.fallen
    _change(step, man, state)
    if man.fallen and not fallen:
        step.keep(ItemsDropped(man.name, man.area, tuple(man.items)))


def give(step: Step, man: Man, state: str, by: str, die: Faces) -> None:
    credit = _source(step.position, man) if state in _HARMS else ("", ())
    _allow_for_another_source(step, man, state, by)
    if not man.fate and state != "exited":
        _judge(step, man, state, die)
    _become(step, man, state, by, *credit)


def bring_back(step: Step, man: Man) -> None:
    """What a statement says of him shows that he is in play."""
    unknown, state = len(states(step.position, man)) > 1, "wounded" if man.wounded else "unhurt"
    if man.fate and not step.position.turn:
        lay_out(step, man, state)
    elif man.fate:
        with still_open(step, state_of(man.name)):
            give(step, man, state, "", ())
    if unknown:
        casualties.show_in_play(step, man)


def observe(step: Step, man: Man, state: str) -> None:
    """He was seen so, which settles any damage that was still to give."""
    is_struck = (
        man.last_hit_by or _opponent(step.position, man) or may_be_untold(step.position, man, near=True)
    )
    credit = _source(step.position, man) if state in _HARMS and is_struck else ("", ())
    _allow_for_another_source(step, man, state, "")
    if _unsettled(step.position, man):
        step.keep(DamageGiven(man.name))
    _become(step, man, state, "", *credit)


def _allow_for_another_source(step: Step, man: Man, state: str, by: str) -> None:
    """From memory, the credit goes to the likeliest of several blows, until a score that is seen differs.

    Only an American's kill is worth more than another's.
    """
    position = step.position
    scores = position.scenario == FIRST_TIME and man.side == "defender" and state in FALLEN
    if step.options.from_memory and scores and not (by or man.fallen):
        hits = len(position.open_hits.get(man.name, ())) or bool(man.last_hit_by)
        blows = hits + len(position.grenades) + bool(_opponent(position, man))
        if blows > 1 and any(each.nation == "american" for each in position.everyone()):
            step.blur([presumed(SCORE)], UNKNOWN_STEP)


def _become(step: Step, man: Man, state: str, by: str, credited: str, causes: tuple[str, ...]) -> None:
    position = step.position
    before, was_fallen = man.state, man.fallen
    if state in _HARMS:
        _spare_opponent(step, man, state)
    scored = position.scenario == FIRST_TIME
    if scored and state in FATES and state != before and is_unseen(position, man):
        step.blur([SCORE], UNKNOWN_STEP)
    with still_open(step, place_of(man.name)):
        _change(step, man, state, causes)
    if scored and before in FATES and state != before:
        first_time.withdraw_points(step, man)
    if state == "exited" and before != state:
        casualties.follow_exit(step, man)
    elif man.fallen and not was_fallen:
        casualties.follow_fall(step, man, by or credited)
    elif scored and man.fallen and (bool(by) if state == before else man.side == "attacker"):
        # A credit that comes late, or an Allied man who was only out until now.
        first_time.score_casualty(step, man, by)


def _spare_opponent(step: Step, man: Man, state: str) -> None:
    """If it was this man who lost a fight whose dice nobody recalls, the other came out as he went in."""
    position = step.position
    opponent = _opponent(position, man)
    if not opponent or step.options["melee.tie"] != "nothing" or position.is_open(STRANGERS):
        return
    other = position.man(opponent)
    unsure = [name for fact in position.latest if isinstance(fact, FightFought) for name in fact.unsure]
    # A wound may be one that he brought to the fight.
    has_lost = state in FALLEN or not (man.wounded or man.name in unsure)
    if has_lost and other.state in states(position, other) and len(states(position, man)) > 1:
        if opponent in unsure:
            casualties.narrow(step, other, FATES)
        else:
            step.settle((state_of(opponent),))


def _opponent(position: TrenchesPosition, man: Man) -> str:
    """In the fight that he has just fought, if he has."""
    for fact in position.latest:
        if isinstance(fact, FightFought) and man.name in (fact.man, fact.opponent):
            return fact.opponent if man.name == fact.man else fact.man
    return ""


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
    if opponent := _opponent(position, man):
        return opponent, (deed_of(name),)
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
    if not die and _opponent(position, man) and state in (possible := states(position, man)) and possible[1:]:
        # It came of the fight whose dice nobody recalls, and not of an earlier blow.
        return
    if weapon := _blow_for(step, man, state, die):
        _consult_table(step, man, state, weapon, die)
        step.keep(DamageGiven(man.name))
    elif grenade := position.nearest_grenade(man.area):
        if die or state in _HARMS:
            _consult_table(step, man, state, grenade.item, die)
            if grenade.area != man.area and step.vouched:
                _check_reach(step, man, grenade)
    elif state in _HARMS and state not in states(position, man) and (miss := _miss(position, man)):
        if miss.derived:
            step.contradict(CATALOGUE.rules[miss.rule], miss)
        else:
            message = f"This goes against the step before: {miss.text}"
            step.flag(rules.FIRE_TABLE, message, causes=miss.subjects())


def _blow_for(step: Step, man: Man, state: str, die: Faces) -> str:
    """As `_unsettled`. But with dice missing, the damage may be an earlier hit's; or a grenade's, for ""."""
    position = step.position
    if not (latest := _unsettled(position, man)) or not position.unknown:
        return latest

    def gives(weapon: str) -> bool:
        column, faces = column_for(step.options, weapon), [str(face) for face in die[:1] if face is not None]
        return column is None or any(
            _fits(step, man, state, result) for face, result in column.cells.items() if faces in ([], [face])
        )

    hit = next(filter(gives, (latest, *reversed(position.open_hits.get(man.name, ())))), "")
    grenade = position.nearest_grenade(man.area)
    return hit or ("" if grenade and gives(grenade.item) else latest)


def _check_reach(step: Step, man: Man, grenade: Grenade) -> None:
    reach = step.options["grenade.blast"]
    if not reach or not grenade.area or lost(step.position, man):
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
    elif die or any(_fits(step, man, state, result) for result in column.cells.values()):
        step.unchecked(
            rules.DAMAGE_TABLE, "The record gives no damage die to look up. Add `roll` and its face."
        )
    elif state != man.state:
        step.flag(rules.DAMAGE_TABLE, f"No face leaves {man.name} {STATES[state]}.", number=_TABLE)


def _check_face(step: Step, man: Man, state: str, column: DamageColumn, face: int) -> None:
    result = result_of(column, face)
    if _fits(step, man, state, result):
        step.vouched = True
    else:
        gives = "does no harm" if result == "none" else f"leaves him {STATES[result]}"
        step.flag(
            rules.DAMAGE_TABLE, f"{man.name} is not {STATES[state]}: {a_face(face)} {gives}.", number=_TABLE
        )


def _fits(step: Step, man: Man, state: str, result: str) -> bool:
    """The table does not say what a second wound does, so that may leave him wounded or put him out."""
    before = [one for one in states(step.position, man) if one in IN_PLAY] or [man.state]
    return state == result or any(state == after(one, result) for one in before)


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


def may_be_untold(position: TrenchesPosition, man: Man, *, near: bool = False) -> bool:
    """Whether a blow may have harmed him with no line to say so: in this turn, or in a record with gaps.

    We do not hold how far a blast reaches. `near` counts only one in or beside his area.
    """
    blasts = [
        each for each in position.grenades if not near or distance(each.area or each.aim, man.area) <= 1
    ]
    struck = _unsettled(position, man) or blasts or (position.unknown and man.last_hit_by)
    return bool(struck) and not man.fate
