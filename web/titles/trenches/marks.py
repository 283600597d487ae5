"""The paths, lines of fire, grenades and fights of one step."""

from collections.abc import Iterator, Mapping, Sequence
from math import dist

from markupsafe import Markup

from adjudicator.titles.trenches.fire_table import face_needed
from adjudicator.titles.trenches.knowledge import lost
from domain.titles.trenches.facts import ShotFired, ShotSpread
from domain.titles.trenches.position import Grenade, TrenchesPosition
from web.drawing import symbols as common
from web.drawing.markup import class_list, element, join, title
from web.drawing.shapes import Box, Point, arc, arrow, circle, group, path, plate, polyline, rect, text_width
from web.drawing.symbols import symbol
from web.titles.trenches import symbols
from web.titles.trenches.layout import AREA, box_of, centre_of
from web.titles.trenches.news import News
from web.titles.trenches.pieces import Seat

_PLATE = 15
_CLEAR = 19
# How many areas a plate may slide along its line of fire, best first.
_ALONG = (0, -1, 1, -1.6, 1.6)


def draw_under(news: News) -> Iterator[Markup]:
    """What lies on the ground, under the men."""
    yield from (rect("wash", box_of(area).inset(1), 4) for area in sorted(news.areas))
    yield from map(spread, news.spreads)
    yield from (shell_mark(centre_of(area)) for area in news.shells)
    for move in news.moves:
        if move.path[-1] != move.origin or move.path[1:]:
            way = [centre_of(area) for area in (move.origin, *move.path)]
            yield circle("footprint", 6, way[0])
            yield arrow("move" if move.traced else "move is-untraced", way, short=_CLEAR, head=15)
    for drift in news.drifts:
        if drift.area not in ("", drift.origin):
            yield arrow("drift", [centre_of(drift.origin), centre_of(drift.area)], short=_CLEAR, head=13)


def draw_over(
    position: TrenchesPosition, seats: Mapping[str, Seat], news: News, view: Box
) -> Iterator[Markup]:
    def where(man: str, area: str) -> Point:
        return seats[man].spot.at if man in seats and seats[man].man.area == area else centre_of(area)

    for shot in news.shots:
        if lost(position, position.man(shot.man), position.man(shot.target)):
            continue
        start, end, odds = where(shot.man, shot.origin), where(shot.target, shot.aim), _odds(shot)
        men = [one.spot.at for one in seats.values()]
        yield arrow("shot", [start.towards(end, min(13, dist(start, end) / 5)), end], short=12, head=13)
        yield plate("is-shot", odds, _clear_spot(start, end, odds, men, view), _PLATE)
    for throw in news.throws:
        start, aim = where(throw.man, throw.origin), centre_of(throw.aim)
        yield aim_mark(aim)
        if throw.aim != throw.origin and throw.man in seats:
            yield arc("throw", start, aim, short=_CLEAR, head=13)
    for landed in news.landed:
        if landed.aim and landed.area not in ("", landed.aim):
            yield arrow("drift", [centre_of(landed.aim), _lying_at(landed.area)], short=11, head=11)
    yield from (_draw_grenade(position, grenade) for grenade in dict.fromkeys(position.grenades))
    for fight in news.fights:
        if fight.man in seats and fight.opponent in seats:
            yield fight_mark(seats[fight.man].spot.at, seats[fight.opponent].spot.at)
    if news.flare_from:
        yield flare_mark(centre_of(news.flare_from).moved(-16, -22))


def _odds(shot: ShotFired) -> str:
    if shot.needed is not None:
        return f"distance {shot.distance} · needs {shot.needed}+"
    return f"distance {shot.distance}" + " · out of range" * (face_needed(shot.weapon, shot.distance) is None)


def _clear_spot(start: Point, end: Point, words: str, men: Sequence[Point], view: Box) -> Point:
    """Beside a line of fire and on the map, where a plate with these words hides fewest men."""
    half = (text_width(words, _PLATE) + _PLATE) / 2
    middle, aside = start.halfway(end), half + AREA * 0.55
    shifts: list[tuple[float, float]]
    if abs(end.y - start.y) > abs(end.x - start.x):
        shifts = [(side * aside, along * AREA) for along in _ALONG for side in (1, -1)]
    else:
        shifts = [(along * AREA, side * AREA * 0.85) for along in _ALONG for side in (-1, 1)]
    room = Box(view.x + half, view.y + _PLATE, view.width - 2 * half, view.height - 2 * _PLATE)

    def hidden_from(at: Point) -> int:
        return sum(abs(man.x - at.x) < half + 16 and abs(man.y - at.y) < 32 for man in men)

    return min((room.nearest(middle.moved(*shift)) for shift in shifts), key=hidden_from)


def spread(fact: ShotSpread) -> Markup:
    aim = centre_of(fact.aim)
    rays = "".join(polyline([aim, centre_of(area)]) for area in fact.areas)
    return element(
        "g", "spread", *(rect("", box_of(area).inset(2), 6) for area in fact.areas), path("", rays)
    )


def shell_mark(at: Point) -> Markup:
    return symbol(common.BURST, at, 2.6, classes="burst")


def aim_mark(at: Point) -> Markup:
    return group("aim", at, circle("", 23), path("", "M0-29v10M0 29V19M-29 0h10M29 0H19"))


def grenade_mark(item: str, *, astray: bool = False) -> Markup:
    face = common.QUESTION if astray else symbols.item_symbol(item)
    return join([symbol(common.BURST, scale=1.35, classes="burst"), symbol(face, scale=0.65)])


def _lying_at(area: str) -> Point:
    return centre_of(area).moved(-11, 9)


def _draw_grenade(position: TrenchesPosition, grenade: Grenade) -> Markup:
    what = symbols.item_word(grenade.item).capitalize()
    if not grenade.area:
        words = f"{what} aimed at {grenade.aim}: the record does not say where it landed"
    elif grenade.aim in ("", grenade.area):
        words = f"{what} at {grenade.area}"
    else:
        words = f"{what} at {grenade.area}, aimed at {grenade.aim}"
    area = grenade.area or grenade.aim
    mark = grenade_mark(grenade.item, astray=not grenade.area)
    classes = class_list("grenade", underfoot=bool(position.men_in(area)))
    return group(classes, _lying_at(area), title(words), mark, data_at=area, data_why=f"grenade at {area}")


def fight_mark(one: Point, other: Point) -> Markup:
    """Between the two men, with a line to each if they stand apart."""
    reach = polyline([one.towards(other, _CLEAR), other.towards(one, _CLEAR)])
    sabres = group("fight", one.halfway(other), circle("", 12), symbol(symbols.SABRES, scale=0.72))
    return path("reach", reach) + sabres if dist(one, other) > AREA else sabres


def flare_mark(at: Point) -> Markup:
    return group("flare", at, circle("", 26), symbol(symbols.FLARE, scale=1.3))
