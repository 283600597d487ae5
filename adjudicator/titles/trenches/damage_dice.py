"""The `damage` dice at the end of a line, which the owner's table turns into wounds."""

from collections.abc import Sequence
from typing import NamedTuple

from adjudicator.engine.common_rules import FORGOTTEN
from adjudicator.engine.errors import Unreadable
from adjudicator.engine.notation.spelling import counted
from adjudicator.engine.notation.words import Faces
from adjudicator.engine.options import Options
from adjudicator.titles.trenches import casualties, rules
from adjudicator.titles.trenches.catalogue import FIRST_TIME
from adjudicator.titles.trenches.flags import Step, wonder
from adjudicator.titles.trenches.knowledge import (
    FALLEN,
    IN_PLAY,
    holds,
    is_in,
    is_placed,
    is_unseen,
    lies,
    lost,
    states,
    unplaced_in,
)
from adjudicator.titles.trenches.tables import DamageColumn, DamageTable
from adjudicator.titles.trenches.wording import a_face
from domain.core.judgement import Roll
from domain.titles.trenches.facts import CaughtInBlast, DamageGiven, HitTaken, ManUnharmed, ShotFired
from domain.titles.trenches.grid import distance
from domain.titles.trenches.position import Man, TrenchesPosition
from domain.titles.trenches.subjects import SCORE, STRANGERS, deed_of, last_hit_on


class Blow(NamedTuple):
    """One hit or blast on one man, which takes one die."""

    man: str
    weapon: str
    cause: str


def column_for(options: Options, weapon: str) -> DamageColumn | None:
    table = DamageTable.of(options)
    return table.column(weapon) if table else None


def result_of(column: DamageColumn, face: int) -> str:
    if face not in column.faces:
        raise Unreadable(f"The damage die is a D{column.sides}, which has no face {face}.")
    return column.cells[str(face)]


def after_shot(step: Step, shot: ShotFired, roll: Roll, faces: Faces) -> None:
    """The target's dice come first. Any die too many counts against him, as at the table."""
    if not faces:
        if step.position.hits or roll.needed is None or None in roll.faces:
            step.lack(rules.DAMAGE_TABLE)
        return
    hits = [fact for fact in step.facts if isinstance(fact, HitTaken)]
    hits.sort(key=lambda hit: (hit.man != shot.target, step.position.man(hit.man).reading_order))
    blows = [Blow(hit.man, hit.weapon, last_hit_on(hit.man)) for hit in hits]
    on_target = [hit for hit in hits if hit.man == shot.target]
    # Each die that decides nothing may have been one more hit.
    undecided = len(roll.faces) if roll.needed is None else roll.faces.count(None)
    more = max(0, undecided - sum(not hit.derived for hit in on_target)) if on_target else 0
    spare = len(faces) - len(blows)
    if not all(hit.sure for hit in hits):
        wonder(step, rules.DAMAGE_TABLE, "the shot missed", "it did no damage")
    if spare > 0 and (beside := _may_spread_to(step.position, shot)) is not None:
        _leave_unassigned(step, [*(blow.man for blow in blows[len(on_target) :]), *beside], deed_of(shot.man))
        blows, spare = blows[: len(on_target)], 0
    elif spare > more and not blows and not column_for(step.options, shot.weapon):
        step.flag(rules.FIRE_TABLE, f"The shot missed {shot.target}, so it does no damage.")
    elif spare > more:
        _flag_count(step, len(blows) + more, faces)
    blows[len(on_target) : len(on_target)] = [Blow(shot.target, shot.weapon, deed_of(shot.man))] * spare
    _apply(step, blows, faces)


def _may_spread_to(position: TrenchesPosition, shot: ShotFired) -> list[str] | None:
    """The men in known places whom a spread may have hit beyond its hits; None if it surely hit no more."""
    firer, target = position.man(shot.man), position.man(shot.target)
    if shot.weapon != "trenchgun" and (shot.weapon or not holds(position, firer, "trenchgun")):
        return None
    others = [man for man in position.men.values() if man is not firer and man is not target]
    if lost(position, target):
        return [man.name for man in others]
    if lost(position, firer) or not shot.weapon:
        return [man.name for man in others if distance(man.area, shot.aim) == 1]
    return [] if unplaced_in(position, position.neighbours(shot.aim)) else None


def _leave_unassigned(step: Step, struck: Sequence[str], cause: str) -> None:
    """More men were struck than the record can place, so nobody can tell whose each die is."""
    position = step.position
    wonder(step, rules.DAMAGE_TABLE, "nobody else was struck", "there is a damage die too many")
    if position.scenario == FIRST_TIME and position.is_open(STRANGERS):
        step.blur([SCORE], FORGOTTEN)
    for man in position.men.values():
        if (man.name in struck or not is_placed(position, man)) and not is_unseen(position, man):
            _may_be_harmed(step, man, "Nothing says whose each damage die is.", cause)


def _may_be_harmed(step: Step, man: Man, text: str, cause: str) -> None:
    casualties.lose_state(step, man, (*states(step.position, man), "wounded", *FALLEN), text, cause)


def blast(step: Step, areas: Sequence[str], weapon: str, cause: str, faces: Faces) -> None:
    """A die for each man that it catches, the nearest first. An area is "" if nobody recalls it."""
    position, reach = step.position, step.options["grenade.blast"]
    named = [Blow(fact.man, weapon, cause) for fact in step.facts if isinstance(fact, HitTaken)]
    blows = named or [
        Blow(man.name, weapon, cause) for a in areas for man in caught(position, step.options, a)
    ]
    for blow in () if named else blows:
        step.keep(CaughtInBlast(blow.man, weapon))
    if not reach:
        step.lack(rules.GRENADE_BLAST)
    within = (there for area in areas if area for there in (area, *position.around(area, int(reach or 0))))
    if len(faces) > len(blows) and unplaced_in(position, list(within)):
        _leave_unassigned(step, [blow.man for blow in blows], cause)
        return
    if len(faces) > len(blows):
        _explain_spare_dice(step, areas, len(blows), faces)
    if faces:
        _apply(step, blows, faces)
    elif blows:
        step.lack(rules.DAMAGE_TABLE)


def imperil(step: Step, areas: Sequence[str], cause: str) -> None:
    """A blast did damage in one of these areas, and nobody recalls which."""
    position = step.position
    for man in {each.name: each for area in areas for each in caught(position, step.options, area)}.values():
        _may_be_harmed(step, man, f"The damage may have been {man.name}'s.", cause)


def _explain_spare_dice(step: Step, areas: Sequence[str], blows: int, faces: Faces) -> None:
    position = step.position
    beside = [there for area in areas if area for there in position.neighbours(area)]
    if not all(areas):
        step.unchecked(FORGOTTEN, "The record does not say where it fell, so the damage is nobody's yet.")
    elif not step.options["grenade.blast"] and any(lies(position, "man", area) for area in beside):
        step.unchecked(
            rules.GRENADE_BLAST, "We do not hold how far a blast reaches. Use `set` for those beside it."
        )
    else:
        _flag_count(step, blows, faces)


def caught(position: TrenchesPosition, options: Options, area: str) -> list[Man]:
    """The men whom a blast there is known to reach, the nearest first."""
    reach = int(options["grenade.blast"] or 0)
    near = (area, *position.around(area, reach)) if area else ()
    if not position.any_man_in(near):
        return []
    men = [man for man in position.men.values() if man.area in near and is_placed(position, man)]
    return sorted(men, key=lambda man: (distance(man.area, area), man.reading_order))


def _flag_count(step: Step, hits: int, faces: Faces) -> None:
    if step.options[DamageTable.option]:
        shown = f"{counted(hits, 'hit')} and {counted(len(faces), 'die', 'dice')}"
        message = f"Damage takes one die for each hit, and this line has {shown}."
        step.flag(rules.DAMAGE_TABLE, message, number=DamageTable.option)
    else:
        step.unchecked(rules.DAMAGE_TABLE, "We do not hold the damage table, so these dice give nothing.")


def _apply(step: Step, blows: Sequence[Blow], faces: Faces) -> None:
    """A man who has fallen needs no more dice, so those may be left out. A lone `?` stands for all."""
    position, left = step.position, list(faces * len(blows) if faces == (None,) else faces)
    for place, blow in enumerate(blows):
        man, column = position.man(blow.man), column_for(step.options, blow.weapon)
        if man.fate and len(left) < len(blows) - place:
            continue
        if not left:
            if is_in(position, man, IN_PLAY) is True and position.hits.get(man.name, 1):
                _flag_count(step, len(blows), faces)
            return
        face, sides = left.pop(0), column.sides if column else 10
        step.roll(Roll("damage", sides, (face,), None, man.name, sides_assumed=not column))
        if column is None:
            step.unchecked(rules.DAMAGE_TABLE, "We do not hold the damage table. Give the damage with `set`.")
        elif face is None:
            _forget(step, man, column, blow.cause)
        elif (result := result_of(column, face)) and not man.fate:
            _harm(step, man, result, f"the damage die shows {a_face(face)}", blow.cause)


def _forget(step: Step, man: Man, column: DamageColumn, cause: str) -> None:
    step.unchecked(FORGOTTEN, f"Nobody remembers the damage die. Give {man.name}'s state with `set`.")
    if not man.fate:
        before = states(step.position, man)
        possible = {after(state, result) for state in before for result in column.cells.values()}
        casualties.lose_state(step, man, possible, f"Nothing says what the damage does to {man.name}.", cause)


def after(state: str, result: str) -> str:
    """How a result of the table leaves a man in this state."""
    return state if result == "none" or state not in IN_PLAY else "out" if result == state else result


def _harm(step: Step, man: Man, result: str, reason: str, cause: str) -> None:
    rule, table = rules.DAMAGE_TABLE, DamageTable.option
    step.keep(DamageGiven(man.name))
    casualties.show_in_play(step, man)
    if result == "none":
        step.derive(
            ManUnharmed(man.name), rule, f"{man.name} takes no harm: {reason}.", (cause,), number=table
        )
    else:
        casualties.harm(step, man, result, rule, reason, cause, by=step.actor, number=table)
