"""Reading the parts that many lines share: areas, men, dice and outcomes."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from adjudicator.engine import limits
from adjudicator.engine.errors import Unreadable
from adjudicator.engine.notation.spelling import spell
from adjudicator.engine.notation.words import RESERVED, Faces, Words, verb_among
from adjudicator.titles.trenches.flags import Step
from domain.titles.trenches.facts import ManPlaced
from domain.titles.trenches.grid import area_at, rectangle
from domain.titles.trenches.position import ITEMS, MARKERS, RANKS, Man, TrenchesPosition
from domain.titles.trenches.subjects import ARRIVALS

# Each of these begins a step or a statement, where a man's name could stand too.
_NO_NAMES = RESERVED | {*MARKERS, "grenade", "flare", "score", "dropped", "reinforcements", "event", "end"}
_AREA = re.compile(r"([a-z])([0-9]{1,4})")
_SPELLINGS = {"land": "lands", "vs.": "vs", "versus": "vs"}
_RAIDERS_KIT = ("pistol", "cutters")


def read_area(position: TrenchesPosition, words: Words) -> str:
    if position.is_area(area := words.peek().upper()):
        return words.take(area)
    words.skip_filler()
    if words.done:
        words.offered += position.all_areas()
    return words.take(_area(position, words, words.peek()))


def read_areas(position: TrenchesPosition, words: Words) -> tuple[str, ...]:
    """One or more areas and rectangles."""
    areas = _read_span(position, words)
    while _AREA.match(words.peek()):
        areas += _read_span(position, words)
        if len(areas) > max(limits.PIECES, 2 * position.columns * position.rows):
            raise Unreadable("This line names the map's areas several times over. Name each once.")
    return tuple(areas)


def _read_span(position: TrenchesPosition, words: Words) -> list[str]:
    span = words.peek()
    # People put spaces round the dash.
    while span and words.peek(1) and (span.endswith("-") or words.peek(1).startswith("-")):
        words.at += 1
        span += words.peek()
    corners = [_area(position, words, corner) for corner in span.split("-", 1)]
    words.take("-".join(corners))
    return list(rectangle(corners[0], corners[-1]))


def _area(position: TrenchesPosition, words: Words, key: str) -> str:
    if not (match := _AREA.fullmatch(key)):
        words.refuse("an area, such as G5")
    if not position.columns:
        message = "There is no map yet. Begin the set-up with a line such as “map 9 by 12”."
        raise Unreadable(message, unknown="map")
    column, row = ord(match[1]) - ord("a") + 1, int(match[2])
    if column > position.columns or not 1 <= row <= position.rows:
        corner = area_at(position.columns, position.rows)
        raise Unreadable(f"{key.upper()} is off the map, which runs from A1 to {corner}.")
    return area_at(column, row)


def find_man(position: TrenchesPosition, words: Words) -> Man | None:
    """The man whom the next word names, in play or not, without reading it."""
    if words.at < len(words.raw) and (typed := words.raw[words.at]) in position.gone:
        return position.gone[typed]
    name = words.find(position.men) or words.find(position.gone)
    return position.man(name) if name else None


def read_man(position: TrenchesPosition, words: Words, keywords: Collection[str] = ()) -> Man:
    """`keywords` are what else the line could have had here."""
    man = position.men.get(words.raw[words.at]) if words.at < len(words.raw) else None
    if man and man.name.isascii() and man.name.isalnum():
        words.take(man.name)
        return man
    man = find_man(position, words)
    if man is None:
        names = [spell(name) for name in (*position.men, *position.gone)]
        if position.is_open(ARRIVALS) and words.peek()[-1:].isdecimal() and keywords:
            name = words.raw[words.at]
            hint = f"If he arrived unrecorded, bring him in with a line such as “seen french {name} at A1”."
            raise Unreadable(
                f"“{name}” is not the name of a man. {hint}", expected=names, unknown=words.peek()
            )
        words.refuse(f"the name of a man{' or a word that we know' if keywords else ''}", [*names, *keywords])
    words.take(spell(man.name))
    return man


def read_other(position: TrenchesPosition, words: Words, man: Man) -> Man:
    other = read_man(position, words)
    if other is man:
        raise Unreadable(f"{man.name} cannot attack himself. Name the other man.")
    return other


def read_new_name(position: TrenchesPosition, words: Words) -> str:
    name = words.new_name("the man", [*position.men, *position.gone], _NO_NAMES)
    if len(position.men) + len(position.gone) >= limits.PIECES:
        raise Unreadable(f"A record has at most {limits.PIECES:,} men.")
    return name


def read_standing(words: Words) -> tuple[str, bool]:
    """His rank, and whether he is a loader."""
    rank = words.accept(*RANKS)
    loader = bool(words.accept("loader"))
    return rank or words.accept(*RANKS) or "", loader


def read_kit(
    words: Words, name: str, nation: str, area: str, standing: tuple[str, bool], *, arrived: bool = False
) -> ManPlaced:
    """Read `[with ITEM…]`, and give the man so equipped."""
    items = []
    if words.accept("with"):
        items.append(words.keyword(ITEMS, "an item"))
        while not words.done and words.peek() not in ("by", "because"):
            words.accept("and")
            items.append(words.keyword(ITEMS, "an item"))
        words.offered += ITEMS
    if nation == "raider":
        items += [item for item in _RAIDERS_KIT if item not in items]
    return ManPlaced(name, nation, area, *standing, tuple(items), arrived)


@dataclass(slots=True)
class Particulars:
    """What a line says after its target."""

    roll: Faces = ()
    vs: Faces = ()
    ammo: Faces = ()
    damage: Faces = ()
    modifier: int | None = None
    lands: str = ""
    # What the table remembers in place of a die, or None if the line does not say. No `hit` is a miss.
    hit: tuple[str, ...] | None = None
    passed: bool | None = None


def read_particulars(
    step: Step, words: Words, sides: int, allowed: tuple[str, ...] = (), due: tuple[str, ...] = ("roll",)
) -> Particulars:
    """Read `roll` and the other allowed keywords, each at most once and in any order.

    From memory, dice that are `due` and left out are forgotten ones.
    """
    given, left, keys = Particulars(), ["roll", *allowed], words.keys
    while words.at < len(keys):
        key = keys[words.at]
        if not (keyword := key if key in left else verb_among(_SPELLINGS.get(key, key), left)):
            break
        left.remove(words.take(keyword))
        if keyword == "modifier":
            given.modifier = words.number("a modifier", -99, 99)
        elif keyword == "lands":
            if words.peek() in ("in", "on"):
                words.at += 1
            given.lands = read_area(step.position, words)
        else:
            words.skip_filler()
            setattr(given, keyword, words.faces(sides if keyword == "roll" else 10))
    else:
        words.offered += left
    for keyword in due if step.options.from_memory else ():
        setattr(given, keyword, getattr(given, keyword) or (None,))
    return given


def read_outcome(
    step: Step, words: Words, given: Particulars, target: str = "", *, damage: bool = False
) -> None:
    """A bare `hit` is on `target` or, with none, means `passed`. `damage` dice may follow it."""
    if None not in given.roll + given.vs + given.ammo and not step.position.unknown:
        if not words.done and verb_among(words.peek(), ("hit", "miss", "passed", "failed")):
            raise Unreadable(f"The dice give the outcome. Remove “{words.peek()}”, or put ? for a die.")
        return
    if words.done:
        words.offered += ("hit", "miss")
    elif verb := verb_among(words.peek(), ("hit", "miss")):
        words.verb((verb,))
        given.hit = _read_victims(step.position, words) if verb == "hit" else ()
        if verb == "hit" and not given.hit:
            given.hit, given.passed = ((target,), None) if target else (None, True)
    if test := words.accept("passed", "failed"):
        given.passed = test == "passed"
    if damage and not given.damage and words.accept("damage"):
        given.damage = words.faces(10)


def _read_victims(position: TrenchesPosition, words: Words) -> tuple[str, ...]:
    victims = []
    while not words.done and (
        find_man(position, words) or words.peek() not in ("passed", "failed", "damage")
    ):
        victims.append(read_man(position, words).name)
    return tuple(victims)


def read_man_and_kit(position: TrenchesPosition, words: Words, nation: str) -> ManPlaced:
    """What follows the nation in `french NAME [officer] [loader] at AREA [with ITEM…]`."""
    name = read_new_name(position, words)
    standing = read_standing(words)
    if name.lower() in (*RANKS, "loader") and standing == ("", False):
        raise Unreadable(f"“{name}” could be his name or what he is. Put a name before it.")
    words.keyword(("at",), "“at” and his area")
    return read_kit(words, name, nation, read_area(position, words), standing)
