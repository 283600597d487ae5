"""A grenade in the air and on the ground: its die, its dispersion and its blast."""

from adjudicator.engine.common_rules import FORGOTTEN
from adjudicator.engine.notation.spelling import counted
from adjudicator.titles.trenches import damage_dice, rules
from adjudicator.titles.trenches.fire_table import GRENADE_NEEDS
from adjudicator.titles.trenches.flags import Step, count_dice
from adjudicator.titles.trenches.knowledge import lost
from adjudicator.titles.trenches.reading import Particulars
from adjudicator.titles.trenches.tables import Dispersion
from adjudicator.titles.trenches.wording import a_face, item_name, rolls
from domain.core.judgement import Roll
from domain.core.verdict import Authority
from domain.titles.trenches.facts import GrenadeLanded, GrenadeRemoved, GrenadeThrown, HitTaken, ItemLost
from domain.titles.trenches.grid import distance
from domain.titles.trenches.position import Grenade, Man
from domain.titles.trenches.subjects import deed_of, item_of, marker_in, pin_of

BY_HAND = {"grenade": 2, "bag": 1}
LAUNCHED = 4
# How far we allow for it to disperse, with no diagram.
DISPERSES = 2


def fly(step: Step, thrown: GrenadeThrown, given: Particulars) -> None:
    count_dice(step, rules.GRENADE_THROW, "A grenade", given.roll, 1, 10)
    if not given.roll:
        return
    man, item, causes = step.position.man(thrown.man), thrown.item, (deed_of(thrown.man),)
    roll = step.roll(Roll("grenade", 10, given.roll, GRENADE_NEEDS, man.name, man.side))
    away = "" if lost(step.position, man) else f" {counted(thrown.distance, 'area')} away,"
    how = "launches" if thrown.launched else "throws"
    text = f"{man.name} {how} a {item_name(item)} at {thrown.aim},{away} and {rolls(given.roll)}."
    step.enact(thrown, rules.GRENADE_THROW, text, (pin_of(man.name, item),) if man.pin(item) else ())
    used, text = ItemLost(man.name, item), f"The {item_name(item)} is used up."
    if not step.derive(used, rules.GRENADE_THROW, text, causes, clause=Authority.ASSUMED):
        step.enact(used, rules.GRENADE_THROW, text, causes)
    if "has:" in step.position.unknown:
        # Since a gap, nothing has said how many he carries.
        step.blur([item_of(man.name, item)], FORGOTTEN)
    area = _land(step, thrown, roll, given)
    for name in given.hit or ():
        step.enact(
            HitTaken(name, man.name, item), FORGOTTEN, f"The blast hits {name}, as remembered.", causes
        )
    cause = marker_in("grenade", area or thrown.aim)
    damage_dice.blast(step, [area], item, cause, given.damage)
    if given.damage and roll.forgotten and not (area or given.hit):
        position = step.position
        places = _landings(step, thrown.aim) or {thrown.aim, *position.around(thrown.aim, DISPERSES)}
        damage_dice.imperil(step, sorted(filter(None, places)), cause)


def _land(step: Step, thrown: GrenadeThrown, roll: Roll, given: Particulars) -> str:
    """Where it comes to lie, or "" if the record does not say."""

    def landed(area: str) -> GrenadeLanded:
        return GrenadeLanded(Grenade(area, aim, thrown.man, thrown.item, thrown.launched))

    aim, lands, rule, causes = thrown.aim, given.lands, rules.GRENADE_THROW, (deed_of(thrown.man),)
    what = item_name(thrown.item)
    if roll.hits and lands in ("", aim):
        text = f"The {what} lands on target in {aim}: it takes {GRENADE_NEEDS} or more."
        reading = ("launcher.range",) if thrown.launched and thrown.distance > LAUNCHED else ()
        if step.derive(landed(aim), rule, text, causes, options=reading):
            return aim
    elif roll.hits:
        step.flag(rule, f"On {GRENADE_NEEDS} or more it lands where it was aimed, in {aim}, not in {lands}.")
    elif not roll.forgotten:
        rule, face = rules.GRENADE_DISPERSION, roll.faces[0] or 0
        falls = dispersed(step, aim, face)
        if falls is None:
            step.unchecked(rule, f"Below {GRENADE_NEEDS} it disperses, and we do not hold the diagram.")
        elif not falls:
            step.unchecked(rules.MAP_EDGE, f"The {what} disperses off the map, and we hold no rule for that.")
        elif lands not in ("", falls):
            step.flag(
                rule, f"On {a_face(face)} it lands in {falls}, not in {lands}.", number=Dispersion.option
            )
        else:
            text = f"On {a_face(face)} the {what} disperses, and lands in {falls}."
            if step.derive(landed(falls), rule, text, causes, number=Dispersion.option):
                return falls
    elif lands and lands not in (_landings(step, aim) or (lands,)):
        message = f"No face of the die takes a {what} that is aimed at {aim} to {lands}."
        step.flag(rules.GRENADE_DISPERSION, message, number=Dispersion.option)
    elif given.hit or (given.hit is None and given.passed):
        lands = lands or aim
    text = f"The {what} lands in {lands}." if lands else f"The record does not say where the {what} lands."
    step.enact(landed(lands), rule, text, causes)
    if not lands and (roll.forgotten or step.options.from_memory):
        step.blur(
            [marker_in("grenade", area) for area in (aim, *step.position.around(aim, DISPERSES))], FORGOTTEN
        )
    return lands


def _landings(step: Step, aim: str) -> set[str | None]:
    """Every area that some face gives. Empty with no diagram."""
    areas = {dispersed(step, aim, face) for face in range(GRENADE_NEEDS)}
    return set() if None in areas else {aim, *areas}


def dispersed(step: Step, aim: str, face: int) -> str | None:
    """Where the owner's diagram puts it: "" for off the map, and None with no diagram."""
    if not (diagram := Dispersion.of(step.options)):
        return None
    for way in diagram.ways(face):
        aim = aim and step.position.beside(aim, way)
    return aim


def _within_reach(step: Step, grenade: Grenade) -> list[Man]:
    """Of its blast, wherever it may have come down."""
    reach = int(step.options["grenade.blast"] or 0) + DISPERSES * (not grenade.area)
    place = grenade.area or grenade.aim
    return [man for man in step.position.men.values() if distance(man.area, place) <= reach]


def clear(step: Step) -> None:
    position = step.position
    for grenade in tuple(position.grenades):
        place = grenade.area or grenade.aim
        for man in _within_reach(step, grenade) if step.options.from_memory else ():
            # His damage may still show in a later line.
            by = grenade.thrower if man.area == place or not man.last_hit_by else ""
            step.keep(HitTaken(man.name, by, grenade.item, sure=False))
        text = f"The {item_name(grenade.item)} {'in' if grenade.area else 'aimed at'} {place} is spent."
        spent, causes = GrenadeRemoved(grenade), (marker_in("grenade", place),)
        step.derive(spent, rules.GRENADE_THROW, text, causes, clause=Authority.ASSUMED, stated=True)
    if position.unknown:
        step.settle(tuple(subject for subject in position.unknown if subject.startswith("grenade:")))
