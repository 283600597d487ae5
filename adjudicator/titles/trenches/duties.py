"""What the turn requires now: reinforcements, gas, the event, and the damage of a hit."""

from collections.abc import Iterator
from itertools import count

from adjudicator.engine import limits
from adjudicator.engine.choices import Choice, Dialogue, Dice, Duty, Pick
from adjudicator.engine.notation.spelling import counted, fold
from adjudicator.engine.options import Options
from adjudicator.titles.trenches import damage, offers, rules
from adjudicator.titles.trenches.catalogue import EVENT, FIRST_TIME, GAS, PHOTO, REINFORCEMENTS
from adjudicator.titles.trenches.first_time import bowl_is_empty, free_blue, french_due, is_second_wave
from adjudicator.titles.trenches.flags import binds
from adjudicator.titles.trenches.omissions import arrived_by_roll, men_to_flee
from adjudicator.titles.trenches.phases import is_past
from domain.titles.trenches.position import TrenchesPosition

PREFIXES = {"french": "fr", "american": "us", "german": "de"}
_STANDINGS = ("", " officer", " veteran", " loader")
_KITS = {
    "rifle": "Rifle",
    "rifle grenade": "Rifle and grenade",
    "rifle cutters": "Rifle and cutters",
    "rifle bag": "Rifle and bag of grenades",
    "rifle grenade launcher": "Rifle, grenade and launcher",
    "pistol": "Pistol",
    "pistol grenade": "Pistol and grenade",
    "trenchgun": "Trench gun",
    "chauchat": "Chauchat",
    "flamethrower": "Flamethrower",
    "machinegun": "Machine gun",
    "mp18": "MP18",
}


def owed(position: TrenchesPosition, options: Options) -> Iterator[Duty]:
    if not position.turn or position.result or position.finished:
        return
    for man in damage.awaited(position):
        how = "in the blast" if man.name in position.blasted else "hit"
        text = f"{man.name} is {how}. Give the damage, if any."
        yield Duty(rules.DAMAGE_TABLE.id, text, tuple(offers.damage(position, options, man)))
    if not is_past(position, REINFORCEMENTS) and position.scenario != PHOTO:
        yield from _reinforcements(position, options)
    if _timetabled(position) and is_blocked(position, options):
        return
    if not is_past(position, GAS):
        yield from _gas(position)
    if not is_past(position, EVENT) and EVENT not in position.recorded and not is_blocked(position, options):
        roll = offers.event(position, options)
        yield Duty(rules.TURN_ORDER.id, "Roll for the event before the men act.", (roll,))


def is_blocked(position: TrenchesPosition, options: Options) -> bool:
    """Whether moving on now would be an omission."""
    if position.phase == GAS and GAS in position.recorded:
        undone = {rules.GAS_DRIFT: bool(position.gas_to_roll), rules.GAS_FLEE: bool(men_to_flee(position))}
        return any(due and binds(position, options, rule) for rule, due in undone.items())
    return bool(_timetabled(position)) and binds(position, options, rules.FIRST_ARRIVALS)


def _timetabled(position: TrenchesPosition) -> str:
    """The nation whose men the timetable must bring on now, or ""."""
    if position.phase != REINFORCEMENTS or REINFORCEMENTS not in position.recorded:
        return ""
    nation = "french" if french_due(position) else "american" if position.americans_due else ""
    return nation if nation and free_blue(position) else ""


def _reinforcements(position: TrenchesPosition, options: Options) -> Iterator[Duty]:
    if REINFORCEMENTS not in position.recorded:
        if is_second_wave(position):
            call = Choice("reinforcements", "Bring on the second wave")
        else:
            call = offers.rolled("reinforcements", "Roll for reinforcements", Dice("Reinforcements", 10, 1))
        yield Duty(rules.TURN_ORDER.id, "The turn begins with reinforcements.", (call,))
    elif nation := _timetabled(position):
        due = counted(french_due(position) or position.americans_due, f"more {nation.title()} soldier")
        yield Duty(rules.FIRST_ARRIVALS.id, f"Place {due} on blue areas.", _arrivals(position, (nation,)))
    elif (more := (position.reinforcement_roll or 0) - arrived_by_roll(position)) > 0:
        nations = ("french",) if position.scenario == FIRST_TIME else tuple(PREFIXES)
        if not bowl_is_empty(position, options) and (arrivals := _arrivals(position, nations)):
            text = f"Place up to {counted(more, 'more man', 'more men')} on blue areas."
            yield Duty(rules.REINFORCE_ROLL.id, text, arrivals)


def _arrivals(position: TrenchesPosition, nations: tuple[str, ...]) -> tuple[Choice, ...]:
    if len(position.men) + len(position.gone) >= limits.PIECES:
        return ()
    return tuple(arrival(position, area, nations) for area in free_blue(position))


def arrival(position: TrenchesPosition, area: str, nations: tuple[str, ...] = tuple(PREFIXES)) -> Choice:
    def dialogue() -> Dialogue:
        men = {n + standing: n.title() + standing for n in nations for standing in _STANDINGS}
        who = yield Pick(f"Who arrives in {area}?", men)
        kit = yield Pick("What does he carry?", _KITS)
        return f"{new_name(position, who.split()[0])} arrive {area} as {who} with {kit}"

    return Choice(f"arrive {area}", f"A man arrives in {area}", target=area, dialogue=dialogue)


def new_name(position: TrenchesPosition, nation: str) -> str:
    taken = {fold(name) for name in (*position.men, *position.gone)}
    return next(name for number in count(1) if (name := f"{PREFIXES[nation]}{number}") not in taken)


def _gas(position: TrenchesPosition) -> Iterator[Duty]:
    areas = position.gas_to_roll if position.phase == GAS else position.counters("gas")
    if areas:
        dice = Dice("Gas drift", 10, 1)
        rolls = (offers.rolled(f"gas {a}", f"Roll for the gas in {a}", dice, a) for a in dict.fromkeys(areas))
        yield Duty(rules.GAS_DRIFT.id, f"Roll for {counted(len(areas), 'gas counter')}.", tuple(rolls))
    for man in men_to_flee(position):
        ways = (offers.plain(man, f"flee {a}", f"Flee to {a}", a) for a in position.neighbours(man.area))
        yield Duty(rules.GAS_FLEE.id, f"{man.name} is in gas, and must flee it.", tuple(ways))
