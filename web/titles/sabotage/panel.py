"""Beside the board: each commando's card, and the objectives."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from markupsafe import Markup

from adjudicator.titles.sabotage import knowledge
from adjudicator.titles.sabotage.names import item_word
from domain.titles.sabotage import subjects
from domain.titles.sabotage.position import (
    COMMANDO,
    DESTROY,
    ELIMINATED,
    ESCORT,
    EXITED,
    OBJECTIVE,
    PROTECT,
    Piece,
    SabotagePosition,
)
from web.drawing.frame import portrait
from web.drawing.markup import remembered, render
from web.drawing.symbols import WOUND, icon
from web.drawing.view import Scene
from web.titles.sabotage import symbols
from web.titles.sabotage.news import open_aspects
from web.titles.sabotage.pieces import likeness, question

_OPEN_NOTES: dict[str, Callable[[str], str]] = {
    "wounds": subjects.wounds,
    "saved": subjects.saved,
    "actions": subjects.actions,
    "items": lambda name: subjects.held(name, ""),
}


class Card(NamedTuple):
    piece: Piece
    acting: bool
    state: str
    # Left this turn, and in a whole turn. None if the record leaves that open.
    actions: tuple[int, int] | None
    # What it leaves open on his token, and among the notes on his card.
    aspects: tuple[str, ...]
    unknown: list[str]


def draw_panel(scene: Scene) -> Markup:
    position: SabotagePosition = scene.position
    everyone = (*position.pieces.values(), *position.gone.values())
    carded = (piece for piece in everyone if piece.kind in (COMMANDO, ESCORT, OBJECTIVE))
    # By kind and name, so that no card moves when its piece leaves play.
    pieces = sorted(carded, key=lambda piece: (piece.kind, piece.name))
    cards = [(piece, _draw_card(_card(position, piece, scene.judgement.actor))) for piece in pieces]
    return render(
        "sabotage/panel.html",
        friends=[card for piece, card in cards if piece.is_friend],
        objectives=[card for piece, card in cards if not piece.is_friend],
        result=position.result,
    )


def _card(position: SabotagePosition, piece: Piece, actor: str) -> Card:
    aspects = open_aspects(position, piece) if position.unknown else ()
    if not piece.is_friend:
        return Card(piece, False, _progress(position, piece), None, aspects, [])
    unknown, actions = [], None
    if position.unknown:
        unknown = [note for note, subject in _OPEN_NOTES.items() if position.is_open(subject(piece.name))]
    if "wounds" not in unknown and "actions" not in unknown:
        actions = position.actions_of(piece), position.actions_a_turn(piece)
    return Card(piece, piece.name == actor, _state(position, piece), actions, aspects, unknown)


@remembered
def _draw_card(card: Card) -> Markup:
    piece = card.piece
    return render(
        "sabotage/card.html",
        card=card,
        portrait=portrait(likeness(piece, card.aspects), ghost=bool(piece.fate) and not piece.used),
        why=question(piece),
        items=[
            (item, icon(symbols.item_symbol(item)), item_word(item), count)
            for item, count in Counter(piece.items).items()
        ],
        wound=icon(WOUND),
    )


def _state(position: SabotagePosition, piece: Piece) -> str:
    if piece.maybe_at and not piece.fate:
        return "Place unknown"
    if position.is_open(subjects.life(piece.name)):
        return "Fate unknown"
    if piece.fate:
        return "Got out" if piece.fate == EXITED else piece.fate.capitalize()
    if not piece.tile:
        return "Not yet on the board"
    seen = knowledge.visible(position, piece)
    state = (
        "Critical"
        if piece.critical
        else "Visible"
        if seen is True
        else "Visible or not"
        if seen
        else "Stealthy"
    )
    disguised = knowledge.disguised(position, piece) is True
    return f"{state} at {piece.tile}" + ", in uniform" * disguised + ", masked" * piece.masked


def _progress(position: SabotagePosition, objective: Piece) -> str:
    if objective.used:
        return "Used: done"
    if position.is_open(subjects.life(objective.name)):
        return f"To {objective.goal}: not known"
    if objective.fate == ELIMINATED:
        return "Destroyed: done" if objective.goal == DESTROY else "Destroyed: failed"
    if objective.fate:
        return "Protected" if objective.goal == PROTECT else "Gone with its terrain"
    return f"To {objective.goal}, at {objective.tile}"
