"""How V-Sabotage is drawn."""

from markupsafe import Markup

from web.sabotage.board import draw_board
from web.sabotage.legend import draw_legend
from web.sabotage.panel import draw_panel
from web.view import GameView, Scene


class SabotageView(GameView):
    stylesheets = ("css/board.css", "css/sabotage.css")

    def board(self, scene: Scene) -> Markup:
        return draw_board(scene)

    def panel(self, scene: Scene) -> Markup:
        return draw_panel(scene)

    def legend(self) -> Markup:
        return draw_legend()


VIEW = SabotageView()
