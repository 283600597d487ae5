"""What an attack gives away."""

from adjudicator.engine.unknown import Unknown
from adjudicator.titles.sabotage import alarm, knowledge, stealth
from adjudicator.titles.sabotage.base_rules import ALARM_NOISE
from adjudicator.titles.sabotage.names import BOMBARDMENT, GRENADE, MORTAR, PANZERFAUST
from adjudicator.titles.sabotage.terms import ASSUMED, Step
from domain.titles.sabotage import subjects
from domain.titles.sabotage.position import Piece, Tile, Weapon

_ASSUMED_NOISY = (PANZERFAUST, MORTAR, GRENADE, BOMBARDMENT)


def make_noise(step: Step, commando: Piece, weapon: Weapon, target: Tile) -> None:
    home = step.position.tile_of(commando).terrain
    causes = (subjects.attack(commando.name),)
    if weapon.silent:
        reason = f"the {weapon.name} is silent"
        if not commando.visible:
            stealth.stays(step, commando, ALARM_NOISE, reason, causes)
        alarm.stays_off(step, home, ALARM_NOISE, reason, causes)
        return

    reason = f"the {weapon.name} is noisy"
    clause = ASSUMED if weapon.name in _ASSUMED_NOISY else None
    stealth.reveal(step, commando, ALARM_NOISE, reason, causes, clause=clause)
    is_lobbed = weapon.name in (MORTAR, BOMBARDMENT)
    if commando.maybe_at and not (is_lobbed and step.options["mortar.alarm"] == "target"):
        terrains = knowledge.terrains_under(step.position, commando)
        for terrain in terrains:
            there = len(terrains) == 1 or Unknown(f"he was on {terrain}", f"he was not on {terrain}")
            alarm.trigger(step, terrain, ALARM_NOISE, reason, causes, clause=clause, given=there)
    if target.terrain == home or not is_lobbed:
        alarm.trigger(step, home, ALARM_NOISE, reason, causes, clause=clause)
        return
    options = ("mortar.alarm",)
    for end, terrain in (("shooter", home), ("target", target.terrain)):
        if step.options["mortar.alarm"] in ("both", end):
            alarm.trigger(step, terrain, ALARM_NOISE, reason, causes, clause=clause, options=options)
        else:
            unheard = f"the {weapon.name} is heard only at the other end"
            alarm.stays_off(step, terrain, ALARM_NOISE, unheard, causes, clause=clause, options=options)
