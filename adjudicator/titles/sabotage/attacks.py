"""A commando's attacks: the knife, shots, throws and bombardment."""

from adjudicator.engine import limits
from adjudicator.titles.sabotage import alarm, dice, explosives, gas, hits, mortar, smoke, stealth
from adjudicator.titles.sabotage.actions import Action
from adjudicator.titles.sabotage.base_rules import MELEE_STEALTHY, SHOOT_HIT, SHOOT_RANGE
from adjudicator.titles.sabotage.casualties import Harm
from adjudicator.titles.sabotage.equipment import require, use_up
from adjudicator.titles.sabotage.expansion_rules import GOLIATH_IMMUNE, MORTAR_TARGET
from adjudicator.titles.sabotage.names import (
    BOMBARDMENT,
    GRENADE,
    MORTAR,
    PANZERFAUST,
    SMOKE,
    read_piece,
    read_tile,
)
from adjudicator.titles.sabotage.noise import make_noise
from adjudicator.titles.sabotage.terms import COMMANDO_SIDE, Step
from adjudicator.titles.sabotage.tiles import check_range, distances
from domain.titles.sabotage import subjects
from domain.titles.sabotage.piece_facts import Attacked
from domain.titles.sabotage.position import Piece, SabotagePosition, Tile, Weapon

# The weapons that need no `weapon` line.
STANDARD_WEAPONS = (PANZERFAUST, MORTAR, GRENADE, SMOKE, BOMBARDMENT)


def weapon_named(position: SabotagePosition, name: str) -> Weapon:
    return position.weapons.get(name) or Weapon(name)


def knife(action: Action) -> None:
    step, commando = action.step, action.commando
    name = commando.name
    victim = read_piece(step.position, action.words, "an enemy", commando.tile)
    here = action.begin(1)
    if commando.visible:
        step.flag(MELEE_STEALTHY, f"{name} is visible, and only a stealthy commando can use the knife.")
    if victim.fate or victim.tile != here.name:
        step.flag(MELEE_STEALTHY, f"{victim.name} is not on {name}'s tile.")
    if victim.is_goliath:
        step.flag(GOLIATH_IMMUNE, f"A knife cannot destroy {victim.name}, which is a Goliath.")
    elif not victim.is_soldier and not victim.is_barrel:
        step.flag(MELEE_STEALTHY, f"{victim.name} is not an enemy.")
    lawful = MELEE_STEALTHY.id not in step.findings and not victim.is_goliath

    text = f"{name} attacks {victim.name} in close combat."
    causes = (subjects.stealth(name), subjects.place(name))
    step.enact(Attacked(name, "knife", here.name, victim.tile), MELEE_STEALTHY, text, causes)
    stealth.break_cover(step, commando)
    attack = (subjects.attack(name),)
    if not commando.visible:
        stealth.stays(step, commando, MELEE_STEALTHY, "the knife is silent", attack)
    alarm.stays_off(step, here.terrain, MELEE_STEALTHY, "the knife is silent", attack)
    harm = Harm(MELEE_STEALTHY, f"by {name}'s knife", attack, name, named=True, lawful=lawful)
    gas.destroy(step, [(victim, harm)])


def shoot(action: Action) -> None:
    position, words = action.step.position, action.words
    target = read_tile(position, words)
    words.keyword(("with",), "“with” and a weapon")
    _attack(
        action, words.name(dict.fromkeys((*position.weapons, *STANDARD_WEAPONS)), "a declared weapon"), target
    )


def throw(action: Action) -> None:
    weapon = action.words.keyword((SMOKE, GRENADE), "something to throw")
    action.words.skip_filler()
    _attack(action, weapon, read_tile(action.step.position, action.words))


def bombard(action: Action) -> None:
    _attack(action, BOMBARDMENT, read_tile(action.step.position, action.words))


def _attack(action: Action, weapon_name: str, target: Tile) -> None:
    step = action.step
    if weapon_name == SMOKE:
        smoke.throw(action, target)
        return
    weapon = weapon_named(step.position, weapon_name)
    report = dice.read_report(step.position, action.words, target)
    if weapon.name == PANZERFAUST:
        explosives.fire_panzerfaust(action, weapon, target, report)
    else:
        _fire(action, weapon, target, report)


def _fire(action: Action, weapon: Weapon, target: Tile, report: dice.Report) -> None:
    step, commando = action.step, action.commando
    name = commando.name
    here = action.begin(mortar.MORTAR_COST if weapon.name == MORTAR else 1)
    _check_aim(step, commando, weapon, here, target)
    dice.check_count(step, report.faces, weapon.dice, f"The {weapon.name} rolls")

    deed = {GRENADE: "throws a grenade at", BOMBARDMENT: "calls a bombardment on"}.get(weapon.name)
    text = f"{name} {deed or f'fires the {weapon.name} at'} {target.name}."
    rule = MORTAR_TARGET if weapon.name == MORTAR else SHOOT_HIT
    step.enact(Attacked(name, weapon.name, here.name, target.name), rule, text, (subjects.place(name),))
    if weapon.name == GRENADE:
        use_up(step, commando, GRENADE)
    elif weapon.name != BOMBARDMENT:
        require(step, commando, weapon.name)
    # With no dice and no outcome, nothing happens.
    if report.faces or report.victims is not None or weapon.dice == 0:
        stealth.break_cover(step, commando)
        make_noise(step, commando, weapon, target)
    tally = dice.throw(
        step, report.faces, target, weapon.name, name, COMMANDO_SIDE, dice=weapon.dice or limits.DICE
    )
    hits.strike(step, commando, weapon.name, target, tally, report.victims)


def _check_aim(step: Step, commando: Piece, weapon: Weapon, here: Tile, target: Tile) -> None:
    if weapon.name not in (MORTAR, BOMBARDMENT):
        check_range(step, commando, target, weapon.range)
        return
    if weapon.name == MORTAR:
        mortar.check_aim(step, here, target)
    elif target.indoor:
        step.flag(SHOOT_RANGE, f"A bombardment cannot reach {target.name}, which is indoors.")
    if not lobs_to(step.position, weapon, here, target):
        step.flag(SHOOT_RANGE, f"{target.name} is beyond the range that the record gives the {weapon.name}.")


def lobs_to(position: SabotagePosition, weapon: Weapon, here: Tile, target: Tile) -> bool:
    """Whether a weapon that fires over walls is within any range that its `weapon` line gives."""
    if weapon.range is None or not here.name:
        return True
    return target.name in distances(position, (here.name,), (), weapon.range)
