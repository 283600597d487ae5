"""Set-up lines: reading them, and writing those that lay a position out again."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from adjudicator.engine.errors import Unreadable
from adjudicator.engine.notation.spelling import spell
from adjudicator.engine.notation.words import Words, verb_among
from adjudicator.titles.trenches.flags import Step
from adjudicator.titles.trenches.man_statements import PREDICATES
from adjudicator.titles.trenches.reading import (
    find_man,
    read_areas,
    read_man_and_kit,
)
from adjudicator.titles.trenches.statements import KEYWORDS, read_statement
from domain.titles.trenches.facts import AreasMarked, MapDrawn
from domain.titles.trenches.grid import MOST_COLUMNS, MOST_ROWS, area_at, coordinates
from domain.titles.trenches.position import FEATURES, NATIONS, Man, TrenchesPosition

_DECLARATIONS = ("map", "square", *FEATURES, *NATIONS)
_SPANS_PER_LINE = 100


def read_line(step: Step, words: Words) -> None:
    position = step.position
    man = find_man(position, words)
    keyword = verb_among(words.peek(), _DECLARATIONS)
    if keyword and not (man and words.peek(1) in PREDICATES):
        words.verb((keyword,))
        _declare(step, keyword, words)
    elif man or words.peek() in ("not", *KEYWORDS):
        true = not words.accept("not")
        statement = read_statement(position, words)
        words.end()
        statement.impose(step, true, "")
    else:
        expected = [*_DECLARATIONS, *KEYWORDS, *(spell(man.name) for man in position.everyone()), "turn"]
        words.refuse("the start of a set-up line", expected)


def _declare(step: Step, keyword: str, words: Words) -> None:
    position = step.position
    if keyword == "map":
        _draw_map(step, words)
    elif keyword in NATIONS:
        step.keep(read_man_and_kit(position, words, keyword))
    else:
        step.keep(AreasMarked(keyword, tuple(dict.fromkeys(read_areas(position, words)))))


def _draw_map(step: Step, words: Words) -> None:
    # If this line is unreadable, those that name areas are not to blame.
    words.declared = "map"
    columns = words.number("the number of columns", 1, MOST_COLUMNS)
    words.keyword(("by",), "“by” and the number of rows")
    rows = words.number("the number of rows", 1, MOST_ROWS)
    position = step.position
    in_use = position.features or position.markers or position.everyone() or position.grenades
    if (in_use or position.dropped) and (columns < position.columns or rows < position.rows):
        raise Unreadable("The map is already in use, so it cannot shrink. Keep one `map` line.")
    step.keep(MapDrawn(columns, rows))


def describe(position: TrenchesPosition) -> Iterator[str]:
    if not position.columns:
        return
    yield f"map {position.columns} by {position.rows}"
    for feature in FEATURES:
        yield from _spanned(feature, position.areas(feature))
    for marker, areas in position.markers.items():
        yield from _spanned(f"{marker} at", areas)
    yield from _spanned("grenade at", [grenade.area for grenade in position.grenades if grenade.area])
    for man in position.everyone():
        yield from _describe_man(man)
    for area, piles in position.dropped.items():
        for item, pile in piles.items():
            yield " ".join(("dropped", *[item] * pile.count, "at", area, *pile.faults))
    if position.flare:
        yield f"flare {position.flare}"
    if position.score:
        yield f"score {position.score}"


def _spanned(start: str, areas: Iterable[str]) -> Iterator[str]:
    """Lines that name these areas, with each run down a column as one rectangle."""
    spans = []
    places = enumerate(sorted(map(coordinates, areas)))
    for _, run in groupby(places, key=lambda place: (place[1][0], place[1][1] - place[0])):
        first, *rest = (area_at(*place) for _, place in run)
        spans.append(f"{first}-{rest[-1]}" if rest else first)
    for at in range(0, len(spans), _SPANS_PER_LINE):
        yield " ".join((start, *spans[at : at + _SPANS_PER_LINE]))


def _describe_man(man: Man) -> Iterator[str]:
    name = spell(man.name)
    kit = ("with", *man.items) if man.items and not man.fallen else ()
    yield " ".join(filter(None, (man.nation, name, man.rank, "loader" * man.loader, "at", man.area, *kit)))
    if man.wounded:
        yield f"{name} wounded"
    if not man.fate:
        yield from (f"{name} {fault} {weapon}" for weapon, faults in man.faults.items() for fault in faults)
        yield from (f"{name} primed {pin.item}" for pin in man.pins if pin.item in man.items)
        return
    if man.fallen and man.nation == "raider":
        # What he dropped is laid out with the rest that lies on the ground.
        yield from (f"not {name} has {item}" for item in ("pistol", "cutters"))
    yield f"{name} {man.fate}"
