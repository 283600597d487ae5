"""The board: a drawing for each terrain, so that several can wrap on a narrow screen."""

from collections.abc import Iterator, Sequence

from markupsafe import Markup

from adjudicator.engine.notation.spelling import counted, listing
from adjudicator.engine.unknown import Truth
from adjudicator.titles.sabotage import knowledge
from domain.titles.sabotage.position import UNKNOWN, Piece, SabotagePosition, Terrain, Tile
from web.drawing import symbols as common
from web.drawing.frame import diagram, figure_of, notice
from web.drawing.markup import class_list, element, statement
from web.drawing.shapes import Box
from web.drawing.view import Scene
from web.titles.sabotage import marks, symbols
from web.titles.sabotage.chips import chips_on, draw_chips
from web.titles.sabotage.crowd import Seat, draw_crowd
from web.titles.sabotage.layout import Layout, lay_out
from web.titles.sabotage.links import draw_links
from web.titles.sabotage.news import News, news_of
from web.titles.sabotage.tiles import draw_tile, standing_room

# Pixels to a unit, where there is room.
_ZOOM = 1.25
# Beyond this many, a terrain scrolls sideways on a phone rather than shrink.
_MOST_COLUMNS = 6
# Terrains that are wider than this, for their height, are larger one above another than side by side.
_LANDSCAPE = 1.3
_LOST_ABREAST, _LOST_ROWS, _LOST_SLOT, _LOST_ZOOM = 8, 2, 68, 0.8


def draw_board(scene: Scene) -> Markup:
    position: SabotagePosition = scene.position
    news = news_of(scene)
    tiles: dict[str, list[Tile]] = {
        name: [] for name, land in position.terrains.items() if not land.dismantled
    }
    for tile in position.standing_tiles():
        tiles[tile.terrain].append(tile)
    layouts = {name: lay_out(laid) for name, laid in tiles.items()}
    figures = [
        _draw_terrain(position.terrains[name], tiles[name], layouts[name], scene, news) for name in tiles
    ]
    if lost := [piece for piece in position.pieces.values() if piece.maybe_at]:
        figures.append(_draw_lost(lost, news))
    views = [layout.view for layout in layouts.values()]
    abreast = len(views) > 2 or sum(view.width for view in views) < _LANDSCAPE * sum(
        view.height for view in views
    )
    classes = "sabotage with-tray" if lost and len(views) == 1 else "sabotage"
    return diagram(classes, figures, "No terrain is on the table.", abreast=abreast)


def _draw_terrain(
    terrain: Terrain, tiles: Sequence[Tile], layout: Layout, scene: Scene, news: News
) -> Markup:
    position: SabotagePosition = scene.position
    return figure_of(
        layout.view,
        terrain_layers(tiles, layout, scene, news),
        caption=list(_caption(terrain, position, news)),
        summary=_summary(terrain, tiles, position),
        zoom=_ZOOM,
        wide=layout.columns > _MOST_COLUMNS,
        classes=class_list(alarmed=knowledge.alarmed(position, terrain.name) is True),
    )


def _draw_lost(pieces: Sequence[Piece], news: News) -> Markup:
    """Those whose place is unknown stand beside the board, not where they were last seen."""
    rows = -(-len(pieces) // _LOST_ABREAST)
    tray = Box(0, 0, _LOST_SLOT * min(max(len(pieces), 4), _LOST_ABREAST), _LOST_SLOT * min(rows, _LOST_ROWS))
    return figure_of(
        tray,
        [draw_crowd(pieces, tray, news)[0]],
        caption=[notice("", common.QUESTION, "Place unknown")],
        summary=f"The record does not show the place of {listing(piece.name for piece in pieces)}.",
        zoom=_LOST_ZOOM,
        classes="is-tray",
    )


def terrain_layers(tiles: Sequence[Tile], layout: Layout, scene: Scene, news: News) -> list[Markup]:
    position: SabotagePosition = scene.position
    floors, fixtures, crowds = [], [], []
    seats: dict[str, Seat] = {}
    for tile in tiles:
        box = layout.boxes[tile.name]
        floors.append(draw_tile(tile, box, scene.readings, changed=tile.name in news.tiles))
        if chips := tuple(chips_on(tile, position)):
            fixtures.append(draw_chips(chips, box))
        if tile.pieces or tile.name in news.ghosts:
            pieces = position.on(tile) + [position.gone[name] for name in news.ghosts.get(tile.name, ())]
            crowd, seated = draw_crowd(pieces, standing_room(box, chips=bool(chips)), news)
            crowds.append(crowd)
            seats |= seated
    return [
        *floors,
        *draw_links(tiles, layout, news, position),
        *marks.draw_blasts(layout, news),
        *fixtures,
        *crowds,
        *marks.draw_moves(layout, seats, news),
        *marks.draw_attacks(layout, seats, news),
    ]


def _caption(terrain: Terrain, position: SabotagePosition, news: News) -> Iterator[Markup]:
    yield element("b", "art-title", terrain.name)
    if (direction := position.direction_on(terrain.name)) == UNKNOWN:
        yield notice("", common.QUESTION, "Event")
    elif direction:
        yield notice(f"is-{direction}", common.EXIT, f"Event {direction}")
    alarmed = knowledge.alarmed(position, terrain.name)
    yield notice(
        class_list(alarm=alarmed is True, changed=terrain.name in news.alarms),
        symbols.BELL,
        "Alarm on" if alarmed is True else "Alarm unknown" if alarmed else "No alarm",
        statement("alarm {}", terrain.name),
    )


def _summary(terrain: Terrain, tiles: Sequence[Tile], position: SabotagePosition) -> str:
    pieces = [piece for tile in tiles for piece in position.on(tile)]
    enemies = counted(sum(piece.is_enemy for piece in pieces), "enemy", "enemies")
    alarmed = knowledge.alarmed(position, terrain.name)
    seen = {p.name: knowledge.visible(position, p) for p in pieces if p.is_friend}
    sentences = [
        f"{terrain.name}: {counted(len(tiles), 'tile')}, {enemies}, alarm {_word(alarmed, 'on', 'off')}",
        *(
            f"{p.name} is {_word(seen[p.name], 'visible', 'stealthy')} at {p.tile}"
            for p in pieces
            if p.is_friend
        ),
        *(
            f"{p.name} is active at {p.tile}"
            for p in pieces
            if p.active and knowledge.active(position, p) is True
        ),
        *(
            f"Gas at {tile.name}"
            for tile in tiles
            if tile.gas is not None and knowledge.gassed(position, tile) is True
        ),
        *(f"Smoke at {tile.name}" for tile in tiles if tile.smoke),
    ]
    return ". ".join(sentences) + "."


def _word(truth: Truth, so: str, not_so: str) -> str:
    return so if truth is True else f"{so} or {not_so}" if truth else not_so
