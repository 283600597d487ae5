"""Random legal play on a map of our own, with no scenario and so no end."""

from random import Random

from adjudicator.engine.choices import Choice
from adjudicator.engine.options import Options
from adjudicator.titles.trenches import choices, duties, rules
from adjudicator.titles.trenches.catalogue import EVENT
from adjudicator.titles.trenches.first_time import free_blue
from domain.titles.trenches.facts import GrenadeLanded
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


def opening(chance: Random) -> list[str]:
    lines = [*_MAP, f"gas at {area_at(5, chance.randint(1, 12))}"]
    for force, column in ((_ALLIES, 3), (_GERMANS, 7)):
        rows = chance.sample(range(1, 13), len(force))
        for number, ((nation, standing, kit), row) in enumerate(zip(force, rows, strict=True), 1):
            lines.append(
                f"{nation} {duties.PREFIXES[nation]}{number}{standing} at {area_at(column, row)} with {kit}"
            )
    return lines


def next_line(position: TrenchesPosition, options: Options, chance: Random) -> str:
    for duty in duties.owed(position, options):
        if duty.rule == rules.REINFORCE_ROLL.id:
            if line := _arrival(position, chance):
                return line
        elif duty.rule != rules.DAMAGE_TABLE.id or chance.random() < _HITS_THAT_TELL:
            return chance.choice(duty.choices).at_random(chance)
    if position.phase == EVENT and (line := _aftermath_of_event(position, chance)):
        return line
    if position.turn and (line := _blast(position, chance) or _action(position, options, chance)):
        return line
    return f"turn {position.turn + 1}"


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
    return (
        f"{duties.new_name(position, nation)} arrive {chance.choice(areas)} as {nation}{standing} with {kit}"
    )


def _aftermath_of_event(position: TrenchesPosition, chance: Random) -> str:
    """We hold no event table, so the simulated table says what its events did."""
    side = _weaker_side(position)
    if fallen := [man.name for man in position.gone.values() if man.side == side]:
        return f'set {chance.choice(fallen)} unhurt because "back from the aid post"'
    luck = chance.random()
    if luck < 0.15 and len(position.counters("gas")) < _MOST_GAS:
        return f'set gas at {chance.choice(list(position.all_areas()))} because "a gas shell"'
    if luck > 0.5 and position.men:
        man, item = chance.choice(list(position.men.values())), chance.choice(("grenade", "grenade", "bag"))
        if item not in man.items:
            return f'set {man.name} has {item} because "supplies"'
    return ""


def _blast(position: TrenchesPosition, chance: Random) -> str:
    """Harm to a man in the area where a grenade has just landed."""
    if position.grenades and any(isinstance(fact, GrenadeLanded) for fact in position.latest):
        unhurt = [man.name for man in position.men_in(position.grenades[-1].area) if not man.wounded]
        if unhurt:
            return f"set {unhurt[0]} {chance.choice(('wounded', 'out', 'dead'))}"
    return ""


def _action(position: TrenchesPosition, options: Options, chance: Random) -> str:
    if position.conduct and chance.random() < 0.6:
        # The man who began last goes on: his second shot, or the throw of what he primed.
        last = position.men.get(next(reversed(position.conduct)))
        if last and (more := _attacks(position, options, last, chance)):
            return chance.choice(more).at_random(chance)
    waiting = [man for man in position.men.values() if man.name not in position.conduct]
    if len(waiting) <= len(position.men) // 4:
        return ""
    man = chance.choice(waiting)
    chores = [c for c in choices.chores(position, options, man) if " take " not in c.line or not man.firearms]
    for offered, keenness in ((chores, 0.6), (list(choices.fights(position, options, man)), 0.12)):
        if offered and chance.random() < keenness:
            return chance.choice(offered).at_random(chance)
    if chance.random() < 0.85 and (attacks := _attacks(position, options, man, chance)):
        return chance.choice(attacks).at_random(chance)
    return _advance(position, options, man, chance)


def _attacks(position: TrenchesPosition, options: Options, man: Man, chance: Random) -> list[Choice]:
    if man.pins or chance.random() < 0.3:
        grenades = list(choices.grenades(position, options, man))
        enemies = {other.area for other in position.men.values() if other.side != man.side}
        if aimed := [choice for choice in grenades if not choice.target or choice.target in enemies]:
            return aimed
    return list(choices.shots(position, options, man))


def _advance(position: TrenchesPosition, options: Options, man: Man, chance: Random) -> str:
    """Towards the nearest enemy, or his loader for a man whose Chauchat is empty."""
    stuck = "chauchat" in man.faults
    goals = [
        other.area
        for other in position.men.values()
        if (other.loader and other is not man if stuck else other.side != man.side)
    ]
    goal = min(goals, key=lambda area: distance(area, man.area), default=man.area)
    moves = choices.moves(position, options, man)
    tried = chance.sample(moves, min(3, len(moves)))
    return min(tried, key=lambda move: abs(distance(move.target, goal) - 1)).line if tried else ""
