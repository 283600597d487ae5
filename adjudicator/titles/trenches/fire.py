"""Shots and bursts: who may fire at whom, and how often."""

from adjudicator.engine.errors import Ambiguous
from adjudicator.engine.notation.spelling import counted, listing
from adjudicator.engine.notation.words import Words
from adjudicator.titles.trenches import ammunition, chauchat, damage_dice, obstacles, photo, rules, trench_gun
from adjudicator.titles.trenches.actions import act, flag_gone
from adjudicator.titles.trenches.ammunition import ALWAYS_ROLLED, BURST
from adjudicator.titles.trenches.fire_table import die_of, face_needed
from adjudicator.titles.trenches.flags import Step, count_dice, require_item
from adjudicator.titles.trenches.hits import apply_dice, apply_named
from adjudicator.titles.trenches.reading import (
    Outcome,
    Particulars,
    read_other,
    read_outcome,
    read_particulars,
)
from adjudicator.titles.trenches.wording import item_name, rolls
from domain.core.judgement import Roll
from domain.titles.trenches.facts import ShotFired
from domain.titles.trenches.grid import distance, in_line
from domain.titles.trenches.position import FIREARMS, Man
from domain.titles.trenches.subjects import place_of

RIFLE_SHOTS = 2


def fire(step: Step, man: Man, words: Words) -> None:
    position = step.position
    target = read_other(position, words, man)
    alone = bool(words.accept("alone"))
    weapon = words.keyword(FIREARMS, "a weapon that fires") if words.accept("with") else ""
    alone = alone or bool(words.accept("alone"))
    weapon = weapon or _only_weapon(man, alone)
    given = read_particulars(position, words, die_of(weapon, step.options), "ammo", "modifier", "damage")
    outcome = _sorted_out(read_outcome(position, words, given, target.name), given, target)

    _check_shot(step, man, target, weapon)
    count_dice(step, rules.FIRE_TABLE, "A shot", given.roll, 1, die_of(weapon, step.options))
    if given.roll:
        _shoot(step, man, target, weapon, given, outcome, alone=alone)
        ammunition.roll_for_shot(step, man, weapon, given.ammo, outcome.passed, due=weapon in ALWAYS_ROLLED)


def burst(step: Step, man: Man, words: Words) -> None:
    position = step.position
    target = read_other(position, words, man)
    if words.accept("with"):
        words.keyword(("mp18",), "the weapon that fires bursts")
    given = read_particulars(position, words, 6, "ammo", "modifier", "damage")
    outcome = _sorted_out(read_outcome(position, words, given, target.name), given, target)
    if given.roll == (None,):
        given.roll *= BURST

    _check_shot(step, man, target, "mp18")
    count_dice(step, rules.MP18_BURST, "A burst", given.roll, BURST, 6)
    if given.roll:
        _shoot(step, man, target, "mp18", given, outcome, burst=True)
        ammunition.roll_for_burst(step, man, given.ammo, outcome.passed)


def _only_weapon(man: Man, alone: bool) -> str:
    """The weapon that he must have meant, or "" if he has none."""
    weapons = man.firearms
    if alone and ("flamethrower" in weapons or not weapons):
        return "flamethrower"
    if len(weapons) > 1:
        ways = listing((f"“with {weapon}”" for weapon in weapons), "or")
        raise Ambiguous(f"{man.name} has more than one weapon. After the target, add {ways}.")
    return weapons[0] if weapons else ""


def _sorted_out(outcome: Outcome, given: Particulars, target: Man) -> Outcome:
    """`passed` and `failed` speak of the shot while that is open, and otherwise of the ammunition."""
    if outcome.hit is None and outcome.passed is not None and None in given.roll:
        return Outcome((target.name,) if outcome.passed else ())
    return outcome


def _check_shot(step: Step, man: Man, target: Man, weapon: str) -> None:
    act(step, man, "fire")
    if target.fate:
        flag_gone(step, target)
    areas = distance(man.area, target.area)
    if not weapon:
        step.flag(rules.EQUIPMENT_HELD, f"{man.name} has no weapon to fire.")
    else:
        require_item(step, man, weapon)
        ammunition.check_ready(step, man, weapon)
        _check_rate(step, man, weapon)
        if face_needed(weapon, areas) is None:
            reach = f"a man {areas} areas away" if areas else "a man in the same area"
            step.flag(rules.FIRE_RANGE, f"The fire table gives the {item_name(weapon)} no shot at {reach}.")
    if not in_line(man.area, target.area):
        step.flag(rules.FIRE_LINE, f"{man.area} and {target.area} share no row or column.")
    obstacles.check_line(step, man.area, target.area)
    if weapon == "chauchat":
        chauchat.check_shot(step, man, target)
    elif weapon == "rifle":
        photo.check_rifle(step, man)
    photo.check_night(step, man, areas)


def _check_rate(step: Step, man: Man, weapon: str) -> None:
    shots = step.position.conduct_of(man.name).shots
    if weapon == "rifle":
        if shots.get("rifle", 0) >= RIFLE_SHOTS:
            step.flag(rules.FIRE_RATE, f"{man.name} has already fired his rifle twice in this turn.")
        if "launch" in shots:
            step.flag(rules.LAUNCHER_RATE, f"{man.name} has already launched a grenade in this turn.")
    elif weapon != "chauchat" and weapon in shots:
        step.unchecked(rules.FIRE_REPEAT, f"We do not hold how often the {item_name(weapon)} may fire.")


def _shoot(
    step: Step,
    man: Man,
    target: Man,
    weapon: str,
    given: Particulars,
    outcome: Outcome,
    *,
    alone: bool = False,
    burst: bool = False,
) -> None:
    areas = distance(man.area, target.area)
    needed = face_needed(weapon, areas, alone=alone)
    modifier = obstacles.modifier(step, man, target, given.modifier)
    if needed is not None:
        needed += (step.options.number("mp18.penalty") if burst else 0) - modifier
    purpose = "burst" if burst else "to hit"
    roll = step.roll(Roll(purpose, die_of(weapon, step.options), given.roll, needed, man.name, man.side))
    shot = ShotFired(man.name, target.name, weapon, man.area, target.area, areas, needed, burst)
    what = "a burst " if burst else f"the {item_name(weapon)} " if weapon else ""
    text = f"{man.name} fires {what}at {target.name}, {counted(areas, 'area')} away, and {rolls(given.roll)}."
    rule = rules.MP18_BURST if burst else rules.FIRE_TABLE
    step.enact(shot, rule, text, (place_of(man.name), place_of(target.name)))
    hit = apply_dice(step, shot, roll, outcome.hit)
    if weapon == "trenchgun":
        trench_gun.spread(step, shot, hit)
    apply_named(step, shot, outcome.hit or ())
    if given.damage:
        damage_dice.after_shot(step, target, weapon, given.damage)
