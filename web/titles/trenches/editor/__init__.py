"""How a table of The Trench Cleaners is set up by pointing."""

from collections.abc import Iterator

from markupsafe import Markup

from domain.titles.trenches.position import TrenchesPosition
from web.drawing.editor import Editor, Sheet, Target, Tool
from web.drawing.view import Scene
from web.titles.trenches.board import draw_board
from web.titles.trenches.editor.palette import PALETTE
from web.titles.trenches.editor.sheets import sheet_of


class TrenchesEditor(Editor[TrenchesPosition]):
    # We do not hold the game's own map, so this is only somewhere to begin.
    blank = "map 9 by 12"
    palette = PALETTE

    def board(self, scene: Scene, tool: Tool[TrenchesPosition]) -> Markup:
        return draw_board(scene)

    def sheet(self, position: TrenchesPosition, target: Target) -> Sheet:
        return sheet_of(position, target)

    def advice(self, position: TrenchesPosition) -> Iterator[str]:
        sides = {man.side for man in position.everyone()}
        lacks = {
            "There is no map yet.": not position.columns,
            "There is no German yet.": "defender" not in sides,
            "There is no attacker yet.": "attacker" not in sides,
            "There is no blue area for attackers to arrive on.": not position.areas("blue"),
            "There is no exit area for attackers to leave by.": not (
                position.areas("exit") or position.night
            ),
        }
        return (advice for advice, lacking in lacks.items() if lacking)


EDITOR = TrenchesEditor()
