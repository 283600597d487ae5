"""How each side's dice fell, against what fair dice would give."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct

from adjudicator.analysis.chance import Tails, chance_of, tails
from adjudicator.engine.choices import spell_faces
from adjudicator.engine.chronicle import Chronicler, Side
from adjudicator.engine.notation.spelling import counted
from domain.core.judgement import Roll
from domain.game.step import Source
from domain.game.timeline import Timeline

FEWEST_DICE = 10
# How seldom fair dice must do so well, or so badly, for us to call it luck, and great luck.
_LUCK, _GREAT_LUCK = 0.15, 0.02
TOO_FEW = "too few dice"
_OPENINGS = {
    "very lucky": "The dice strongly favoured",
    "lucky": "The dice favoured",
    "ordinary": "The dice were ordinary for",
    "unlucky": "The dice ran against",
    "very unlucky": "The dice ran hard against",
}


@dataclass
class Tally:
    """Dice rolled to hit. A reroll is a die of its own."""

    # How many had each chance of a hit.
    dice: dict[float, int] = field(default_factory=dict)
    hits: int = 0
    # A lone `?` counts as one, though it may stand for several.
    forgotten: int = 0

    def add(self, other: "Tally") -> None:
        for chance, dice in other.dice.items():
            self.dice[chance] = self.dice.get(chance, 0) + dice
        self.hits += other.hits
        self.forgotten += other.forgotten

    @property
    def rolled(self) -> int:
        return sum(self.dice.values())

    @property
    def expected(self) -> float:
        return sum(chance * dice for chance, dice in self.dice.items())


class Throw(NamedTuple):
    """One side's dice in one step."""

    step: int
    side: str
    rolls: list[Roll]
    tally: Tally

    @property
    def tails(self) -> Tails:
        return _tails_of_a_few(tuple(self.tally.dice.items()), self.tally.hits)

    @property
    def odds(self) -> str:
        dice, hits, chance = self.tally.rolled, self.tally.hits, one_in(min(self.tails))
        if dice == 1:
            return f"The chance of that {'hit' if hits else 'miss'} was {chance}."
        count = f"{counted(hits, 'hit') if hits else 'No hit'} from {dice} dice"
        way = "well" if hits > self.tally.expected else "badly"
        return f"{count}: the chance of doing so {way} was {chance}."

    @property
    def text(self) -> str:
        needed = self.rolls[0].needed
        rolls = (
            "then " * roll.reroll + spell_faces(roll.faces) + f" for {roll.needed}" * (roll.needed != needed)
            for roll in self.rolls
        )
        return f"It took {needed} or more, and the roll was {', '.join(rolls)}. {self.odds}"


class NotableRoll(Struct, frozen=True):
    step: int
    piece: str
    # Of doing so well, or so badly.
    chance: float
    text: str


class Luck(Struct, frozen=True):
    side: str
    name: str
    dice: int
    hits: int
    expected: float
    at_most: float
    at_least: float
    forgotten: int
    verdict: str
    text: str
    luckiest: NotableRoll | None = None
    unluckiest: NotableRoll | None = None


def throws_of(timeline: Timeline, chronicler: Chronicler) -> Iterator[Throw]:
    for number, step in enumerate(timeline):
        throws: dict[str, Throw] = {}
        for place, roll in enumerate(step.judgement.rolls):
            if Source.SUPPOSED in step.sources[place : place + 1]:
                # A what-if made it up.
                continue
            if roll.needed is not None and roll.side in chronicler.sides and chronicler.is_to_hit(roll):
                throw = throws.setdefault(roll.side, Throw(number, roll.side, [], Tally()))
                forgotten = roll.faces.count(None)
                throw.rolls.append(roll)
                dice = {chance_of(roll.needed, roll.sides): len(roll.faces) - forgotten}
                throw.tally.add(Tally(dice, roll.hits, forgotten))
        yield from throws.values()


def total(throws: Iterable[Throw]) -> Tally:
    whole = Tally()
    for throw in throws:
        whole.add(throw.tally)
    return whole


def luck_of(side: Side, tally: Tally, throws: Iterable[Throw] = ()) -> Luck:
    dice, (at_most, at_least) = tally.rolled, tails(tally.dice, tally.hits)
    verdict = _verdict(tally, at_most, at_least)
    odds = [(throw.tails, throw) for throw in throws]
    return Luck(
        side.key,
        side.name,
        dice,
        tally.hits,
        round(tally.expected, 10),
        at_most,
        at_least,
        tally.forgotten,
        verdict,
        _sentence(side, tally, verdict, min(at_most, at_least)),
        _rarest([(each.at_least, throw) for each, throw in odds]),
        _rarest([(each.at_most, throw) for each, throw in odds]),
    )


def one_in(chance: float) -> str:
    if chance < 1e-6:
        return "less than 1 in a million"
    if chance > 0.99:
        return "certain" if chance == 1 else "over 99%"
    if chance > 0.2 and abs(1 / chance - round(1 / chance)) > 1e-6:
        return f"{chance:.0%}"
    return f"1 in {round(1 / chance):,}"


def _verdict(tally: Tally, at_most: float, at_least: float) -> str:
    # People remember the dice that stood out, so a minority of them says nothing of the rest.
    if tally.rolled < max(FEWEST_DICE, tally.forgotten):
        return TOO_FEW
    chance, way = min((at_most, "unlucky"), (at_least, "lucky"))
    return f"very {way}" if chance <= _GREAT_LUCK else way if chance <= _LUCK else "ordinary"


def _sentence(side: Side, tally: Tally, verdict: str, chance: float) -> str:
    dice = tally.rolled
    count = f"{counted(tally.hits, 'hit')} from {counted(dice, 'die', 'dice')}"
    if verdict == TOO_FEW:
        few = "Too few dice are remembered" if tally.forgotten > dice else "There are too few dice"
        return f"{few} to judge the luck of {side.name}: {count if dice else 'the record gives none'}."
    text = f"{_OPENINGS[verdict]} {side.name}: {count}, against {tally.expected:.1f} expected"
    if verdict == "ordinary":
        return f"{text}."
    return f"{text}; the chance of doing so {'badly' if 'un' in verdict else 'well'} is {one_in(chance)}."


def _rarest(throws: list[tuple[float, Throw]]) -> NotableRoll | None:
    """What happens more than one time in three is not worth naming."""
    chance, throw = min(throws, key=lambda each: each[0], default=(1.0, None))
    if throw is None or chance > 0.34:
        return None
    return NotableRoll(throw.step, throw.rolls[0].piece, chance, throw.text)


@lru_cache(maxsize=1024)
def _tails_of_a_few(dice: tuple[tuple[float, int], ...], hits: int) -> Tails:
    return tails(dict(dice), hits)
