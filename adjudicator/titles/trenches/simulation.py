"""Random legal play on a map of our own, with no scenario and so no end."""

from itertools import chain
from random import Random

from adjudicator.engine.options import Options
from adjudicator.engine.ruleset import Verbs
from adjudicator.engine.verbs import Trial
from adjudicator.titles.trenches import duties, rules
from adjudicator.titles.trenches.catalogue import EVENT
from adjudicator.titles.trenches.first_time import free_blue
from adjudicator.titles.trenches.reinforcements import PREFIXES, new_name
from adjudicator.titles.trenches.verbs.burst import Burst
from adjudicator.titles.trenches.verbs.cut import Cut
from adjudicator.titles.trenches.verbs.fight import Fight
from adjudicator.titles.trenches.verbs.fire import Fire
from adjudicator.titles.trenches.verbs.launch import Launch
from adjudicator.titles.trenches.verbs.move import Move
from adjudicator.titles.trenches.verbs.prime import Prime
from adjudicator.titles.trenches.verbs.reload import Reload
from adjudicator.titles.trenches.verbs.take import Take
from adjudicator.titles.trenches.verbs.throw import Throw
from adjudicator.titles.trenches.verbs.throw_back import ThrowBack
from domain.titles.trenches.facts import ManLeft
from domain.titles.trenches.grid import area_at, distance
from domain.titles.trenches.position import Man, TrenchesPosition

_MAP = (
    "map 9 by 12",
    "round G1-G12",
    "trench G1-G12",
    "blue A1-A12 I1-I12",
    "wire at F2 F5 F8 F11",
    "trunk at D3 D9",
)
_ALLIES = (
    ("french", " officer", "pistol grenade"),
    ("french", "", "rifle cutters"),
    ("french", "", "rifle grenade"),
    ("french", " veteran", "rifle bag"),
    ("french", "", "flamethrower"),
    ("french", "", "rifle grenade cutters"),
    ("american", "", "chauchat"),
    ("american", " loader", "rifle"),
    ("american", "", "trenchgun"),
    ("american", " loader", "rifle grenade launcher"),
    ("american", " veteran", "trenchgun grenade"),
    ("american", "", "rifle"),
)
_GERMANS = (
    ("german", " officer", "pistol"),
    ("german", "", "machinegun"),
    ("german", "", "mp18"),
    ("german", " veteran", "mp18 grenade"),
    *[("german", "", "rifle"), ("german", "", "rifle grenade")] * 4,
)
_FORCES = {"attacker": _ALLIES, "defender": _GERMANS}
# Once there are this many names, casualties return instead, so that the position stops growing.
_ROSTER = 48
_STRENGTH = 13
_HITS_THAT_TELL = 0.4
_MOST_GAS = 3
_CHORES: Verbs = (Reload, Cut, ThrowBack)
_ATTACKS: Verbs = (Fire, Burst, Prime, Throw, Launch)
_LIKING = {"prime": 0.4, "throw": 9, "launch": 9}


def opening(chance: Random) -> list[str]:
    lines = [*_MAP, f"gas at {area_at(5, chance.randint(1, 12))}"]
    for force, column in ((_ALLIES, 3), (_GERMANS, 7)):
        rows = chance.sample(range(1, 13), len(force))
        for number, ((nation, standing, kit), row) in enumerate(zip(force, rows, strict=True), 1):
            lines.append(
                f"{nation} {PREFIXES[nation]}{number}{standing} at {area_at(column, row)} with {kit}"
            )
    return lines


def next_line(position: TrenchesPosition, options: Options, chance: Random) -> str:
    trial = Trial(position, options)
    of_the_turn = duties.of_the_turn(trial) if position.turn else ()
    for duty in chain(duties.of_damage(position, options), of_the_turn):
        if duty.rule == rules.REINFORCE_ROLL.id:
            if line := _arrival(position, chance):
                return line
        elif duty.rule != rules.DAMAGE_TABLE.id or chance.random() < _HITS_THAT_TELL:
            return chance.choice(duty.choices).at_random(chance)
    if position.phase == EVENT and (line := _aftermath_of_event(position, chance)):
        return line
    return (position.turn and _action(position, options, chance)) or f"turn {position.turn + 1}"


def _weaker_side(position: TrenchesPosition) -> str:
    """A side that is under strength, or ""."""
    germans = sum(man.nation == "german" for man in position.men.values())
    men, side = min((germans, "defender"), (len(position.men) - germans, "attacker"))
    return side if men <= _STRENGTH else ""


def _arrival(position: TrenchesPosition, chance: Random) -> str:
    side = _weaker_side(position)
    areas = [area for area in free_blue(position) if area.startswith("A") == (side == "attacker")]
    if not side or not areas or len(position.men) + len(position.gone) >= _ROSTER:
        return ""
    nation, standing, kit = chance.choice(_FORCES[side])
    return f"{new_name(position, nation)} arrive {chance.choice(areas)} as {nation}{standing} with {kit}"


def _aftermath_of_event(position: TrenchesPosition, chance: Random) -> str:
    """We hold no event table, so the simulated table says what its events did."""
    side = _weaker_side(position)
    shelled = {fact.man for fact in position.latest if isinstance(fact, ManLeft)}
    if fallen := [man.name for man in position.gone.values() if man.side == side and man.name not in shelled]:
        return f'set {chance.choice(fallen)} unhurt because "back from the aid post"'
    luck = chance.random()
    if luck < 0.15 and len(position.counters("gas")) < _MOST_GAS:
        return f'set gas at {chance.choice(list(position.all_areas()))} because "a gas shell"'
    if luck > 0.5 and position.men:
        man, item = chance.choice(list(position.men.values())), chance.choice(("grenade", "grenade", "bag"))
        if item not in man.items:
            return f'set {man.name} has {item} because "supplies"'
    return ""


def _action(position: TrenchesPosition, options: Options, chance: Random) -> str:
    if position.conduct and chance.random() < 0.6:
        # The man who began last goes on: his second shot, or the throw of what he primed.
        last = position.men.get(next(reversed(position.conduct)))
        if last and (line := _draw(Trial(position, options, last.name), last, _ATTACKS, chance)):
            return line
    waiting = [man for man in position.men.values() if man.name not in position.conduct]
    if len(waiting) <= len(position.men) // 4:
        return ""
    man = chance.choice(waiting)
    trial = Trial(position, options, man.name)
    plans = ((_CHORES, 0.6), ((Take,), 0 if man.firearms else 1), ((Fight,), 0.12), (_ATTACKS, 0.85))
    for verbs, keenness in plans:
        if chance.random() < keenness and (line := _draw(trial, man, verbs, chance)):
            return line
    return _advance(trial, man, chance)


def _draw(trial: Trial[TrenchesPosition], man: Man, verbs: Verbs, chance: Random) -> str:
    """A grenade is aimed only at an enemy."""
    enemies = {other.area for other in trial.position.men.values() if other.side != man.side}
    deeds = [deed for deed in trial.deeds(verbs, man) if not isinstance(deed, Throw) or deed.aim in enemies]
    fired = trial.position.conduct_of(man.name).shots.keys() - {"rifle", "chauchat"}
    # We hold no rate of fire for the other weapons.
    deeds = [] if fired else deeds
    deed = trial.draw(deeds, [_LIKING.get(deed.word, 1) for deed in deeds], chance)
    return trial.choice(deed).at_random(chance) if deed else ""


def _advance(trial: Trial[TrenchesPosition], man: Man, chance: Random) -> str:
    """Towards the nearest enemy, or his loader for a man whose Chauchat is empty."""
    position, stuck = trial.position, "chauchat" in man.faults
    goals = [
        other.area
        for other in position.men.values()
        if (other.loader and other is not man if stuck else other.side != man.side)
    ]
    goal = min(goals, key=lambda area: distance(area, man.area), default=man.area)
    areas = position.around(man.area, 2)
    chance.shuffle(areas)
    areas[:3] = sorted(areas[:3], key=lambda area: abs(distance(area, goal) - 1))
    move = next(
        filter(trial.passes, (move for area in areas for move in Move.candidates(trial, man, area))), None
    )
    return trial.choice(move).at_random(chance) if move else ""
