"""The ammunition die, the MP18's jam, and weapons that cannot fire."""

from adjudicator.engine.catalogue import Rule
from adjudicator.engine.choices import spell_faces
from adjudicator.engine.common_rules import FORGOTTEN
from adjudicator.engine.notation.spelling import listing
from adjudicator.engine.notation.words import Faces
from adjudicator.titles.trenches import rules
from adjudicator.titles.trenches.flags import Step, count_dice, flag_each, flag_on_number, wonder
from adjudicator.titles.trenches.wording import item_name
from domain.core.facts import presumed
from domain.core.judgement import Roll
from domain.titles.trenches.facts import WeaponFailed, WeaponHeldOut, WeaponReadied
from domain.titles.trenches.position import FAULTS, Man, TrenchesPosition
from domain.titles.trenches.subjects import deed_of, fault_of

ALWAYS_ROLLED = ("mp18", "trenchgun")
BURST = 4
JAMS_ON = 1
_FAILS_ON = "ammo.fails-on"


def open_faults(position: TrenchesPosition, man: Man, weapon: str) -> list[str]:
    """Those that the weapon may have or not, for all that the record says."""
    if not position.unknown:
        return []
    return [fault for fault in FAULTS if position.is_open(fault_of(man.name, weapon, fault))]


def check_ready(step: Step, man: Man, weapon: str) -> None:
    if weapon not in man.faults and not step.position.unknown:
        return
    whose, unknown = f"{man.name}'s {item_name(weapon)}", open_faults(step.position, man, weapon)
    if unknown:
        wonder(step, rules.FIRE_READY, f"{whose} was {listing(unknown, 'or')}", "it could not fire")
    for fault, number in man.faults[weapon].items() if weapon in man.faults else ():
        if fault in unknown:
            continue
        message, cause = f"{whose} is {fault}.", fault_of(man.name, weapon, fault)
        if number:
            assumed_in = rules.CHAUCHAT_FIRE if weapon == "chauchat" else rules.FIRE_AMMO
            flag_on_number(step, rules.FIRE_READY, message, number, assumed_in, cause)
        else:
            step.flag(rules.FIRE_READY, message, causes=(cause,))
        if weapon == "chauchat" and rules.FIRE_READY.id in step.findings:
            step.flag(rules.CHAUCHAT_FIRE, message, number=number, causes=(cause,))


def show_ready(step: Step, man: Man, weapon: str) -> None:
    """He fires it, so it is taken to have been ready."""
    for fault in open_faults(step.position, man, weapon):
        step.keep(WeaponReadied(man.name, weapon, fault))


def roll_for_shot(step: Step, man: Man, weapon: str, faces: Faces, passed: bool | None, *, due: bool) -> None:
    """`passed` is what the table remembers of a forgotten die."""
    if due or faces:
        count_dice(step, rules.FIRE_AMMO, "The roll for ammunition", faces, 1, 10)
    rule, fault = (rules.CHAUCHAT_FIRE, "jammed") if weapon == "chauchat" else (rules.FIRE_AMMO, "empty")
    if weapon and not faces and step.options.from_memory:
        step.blur([presumed(fault_of(man.name, weapon, fault))], FORGOTTEN)
    elif weapon and faces:
        roll = Roll("ammunition", 10, faces, step.options.number(_FAILS_ON) + 1, man.name, man.side)
        _test(step, rule, roll, weapon, fault, passed, _FAILS_ON)


def roll_for_burst(step: Step, man: Man, faces: Faces, passed: bool | None) -> None:
    if faces:
        count_dice(step, rules.MP18_BURST, "The roll for a jam", faces, BURST, 10)
        roll = Roll("jam", 10, faces, JAMS_ON + 1, man.name, man.side)
        _test(step, rules.MP18_JAM, roll, "mp18", "jammed", passed)
    else:
        message = f"A burst takes {BURST} D10 for a jam, and the record shows none."
        flag_each(step, rules.MP18_BURST, rules.FIRE_AMMO, message)


def _test(
    step: Step, rule: Rule, roll: Roll, weapon: str, fault: str, passed: bool | None, number: str = ""
) -> None:
    step.roll(roll)
    if step.position.unknown:
        step.settle((presumed(fault_of(roll.piece, weapon, fault)),))
    name, causes = roll.piece, (deed_of(roll.piece),)
    whose, dice = f"{name}'s {item_name(weapon)}", f"{roll.purpose} roll {spell_faces(roll.faces)}"
    if roll.hits + roll.faces.count(None) < len(roll.faces):
        text = f"{whose} is {fault}: {dice}."
        step.derive(WeaponFailed(name, weapon, fault, number), rule, text, causes, number=number)
    elif passed is False and roll.forgotten:
        step.enact(WeaponFailed(name, weapon, fault), rule, f"{whose} is {fault}, as remembered.", causes)
    elif fault in step.position.man(name).faults.get(weapon, ()):
        return
    elif roll.forgotten and passed is None:
        step.blur(
            [fault_of(name, weapon, fault)], FORGOTTEN, f"Nothing says whether {whose} is {fault}.", causes
        )
    elif not roll.forgotten:
        text = f"{whose} is not {fault}: {dice}."
        step.derive(WeaponHeldOut(name, weapon, fault), rule, text, causes, number=number)
