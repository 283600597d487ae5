"""One choice for each thing that a man may try, with the dialogue that asks for its dice."""

from collections.abc import Generator, Iterator
from typing import Any

from adjudicator.engine.choices import Choice, Dialogue, Dice, Pick, Question, odds_of_any, spell_faces
from adjudicator.engine.notation.spelling import counted, spell
from adjudicator.engine.options import Options
from adjudicator.titles.trenches.ammunition import ALWAYS_ROLLED, BURST, JAMS_ON
from adjudicator.titles.trenches.catalogue import END
from adjudicator.titles.trenches.damage import die_for
from adjudicator.titles.trenches.fire_table import GRENADE_NEEDS, die_of, face_needed
from adjudicator.titles.trenches.melee import dice_of
from adjudicator.titles.trenches.wording import STATES, item_name
from domain.titles.trenches.grid import area_at, coordinates, distance
from domain.titles.trenches.position import Man, TrenchesPosition

_LANDS_WITHIN = 2
_UNSAID = "unsaid"


def plain(man: Man, words: str, label: str, target: str = "") -> Choice:
    """A line that needs no dice."""
    return Choice(f"{spell(man.name)} {words}", label, man.name, target)


def rolled(line: str, label: str, dice: Dice, target: str = "") -> Choice:
    """A line of the turn that ends with one roll."""

    def dialogue() -> Dialogue:
        return f"{line} roll {spell_faces((yield dice))}"

    return Choice(line, label, target=target, dialogue=dialogue)


def move(man: Man, area: str) -> Choice:
    """By a shortest way: along the row, then along the column."""
    (column, row), (to_column, to_row) = coordinates(man.area), coordinates(area)
    path = [area_at(c, row) for c in _steps(column, to_column)]
    path += [area_at(to_column, r) for r in _steps(row, to_row)]
    return plain(man, f"move {' '.join(path)}", f"Move to {area} ({counted(len(path), 'area')})", area)


def _steps(start: int, end: int) -> range:
    way = 1 if end > start else -1
    return range(start + way, end + way, way)


def shot(man: Man, target: Man, weapon: str, options: Options, *, alone: bool = False) -> Choice:
    needed, sides = face_needed(weapon, distance(man.area, target.area), alone=alone), die_of(weapon, options)
    named = f" with {weapon}" if man.firearms != [weapon] else ""
    line = f"{spell(man.name)} fire {spell(target.name)}{named}{' alone' * alone}"
    ammo = _ammunition_die(options) if weapon in ALWAYS_ROLLED else None
    label = f"Fire the {item_name(weapon)} at {target.name}{', alone' * alone}"
    return _firing(line, label, man, target, Dice("To hit", sides, 1, needed), ammo)


def burst(man: Man, target: Man, options: Options) -> Choice:
    needed = face_needed("mp18", distance(man.area, target.area))
    dice = Dice("The burst", 6, BURST, needed and needed + options.number("mp18.penalty"))
    line, label = f"{spell(man.name)} burst {spell(target.name)}", f"Fire a burst at {target.name}"
    return _firing(line, label, man, target, dice, Dice("For a jam", 10, BURST, JAMS_ON + 1))


def _ammunition_die(options: Options) -> Dice:
    return Dice("For ammunition", 10, 1, options.number("ammo.fails-on") + 1)


def _firing(line: str, label: str, man: Man, target: Man, to_hit: Dice, ammo: Dice | None) -> Choice:
    def dialogue() -> Dialogue:
        faces = yield to_hit
        said, outcome = f"{line} roll {spell_faces(faces)}", ""
        known_hit = to_hit.needed is not None and any(f is not None and f >= to_hit.needed for f in faces)
        if None in faces and not known_hit:
            hit = yield Pick(f"Was {target.name} hit?", {"hit": "Yes", "miss": "No"})
            outcome = f" hit {spell(target.name)}" if hit == "hit" else " miss"
        elif None in faces:
            outcome = f" hit {spell(target.name)}"
        dice, held_out = yield from _ammunition(ammo)
        return said + dice + outcome + held_out

    odds = None if to_hit.needed is None else odds_of_any(to_hit.sides, to_hit.count, to_hit.needed)
    return Choice(line, label, man.name, target.name, odds=odds, dialogue=dialogue)


def _ammunition(dice: Dice | None) -> Generator[Question, Any, tuple[str, str]]:
    """The words for these dice and, if one is forgotten, for their outcome."""
    if dice is None:
        return "", ""
    faces = yield dice
    said = f" ammo {spell_faces(faces)}"
    if None not in faces:
        return said, ""
    return said, " " + (yield Pick("Can the weapon still fire?", {"passed": "Yes", "failed": "No"}))


def grenade(position: TrenchesPosition, options: Options, man: Man, area: str, way: str) -> Choice:
    """`way` is `grenade` or `bag` for a throw, or `launch`."""
    if way == "launch":
        line, label = f"{spell(man.name)} launch {area}", f"Launch a rifle grenade at {area}"
    else:
        named = f" with {way}" if "bag" in man.items or man.pin("bag") else ""
        line, label = f"{spell(man.name)} throw {area}{named}", f"Throw the {item_name(way)} at {area}"

    def dialogue() -> Dialogue:
        (face,) = yield Dice("To land on target", 10, 1, GRENADE_NEEDS)
        dice, held_out = yield from _ammunition(_ammunition_die(options) if way == "launch" else None)
        said = f"{line} roll {spell_faces((face,))}{dice}"
        if face is None or face < GRENADE_NEEDS:
            near = sorted(areas_within(position, area, _LANDS_WITHIN), key=lambda a: distance(a, area))
            answers = {a: a for a in (area, *near)} | {_UNSAID: "Somewhere else, or nobody remembers"}
            if (lands := (yield Pick("Where did it land?", answers))) != _UNSAID:
                said += f" lands {lands}"
            # Without a `miss` before it, `passed` or `failed` would speak of the forgotten throw.
            said += " miss" if face is None and held_out else ""
        return said + held_out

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
        won = yield Pick("Who won?", {"passed": man.name, "failed": other.name, _UNSAID: "Neither"})
        return said if won == _UNSAID else f"{said} {won}"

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
    column = die_for(position, options["damage.table"], man)
    if column is None:
        harms = {state: f"{man.name} is {STATES[state]}" for state in ("wounded", "out", "dead")}
        labels = harms | {man.state: f"{man.name} takes no {'more ' * man.wounded}harm"}
        return [Choice(f"{start} {state}", label, man.name) for state, label in labels.items()]
    states = {face: man.state if result == "none" else result for face, result in column.results.items()}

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


def shots_with(man: Man, target: Man, weapon: str, options: Options) -> Iterator[Choice]:
    yield shot(man, target, weapon, options)
    if weapon == "flamethrower":
        yield shot(man, target, weapon, options, alone=True)
    elif weapon == "mp18":
        yield burst(man, target, options)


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
