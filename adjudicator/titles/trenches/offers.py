"""One choice for each thing that a man may try, with the dialogue that asks for its dice."""

from collections.abc import Iterator
from string import ascii_uppercase

from adjudicator.engine.choices import Choice, Dialogue, Dice, Pick, odds_of_any, spell_faces
from adjudicator.engine.notation.spelling import counted, spell
from adjudicator.engine.options import Options
from adjudicator.titles.trenches import rules
from adjudicator.titles.trenches.ammunition import ALWAYS_ROLLED, BURST, JAMS_ON
from adjudicator.titles.trenches.catalogue import END
from adjudicator.titles.trenches.damage import die_for
from adjudicator.titles.trenches.damage_dice import caught, column_for
from adjudicator.titles.trenches.dialogues import (
    UNSAID,
    ammunition_die,
    ask_ammunition,
    ask_blast,
    ask_damage,
)
from adjudicator.titles.trenches.fire_table import GRENADE_NEEDS, die_of, face_needed
from adjudicator.titles.trenches.grenades import dispersed
from adjudicator.titles.trenches.melee import dice_of
from adjudicator.titles.trenches.obstacles import modifiers
from adjudicator.titles.trenches.routes import Route
from adjudicator.titles.trenches.tables.events import EFFECTS, SHELL, EventTable
from adjudicator.titles.trenches.trench_gun import sprayed
from adjudicator.titles.trenches.wording import STATES, item_name
from domain.core.judgement import Roll
from domain.titles.trenches.grid import area_at, coordinates, distance
from domain.titles.trenches.position import Man, TrenchesPosition

_LANDS_WITHIN = 2


def plain(man: Man, words: str, label: str, target: str = "") -> Choice:
    """A line that needs no dice."""
    return Choice(f"{spell(man.name)} {words}", label, man.name, target)


def rolled(line: str, label: str, dice: Dice, target: str = "") -> Choice:
    """A line of the turn that ends with one roll."""

    def dialogue() -> Dialogue:
        return f"{line} roll {spell_faces((yield dice))}"

    return Choice(line, label, target=target, dialogue=dialogue)


def move(man: Man, route: Route) -> Choice:
    area, length = route.path[-1], counted(len(route.path), "area")
    label = f"Move to {area} ({length}{f', costs {route.cost}' * (route.cost != len(route.path))})"
    return Choice(f"{spell(man.name)} move {' '.join(route.path)}", label, man.name, area, route.cost)


def event(position: TrenchesPosition, options: Options) -> Choice:
    def dialogue() -> Dialogue:
        (face,) = yield Dice("The event", 10, 1)
        said, table = f"event roll {spell_faces((face,))}", EventTable.of(options)
        if table is None or face is None or (drawn := table.event(face)).effect not in EFFECTS:
            return said
        columns = {letter: letter for letter in ascii_uppercase[: position.columns]}
        column = yield Pick(f"{drawn.title}: in which column?", columns)
        areas = (f"{column}{row}" for row in range(1, position.rows + 1))
        area = yield Pick(f"{drawn.title}: in which area?", {area: area for area in areas})
        damage = (yield from ask_blast(position, options, area, SHELL)) if drawn.effect == SHELL else ""
        return f"{said} {drawn.effect} at {area}{damage}"

    return Choice("event", "Roll for the event", dialogue=dialogue)


def shot(
    position: TrenchesPosition, options: Options, man: Man, target: Man, weapon: str, how: str = ""
) -> Choice:
    """`how` is `alone`, `burst` or neither."""
    needed = face_needed(weapon, distance(man.area, target.area), alone=how == "alone")
    if needed is not None and rules.FIRE_MODIFIER.id not in position.waivers:
        needed -= sum(modifiers(position, options, man, target).values())
    ammo: Dice | None
    if how == "burst":
        line, label = f"{spell(man.name)} burst {spell(target.name)}", f"Fire a burst at {target.name}"
        to_hit = Dice(
            "The burst", 6, BURST, None if needed is None else needed + options.number("mp18.penalty")
        )
        ammo = Dice("For a jam", 10, BURST, JAMS_ON + 1)
    else:
        named = f" with {weapon}" if man.firearms != [weapon] else ""
        line = f"{spell(man.name)} fire {spell(target.name)}{named} {how}".rstrip()
        label = f"Fire the {item_name(weapon)} at {target.name}{', alone' * bool(how)}"
        to_hit = Dice("To hit", die_of(weapon, options), 1, needed)
        ammo = ammunition_die(options) if weapon in ALWAYS_ROLLED else None

    def dialogue() -> Dialogue:
        faces = yield to_hit
        said, outcome, damage = f"{line} roll {spell_faces(faces)}", "", ""
        hits = Roll("", to_hit.sides, faces, to_hit.needed).hits
        if None in faces:
            hits = hits or (yield Pick(f"Was {target.name} hit?", {"hit": "Yes", "miss": "No"})) == "hit"
            outcome = f" hit{f' {spell(target.name)}' * hits}" if hits else " miss"
        dice, held_out = yield from ask_ammunition(ammo)
        if needed is not None and rules.FIRE_TABLE.id not in position.waivers:
            beside = (
                sprayed(position, options, man.area, target.area, hit=hits > 0)
                if weapon == "trenchgun"
                else []
            )
            blows = [(target, weapon)] * hits + [(other, "spread") for other in beside]
            damage = yield from ask_damage(position, options, blows)
        return said + dice + damage + outcome + held_out

    odds = None if to_hit.needed is None else odds_of_any(to_hit.sides, to_hit.count, to_hit.needed)
    return Choice(line, label, man.name, target.name, odds=odds, dialogue=dialogue)


def grenade(position: TrenchesPosition, options: Options, man: Man, area: str, way: str) -> Choice:
    """`way` is `grenade` or `bag` for a throw, or `launch`."""
    if way == "launch":
        line, label = f"{spell(man.name)} launch {area}", f"Launch a rifle grenade at {area}"
    else:
        named = f" with {way}" if "bag" in man.items or man.pin("bag") else ""
        line, label = f"{spell(man.name)} throw {area}{named}", f"Throw the {item_name(way)} at {area}"

    def dialogue() -> Dialogue:
        (face,) = yield Dice("To land on target", 10, 1, GRENADE_NEEDS)
        dice, held_out = yield from ask_ammunition(ammunition_die(options) if way == "launch" else None)
        said = f"{line} roll {spell_faces((face,))}{dice}"
        lands = (
            None
            if face is None
            else area
            if face >= GRENADE_NEEDS
            else dispersed(position, options, area, face)
        )
        if lands is None:
            near = sorted(areas_within(position, area, _LANDS_WITHIN), key=lambda a: distance(a, area))
            answers = {a: a for a in (area, *near)} | {UNSAID: "Somewhere else, or nobody remembers"}
            lands = (yield Pick("Where did it land?", answers)).replace(UNSAID, "")
            said += f" lands {lands}" if lands else ""
        item = "bag" if way == "bag" else "grenade"
        if column_for(options, item) and caught(position, options, lands):
            fates = {"explodes": "It explodes", "back": "It is thrown back"}
            if way == "launch" or (yield Pick(f"It lands in {lands}. What then?", fates)) == "explodes":
                said += yield from ask_blast(position, options, lands, item)
        # Without a `miss` before it, `passed` or `failed` would speak of the forgotten throw.
        return said + " miss" * (face is None and bool(held_out)) + held_out

    return Choice(line, label, man.name, area, odds=odds_of_any(10, 1, GRENADE_NEEDS), dialogue=dialogue)


def areas_within(position: TrenchesPosition, area: str, reach: int) -> list[str]:
    """But not the area itself."""
    column, row = coordinates(area)
    return [
        area_at(c, r)
        for c in range(max(1, column - reach), min(position.columns, column + reach) + 1)
        for r in range(max(1, row - reach), min(position.rows, row + reach) + 1)
        if 0 < abs(c - column) + abs(r - row) <= reach
    ]


def fight(man: Man, other: Man) -> Choice:
    line = f"{spell(man.name)} fight {spell(other.name)}"

    def dialogue() -> Dialogue:
        his = yield Dice(f"For {man.name}", 10, dice_of(man))
        theirs = yield Dice(f"For {other.name}", 10, dice_of(other))
        said = f"{line} roll {spell_faces(his)} vs {spell_faces(theirs)}"
        if None not in his + theirs:
            return said
        won = yield Pick("Who won?", {"passed": man.name, "failed": other.name, UNSAID: "Neither"})
        return said if won == UNSAID else f"{said} {won}"

    odds = sum(_keeps(face, other) * _at_least(face + 1, man) for face in range(10))
    return Choice(
        line, f"Fight {other.name} hand to hand", man.name, other.name, odds=odds, dialogue=dialogue
    )


def _at_least(face: int, man: Man) -> float:
    return float(((10 - face) / 10) ** dice_of(man))


def _keeps(face: int, man: Man) -> float:
    return _at_least(face, man) - _at_least(face + 1, man)


def damage(position: TrenchesPosition, options: Options, man: Man) -> list[Choice]:
    """The ways to give the damage that he has taken."""
    start = f"set {spell(man.name)}"
    column = die_for(position, options, man)
    if column is None:
        harms = {state: f"{man.name} is {STATES[state]}" for state in ("wounded", "out", "dead")}
        labels = harms | {man.state: f"{man.name} takes no {'more ' * man.wounded}harm"}
        return [Choice(f"{start} {state}", label, man.name) for state, label in labels.items()]
    states = {int(face): man.state if result == "none" else result for face, result in column.cells.items()}

    def dialogue() -> Dialogue:
        (face,) = yield Dice(f"Damage to {man.name}", column.sides, 1)
        if face is not None:
            return f"{start} {states[face]} roll {face}"
        answers = {state: STATES[state].capitalize() for state in states.values()}
        return f"{start} {(yield Pick(f'How is {man.name}?', answers))} roll ?"

    return [Choice(f"{start} roll", f"Roll the damage to {man.name}", man.name, dialogue=dialogue)]


def turn_markers(position: TrenchesPosition) -> Iterator[Choice]:
    yield Choice(f"turn {position.turn + 1}", f"Begin turn {position.turn + 1}")
    if position.turn:
        if position.phase != END:
            yield Choice("end", f"End turn {position.turn}")
        yield Choice("finish", "Finish the game")


def shots_with(
    position: TrenchesPosition, options: Options, man: Man, target: Man, weapon: str
) -> Iterator[Choice]:
    yield shot(position, options, man, target, weapon)
    if how := {"flamethrower": "alone", "mp18": "burst"}.get(weapon):
        yield shot(position, options, man, target, weapon, how)


def prime(man: Man, item: str) -> Choice:
    return plain(man, f"prime {item}", f"Pull the pin of the {item_name(item)}")


def reload(man: Man, owner: Man) -> Choice:
    if man is owner:
        return plain(man, f"reload {spell(man.name)}", "Reload")
    return plain(man, f"reload {spell(owner.name)}", f"Reload for {owner.name}", owner.name)


def cut(man: Man, area: str) -> Choice:
    return plain(man, f"cut {area}", f"Cut the wire in {area}", area)


def take(man: Man, item: str) -> Choice:
    return plain(man, f"take {item}", f"Pick up the {item_name(item)}")


def throw_back(man: Man, area: str) -> Choice:
    return plain(man, f"throwback {area}", f"Throw the grenade back to {area}", area)


def flare(man: Man) -> Choice:
    return plain(man, "flare", "Fire the flare")


def photo(man: Man) -> Choice:
    return plain(man, "photo", "Take the photograph")


def leave(man: Man) -> Choice:
    return plain(man, "exit", "Leave the map")
