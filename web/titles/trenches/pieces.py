"""The men. Shape tells their nation, the face their weapon, and badges their rank and state."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from markupsafe import Markup

from domain.titles.trenches.position import Man
from web.drawing import symbols as common
from web.drawing import tokens
from web.drawing.markup import NOTHING, element, statement
from web.drawing.shapes import Point, group, label, path
from web.drawing.symbols import symbol
from web.drawing.tokens import Spot, arrange, badge
from web.titles.trenches import symbols
from web.titles.trenches.layout import box_of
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

    @classmethod
    def of(cls, man: Man) -> "Look":
        item = next((item for item in _TELLING if item in man.items), "")
        fault = max((fault for faults in man.faults.values() for fault in faults), default="")
        return cls(
            man.nation, item, man.rank, man.loader, man.wounded, fault, man.pins[0].item if man.pins else ""
        )


class Seat(NamedTuple):
    man: Man
    spot: Spot
    # The width that his name may take, at the token's scale.
    room: float


def seat(men: Iterable[Man]) -> Iterator[Seat]:
    areas: dict[str, list[Man]] = {}
    for man in men:
        areas.setdefault(man.area, []).append(man)
    for area, fellows in areas.items():
        # Men who share an area may lean a little over its edges.
        floor, slot = (box_of(area).inset(-4), _SHARED_SLOT) if fellows[1:] else (box_of(area), _SLOT)
        fellows.sort(key=lambda man: man.name)
        for man, (spot, room) in zip(fellows, arrange(len(fellows), floor, slot, 1), strict=True):
            yield Seat(man, spot, room)


@lru_cache(maxsize=1024)
def token(look: Look) -> Markup:
    face = symbols.item_symbol(look.item) if look.item else symbols.HELMET
    return element("g", look.nation, _BODIES[look.nation], symbol(face), *_badges(look))


def _badges(look: Look) -> Iterator[Markup]:
    if look.rank:
        yield badge("rank", tokens.NORTH_WEST, _RANKS[look.rank])
    if look.wounded:
        yield badge("harm", tokens.NORTH_EAST, common.WOUND)
    if look.fault:
        yield badge("warn", tokens.SOUTH_EAST, text="J" if look.fault == "jammed" else "0")
    if look.primed:
        yield badge("harm", tokens.SOUTH_WEST, symbols.item_symbol(look.primed))
    elif look.loader:
        yield badge("plain", tokens.SOUTH_WEST, symbols.ROUNDS)


def hit_mark(hits: int) -> Markup:
    tally = label("", str(hits), Point(0, 0), 13) if hits > 1 else NOTHING
    return group("hit", Point(6, -14), symbol(common.BURST, scale=1.15, classes=""), tally)


def condition(man: Man) -> str:
    who = " ".join(filter(None, (symbols.NATIONS[man.nation], man.rank, "loader" * man.loader)))
    state = symbols.FATES.get(man.fate, "wounded" * man.wounded)
    return f"{who} at {man.area}" + (f", {state}" if state else "")


def inventory(man: Man) -> dict[str, str]:
    """The words for each kind of item that he has, such as `grenade ×2 (primed)`."""
    words = {}
    for item, count in Counter(man.items).items():
        states = " and ".join([*man.faults.get(item, ()), *["primed"] * bool(man.pin(item))])
        words[item] = symbols.item_word(item) + f" ×{count}" * (count > 1) + f" ({states})" * bool(states)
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
    elif man.wounded or man.name in news.spared:
        so = man.state
    else:
        so = "has camera" if look.item == "camera" else f"at {man.area}"
    return statement("{} " + so, man.name)


def draw_man(man: Man, spot: Spot, room: float, news: News) -> Markup:
    """A ghost, if he has left play."""
    name, look = man.name, Look.of(man)
    return tokens.stand(
        name,
        man.area,
        spot,
        token(look),
        tokens.fate_mark(exited=man.fate == "exited") if man.fate else NOTHING,
        hit_mark(news.hits[name]) if news.hits[name] else NOTHING,
        tokens.spared_badge() if name in news.spared and not news.hits[name] else NOTHING,
        tokens.flag_badge(news.flagged.get(name)),
        tokens.name_tag(name, _NAME_AT, _NAME_SIZE, spot.scale, room),
        description=", ".join([f"{name}: {condition(man)}", *inventory(man).values()]),
        why=question(man, look, news),
        ghost=bool(man.fate),
        changed=name in news.changed,
    )
