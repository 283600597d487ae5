"""The arrows and blasts of one step, on one terrain."""

from collections.abc import Iterator, Mapping, Sequence
from math import dist

from markupsafe import Markup

from domain.titles.sabotage.piece_facts import Attacked
from web.drawing.markup import element
from web.drawing.shapes import Box, Point, arc, arrow, group, path, plate, shortened, star
from web.drawing.tokens import Spot
from web.titles.sabotage.crowd import Seat
from web.titles.sabotage.layout import Layout
from web.titles.sabotage.news import News

_FIREBALL, _CORE = star(11, 60, 36), star(8, 34, 20)


def blast(at: Point, scale: float = 1) -> Markup:
    return group("blast", at, path("", _FIREBALL), path("core", _CORE), scale=scale)


def draw_blasts(layout: Layout, news: News) -> Iterator[Markup]:
    return (
        blast(box.centre, max(box.width, box.height) / 130)
        for name, box in layout.boxes.items()
        if name in news.blasts
    )


def draw_moves(layout: Layout, seats: Mapping[str, Seat], news: News) -> Iterator[Markup]:
    """One arrow for all who went the same way, to the nearest of them."""
    ways: dict[tuple[str, str], list[str]] = {}
    for move in news.moves:
        if move.origin != move.destination:
            ways.setdefault((move.origin, move.destination), []).append(move.piece)
    occupied = {seat.piece.tile for seat in seats.values()}
    for (left, entered), movers in ways.items():
        origin, destination = layout.boxes.get(left), layout.boxes.get(entered)
        if destination:
            ends = [_spot(mover, entered, destination, seats) for mover in movers]
            yield _arrival(origin, destination, ends, from_edge=left in occupied)
        elif origin:
            yield arrow("move", [origin.point(0.5, 0.25), origin.point(0.5, 0).moved(0, -12)], head=18)


def _arrival(origin: Box | None, destination: Box, ends: Sequence[Spot], *, from_edge: bool) -> Markup:
    """From the middle of a tile, an arrow would seem to come from whoever still stands there."""
    start = origin.centre if origin else destination.point(0.5, 0).moved(0, -10)
    end = min(ends, key=lambda spot: dist(start, spot.at))
    if origin and from_edge:
        start = start.towards(end.at, origin.width * 0.4)
    return arrow("move", [start, end.at], short=end.radius + 3, head=18)


def draw_attacks(layout: Layout, seats: Mapping[str, Seat], news: News) -> Iterator[Markup]:
    arrows = (drawn for attack in news.attacks for drawn in _draw_attack(attack, layout, seats, news))
    return iter(dict.fromkeys(arrows))


def _draw_attack(attack: Attacked, layout: Layout, seats: Mapping[str, Seat], news: News) -> Iterator[Markup]:
    origin, target = layout.boxes.get(attack.origin), layout.boxes.get(attack.target)
    if origin and target:
        start = _spot(attack.piece, attack.origin, origin, seats)
        end = _spot(_victim(attack, seats, news), attack.target, target, seats)
        if start.at != end.at:
            yield arc("shot", start.at, end.at, short=min(start.radius, end.radius) + 2)
    elif origin:
        yield _far_shot(
            _spot(attack.piece, attack.origin, origin, seats), origin, f"at {attack.target}", out=True
        )
    elif target:
        end = _spot(_victim(attack, seats, news), attack.target, target, seats)
        yield _far_shot(end, target, f"from {attack.origin or attack.piece}", out=False)


def _far_shot(spot: Spot, box: Box, words: str, *, out: bool) -> Markup:
    """One end of a shot between terrains."""
    sign = box.point(0.5, 0).moved(0, -3)
    near, far = spot.at.towards(sign, spot.radius), sign.moved(0, 10)
    shot = arrow("shot", [near, far] if out else [far, near])
    return element("g", "", shot, plate("is-shot", shortened(words, 13, box.width - 12), sign, 13))


def _victim(attack: Attacked, seats: Mapping[str, Seat], news: News) -> str:
    """The first on the target tile to be harmed, else one who was spared, else ""."""
    present = {name for name, seat in seats.items() if seat.piece.tile == attack.target} - {attack.piece}
    return next((name for name in (*news.harmed, *sorted(news.spared)) if name in present), "")


def _spot(piece: str, tile: str, box: Box, seats: Mapping[str, Seat]) -> Spot:
    """Where the piece stands, or the middle of the tile if it is not there."""
    seat = seats.get(piece)
    return seat.spot if seat and seat.piece.tile == tile else Spot(box.centre, 0.8)
