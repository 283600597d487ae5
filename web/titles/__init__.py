"""Each game's board, panel and editor. Titles never import each other."""

from functools import cache
from importlib import import_module
from typing import Any

from markupsafe import Markup

from domain.titles import GAMES
from web.drawing.editor import Editor
from web.drawing.view import GameView, Scene


@cache
def view_of(game: str) -> GameView:
    if game not in GAMES:
        raise KeyError(game)
    view: GameView = import_module(f"web.titles.{game}").VIEW
    return view


def draw(scene: Scene) -> Markup:
    return view_of(scene.timeline.game).board(scene)


@cache
def editor_of(game: str) -> Editor[Any]:
    editor: Editor[Any] = import_module(f"web.titles.{game}.editor").EDITOR
    return editor
