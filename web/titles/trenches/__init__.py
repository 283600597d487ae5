"""How The Trench Cleaners is drawn."""

from markupsafe import Markup

from web.drawing.view import GameView, Scene
from web.titles.trenches.board import draw_board
from web.titles.trenches.legend import draw_legend
from web.titles.trenches.panel import draw_panel


class TrenchesView(GameView):
    stylesheets = ("drawing/static/board.css", "titles/trenches/static/trenches.css")

    def board(self, scene: Scene) -> Markup:
        return draw_board(scene)

    def panel(self, scene: Scene) -> Markup:
        return draw_panel(scene)

    def legend(self) -> Markup:
        return draw_legend()


VIEW = TrenchesView()
