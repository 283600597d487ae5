"""The one interface between the generic code and a game."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from random import Random
from typing import Generic

from adjudicator.engine.catalogue import Catalogue, Rule
from adjudicator.engine.choices import Choice, Duty
from adjudicator.engine.judging import Judging
from adjudicator.engine.notation.words import Words
from adjudicator.engine.options import Options
from domain.core.model import Model, P


class Statement(ABC, Generic[P]):
    """Something that is so or not in a position, such as `g1 active`."""

    @abstractmethod
    def holds(self, position: P) -> bool: ...

    @abstractmethod
    def subjects(self, position: P) -> tuple[str, ...]:
        """What `why` looks up: the latest fact about any of these explains the statement, true or not."""

    @abstractmethod
    def impose(self, step: Judging[P], true: bool, by: str) -> None:
        """Make it so, or not so, with `step.keep`. `by` is the piece that a `set` credits, or ""."""

    @abstractmethod
    def absence(self, position: P) -> tuple[Rule, str]:
        """Why it is not so when no fact bears on it: the rule that could make it so, and a sentence."""


class Ruleset(ABC, Generic[P]):
    """A game's rules. Every method is pure: no clock, no store, and no chance but the one passed in."""

    model: Model[P]
    catalogue: Catalogue

    @abstractmethod
    def set_up(self, step: Judging[P], words: Words) -> None:
        """Read one set-up line."""

    @abstractmethod
    def settle(self, step: Judging[P]) -> None:
        """Derive what follows from the finished set-up, or from a `set`."""

    @abstractmethod
    def play(self, step: Judging[P], words: Words) -> None:
        """Read and judge one step. The referee has dealt with `set`, `note`, `void`, `adopt` and `card`."""

    @abstractmethod
    def statement(self, position: P, words: Words) -> Statement[P]:
        """Read a statement, leaving any words that follow it."""

    @abstractmethod
    def pieces(self, position: P) -> Sequence[str]:
        """The name of every piece, in play or not."""

    @abstractmethod
    def owed(self, position: P, options: Options) -> Iterable[Duty]:
        """What the rules require now, most urgent first."""

    @abstractmethod
    def choices(self, position: P, options: Options) -> Iterable[Choice]:
        """Every line that would not be flagged now, turn markers and the duties' choices included."""

    @abstractmethod
    def attempts(self, position: P, options: Options, actor: str, target: str) -> Iterable[Choice]:
        """What a table might do with this piece and target ("" for none), whether legal or not."""

    @abstractmethod
    def describe(self, position: P) -> Sequence[str]:
        """Set-up lines that lay this position out again."""

    @abstractmethod
    def figures(self, position: P) -> Mapping[str, int]:
        """The numbers by which a tournament may rank this game, such as `turns`."""

    @abstractmethod
    def opening(self, chance: Random) -> Sequence[str]:
        """The set-up lines of a simulated game."""

    @abstractmethod
    def improvise(self, position: P, options: Options, chance: Random) -> Iterable[str]:
        """The next line or lines of random legal play, which keeps both sides in the game for ever."""
