"""The questions that several verbs ask to finish a line: its dice, and how many of them hit."""

from collections.abc import Generator, Sequence
from typing import Any

from adjudicator.engine.choices import Dice, Pick, Question
from adjudicator.engine.notation.spelling import spell
from adjudicator.engine.notation.words import Faces
from adjudicator.engine.options import Options
from adjudicator.titles.sabotage.casualties import wounds_to_spare
from adjudicator.titles.sabotage.names import KIND_NAMES, all_alike
from adjudicator.titles.sabotage.terms import D6, how_many
from domain.titles.sabotage.position import Piece

_HOW_MANY_DICE = {str(number): how_many(number, "die", "dice") for number in range(1, 7)}


def ask_dice(what: str, dice: int | None, needed: int) -> Generator[Question, Any, Faces]:
    if dice is None:
        dice = int((yield Pick(f"How many dice does {what} roll?", _HOW_MANY_DICE)))
    faces: Faces = (yield Dice(f"Roll for {what}: {needed} or more hits.", D6, dice, needed)) if dice else ()
    return faces


def ask_hits(faces: Faces, needed: int) -> Generator[Question, Any, int]:
    known = sum(face is not None and face >= needed for face in faces)
    if None not in faces:
        return known
    possible = range(known, known + faces.count(None) + 1)
    answers = {str(hits): how_many(hits, "hit").capitalize() for hits in possible}
    return int((yield Pick("How many hits were there?", answers)))


def with_outcome(line: str, victims: Sequence[Piece]) -> str:
    return f"{line} hit {' '.join(spell(victim.name) for victim in victims)}" if victims else f"{line} miss"


def ask_victims(
    options: Options, hits: int, present: Sequence[Piece], friends: Sequence[Piece]
) -> Generator[Question, Any, list[Piece]]:
    soldiers = [piece for piece in present if piece.is_soldier]
    barrels = [piece for piece in present if piece.is_barrel]
    wounds = [friend for friend in friends for _ in range(wounds_to_spare(options, friend))]
    victims: list[Piece] = []
    for left in range(hits, 0, -1):
        if soldiers:
            pool = soldiers[:1] if left >= len(soldiers) + bool(barrels) else soldiers + barrels
        else:
            pool = wounds[:1] if left >= len(wounds) else wounds
        victim = yield from _one_of(pool or barrels, optional=not pool)
        if victim is None:
            break
        victims.append(victim)
        next(group for group in (soldiers, wounds, barrels) if victim in group).remove(victim)
    return victims


def _one_of(pool: Sequence[Piece], *, optional: bool) -> Generator[Question, Any, Piece | None]:
    by_answer = {spell(piece.name): piece for piece in pool}
    if not pool or (len(by_answer) == 1 and not optional):
        return pool[0] if pool else None
    answers = {answer: _label(piece) for answer, piece in by_answer.items()}
    if optional:
        return by_answer.get((yield Pick("Use a spare hit on a barrel?", {"-": "No, lose it", **answers})))
    return by_answer[
        (yield Pick("Who takes this hit?", answers, next(iter(answers)) if all_alike(pool) else ""))
    ]


def _label(piece: Piece) -> str:
    kind = KIND_NAMES.get(piece.kind)
    return f"{piece.name} ({'masked ' * piece.masked}{kind})" if kind else piece.name
