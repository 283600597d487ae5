"""The dice audit: whether faces and hits stray further from expectation than luck easily explains."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum

from adjudicator.analysis import chance
from adjudicator.services.evidence.dice import DiceCount, Die
from domain.core.judgement import faces_of
from domain.game.step import Source

# With fair dice, at most one audit in this many finds anything unusual, however many tests it makes.
FALSE_ALARM_ONE_IN = 100
# The tests hold for any number of dice, but with fewer than these "nothing unusual" would say nothing.
FEWEST_PER_FACE = 5
FEWEST_FOR_HITS = 30

# One bar of a chart: its label, what was counted, and what was expected.
Column = tuple[str, int, float]


class Outcome(StrEnum):
    """From the least that can be said to the most."""

    TOO_FEW = "too-few"
    ORDINARY = "ordinary"
    UNUSUAL = "unusual"

    @property
    def words(self) -> str:
        return _WORDS[self]


_WORDS = {
    Outcome.TOO_FEW: "too few rolls to judge",
    Outcome.ORDINARY: "nothing unusual",
    Outcome.UNUSUAL: "unusual",
}


@dataclass
class Trial:
    """One statistical test of one kind of dice."""

    source: Source
    sides: int
    dice: int
    fewest: int
    # Its p-value, raised to allow for all of the audit's tests. None where the dice are too few.
    p: float | None

    @property
    def outcome(self) -> Outcome:
        if self.p is None:
            return Outcome.TOO_FEW
        return Outcome.UNUSUAL if self.p <= 1 / FALSE_ALARM_ONE_IN else Outcome.ORDINARY


@dataclass
class Faces(Trial):
    counts: dict[int, int]

    @property
    def expected(self) -> float:
        return self.dice / self.sides

    @property
    def columns(self) -> list[Column]:
        return [(str(face), count, self.expected) for face, count in self.counts.items()]


@dataclass(frozen=True)
class Needing:
    """The dice that needed one number."""

    needed: int
    dice: int
    hits: int
    expected: float


@dataclass
class Hits(Trial):
    rows: list[Needing]

    @property
    def hits(self) -> int:
        return sum(row.hits for row in self.rows)

    @property
    def expected(self) -> float:
        return sum(row.expected for row in self.rows)

    @property
    def columns(self) -> list[Column]:
        return [(f"{row.needed}+", row.hits, row.expected) for row in self.rows]


@dataclass(frozen=True)
class Subject:
    """A game, a tournament, a side or a player."""

    name: str
    faces: list[Faces]
    hits: list[Hits]
    forgotten: int
    set_aside: int

    @property
    def trials(self) -> list[Trial]:
        return [*self.faces, *self.hits]

    @property
    def dice(self) -> int:
        return sum(each.dice for each in self.faces)

    @property
    def outcome(self) -> Outcome:
        return _gravest([each.outcome for each in self.trials])


@dataclass(frozen=True)
class Audit:
    subjects: list[Subject]
    tests: int

    @property
    def outcome(self) -> Outcome:
        return _gravest([each.outcome for each in self.subjects])


def audit(counts: Mapping[str, DiceCount]) -> Audit:
    """The false-alarm rate holds for all of these subjects together."""
    subjects = [_subject(name, count) for name, count in counts.items()]
    made = [(trial, trial.p) for each in subjects for trial in each.trials if trial.p is not None]
    for (trial, _), adjusted in zip(made, chance.holm([p for _, p in made]), strict=True):
        trial.p = adjusted
    return Audit(subjects, len(made))


def _gravest(outcomes: list[Outcome]) -> Outcome:
    return max(outcomes, key=list(Outcome).index, default=Outcome.TOO_FEW)


def _subject(name: str, count: DiceCount) -> Subject:
    faces, hits = [], []
    for source, sides in sorted({(die.source, die.sides) for die in count.dice}):
        dice = {die: times for die, times in count.dice.items() if (die.source, die.sides) == (source, sides)}
        faces.append(_faces(source, sides, dice))
        if rows := list(_needings(sides, dice)):
            hits.append(_hits(source, sides, rows))
    return Subject(name, faces, hits, count.forgotten, count.set_aside)


def _faces(source: Source, sides: int, dice: Mapping[Die, int]) -> Faces:
    counts = dict.fromkeys(faces_of(sides), 0)
    for die, times in dice.items():
        counts[die.face] += times
    total, fewest = sum(counts.values()), FEWEST_PER_FACE * sides
    p = chance.evenness(list(counts.values())) if total >= fewest else None
    return Faces(source, sides, total, fewest, p, counts)


def _needings(sides: int, dice: Mapping[Die, int]) -> Iterator[Needing]:
    """A die that could not miss, or could not hit, says nothing."""
    rolled: Counter[int] = Counter()
    hits: Counter[int] = Counter()
    faces = faces_of(sides)
    for die, times in dice.items():
        if die.needed is not None and die.needed in faces[1:]:
            rolled[die.needed] += times
            hits[die.needed] += times * (die.face >= die.needed)
    for needed, total in sorted(rolled.items()):
        yield Needing(needed, total, hits[needed], total * chance.chance_of(needed, sides))


def _hits(source: Source, sides: int, rows: list[Needing]) -> Hits:
    trial = Hits(source, sides, sum(row.dice for row in rows), FEWEST_FOR_HITS, None, rows)
    if trial.dice >= trial.fewest:
        dice = {chance.chance_of(row.needed, sides): row.dice for row in rows}
        trial.p = chance.tails(dice, trial.hits).two_sided
    return trial
