"""The men. Shape tells their nation, the face their weapon, and badges their rank and state."""

from collections import Counter
from collections.abc import Iterable, Iterator
from copy import copy
from functools import lru_cache, partial
from typing import NamedTuple

from markupsafe import Markup

from adjudicator.engine.notation.spelling import listing
from adjudicator.titles.trenches.knowledge import lost, states
from domain.titles.trenches.position import Man, TrenchesPosition
from domain.titles.trenches.subjects import fault_of, item_of, pin_of
from web.drawing import symbols as common
from web.drawing import tokens
from web.drawing.markup import NOTHING, element, join, remembered, statement
from web.drawing.shapes import Point, group, label, path
from web.drawing.symbols import symbol
from web.drawing.tokens import Spot, arrange, badge
from web.titles.trenches import symbols
from web.titles.trenches.layout import box_of, tray_slot
from web.titles.trenches.news import News

# What a token and its name take up, alone in an area and shoulder to shoulder.
_SLOT, _SHARED_SLOT = (54, 56), (43, 52)
_NAME_AT, _NAME_SIZE = Point(0, 26), 16
_BODIES = {
    "french": tokens.ROUND,
    "american": path("body", "M0-22 22-6 14 19h-28L-22-6z"),
    "raider": path("body", "M-19-19h38V3C19 13 10 18 0 22-10 18-19 13-19 3z"),
    "german": tokens.SQUARE,
}
_RANKS = {"officer": common.STAR, "veteran": symbols.CHEVRONS}
# His token shows the first of these that he has: what sets him apart, before what everybody carries.
_TELLING = (
    *("camera", "machinegun", "flamethrower", "chauchat", "mp18", "trenchgun", "launcher", "flare"),
    *("rifle", "pistol", "bag", "grenade", "cutters"),
)


class Look(NamedTuple):
    """All that shows on a token."""

    nation: str
    item: str = ""
    rank: str = ""
    loader: bool = False
    wounded: bool = False
    # `jammed` or `empty`.
    fault: str = ""
    primed: str = ""
    # Whether the record leaves his state open.
    unsure: bool = False

    @classmethod
    def of(cls, position: TrenchesPosition, man: Man) -> "Look":
        """Nothing shows that the record leaves open."""
        name, is_open = man.name, position.is_open
        item = next((i for i in _TELLING if i in man.items and not is_open(item_of(name, i))), "")
        faults = [
            f for weapon in man.faults for f in man.faults[weapon] if not is_open(fault_of(name, weapon, f))
        ]
        primed = next((pin.item for pin in man.pins if not is_open(pin_of(name, pin.item))), "")
        unsure = len(states(position, man)) > 1
        wounded = man.wounded and not unsure
        return cls(man.nation, item, man.rank, man.loader, wounded, max(faults, default=""), primed, unsure)


class Seat(NamedTuple):
    man: Man
    spot: Spot
    # The width that his name may take, at the token's scale.
    room: float


Drawn = tuple[Markup, list[Seat]]


def draw_men(
    position: TrenchesPosition, men: Iterable[Man], news: News
) -> tuple[list[Markup], dict[str, Seat]]:
    areas: dict[str, dict[str, Man]] = {}
    for man in men:
        areas.setdefault(man.area, {})[man.name] = man
    draw = partial(_draw_fellows, position) if position.unknown else _draw_known_fellows
    drawn = [draw(area, fellows, news.about(fellows)) for area, fellows in areas.items()]
    return [art for art, _ in drawn], {one.man.name: one for _, seats in drawn for one in seats}


def _draw_fellows(position: TrenchesPosition, area: str, fellows: dict[str, Man], news: News | None) -> Drawn:
    # Men who share an area may lean a little over its edges.
    floor, slot = (box_of(area).inset(-4), _SHARED_SLOT) if len(fellows) > 1 else (box_of(area), _SLOT)
    places = zip(sorted(fellows), arrange(len(fellows), floor, slot, 1), strict=True)
    seats = [Seat(copy(fellows[name]), spot, room) for name, (spot, room) in places]
    return join(draw_man(position, *one, news or News()) for one in seats), seats


# A token asks the position only for what it leaves open.
_draw_known_fellows = remembered(partial(_draw_fellows, TrenchesPosition()))


def seat_in_tray(men: Iterable[Man], columns: int, rows: int) -> Iterator[Seat]:
    """Those whose place is unknown wait under the map."""
    for place, man in enumerate(men):
        yield Seat(man, *arrange(1, tray_slot(place, columns, rows), _SLOT, 1)[0])


@lru_cache(maxsize=1024)
def token(look: Look) -> Markup:
    face = symbols.item_symbol(look.item) if look.item else symbols.HELMET
    return element("g", look.nation, _BODIES[look.nation], symbol(face), *_badges(look))


def _badges(look: Look) -> Iterator[Markup]:
    if look.rank:
        yield badge("rank", tokens.NORTH_WEST, _RANKS[look.rank])
    if look.wounded:
        yield badge("harm", tokens.NORTH_EAST, common.WOUND)
    elif look.unsure:
        yield badge("plain", tokens.NORTH_EAST, text="?")
    if look.fault:
        yield badge("warn", tokens.SOUTH_EAST, text="J" if look.fault == "jammed" else "0")
    if look.primed:
        yield badge("harm", tokens.SOUTH_WEST, symbols.item_symbol(look.primed))
    elif look.loader:
        yield badge("plain", tokens.SOUTH_WEST, symbols.ROUNDS)


def hit_mark(hits: int) -> Markup:
    tally = label("", str(hits), Point(0, 0), 13) if hits > 1 else NOTHING
    return group("hit", Point(6, -14), symbol(common.BURST, scale=1.15, classes=""), tally)


def condition(position: TrenchesPosition, man: Man) -> str:
    who = " ".join(filter(None, (symbols.NATIONS[man.nation], man.rank, "loader" * man.loader)))
    state = symbols.FATES.get(man.fate, "wounded" * man.wounded)
    if len(possible := states(position, man)) > 1:
        words = [symbols.FATES.get(one, one) for one in possible]
        state = listing(words, "or") if len(words) < 4 else "state unknown"
    return (f"{who}, place unknown" if lost(position, man) else f"{who} at {man.area}") + (
        f", {state}" if state else ""
    )


def inventory(position: TrenchesPosition, man: Man) -> dict[str, str]:
    """The words for each kind of item that he has, such as `grenade ×2 (primed)`."""
    words = {}
    for item, count in Counter(man.items).items():
        so = " and ".join([*man.faults.get(item, ()), *["primed"] * bool(man.pin(item))])
        if position.is_open(item_of(man.name, item)):
            so = "when last seen"
        words[item] = symbols.item_word(item) + f" ×{count}" * (count > 1) + f" ({so})" * bool(so)
    return words


def question(man: Man, look: Look, news: News) -> str:
    """The statement that a player who points at this man most likely wants explained."""
    if man.fate:
        so = man.fate
    elif news.hits[man.name]:
        so = f"hits {news.hits[man.name]}"
    elif look.fault:
        so = next(f"{look.fault} {weapon}" for weapon, faults in man.faults.items() if look.fault in faults)
    elif look.primed:
        so = f"primed {look.primed}"
    elif man.wounded or look.unsure or man.name in news.spared:
        so = man.state
    else:
        so = "has camera" if look.item == "camera" else f"at {man.area}"
    return statement("{} " + so, man.name)


def draw_man(position: TrenchesPosition, man: Man, spot: Spot, room: float, news: News) -> Markup:
    """A ghost, if he has left play."""
    name, look = man.name, Look.of(position, man)
    return tokens.stand(
        name,
        "" if lost(position, man) else man.area,
        spot,
        token(look),
        tokens.fate_mark(exited=man.fate == "exited") if man.fate else NOTHING,
        hit_mark(news.hits[name]) if news.hits[name] else NOTHING,
        tokens.spared_badge() if name in news.spared and not news.hits[name] else NOTHING,
        tokens.flag_badge(news.flagged.get(name)),
        tokens.name_tag(name, _NAME_AT, _NAME_SIZE, spot.scale, room),
        description=", ".join([f"{name}: {condition(position, man)}", *inventory(position, man).values()]),
        why=question(man, look, news),
        ghost=bool(man.fate),
        changed=name in news.changed,
    )
