"""How a table of V-Sabotage is set up by pointing."""

from collections.abc import Iterator

from markupsafe import Markup

from domain.titles.sabotage.position import OBJECTIVE, OPEN, SabotagePosition
from web.drawing.editor import Editor, Sheet, Target, Tool
from web.drawing.view import Scene
from web.titles.sabotage.editor.board import draw_board
from web.titles.sabotage.editor.palette import PALETTE
from web.titles.sabotage.editor.sheets import sheet_of


class SabotageEditor(Editor[SabotagePosition]):
    blank = "terrain Terrain-1"
    palette = PALETTE

    def board(self, scene: Scene, tool: Tool[SabotagePosition]) -> Markup:
        return draw_board(scene, {*tool.takes, *tool.then})

    def sheet(self, position: SabotagePosition, target: Target) -> Sheet:
        return sheet_of(position, target)

    def advice(self, position: SabotagePosition) -> Iterator[str]:
        tiles = position.tiles.values()
        pieces = (*position.pieces.values(), *position.gone.values())
        lacks = {
            "There is no tile yet.": not tiles,
            "There is no commando yet.": not position.commandos(),
            "There is no objective, so the game cannot be won.": all(p.kind != OBJECTIVE for p in pieces),
            "There is no open trap door for commandos to enter or leave by.": all(
                tile.trapdoor != OPEN for tile in tiles
            ),
            "There is no entrance for enemy reinforcements.": not any(tile.entrance for tile in tiles),
        }
        return (advice for advice, lacking in lacks.items() if lacking)


EDITOR = SabotageEditor()
