"""The questions that several choices ask: for a roll, for ammunition and for damage."""

from collections.abc import Generator, Iterable
from typing import Any, TypeVar

from adjudicator.engine.choices import Choice, Dialogue, Dice, Pick, Question, spell_faces
from adjudicator.engine.options import Options
from adjudicator.titles.trenches import damage_dice, rules
from adjudicator.titles.trenches.flags import Step
from domain.titles.trenches.position import Man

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


def ask_damage(step: Step, blows: Iterable[tuple[Man, str]]) -> Asking[str]:
    """A die for each man and weapon, but none for a man who has fallen by then."""
    columns = [(man, damage_dice.column_for(step.options, weapon)) for man, weapon in blows]
    if not all(column for _, column in columns) or step.waived(rules.DAMAGE_TABLE):
        return ""
    faces: list[int | None] = []
    states: dict[str, str] = {}
    for man, column in columns:
        state = states.get(man.name, man.state)
        if column and state in ("unhurt", "wounded"):
            faces += yield Dice(f"Damage to {man.name}", column.sides, 1)
            result = column.cells.get(str(faces[-1]), "none")
            states[man.name] = damage_dice.after(state, result)
    return f" damage {spell_faces(tuple(faces))}" if faces else ""


def ask_blast(step: Step, area: str, weapon: str) -> Asking[str]:
    men = damage_dice.caught(step.position, step.options, area)
    return (yield from ask_damage(step, ((man, weapon) for man in men)))


def rolled(line: str, label: str, dice: Dice, target: str = "") -> Choice:
    """A line of the turn that ends with one roll."""

    def dialogue() -> Dialogue:
        return f"{line} roll {spell_faces((yield dice))}"

    return Choice(line, label, target=target, dialogue=dialogue)
