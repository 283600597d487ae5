"""The board: the map, the men on it, and what the step did."""

from collections import Counter
from collections.abc import Iterator

from markupsafe import Markup

from adjudicator.engine.notation.spelling import counted
from adjudicator.titles.trenches.knowledge import lies, lost
from adjudicator.titles.trenches.photo import NIGHT_SIGHT
from domain.titles.trenches.position import TrenchesPosition
from domain.titles.trenches.subjects import FLARE
from web.drawing.frame import diagram, figure_of, notice
from web.drawing.markup import NOTHING, class_list, element
from web.drawing.shapes import label, rect
from web.drawing.view import Scene
from web.titles.trenches import marks, symbols
from web.titles.trenches.ground import draw_ground
from web.titles.trenches.layout import tray, view_of_map
from web.titles.trenches.news import news_of
from web.titles.trenches.pieces import draw_man, draw_men, seat_in_tray

# Pixels to a unit, where there is room.
_ZOOM = 1.5
# Beyond this many, the map scrolls rather than shrink.
_MOST_COLUMNS, _MOST_ROWS = 16, 20


def draw_board(scene: Scene) -> Markup:
    figures = [_draw_map(scene)] if scene.position.columns else []
    dark = scene.position.night and scene.position.flare != "lit"
    return diagram("trenches in-the-dark" if dark else "trenches", figures, "No map is on the table.")


def _draw_map(scene: Scene) -> Markup:
    position: TrenchesPosition = scene.position
    news = news_of(scene)
    men = [*position.men.values(), *(position.gone[name] for name in dict.fromkeys(news.ghosts))]
    astray = [man for man in men if lost(position, man)] if position.unknown else []
    view = view_of_map(position.columns, position.rows, len(astray))
    tokens, seats = draw_men(position, [man for man in men if man not in astray] if astray else men, news)
    waiting = seat_in_tray(astray, position.columns, position.rows)
    layers = [
        draw_ground(position),
        _draw_tray(position, len(astray)),
        *marks.draw_under(news),
        *tokens,
        *(draw_man(position, *one, news) for one in waiting),
        *marks.draw_over(position, seats, news, view),
    ]
    lit = position.flare == "lit"
    return figure_of(
        view,
        layers,
        caption=list(_caption(position)),
        summary=_summary(position),
        zoom=_ZOOM,
        wide=position.columns > _MOST_COLUMNS,
        classes=class_list(
            night=position.night and not lit, lit=position.night and lit, tall=position.rows > _MOST_ROWS
        ),
    )


def _draw_tray(position: TrenchesPosition, men: int) -> Markup:
    if not men:
        return NOTHING
    box = tray(men, position.columns, position.rows)
    heading = label("", "Place unknown", box.point(0.5, 0).moved(0, 13), 16, box.width)
    return element("g", "tray", rect("", box, 8), heading)


def _caption(position: TrenchesPosition) -> Iterator[Markup]:
    if position.night:
        lit = position.flare == "lit"
        yield notice("", symbols.MOON, "Night" if lit else f"Night: fire up to {NIGHT_SIGHT} areas")
        state = "unknown" if position.is_open(FLARE) else position.flare or "unused"
        why = f"flare {position.flare or 'lit'}"
        yield notice(class_list(flare=lit), symbols.FLARE, f"Flare {state}", why)


def _summary(position: TrenchesPosition) -> str:
    nations = Counter(man.nation for man in position.men.values())
    sentences = [
        f"A map of {position.columns} by {position.rows} areas",
        *(f"{symbols.NATIONS[nation]}: {counted(men, 'man', 'men')}" for nation, men in nations.items()),
        *(
            f"Gas at {area}"
            for area in dict.fromkeys(position.counters("gas"))
            if lies(position, "gas", area) is True
        ),
    ]
    if position.unknown and (astray := sum(bool(lost(position, man)) for man in position.men.values())):
        sentences.append(f"Place unknown: {counted(astray, 'man', 'men')}")
    if position.night:
        sentences.append("Night, lit by the flare" if position.flare == "lit" else "Night")
    return ". ".join(sentences) + "."
