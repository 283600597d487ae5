"""The dice of a shot: what the line says of them, and how many hit."""

from collections.abc import Sequence
from typing import NamedTuple

from adjudicator.engine.catalogue import Rule
from adjudicator.engine.common_rules import FORGOTTEN, UNKNOWN_STEP
from adjudicator.engine.notation.words import Faces, Words
from adjudicator.engine.options import Options
from adjudicator.engine.unknown import Unknown
from adjudicator.titles.sabotage import knowledge
from adjudicator.titles.sabotage.base_rules import SHOOT_DICE, SHOOT_HIT
from adjudicator.titles.sabotage.casualties import spare
from adjudicator.titles.sabotage.expansion_rules import SMOKE_SMALL
from adjudicator.titles.sabotage.mentions import read_victims
from adjudicator.titles.sabotage.names import accept_verb
from adjudicator.titles.sabotage.terms import D6, ENEMY_AT_LARGE, Step, how_many
from domain.core.judgement import Roll
from domain.core.verdict import Authority
from domain.titles.sabotage.position import SMALL, Piece, Tile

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
    # What would hit whichever number is assumed; and what surely hits, where the record leaves that open.
    anyhow: int = SMALL_TO_HIT
    at_most: int = 0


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


NO_REPORT = Report((), (), None)


def read_faces(step: Step, words: Words) -> Faces:
    """From memory, a line with no dice has forgotten ones."""
    if accept_verb(words, "roll"):
        return words.faces(D6)
    return WHOLE_ROLL if step.options.from_memory else ()


def read_report(step: Step, words: Words, tile: str, *, rerolls: bool = False) -> Report:
    faces = read_faces(step, words)
    again: Faces = ()
    while rerolls and accept_verb(words, "reroll"):
        again += words.faces(D6)
    if accept_verb(words, "hit"):
        return Report(faces, again, read_victims(step, words, tile))
    return Report(faces, again, [] if accept_verb(words, "miss") else None)


def to_hit(options: Options, tile: Tile, *, through_smoke: bool = True) -> Target:
    if tile.size == SMALL:
        return Target(SMALL_TO_HIT)
    readings = ("smoke.to-hit",) if tile.smoke and through_smoke else ()
    if readings and options["smoke.to-hit"] == SMALL:
        return Target(SMALL_TO_HIT, options=readings)
    number = f"{tile.size}.to-hit"
    return Target(options.number(number), number, readings)


def target_for(step: Step, shooter: str, tile: Tile) -> Target:
    """`to_hit`, with the cards in force. A tile with no name is one that the record leaves open."""
    position, options = step.position, step.options
    smoked = knowledge.smoked(position, tile)
    target = to_hit(options, tile, through_smoke=smoked is True and not step.waived(SMOKE_SMALL))
    if not tile.name:
        target = Target(
            min(to_hit(options, each).needed for each in position.tiles.values()), at_most=SMALL_TO_HIT
        )
    elif isinstance(smoked, Unknown):
        target = target._replace(at_most=SMALL_TO_HIT)
    if shift := step.amount("needs", D6, shooter) - D6:
        at_most = target.at_most and target.at_most + shift
        return target._replace(needed=target.needed + shift, anyhow=SMALL_TO_HIT + shift, at_most=at_most)
    return target


def throw(
    step: Step,
    faces: Faces,
    tiles: Sequence[Tile],
    purpose: str,
    piece: str,
    side: str,
    *,
    dice: int = 1,
    reroll: bool = False,
) -> Tally:
    """Log the dice and count them, against any of these tiles. `dice` is how many a lone `?` stands for."""
    target, *harder_ones = (target_for(step, piece, tile) for tile in tiles)
    for other in harder_ones:
        target = target._replace(at_most=max(target.at_most, other.needed, other.at_most))
    if not faces:
        return Tally(target)
    easier, harder = step.leeway("needs", piece)
    unsure = range(target.needed + easier, max(target.needed, target.at_most) + harder)
    needed = None if target.at_most > target.needed or any(f in unsure for f in faces) else target.needed
    step.roll(Roll(purpose, D6, faces, needed, piece, side, reroll))
    whose = "the enemy" if piece == ENEMY_AT_LARGE else piece
    hits = sure = misses = near = 0
    for face in faces:
        if face is None:
            step.unchecked(FORGOTTEN, f"Nobody remembers all of {whose}'s dice.")
        elif face in unsure:
            step.unchecked(UNKNOWN_STEP, f"The record leaves it open whether a {face} was a hit.")
        elif face >= target.needed:
            hits += 1
            sure += face >= target.anyhow
        else:
            misses += 1
            near += bool(target.number) and (face > 1 or face + 1 == target.needed)
    return Tally(
        target, hits, sure, misses, near, dice if faces == WHOLE_ROLL else len(faces) - hits - misses
    )


def check_count(step: Step, faces: Faces, dice: int | None, who_rolls: str, number: str = "") -> None:
    """`dice` is None where any number will do."""
    if dice is None:
        step.lack(SHOOT_DICE)
    if faces == WHOLE_ROLL or len(faces) == dice or (faces and dice is None):
        return
    if faces and dice is not None:
        message = f"{who_rolls} {how_many(dice, 'die', 'dice')}, not {len(faces)}."
        step.flag(SHOOT_DICE, message, number=number, short=len(faces) < dice, by=abs(len(faces) - dice))
    else:
        step.flag(SHOOT_DICE, "The shot has no dice. Give them after “roll”, or ? if nobody remembers.")


def check_claim(step: Step, tally: Tally, claimed: int, tile: Tile, count: str = "") -> str | None:
    """Flag more victims than hits. Gives None if the dice allow them, else the number at fault, or "".

    `count` is the option that assumes how many dice there were, where the line does not show it.
    """
    possible = tally.hits + tally.forgotten
    if claimed <= possible:
        return None
    number = tally.target.number if claimed <= possible + tally.near_misses else count
    message = (
        f"{tile.name or 'A tile'} is hit on {tally.target.needed} or more, so the dice give "
        f"{how_many(possible, 'hit')}, but the line counts {claimed}."
    )
    step.flag(SHOOT_HIT, message, options=tally.target.options, number=number)
    return number


def flag_false_miss(step: Step, tally: Tally) -> None:
    message = f"That is no miss: the dice give {how_many(tally.hits, 'hit')}."
    step.flag(SHOOT_HIT, message, options=tally.target.options, number=tally.hit_number(1), short=True)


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
