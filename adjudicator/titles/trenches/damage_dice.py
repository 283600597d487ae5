"""The `damage` dice at the end of a line, which the owner's table turns into wounds."""

from collections.abc import Sequence
from typing import NamedTuple

from adjudicator.engine.common_rules import FORGOTTEN
from adjudicator.engine.errors import Unreadable
from adjudicator.engine.notation.spelling import counted, listing
from adjudicator.engine.notation.words import Faces
from adjudicator.engine.options import Options
from adjudicator.titles.trenches import casualties, rules
from adjudicator.titles.trenches.flags import Step
from adjudicator.titles.trenches.tables import DamageColumn, DamageTable
from adjudicator.titles.trenches.wording import a_face
from domain.core.judgement import Roll
from domain.titles.trenches.facts import CaughtInBlast, DamageGiven, HitTaken, ManUnharmed
from domain.titles.trenches.grid import distance
from domain.titles.trenches.position import Man, TrenchesPosition
from domain.titles.trenches.subjects import deed_of, last_hit_on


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


def after_shot(step: Step, target: Man, weapon: str, faces: Faces) -> None:
    """The target's dice come first. Any die too many counts against him, as at the table."""
    hits = [fact for fact in step.facts if isinstance(fact, HitTaken)]
    blows = [Blow(hit.man, hit.weapon, last_hit_on(hit.man)) for hit in hits]
    # Each die that nobody remembers may have been one more hit.
    unsure = step.rolls[0].faces.count(None) - sum(not hit.derived for hit in hits if hit.man == target.name)
    spare = Blow(target.name, weapon, deed_of(step.actor))
    most = len(blows) + (max(0, unsure) if hits else 0)
    if len(faces) > most and not blows and not column_for(step.options, weapon):
        step.flag(rules.FIRE_TABLE, f"The shot missed {target.name}, so it does no damage.")
    elif len(faces) > most:
        _flag_count(step, most, faces)
    _apply(step, blows + [spare] * (len(faces) - len(blows)), faces)


def blast(step: Step, areas: Sequence[str], weapon: str, cause: str, faces: Faces) -> None:
    """A die for each man that it catches, the nearest first. An area is "" if nobody recalls it."""
    position, reach = step.position, step.options["grenade.blast"]
    named = [Blow(f.man, weapon, cause) for f in step.facts if isinstance(f, HitTaken)]
    blows = named or [
        Blow(man.name, weapon, cause) for a in areas for man in caught(position, step.options, a)
    ]
    for blow in () if named else blows:
        step.keep(CaughtInBlast(blow.man, weapon))
    if len(faces) > len(blows):
        near = [
            man for man in position.men.values() for area in areas if area and distance(man.area, area) == 1
        ]
        if not all(areas):
            step.unchecked(FORGOTTEN, "The record does not say where it fell, so the damage is nobody's yet.")
        elif near and not reach:
            message = (
                f"We do not hold how far a blast reaches. Use `set` for {listing(m.name for m in near)}."
            )
            step.unchecked(rules.GRENADE_BLAST, message)
        else:
            _flag_count(step, len(blows), faces)
    if faces:
        _apply(step, blows, faces)


def caught(position: TrenchesPosition, options: Options, area: str) -> list[Man]:
    """The men whom a blast there is known to reach, the nearest first."""
    reach = int(options["grenade.blast"] or 0)
    men = (man for man in position.men.values() if area and distance(man.area, area) <= reach)
    return sorted(men, key=lambda man: distance(man.area, area))


def _flag_count(step: Step, hits: int, faces: Faces) -> None:
    if step.options[DamageTable.option]:
        shown = f"{counted(hits, 'hit')} and {counted(len(faces), 'die', 'dice')}"
        message = f"Damage takes one die for each hit, and this line has {shown}."
        step.flag(rules.DAMAGE_TABLE, message, number=DamageTable.option)
    else:
        step.unchecked(rules.DAMAGE_TABLE, "We do not hold the damage table, so these dice give nothing.")


def _apply(step: Step, blows: Sequence[Blow], faces: Faces) -> None:
    """A man who has fallen needs no more dice, so those may be left out."""
    position, left = step.position, list(faces)
    for place, blow in enumerate(blows):
        man, column = position.man(blow.man), column_for(step.options, blow.weapon)
        if man.fate and len(left) < len(blows) - place:
            continue
        if not left:
            if None not in faces[-1:] and column:
                _flag_count(step, len(blows), faces)
            return
        face = left.pop(0)
        step.roll(
            Roll("damage", column.sides if column else 10, (face,), None, man.name, sides_assumed=not column)
        )
        if column is None:
            step.unchecked(rules.DAMAGE_TABLE, "We do not hold the damage table. Give the damage with `set`.")
        elif face is None:
            step.unchecked(FORGOTTEN, f"Nobody remembers the damage die. Give {man.name}'s state with `set`.")
        elif (result := result_of(column, face)) and not man.fate:
            _harm(step, man, result, f"the damage die shows {a_face(face)}", blow.cause)


def _harm(step: Step, man: Man, result: str, reason: str, cause: str) -> None:
    rule, table = rules.DAMAGE_TABLE, DamageTable.option
    step.keep(DamageGiven(man.name))
    if result == "none":
        step.derive(
            ManUnharmed(man.name), rule, f"{man.name} takes no harm: {reason}.", (cause,), number=table
        )
    else:
        casualties.harm(step, man, result, rule, reason, cause, by=step.actor, number=table)
