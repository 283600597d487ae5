"""The board. In a real game this is `web/titles/duel`."""

from tests.duel.position import SQUARES, place
from web.drawing.frame import diagram, figure_of
from web.drawing.markup import NOTHING, element, statement
from web.drawing.shapes import Box, label, rect
from web.drawing.view import GameView

SIZE = 60


class DuelView(GameView):
    stylesheets = ("drawing/static/board.css",)

    def board(self, scene):
        boxes = {square: Box(SIZE * at, 0, SIZE, SIZE) for at, square in enumerate(SQUARES)}
        layers = [
            element("g", "", rect("", box), data_target=name, data_kind="place")
            for name, box in boxes.items()
        ]
        for name, square in scene.position.squares.items():
            if not scene.position.is_open(place(name)):
                why, token = statement("{} at {}", name, square), label("", name, boxes[square].centre, 16)
                layers.append(
                    element("g", "", token, data_target=name, data_kind="piece", data_at=square, data_why=why)
                )
        strip = figure_of(
            Box(0, 0, SIZE * len(SQUARES), SIZE), layers, caption=[], summary="The strip", zoom=1
        )
        return diagram("duel", [strip], "")

    def panel(self, scene):
        return NOTHING

    def legend(self):
        return NOTHING


VIEW = DuelView()
