"""An action as one object: how it is read and written, its candidates, its checks and its effects."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from random import Random
from typing import Any, ClassVar, Generic, Self, TypeVar

from adjudicator.engine.catalogue import Rule
from adjudicator.engine.choices import Choice
from adjudicator.engine.errors import Unreadable
from adjudicator.engine.judging import Judging
from adjudicator.engine.notation.words import Words
from adjudicator.engine.options import Options
from domain.core.cards import Card
from domain.core.facts import Fact
from domain.core.model import P
from domain.core.verdict import Finding


class Verb(ABC, Generic[P]):
    """A subclass is a kind of line, and an instance is one deed. Its actor is None if no piece does it."""

    __slots__ = ()

    word: ClassVar[str]
    synonyms: ClassVar[tuple[str, ...]] = ()

    @classmethod
    @abstractmethod
    def read(cls, step: Judging[P], actor: Any, words: Words) -> "Verb[P]":
        """Read the words after the verb."""

    @classmethod
    def targets(cls, step: Judging[P], actor: Any) -> Iterable[str]:
        """What is worth aiming it at ("" for nothing). It may leave out only what the checks would refuse."""
        return ("",)

    @classmethod
    @abstractmethod
    def candidates(cls, step: Judging[P], actor: Any, target: str) -> Iterable[Self]:
        """What a table might mean by this actor and target, lawful or not, and with no dice yet."""

    @abstractmethod
    def offer(self, step: Judging[P]) -> Choice:
        """Its line and label, with the questions that finish the line."""

    def prepare(self, step: Judging[P]) -> None:
        """Before the checks: what the line shows to be so, such as that its piece is in play."""

    @abstractmethod
    def checks(self, step: Judging[P]) -> None:
        """Flag all that can be told before a die is rolled. It changes nothing."""

    @abstractmethod
    def effects(self, step: Judging[P]) -> None:
        """Carry it out as it was played, and judge its dice."""


V = TypeVar("V", bound=Verb[Any])


class _Barred(Exception):
    pass


class Trial(Judging[P]):
    """Puts candidates to their checks, by the same options, cards and unknowns as a logged line."""

    __slots__ = ()

    def __init__(self, position: P, options: Options, actor: str = "", card: Card | None = None) -> None:
        super().__init__(position, options)
        self.actor = actor
        if card:
            self.play(card)

    def binds(self, rule: Rule) -> bool:
        """Nor one that a missing event card may have lifted: the referee would not flag its breach."""
        return super().binds(rule) and (not self.hand or self.hand.unless_an_event(rule) is True)

    def passes(self, deed: Verb[P]) -> bool:
        if self.hand:
            self.hand.forget()
        try:
            deed.checks(self)
        except (_Barred, Unreadable):
            return False
        return True

    def deeds(self, verbs: Iterable[type[V]], actor: Any) -> Iterator[V]:
        """Every candidate, lawful or not."""
        for verb in verbs:
            for target in verb.targets(self, actor):
                yield from verb.candidates(self, actor, target)

    def lawful(self, verbs: Iterable[type[V]], actor: Any) -> Iterator[V]:
        return filter(self.passes, self.deeds(verbs, actor))

    def choice(self, deed: Verb[P]) -> Choice:
        return replace(deed.offer(self), verb=deed.word)

    def draw(self, deeds: Sequence[V], weights: Sequence[float], chance: Random) -> V | None:
        """A lawful deed at random. Only those that are drawn are checked."""
        left = list(weights)
        while any(left):
            drawn = chance.choices(range(len(deeds)), left)[0]
            if self.passes(deeds[drawn]):
                return deeds[drawn]
            left[drawn] = 0
        return None

    def keep(self, fact: Fact, doubt: str = "") -> None:
        raise TypeError(f"A check must change nothing, and this one gives {fact!r}.")

    def _find(self, finding: Finding) -> None:
        if finding.verdict.flagged:
            raise _Barred
