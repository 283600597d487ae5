"""How The Trench Cleaners is drawn."""

from markupsafe import Markup

from web.trenches.board import draw_board
from web.trenches.legend import draw_legend
from web.trenches.panel import draw_panel
from web.view import GameView, Scene


class TrenchesView(GameView):
    stylesheets = ("css/board.css", "css/trenches.css")

    def board(self, scene: Scene) -> Markup:
        return draw_board(scene)

    def panel(self, scene: Scene) -> Markup:
        return draw_panel(scene)

    def legend(self) -> Markup:
        return draw_legend()


VIEW = TrenchesView()
