"""Beside the board: each commando's card, and the objectives."""

from collections import Counter
from typing import NamedTuple

from markupsafe import Markup

from adjudicator.titles.sabotage import knowledge
from adjudicator.titles.sabotage.names import item_word
from domain.titles.sabotage import subjects
from domain.titles.sabotage.position import (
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
from web.titles.sabotage.news import open_aspects
from web.titles.sabotage.pieces import likeness, question


class Card(NamedTuple):
    piece: Piece
    portrait: Markup
    state: str
    why: str | None
    # Each item's name in a statement, its symbol, its word and how many.
    items: list[tuple[str, Markup, str, int]]
    # Left this turn, and in a whole turn. None if the record leaves that open.
    actions: tuple[int, int] | None
    # Of his wounds, saved actions and items, those that it leaves open.
    unknown: set[str]


def draw_panel(scene: Scene) -> Markup:
    position: SabotagePosition = scene.position
    everyone = (*position.pieces.values(), *position.gone.values())
    carded = (piece for piece in everyone if piece.is_friend or piece.kind == OBJECTIVE)
    # By kind and name, so that no card moves when its piece leaves play.
    pieces = sorted(carded, key=lambda piece: (piece.kind, piece.name))
    return render(
        "sabotage/panel.html",
        friends=[_card(position, piece, _state(position, piece)) for piece in pieces if piece.is_friend],
        objectives=[
            _card(position, piece, _progress(position, piece)) for piece in pieces if piece.kind == OBJECTIVE
        ],
        actor=scene.judgement.actor,
        result=position.result,
        wound=icon(WOUND),
    )


def _card(position: SabotagePosition, piece: Piece, state: str) -> Card:
    items = [
        (item, icon(symbols.item_symbol(item)), item_word(item), count)
        for item, count in Counter(piece.items).items()
    ]
    aspects = {"wounds": subjects.wounds, "saved": subjects.saved, "actions": subjects.actions}
    unknown = {name for name, subject in aspects.items() if position.is_open(subject(piece.name))}
    unknown |= {"items"} if position.is_open(subjects.held(piece.name, "")) else set()
    return Card(
        piece,
        portrait(likeness(piece, open_aspects(position, piece)), ghost=bool(piece.fate) and not piece.used),
        state,
        question(piece),
        items,
        None
        if unknown & {"wounds", "actions"}
        else (position.actions_of(piece), position.actions_a_turn(piece)),
        unknown,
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
