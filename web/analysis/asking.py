"""A "why?" as a page shows it: the answer or the refusal, and what else there is to ask."""

import re
from dataclasses import dataclass, field
from html import unescape

from adjudicator.analysis import Explanation, piece_named, questions_about, why
from adjudicator.engine.errors import NotFound, Unreadable
from adjudicator.engine.notation.spelling import spell
from adjudicator.engine.notation.words import Words
from adjudicator.titles import ruleset_of
from web.drawing.view import Scene
from web.titles import view_of

_ASKABLE = re.compile(r'<[^<>]*\sdata-why="([^"]*)"')


@dataclass
class Asking:
    typed: str
    answer: Explanation | None = None
    error: str = ""
    # The piece that the question names, and other statements about it.
    piece: str = ""
    related: list[str] = field(default_factory=list)
    # Every piece, in play or not, and whatever else the board lets one ask about.
    pieces: list[str] = field(default_factory=list)
    others: list[str] = field(default_factory=list)


def ask(scene: Scene, typed: str) -> Asking:
    """`typed` is a statement, just a piece's name, or nothing."""
    asking = Asking(typed.strip())
    timeline = scene.timeline
    pieces = ruleset_of(timeline.game).pieces(scene.position)
    on_show = [(statement, Words(statement).find(pieces)) for statement in _on_show(scene)]
    asking.pieces = [spell(piece) for piece in pieces]
    asking.others = [statement for statement, piece in on_show if not piece]
    try:
        asking.piece = piece_named(timeline, scene.number, asking.typed) or ""
        if asking.piece:
            shown = [statement for statement, piece in on_show if piece == asking.piece]
            asking.related = list(
                dict.fromkeys(questions_about(timeline, scene.number, asking.piece) + shown)
            )
        only_a_name = asking.piece and len(Words(asking.typed).keys) == 1
        if statement := next(iter(asking.related), "") if only_a_name else asking.typed:
            asking.answer = why(timeline, scene.options, statement, scene.number)
            asking.related = [other for other in asking.related if other != asking.answer.statement]
    except (Unreadable, NotFound) as error:
        asking.error = str(error)
    return asking


def _on_show(scene: Scene) -> list[str]:
    view = view_of(scene.timeline.game)
    return list(dict.fromkeys(map(unescape, _ASKABLE.findall(f"{view.board(scene)}{view.panel(scene)}"))))
