"""The questions that several choices ask: for ammunition, for damage, and where a grenade fell."""

from collections.abc import Generator, Iterable
from typing import Any, TypeVar

from adjudicator.engine.choices import Dice, Pick, Question, spell_faces
from adjudicator.engine.options import Options
from adjudicator.titles.trenches import damage_dice, rules
from adjudicator.titles.trenches.flags import binds
from domain.titles.trenches.position import Man, TrenchesPosition

T = TypeVar("T")
Asking = Generator[Question, Any, T]

UNSAID = "unsaid"


def ammunition_die(options: Options) -> Dice:
    return Dice("For ammunition", 10, 1, options.number("ammo.fails-on") + 1)


def ask_ammunition(dice: Dice | None) -> Asking[tuple[str, str]]:
    """The words for these dice and, if one is forgotten, for their outcome."""
    if dice is None:
        return "", ""
    faces = yield dice
    said = f" ammo {spell_faces(faces)}"
    if None not in faces:
        return said, ""
    return said, " " + (yield Pick("Can the weapon still fire?", {"passed": "Yes", "failed": "No"}))


def ask_damage(position: TrenchesPosition, options: Options, blows: Iterable[tuple[Man, str]]) -> Asking[str]:
    """A die for each man and weapon, but none for a man who has fallen by then."""
    columns = [(man, damage_dice.column_for(options, weapon)) for man, weapon in blows]
    if not all(column for _, column in columns) or not binds(position, options, rules.DAMAGE_TABLE):
        return ""
    faces: list[int | None] = []
    states: dict[str, str] = {}
    for man, column in columns:
        state = states.get(man.name, man.state)
        if column and state in ("unhurt", "wounded"):
            faces += yield Dice(f"Damage to {man.name}", column.sides, 1)
            result = column.cells.get(str(faces[-1]), "none")
            states[man.name] = state if result == "none" else "out" if result == state else result
    return f" damage {spell_faces(tuple(faces))}" if faces else ""


def ask_blast(position: TrenchesPosition, options: Options, area: str, weapon: str) -> Asking[str]:
    men = damage_dice.caught(position, options, area)
    return (yield from ask_damage(position, options, ((man, weapon) for man in men)))
