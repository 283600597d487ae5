"""The map: its areas and coordinates, and the markers and dropped items that lie on it."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache

from markupsafe import Markup

from domain.titles.trenches.grid import area_at
from domain.titles.trenches.position import TrenchesPosition
from domain.titles.trenches.subjects import dropped_in, marker_in
from web.drawing import symbols as common
from web.drawing.markup import NOTHING, class_list, element, join, remembered, title
from web.drawing.shapes import ORIGIN, Box, Point, group, label, path, rect
from web.drawing.symbols import symbol
from web.titles.trenches import symbols
from web.titles.trenches.layout import AREA, BAND, box_of, centre_of

_WORDS = {
    "round": "round",
    "trench": "trench",
    "blue": "blue numbered area",
    "red": "red numbered area",
    "exit": "exit area",
    "wire": "barbed wire",
    "trunk": "tree trunk",
    "surprise": "Surprise marker",
    "plane": "the plane",
    "gas": "gas",
}
# Ends the name of a marker that lay there when it was last seen.
_UNSURE = "?"
_WORDS |= {marker + _UNSURE: f"perhaps {words}" for marker, words in _WORDS.items()}
# So that no feature is told by its colour alone. Each is drawn on from the middle of its area.
_PATTERNS = {
    "trench": "m-14-14h28m-33 9h38m-38 10h38m-33 9h28",
    "blue": "m-21-21h13l-13 13z",
    "red": "m-21-21h15v4h-11v11h-4zm42 42h-15v-4h11v-11h4z",
    "exit": "m-13-4h13v-7l13 11-13 11v-7h-13z",
}
# From the ground up. The uppermost in an area is the one to ask about.
MARKERS = {
    "trunk": symbol(symbols.TRUNK, classes="trunk"),
    "wire": path("wire", symbols.WIRE),
    "plane": symbol(symbols.PLANE, classes="plane"),
    "surprise": element(
        "g", "surprise", rect("", Box.around(ORIGIN, 26, 26), 6), symbol(common.QUESTION, scale=0.75)
    ),
    "gas": element(
        "g", "gas", symbol(common.CLOUD, scale=1.9, classes=""), symbol(common.GAS, Point(0, 1), 0.75)
    ),
}

# The areas that have each feature or marker; or the items that lie in each area.
Survey = tuple[tuple[str, tuple[str, ...]], ...]


def draw_ground(position: TrenchesPosition) -> Markup:
    layers = list(position.features.items())
    for marker, areas in position.markers.items():
        unsure = (
            [area for area in areas if position.is_open(marker_in(marker, area))] if position.unknown else []
        )
        layers += [(marker, [area for area in areas if area not in unsure]), (marker + _UNSURE, unsure)]
    survey = tuple((trait, tuple(areas)) for trait, areas in layers)
    piles: Iterable[tuple[str, Collection[str]]] = position.dropped.items()
    if position.unknown:
        piles = [(a, [i for i in items if not position.is_open(dropped_in(a, i))]) for a, items in piles]
    dropped = tuple((area, tuple(items)) for area, items in piles if items)
    return _draw_ground(position.columns, position.rows, survey, dropped)


@lru_cache(maxsize=32)
def _draw_ground(columns: int, rows: int, survey: Survey, dropped: Survey) -> Markup:
    traits: dict[str, tuple[str, ...]] = {}
    for trait, areas in survey:
        traits |= {area: (*traits.get(area, ()), trait) for area in areas}
    having, lying = dict(survey), dict(dropped)
    every = _areas(columns, rows)
    return join(
        [
            _coordinates(columns, rows),
            trench_bed(having.get("trench", ())),
            element("g", "areas", *(draw_area(a, traits.get(a, ()), lying.get(a, ())) for a in every)),
            *(pattern(feature, having.get(feature, ())) for feature in _PATTERNS),
            *_markers(having),
            *(pile(items, centre_of(area).moved(14, 14)) for area, items in dropped),
        ]
    )


@lru_cache(maxsize=32)
def _areas(columns: int, rows: int) -> list[str]:
    return [area_at(column, row) for row in range(1, rows + 1) for column in range(1, columns + 1)]


def _markers(having: dict[str, tuple[str, ...]]) -> Iterator[Markup]:
    for marker in MARKERS:
        for area, count in Counter(having.get(marker, ())).items():
            yield _marker(marker, area, count)
        for area in dict.fromkeys(having.get(marker + _UNSURE, ())):
            yield unsure_marker(marker, centre_of(area))


def unsure_marker(marker: str, at: Point) -> Markup:
    return group("marker is-unsure", at, MARKERS[marker], label("name", "?", Point(14, -13), 20))


@lru_cache(maxsize=32)
def _coordinates(columns: int, rows: int) -> Markup:
    letters = [(area_at(n, 1)[0], Point((n - 0.5) * AREA, -BAND / 2)) for n in range(1, columns + 1)]
    numbers = [(str(n), Point(-BAND / 2, (n - 0.5) * AREA)) for n in range(1, rows + 1)]
    return element("g", "coordinates", *(label("", text, at, 14) for text, at in letters + numbers))


@lru_cache(maxsize=8192)
def draw_area(
    area: str, traits: tuple[str, ...], items: tuple[str, ...] = (), *, live: bool = True
) -> Markup:
    """One that is not `live`, as in the legend, cannot be tapped."""
    words = [
        *(_WORDS[trait] for trait in dict.fromkeys(traits)),
        *(f"dropped {symbols.item_word(i)}" for i in items),
    ]
    uppermost = next((marker for marker in reversed(MARKERS) if marker in traits), None)
    centre, corner = centre_of(area), box_of(area).inset(1).point(0, 0)
    round_ = "round" in traits
    shape = {"cx": centre.x, "cy": centre.y, "r": AREA / 2 - 1} if round_ else {"d": f"M{corner}h46v46h-46z"}
    return element(
        "circle" if round_ else "path",
        class_list(**{feature: feature in traits for feature in _PATTERNS}),
        title(f"{area}: {', '.join(words)}" if words else area) if live else NOTHING,
        **shape,
        data_target=area if live else None,
        data_kind="place" if live else None,
        data_why=uppermost and f"{uppermost} at {area}",
    )


@remembered
def trench_bed(areas: Sequence[str]) -> Markup:
    """Under the areas, so that a trench of round ones reads as one line."""
    squares = "".join(f"M{box_of(area).point(0, 0)}h{AREA}v{AREA}h-{AREA}z" for area in areas)
    return path("trench-bed", squares) if areas else NOTHING


@remembered
def pattern(feature: str, areas: Sequence[str]) -> Markup:
    outline = "".join(f"M{centre_of(area)}{_PATTERNS[feature]}" for area in areas)
    return path(f"pattern is-{feature}", outline) if areas else NOTHING


@lru_cache(maxsize=1024)
def _marker(marker: str, area: str, count: int) -> Markup:
    tally = label("name", f"×{count}", Point(13, -15), 13) if count > 1 else NOTHING
    return group("marker", centre_of(area), MARKERS[marker], tally)


@remembered
def pile(items: Sequence[str], at: Point) -> Markup:
    """Only the uppermost shows: the camera, if it lies there."""
    shown = "camera" if "camera" in items else items[0]
    return group(
        "pile", at, rect("", Box.around(ORIGIN, 17, 17), 3), symbol(symbols.item_symbol(shown), scale=0.55)
    )
