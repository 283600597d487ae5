"""What the adjudicator said of one step, and how that moves a position on."""

from collections.abc import Sequence
from typing import Generic, TypeVar

from msgspec import Struct

from domain.core.facts import Fact
from domain.core.position import Position
from domain.core.verdict import Finding, Verdict

F = TypeVar("F", bound=Fact, covariant=True)


class Roll(Struct, frozen=True, omit_defaults=True, gc=False):
    """Dice as they fell. A face is None where nobody remembers it. A D10 reads 0 to 9."""

    purpose: str
    sides: int
    faces: tuple[int | None, ...]
    # The lowest face that succeeds, after modifiers; None where the dice are not a test.
    needed: int | None = None
    piece: str = ""
    side: str = ""
    reroll: bool = False
    # Whether `sides` is only the largest die that it could have been.
    sides_assumed: bool = False

    @property
    def hits(self) -> int:
        needed = self.needed
        return 0 if needed is None else sum(face is not None and face >= needed for face in self.faces)

    @property
    def forgotten(self) -> bool:
        return None in self.faces


def faces_of(sides: int) -> range:
    return range(10) if sides == 10 else range(1, sides + 1)


class Judgement(Struct, Generic[F], frozen=True, omit_defaults=True, gc=False):
    """`text` is the line in canonical spelling; the set-up's holds all its lines."""

    text: str
    verdict: Verdict = Verdict.LEGAL
    findings: tuple[Finding, ...] = ()
    facts: tuple[F, ...] = ()
    rolls: tuple[Roll, ...] = ()
    turn: int = 0
    phase: str = ""
    actor: str = ""
    card: str = ""
    # `set`, `note` and the like leave the latest step standing as the latest.
    aside: bool = False
    # The rules that bear on the step and that we lack, or lack the numbers for.
    unheld: tuple[str, ...] = ()
    # Of a flagged step, how many of the first facts would follow even had it been played by the rules.
    sound: int = 0

    @property
    def effects(self) -> list[F]:
        """The facts worth telling, each sentence once."""
        return list({(fact.rule, fact.text): fact for fact in self.facts if fact.text}.values())

    def apply(self, position: Position) -> None:
        if not self.aside:
            position.begin_step()
        for fact in self.facts:
            fact.apply(position)
        close_step(position, self.facts, aside=self.aside)


def close_step(position: Position, facts: Sequence[Fact], *, aside: bool) -> None:
    if not aside:
        position.latest, position.sightings = tuple(facts), ()
    elif facts and position.latest:
        # What the table has overruled once cannot be contradicted again.
        overruled = {subject for fact in facts for subject in fact.subjects()}
        position.latest = tuple([fact for fact in position.latest if overruled.isdisjoint(fact.subjects())])
