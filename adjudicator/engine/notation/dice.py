"""The dice in a line, for a player who says that they fell otherwise."""

from collections.abc import Mapping
from dataclasses import dataclass

from adjudicator.engine.choices import spell_faces
from adjudicator.engine.notation.spelling import QUOTED, quote, tokenise
from domain.core.facts import Fact
from domain.core.judgement import Judgement, Roll


@dataclass(frozen=True)
class Die:
    # Which word of the line shows it.
    word: int
    face: int | None
    roll: Roll
    # Which of its roll's dice it is, from 1.
    count: int


def dice_in(judgement: Judgement[Fact]) -> list[Die]:
    """Each die that the line spells out, in the order of its rolls."""
    keys = tokenise(judgement.text)[1] if judgement.rolls else []
    # Any other number in a line, such as a turn or a distance, comes before its first roll.
    start = keys.index("roll") if "roll" in keys else 0
    dice: list[Die] = []
    for roll in judgement.rolls:
        faces = spell_faces(roll.faces).split()
        taken = {die.word for die in dice}
        for at in (*range(start, len(keys)), *range(start)):
            if at not in taken and keys[at : at + len(faces)] == faces:
                dice += [Die(at + count, face, roll, count + 1) for count, face in enumerate(roll.faces)]
                break
    return dice


def with_faces(line: str, faces: Mapping[int, str]) -> str:
    """A canonical line with other faces, each given by its `Die.word`."""
    raw, keys, _ = tokenise(line)
    words = [quote(word) if key.startswith(QUOTED) else word for word, key in zip(raw, keys, strict=True)]
    return " ".join(faces.get(at, word) for at, word in enumerate(words))
