"""The tokens. Shape tells them apart: friends are round, soldiers square, Goliaths six-sided."""

from collections.abc import Iterator
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from markupsafe import Markup

from adjudicator.engine.notation.spelling import counted, listing
from domain.core.verdict import Verdict
from domain.titles.sabotage.position import BARREL, COMMANDO, ESCORT, EXITED, GOLIATH, OBJECTIVE, Piece
from web.drawing import symbols as common
from web.drawing import tokens
from web.drawing.markup import NOTHING, class_list, element, remembered, statement
from web.drawing.shapes import Point, circle, path
from web.drawing.symbols import symbol
from web.drawing.tokens import Spot, badge
from web.titles.sabotage import symbols
from web.titles.sabotage.news import News

_NAME_AT, _NAME_SIZE = Point(0, 31), 16

_BODIES = {
    COMMANDO: tokens.ROUND,
    ESCORT: tokens.ROUND,
    GOLIATH: path("body", "M-13-18h26L23 0 13 18h-26L-23 0z"),
    OBJECTIVE: path("body", "M0-22 22 0 0 22-22 0z"),
    BARREL: path("body", "M-12-19h24q6 19 0 38h-24q-6-19 0-38z"),
}
_SHADOW = circle("shadow", tokens.RADIUS + 3.5)
_HOOPS = path("ink", "M-14-13h28v2h-28zM-14 11h28v2h-28z")


class Look(NamedTuple):
    """All that shows on a token."""

    kind: str
    visible: bool = False
    masked: bool = False
    disguised: bool = False
    wounds: int = 0
    critical: bool = False
    active: bool = False
    sentry: bool = False
    goal: str = ""
    used: bool = False
    # What the record leaves open. None of that is drawn as if it were known.
    unknown: tuple[str, ...] = ()

    @classmethod
    def of(cls, piece: Piece, unknown: tuple[str, ...] = ()) -> "Look":
        look = cls(*_TRAITS(piece))
        if not unknown:
            return look
        return look._replace(
            visible=look.visible and "stealth" not in unknown,
            masked=look.masked and "mask" not in unknown,
            active=look.active and "activity" not in unknown,
            unknown=unknown,
        )

    @property
    def is_friend(self) -> bool:
        return self.kind in (COMMANDO, ESCORT)


class Marks(NamedTuple):
    """What the step did to a piece, and what the record leaves open about it."""

    changed: bool = False
    spared: bool = False
    flagged: Verdict | None = None
    unknown: tuple[str, ...] = ()

    @staticmethod
    def of(name: str, news: News) -> "Marks":
        if not (name in news.changed or name in news.spared or news.flagged or news.unknown):
            return _UNMARKED
        return Marks(
            name in news.changed, name in news.spared, news.flagged.get(name), news.unknown.get(name, ())
        )


_UNMARKED = Marks()
_TRAITS = attrgetter(*Look._fields[:-1])


@lru_cache(maxsize=1024)
def token(look: Look) -> Markup:
    family = look.kind if look.kind in _BODIES else "soldier"
    classes = class_list(family, visible=look.visible, active=look.active)
    shadow = _SHADOW if look.is_friend and not look.visible and "stealth" not in look.unknown else NOTHING
    return element("g", classes, shadow, _BODIES.get(look.kind, tokens.SQUARE), _face(look), *_badges(look))


def _face(look: Look) -> Markup:
    if look.kind == BARREL:
        return _HOOPS + symbol(common.GAS, scale=0.75)
    if look.kind == OBJECTIVE:
        return symbol(symbols.GOALS.get(look.goal, symbols.TARGET), scale=0.9)
    return symbol(symbols.UNIFORM if look.disguised else symbols.KINDS[look.kind][1])


def _badges(look: Look) -> Iterator[Markup]:
    if look.visible and look.is_friend:
        yield badge("visible", tokens.NORTH_WEST, symbols.EYE)
    if look.unknown and not look.visible:
        yield badge("plain", tokens.NORTH_WEST, common.QUESTION)
    elif look.sentry:
        yield badge("plain", tokens.NORTH_WEST, symbols.FLAG)
    if look.masked:
        yield badge("mask", tokens.SOUTH_WEST, symbols.MASK)
    if look.critical:
        yield badge("harm", tokens.NORTH_EAST, common.PLUS)
    elif look.wounds:
        yield badge("harm", tokens.NORTH_EAST, text=str(look.wounds))
    if look.active:
        yield badge("visible", tokens.NORTH_EAST, symbols.BOLT)
    if look.used:
        yield badge("done", tokens.NORTH_EAST, common.TICK)


def likeness(piece: Piece, unknown: tuple[str, ...] = ()) -> Markup:
    art = token(Look.of(piece, unknown))
    return art + tokens.fate_mark(exited=piece.fate == EXITED) if piece.fate and not piece.used else art


@lru_cache(maxsize=1024)
def describe(look: Look) -> str:
    traits = {
        f"objective to {look.goal}" if look.kind == OBJECTIVE else symbols.KINDS[look.kind][0]: True,
        "visible" if look.visible else "stealthy": look.is_friend and "stealth" not in look.unknown,
        "active" if look.active else "inactive": look.kind == GOLIATH and "activity" not in look.unknown,
        "in uniform": look.disguised,
        "masked": look.masked,
        "sentry": look.sentry,
        counted(look.wounds, "wound"): look.wounds,
        "critical": look.critical,
        "used": look.used,
        f"{listing(look.unknown)} unknown": look.unknown,
    }
    return ", ".join(trait for trait, holds in traits.items() if holds)


def question(piece: Piece, *, spared: bool = False) -> str | None:
    """The statement that a player who points at this piece most likely wants explained."""
    if piece.used:
        return statement("{} used", piece.name)
    if piece.fate or spared:
        return statement("{} exited" if piece.fate == EXITED else "{} eliminated", piece.name)
    if piece.critical:
        return statement("{} critical", piece.name)
    if piece.is_friend:
        return statement("{} visible" if piece.visible else "{} stealthy", piece.name)
    if piece.is_goliath:
        return statement("{} active", piece.name)
    return statement("{} at {}", piece.name, piece.tile) if piece.tile else None


@remembered
def draw_piece(piece: Piece, spot: Spot, caption: str, room: float, marks: Marks) -> Markup:
    """A ghost, if it has left play. `caption` is written under it, in `room` at the token's own scale."""
    name, spared = piece.name, marks.spared
    look = Look.of(piece, marks.unknown)
    state = piece.fate or ("place unknown" * bool(piece.maybe_at)) or ("spared" if spared else "")
    return tokens.stand(
        name,
        piece.tile,
        spot,
        likeness(piece, look.unknown),
        tokens.spared_badge() if spared else NOTHING,
        tokens.flag_badge(marks.flagged),
        tokens.name_tag(caption, _NAME_AT, _NAME_SIZE, spot.scale, room) if caption else NOTHING,
        description=f"{name}: {describe(look)}" + (f", {state}" if state else ""),
        why=question(piece, spared=spared),
        ghost=bool(piece.fate),
        changed=marks.changed,
    )
