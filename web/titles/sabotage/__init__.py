"""How V-Sabotage is drawn."""

from markupsafe import Markup

from web.drawing.view import GameView, Scene
from web.titles.sabotage.board import draw_board
from web.titles.sabotage.legend import draw_legend
from web.titles.sabotage.panel import draw_panel


class SabotageView(GameView):
    stylesheets = ("drawing/static/board.css", "titles/sabotage/static/sabotage.css")

    def board(self, scene: Scene) -> Markup:
        return draw_board(scene)

    def panel(self, scene: Scene) -> Markup:
        return draw_panel(scene)

    def legend(self) -> Markup:
        return draw_legend()


VIEW = SabotageView()
