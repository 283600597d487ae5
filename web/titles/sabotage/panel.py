"""Beside the board: each commando's card, and the objectives."""

from collections import Counter
from typing import NamedTuple

from markupsafe import Markup

from adjudicator.titles.sabotage.names import item_word
from domain.titles.sabotage.position import (
    ACTIONS_A_TURN,
    DESTROY,
    ELIMINATED,
    EXITED,
    OBJECTIVE,
    PROTECT,
    Piece,
    SabotagePosition,
)
from web.drawing.frame import portrait
from web.drawing.markup import render
from web.drawing.symbols import WOUND, icon
from web.drawing.view import Scene
from web.titles.sabotage import symbols
from web.titles.sabotage.pieces import likeness, question


class Card(NamedTuple):
    piece: Piece
    portrait: Markup
    state: str
    why: str | None
    # Each item's name in a statement, its symbol, its word and how many.
    items: list[tuple[str, Markup, str, int]]


def draw_panel(scene: Scene) -> Markup:
    position: SabotagePosition = scene.position
    everyone = (*position.pieces.values(), *position.gone.values())
    carded = (piece for piece in everyone if piece.is_friend or piece.kind == OBJECTIVE)
    # By kind and name, so that no card moves when its piece leaves play.
    pieces = sorted(carded, key=lambda piece: (piece.kind, piece.name))
    return render(
        "sabotage/panel.html",
        friends=[_card(piece, _state(piece)) for piece in pieces if piece.is_friend],
        objectives=[_card(piece, _progress(piece)) for piece in pieces if piece.kind == OBJECTIVE],
        actor=scene.judgement.actor,
        result=position.result,
        actions_a_turn=ACTIONS_A_TURN,
        wound=icon(WOUND),
    )


def _card(piece: Piece, state: str) -> Card:
    items = [
        (item, icon(symbols.item_symbol(item)), item_word(item), count)
        for item, count in Counter(piece.items).items()
    ]
    return Card(
        piece,
        portrait(likeness(piece), ghost=bool(piece.fate) and not piece.used),
        state,
        question(piece),
        items,
    )


def _state(piece: Piece) -> str:
    if piece.fate:
        return "Got out" if piece.fate == EXITED else piece.fate.capitalize()
    if not piece.tile:
        return "Not yet on the board"
    state = "Critical" if piece.critical else "Visible" if piece.visible else "Stealthy"
    return f"{state} at {piece.tile}" + ", in uniform" * piece.disguised + ", masked" * piece.masked


def _progress(objective: Piece) -> str:
    if objective.used:
        return "Used: done"
    if objective.fate == ELIMINATED:
        return "Destroyed: done" if objective.goal == DESTROY else "Destroyed: failed"
    if objective.fate:
        return "Protected" if objective.goal == PROTECT else "Gone with its terrain"
    return f"To {objective.goal}, at {objective.tile}"
