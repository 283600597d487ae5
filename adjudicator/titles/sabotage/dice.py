"""The dice of a shot: what the line says of them, and how many hit."""

from typing import NamedTuple

from adjudicator.engine.catalogue import Rule
from adjudicator.engine.common_rules import FORGOTTEN
from adjudicator.engine.notation.words import Faces, Words
from adjudicator.engine.options import Options
from adjudicator.titles.sabotage.base_rules import SHOOT_DICE, SHOOT_HIT
from adjudicator.titles.sabotage.casualties import spare
from adjudicator.titles.sabotage.expansion_rules import SMOKE_SMALL
from adjudicator.titles.sabotage.names import accept_verb, read_victims
from adjudicator.titles.sabotage.terms import D6, Step, counted
from domain.core.judgement import Roll
from domain.core.verdict import Authority
from domain.titles.sabotage.position import SMALL, Piece, SabotagePosition, Tile

SMALL_TO_HIT = 4
# A lone `?` stands for the whole roll.
WHOLE_ROLL: Faces = (None,)


class Report(NamedTuple):
    """The end of a shot's line. `victims` is None where it says nothing, and empty for `miss`."""

    faces: Faces
    rerolls: Faces
    victims: list[Piece] | None


class Target(NamedTuple):
    """What a die must show to hit a tile; the assumed number and the readings that this rests on."""

    needed: int
    number: str = ""
    options: tuple[str, ...] = ()


class Tally(NamedTuple):
    """Dice sorted by how sure their result is."""

    target: Target
    hits: int = 0
    # Hits that would hit a small tile too, and so owe nothing to an assumed number.
    sure_hits: int = 0
    misses: int = 0
    # Misses that another assumed number might make hits: all but a 1 that is two or more short.
    near_misses: int = 0
    forgotten: int = 0

    def plus(self, other: "Tally") -> "Tally":
        target = self.target if self.target.number else other.target
        return Tally(target, *(mine + theirs for mine, theirs in zip(self[1:], other[1:], strict=True)))

    @property
    def miss_number(self) -> str:
        """The assumed number without which a die that missed might have hit."""
        return self.target.number if self.near_misses else ""

    def hit_number(self, hits: int) -> str:
        """The assumed number without which there might be fewer hits than these."""
        return self.target.number if hits > self.sure_hits else ""


def read_report(position: SabotagePosition, words: Words, tile: Tile, *, rerolls: bool = False) -> Report:
    faces = words.faces(D6) if accept_verb(words, "roll") else ()
    again: Faces = ()
    while rerolls and accept_verb(words, "reroll"):
        again += words.faces(D6)
    if accept_verb(words, "hit"):
        return Report(faces, again, read_victims(position, words, tile))
    return Report(faces, again, [] if accept_verb(words, "miss") else None)


def to_hit(options: Options, tile: Tile, *, through_smoke: bool = True) -> Target:
    if tile.size == SMALL:
        return Target(SMALL_TO_HIT)
    readings = ("smoke.to-hit",) if tile.smoke and through_smoke else ()
    if readings and options["smoke.to-hit"] == SMALL:
        return Target(SMALL_TO_HIT, options=readings)
    number = f"{tile.size}.to-hit"
    return Target(options.number(number), number, readings)


def throw(
    step: Step,
    faces: Faces,
    tile: Tile,
    purpose: str,
    piece: str,
    side: str,
    *,
    dice: int = 1,
    reroll: bool = False,
) -> Tally:
    """Log the dice and count them. `dice` is how many a lone `?` stands for."""
    target = to_hit(step.options, tile, through_smoke=tile.smoke and not step.waived(SMOKE_SMALL))
    if not faces:
        return Tally(target)
    step.roll(Roll(purpose, D6, faces, target.needed, piece, side, reroll))
    hits = sure = misses = near = 0
    for face in faces:
        if face is None:
            step.unchecked(FORGOTTEN, f"Nobody remembers all of {piece}'s dice.")
        elif face >= target.needed:
            hits += 1
            sure += face >= SMALL_TO_HIT
        else:
            misses += 1
            near += bool(target.number) and (face > 1 or face + 1 == target.needed)
    return Tally(
        target, hits, sure, misses, near, dice if faces == WHOLE_ROLL else len(faces) - hits - misses
    )


def check_count(step: Step, faces: Faces, dice: int | None, who_rolls: str, number: str = "") -> None:
    """`dice` is None where any number will do."""
    if faces == WHOLE_ROLL or len(faces) == dice or (faces and dice is None):
        return
    if faces and dice is not None:
        step.flag(SHOOT_DICE, f"{who_rolls} {counted(dice, 'die', 'dice')}, not {len(faces)}.", number=number)
    else:
        step.flag(SHOOT_DICE, "The shot has no dice. Give them after “roll”, or ? if nobody remembers.")


def check_claim(step: Step, tally: Tally, claimed: int, tile: Tile) -> str | None:
    """Flag more victims than hits. Gives None if the dice allow them, else the number at fault, or ""."""
    possible = tally.hits + tally.forgotten
    if claimed <= possible:
        return None
    number = tally.target.number if claimed <= possible + tally.near_misses else ""
    message = (
        f"{tile.name} is hit on {tally.target.needed} or more, so the dice give "
        f"{counted(possible, 'hit')}, but the line counts {claimed}."
    )
    step.flag(SHOOT_HIT, message, options=tally.target.options, number=number)
    return number


def flag_false_miss(step: Step, tally: Tally) -> None:
    message = f"That is no miss: the dice give {counted(tally.hits, 'hit')}."
    step.flag(SHOOT_HIT, message, options=tally.target.options, number=tally.hit_number(1))


def explain_miss(
    step: Step,
    piece: Piece,
    tally: Tally,
    rule: Rule,
    causes: tuple[str, ...],
    clause: Authority | None = None,
) -> None:
    if tally.forgotten:
        spare(step, piece, FORGOTTEN, "nobody remembers the dice, and the line names no such victim", causes)
        return
    reason = "the hits went to others" if tally.hits else f"no die shows {tally.target.needed} or more"
    spare(
        step,
        piece,
        rule,
        reason,
        causes,
        clause=clause,
        options=tally.target.options,
        number=tally.miss_number,
    )
