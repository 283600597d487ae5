"""The questions that finish a line: its dice, and its victims where there is a real choice."""

from collections.abc import Generator, Sequence
from typing import Any

from adjudicator.engine import limits
from adjudicator.engine.choices import Dialogue, Dice, Pick, Question, spell_faces
from adjudicator.engine.notation.spelling import spell
from adjudicator.engine.notation.words import Faces
from adjudicator.engine.options import Options
from adjudicator.titles.sabotage import box, mortar
from adjudicator.titles.sabotage.casualties import wounds_to_spare
from adjudicator.titles.sabotage.dice import to_hit
from adjudicator.titles.sabotage.names import BOMBARDMENT, KIND_NAMES, SPOTTED, known_items, likeness
from adjudicator.titles.sabotage.terms import D6, counted
from domain.titles.sabotage.position import (
    GOLIATH,
    MAUSER,
    MP40,
    PARATROOPER,
    Piece,
    SabotagePosition,
    Tile,
    Weapon,
)

_HOW_MANY_DICE = {str(count): counted(count, "die", "dice") for count in range(1, 7)}

_NOBODY = "-"


def stealth_check(line: str, dice: int, needed: int) -> Dialogue:
    if dice > limits.DICE:
        faces: Faces = (None,)
    else:
        faces = yield Dice(f"Roll the stealth check: every die must show {needed} or more.", D6, dice, needed)
    line = f"{line} roll {spell_faces(faces)}"
    if None in faces and all(face is None or face >= needed for face in faces):
        outcome = yield Pick("How did the check go?", {"passed": "Passed", "failed": "Failed"})
        return f"{line} {outcome}"
    return line


def commando_shot(
    position: SabotagePosition, options: Options, line: str, shooter: Piece, weapon: Weapon, tile: Tile
) -> Dialogue:
    needed = to_hit(options, tile).needed
    faces = yield from _roll(f"the {weapon.name}", weapon.dice, needed)
    hits = yield from _hits(faces, needed)
    present = position.on(tile)
    revealed = None if weapon.silent else shooter
    friends = mortar.exposed(options, present, revealed) if weapon.name in mortar.SPILLING else []
    victims = yield from _victims(options, hits, present, friends)
    line = f"{line} roll {spell_faces(faces)}" if faces else line
    return _with_outcome(line, victims) if victims or None in faces else line


def enemy_shot(
    options: Options, line: str, target: Piece, dice: int | None, needed: int, rerolls: bool
) -> Dialogue:
    faces = yield from _roll("the enemy's shot", dice, needed)
    line = f"{line} roll {spell_faces(faces)}"
    if rerolls and any(face is not None and face < needed for face in faces):
        optional = options["paratrooper.must-reroll"] == "no"
        if not optional or (yield Pick("Did he reroll a die?", {"yes": "Yes", "no": "No"})) == "yes":
            again = yield Dice("Reroll one die that missed.", D6, 1, needed)
            line, faces = f"{line} reroll {spell_faces(again)}", faces + again
    if None not in faces:
        return line
    return _with_outcome(line, [target] * (yield from _hits(faces, needed)))


def _roll(what: str, dice: int | None, needed: int) -> Generator[Question, Any, Faces]:
    if dice is None:
        dice = int((yield Pick(f"How many dice does {what} roll?", _HOW_MANY_DICE)))
    faces: Faces = (yield Dice(f"Roll for {what}: {needed} or more hits.", D6, dice, needed)) if dice else ()
    return faces


def _hits(faces: Faces, needed: int) -> Generator[Question, Any, int]:
    known = sum(face is not None and face >= needed for face in faces)
    if None not in faces:
        return known
    possible = range(known, known + faces.count(None) + 1)
    answers = {str(hits): counted(hits, "hit").capitalize() for hits in possible}
    return int((yield Pick("How many hits were there?", answers)))


def _victims(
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
    distinct = list({likeness(piece): piece for piece in reversed(pool)}.values())[::-1]
    if not distinct or (len(distinct) == 1 and not optional):
        return distinct[0] if distinct else None
    by_answer = {spell(piece.name): piece for piece in distinct}
    answers = {answer: _label(piece) for answer, piece in by_answer.items()}
    if optional:
        return by_answer.get(
            (yield Pick("Use a spare hit on a barrel?", {_NOBODY: "No, lose it", **answers}))
        )
    return by_answer[(yield Pick("Who takes this hit?", answers))]


def _label(piece: Piece) -> str:
    kind = KIND_NAMES.get(piece.kind)
    return f"{piece.name} ({'masked ' * piece.masked}{kind})" if kind else piece.name


def _with_outcome(line: str, victims: Sequence[Piece]) -> str:
    return f"{line} hit {' '.join(spell(victim.name) for victim in victims)}" if victims else f"{line} miss"


def arrival(position: SabotagePosition, line: str) -> Dialogue:
    answers = {kind: KIND_NAMES[kind] for kind in (MAUSER, MP40)}
    if box.left_in_box(position, box.MASKED) > 0:
        answers |= {f"{kind} masked": f"{KIND_NAMES[kind]} with a gas mask" for kind in (MAUSER, MP40)}
    if box.left_in_box(position, box.SPECIALS) > 0:
        answers |= {kind: KIND_NAMES[kind].capitalize() for kind in (PARATROOPER, GOLIATH)}
    token = yield Pick("Which token was drawn?", answers | {"?": "Don't remember"})
    return f"{line} as {token}"


def loot(position: SabotagePosition, tile: str) -> Dialogue:
    items = [item for item in known_items(position) if item != BOMBARDMENT]
    answers = {spell(item): "Spotted!" if item == SPOTTED else item for item in items}
    item = yield Pick("Which token was drawn?", answers)
    return f"loot {item} at {spell(tile)}"
