"""Grenades, bags and the Vivien-Bessières rifle grenade."""

from adjudicator.engine.common_rules import FORGOTTEN
from adjudicator.engine.errors import Ambiguous
from adjudicator.engine.notation.spelling import counted
from adjudicator.engine.notation.words import Words
from adjudicator.engine.options import Options
from adjudicator.titles.trenches import ammunition, damage_dice, photo, rules
from adjudicator.titles.trenches.actions import act
from adjudicator.titles.trenches.fire_table import GRENADE_NEEDS
from adjudicator.titles.trenches.flags import Step, count_dice, flag_each, require_item
from adjudicator.titles.trenches.reading import (
    Outcome,
    Particulars,
    read_area,
    read_outcome,
    read_particulars,
)
from adjudicator.titles.trenches.tables import Dispersion
from adjudicator.titles.trenches.wording import a_face, item_name, rolls
from domain.core.judgement import Roll
from domain.core.verdict import Authority
from domain.titles.trenches.facts import (
    GrenadeLanded,
    GrenadeRemoved,
    GrenadeThrown,
    HitTaken,
    ItemLost,
    PinPulled,
)
from domain.titles.trenches.grid import MOST_COLUMNS, MOST_ROWS, distance
from domain.titles.trenches.position import Grenade, Man, TrenchesPosition
from domain.titles.trenches.subjects import deed_of, marker_in, pin_of

THROWN = ("grenade", "bag")
PRIMED = (*THROWN, "flare")
BY_HAND = {"grenade": 2, "bag": 1}
_LAUNCHED = 4


def launch_range(options: Options) -> int:
    return _LAUNCHED if options["launcher.range"] == "table" else MOST_COLUMNS + MOST_ROWS


def prime(step: Step, man: Man, words: Words) -> None:
    item = words.accept(*PRIMED) or "grenade"
    words.end()
    act(step, man, "flare" if item == "flare" else "grenade")
    require_item(step, man, item)
    rule = rules.PHOTO_FLARE if item == "flare" else rules.GRENADE_PRIME
    text = f"{man.name} pulls the pin of his {item_name(item)}."
    step.enact(PinPulled(man.name, item, step.position.turn), rule, text)


def throw(step: Step, man: Man, words: Words) -> None:
    position = step.position
    aim = read_area(position, words)
    item = words.keyword(THROWN, "what he throws") if words.accept("with") else _in_hand(man)
    given = read_particulars(position, words, 10, "lands", "damage")
    outcome = read_outcome(position, words, given)

    act(step, man, "grenade")
    require_item(step, man, item)
    _check_pin(step, man, item)
    areas = distance(man.area, aim)
    if not 1 <= areas <= BY_HAND[item]:
        reach = "1 area" if item == "bag" else "1 or 2 areas"
        step.flag(rules.GRENADE_RANGE, f"A {item_name(item)} is thrown {reach}, and {aim} is {areas} away.")
    if "throw" in position.conduct_of(man.name).shots:
        step.unchecked(rules.FIRE_REPEAT, "We do not hold how many grenades a man may throw in a turn.")
    _fly(step, GrenadeThrown(man.name, item, man.area, aim, areas), given, outcome)


def launch(step: Step, man: Man, words: Words) -> None:
    position = step.position
    aim = read_area(position, words)
    given = read_particulars(position, words, 10, "ammo", "lands", "damage")
    outcome = read_outcome(position, words, given)

    act(step, man, "grenade")
    _check_launcher(step, man)
    _check_pin(step, man, "grenade")
    areas = distance(man.area, aim)
    reading = ("launcher.range",) if areas > _LAUNCHED else ()
    if not 1 <= areas <= launch_range(step.options):
        message = f"A rifle grenade goes 1 to {_LAUNCHED} areas, and {aim} is {areas} away."
        step.flag(rules.GRENADE_RANGE, message, options=reading)
    photo.check_night(step, man, areas)
    _fly(step, GrenadeThrown(man.name, "grenade", man.area, aim, areas, launched=True), given, outcome)
    if given.roll:
        passed = outcome.passed if outcome.hit is not None or None not in given.roll else None
        ammunition.roll_for_shot(step, man, "rifle", given.ammo, passed, due=True)


def _in_hand(man: Man) -> str:
    primed = [item for item in THROWN if man.pin(item)]
    if len(primed) > 1:
        raise Ambiguous(f"{man.name} has primed both. After the area, add “with grenade” or “with bag”.")
    return next(iter(primed or [item for item in THROWN if item in man.items]), "grenade")


def _check_pin(step: Step, man: Man, item: str) -> None:
    pin = man.pin(item)
    if pin is None:
        step.flag(rules.GRENADE_PRIME, f"{man.name} has not pulled the pin of a {item_name(item)}.")
    elif pin.turn == step.position.turn and step.options["grenade.same-turn"] == "no":
        message = f"{man.name} has only just pulled the pin, so he must wait for the next turn."
        step.flag(rules.GRENADE_PRIME, message, options=("grenade.same-turn",))


def _check_launcher(step: Step, man: Man) -> None:
    for item in ("rifle", "grenade"):
        if item not in man.items:
            flag_each(step, rules.LAUNCHER_NEEDS, rules.EQUIPMENT_HELD, f"{man.name} has no {item}.")
    if step.options["launcher.marker"] == "yes" and "launcher" not in man.items:
        step.flag(rules.LAUNCHER_NEEDS, f"{man.name} has no launcher.", options=("launcher.marker",))
    shots = step.position.conduct_of(man.name).shots
    if "launch" in shots or "rifle" in shots:
        done = "launched a grenade" if "launch" in shots else "fired his rifle"
        step.flag(rules.LAUNCHER_RATE, f"{man.name} has already {done} in this turn.")
    ammunition.check_ready(step, man, "rifle")
    photo.check_rifle(step, man)


def _fly(step: Step, thrown: GrenadeThrown, given: Particulars, outcome: Outcome) -> None:
    count_dice(step, rules.GRENADE_THROW, "A grenade", given.roll, 1, 10)
    if not given.roll:
        return
    man, item, causes = step.position.man(thrown.man), thrown.item, (deed_of(thrown.man),)
    roll = step.roll(Roll("grenade", 10, given.roll, GRENADE_NEEDS, man.name, man.side))
    text = (
        f"{man.name} {'launches' if thrown.launched else 'throws'} a {item_name(item)} at {thrown.aim}, "
        f"{counted(thrown.distance, 'area')} away, and {rolls(given.roll)}."
    )
    step.enact(thrown, rules.GRENADE_THROW, text, (pin_of(man.name, item),) if man.pin(item) else ())
    used, text = ItemLost(man.name, item), f"The {item_name(item)} is used up."
    if not step.derive(used, rules.GRENADE_THROW, text, causes, clause=Authority.ASSUMED):
        step.enact(used, rules.GRENADE_THROW, text, causes)
    _land(step, thrown, roll, given.lands, outcome)
    for name in outcome.hit or ():
        step.enact(
            HitTaken(name, man.name, item), FORGOTTEN, f"The blast hits {name}, as remembered.", causes
        )
    area = step.position.grenades[-1].area
    damage_dice.blast(step, [area], item, marker_in("grenade", area or thrown.aim), given.damage)


def _land(step: Step, thrown: GrenadeThrown, roll: Roll, lands: str, outcome: Outcome) -> None:
    def landed(area: str) -> GrenadeLanded:
        return GrenadeLanded(Grenade(area, aim, thrown.man, thrown.item, thrown.launched))

    aim, rule, causes = thrown.aim, rules.GRENADE_THROW, (deed_of(thrown.man),)
    what = item_name(thrown.item)
    if roll.hits and lands in ("", aim):
        text = f"The {what} lands on target in {aim}: it takes {GRENADE_NEEDS} or more."
        reading = ("launcher.range",) if thrown.launched and thrown.distance > _LAUNCHED else ()
        if step.derive(landed(aim), rule, text, causes, options=reading):
            return
    elif roll.hits:
        step.flag(rule, f"On {GRENADE_NEEDS} or more it lands where it was aimed, in {aim}, not in {lands}.")
    elif not roll.forgotten:
        rule = rules.GRENADE_DISPERSION
        face = roll.faces[0] or 0
        falls = dispersed(step.position, step.options, aim, face)
        if falls is None:
            step.unchecked(rule, f"Below {GRENADE_NEEDS} it disperses, and we do not hold the diagram.")
        elif not falls:
            step.unchecked(
                rules.MAP_EDGE, f"The diagram takes the {what} off the map, and we hold no rule for that."
            )
        elif lands not in ("", falls):
            step.flag(
                rule, f"On {a_face(face)} it lands in {falls}, not in {lands}.", number=Dispersion.option
            )
        else:
            text = f"On {a_face(face)} the {what} disperses, and lands in {falls}."
            if step.derive(landed(falls), rule, text, causes, number=Dispersion.option):
                return
    elif outcome.hit or (outcome.hit is None and outcome.passed):
        lands = lands or aim
    text = f"The {what} lands in {lands}." if lands else f"The record does not say where the {what} lands."
    step.enact(landed(lands), rule, text, causes)


def dispersed(position: TrenchesPosition, options: Options, aim: str, face: int) -> str | None:
    """Where the owner's diagram puts it: "" for off the map, and None with no diagram."""
    if not (diagram := Dispersion.of(options)):
        return None
    for way in diagram.ways(face):
        aim = aim and position.beside(aim, way)
    return aim


def grenade_at_hand(position: TrenchesPosition, man: Man) -> Grenade | None:
    """The one that he would throw back: the nearest, and of several as near one that was thrown."""
    return min(
        reversed(position.grenades),
        key=lambda grenade: (distance(grenade.area or grenade.aim, man.area), grenade.launched),
        default=None,
    )


def throw_back(step: Step, man: Man, words: Words) -> None:
    area = read_area(step.position, words)
    damage = words.faces(10) if words.accept("damage") else ()
    words.end()
    act(step, man)
    rule = rules.GRENADE_THROWBACK
    step.unchecked(rule, "We do not hold the rule for throwing a grenade back.")
    grenade = grenade_at_hand(step.position, man)
    if grenade is None:
        step.unchecked(rule, f"The record shows no grenade for {man.name} to throw back.")
    elif grenade.launched:
        step.flag(
            rules.LAUNCHER_THROWBACK, "That grenade was launched from a rifle: it cannot be thrown back."
        )
    text = f"{man.name} throws the grenade back, to {area}."
    causes = (marker_in("grenade", grenade.area or grenade.aim),) if grenade else ()
    if grenade:
        step.enact(GrenadeRemoved(grenade), rule, text, causes)
    item, launched = (grenade.item, grenade.launched) if grenade else ("grenade", False)
    step.enact(GrenadeLanded(Grenade(area, area, man.name, item, launched)), rule, text, causes)
    damage_dice.blast(step, [area], item, marker_in("grenade", area), damage)


def clear(step: Step) -> None:
    for grenade in tuple(step.position.grenades):
        place = grenade.area or grenade.aim
        text = f"The {item_name(grenade.item)} {'in' if grenade.area else 'aimed at'} {place} is spent."
        causes = (marker_in("grenade", place),)
        step.derive(GrenadeRemoved(grenade), rules.GRENADE_THROW, text, causes, clause=Authority.ASSUMED)
