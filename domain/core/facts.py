"""Facts: the only things that change a position.

A fact's class name and fields are part of the stored format. Add to them; never rename or remove.
"""

from typing import Any

from msgspec import Struct

from domain.core.position import Position
from domain.core.verdict import Authority

RESULT = "result"
TURN = "turn"


class Fact(Struct, frozen=True, kw_only=True, omit_defaults=True, gc=False, tag_field="is", tag=True):
    """Something that a step made so, or that did not happen. One with no `text` is bookkeeping.

    A subject is a short key for one aspect of a position, such as `at:g1`. Each cause is a subject,
    and means the latest earlier fact about it. So no correction can leave a cause dangling.
    """

    rule: str = ""
    text: str = ""
    # None where the record says so outright, rather than a rule deriving it.
    authority: Authority | None = None
    causes: tuple[str, ...] = ()
    options: tuple[str, ...] = ()

    def apply(self, position: Any) -> None:
        """Change the position. Never judges and never fails. What did not happen changes nothing."""

    def subjects(self) -> tuple[str, ...]:
        """The aspects of the position that this fact settles, changed or not."""
        return ()

    @property
    def derived(self) -> bool:
        return self.authority not in (None, Authority.NONE)


class ScenarioChosen(Fact, frozen=True):
    scenario: str

    def apply(self, position: Position) -> None:
        position.scenario = self.scenario


class TurnBegun(Fact, frozen=True):
    turn: int

    def apply(self, position: Position) -> None:
        position.turn = self.turn
        position.phase = ""
        position.waivers.clear()

    def subjects(self) -> tuple[str, ...]:
        return (TURN,)


class PhaseBegun(Fact, frozen=True):
    phase: str

    def apply(self, position: Position) -> None:
        position.phase = self.phase


class RulesWaived(Fact, frozen=True):
    card: str
    rules: tuple[str, ...]

    def apply(self, position: Position) -> None:
        position.waivers.update(dict.fromkeys(self.rules, self.card))


class ReadingAdopted(Fact, frozen=True):
    option: str
    value: str

    def apply(self, position: Position) -> None:
        position.readings[self.option] = self.value


class ResultReached(Fact, frozen=True):
    """An empty result reopens the game."""

    result: str

    def apply(self, position: Position) -> None:
        position.result = self.result

    def subjects(self) -> tuple[str, ...]:
        return (RESULT,)


COMMON_FACTS = (ScenarioChosen, TurnBegun, PhaseBegun, RulesWaived, ReadingAdopted, ResultReached)
