"""A judge's ruling on a dispute, and its remedies.

A remedy's tag and fields are part of the stored format. Add to them; never rename or remove.
"""

from enum import StrEnum

from msgspec import Struct

from domain.core.verdict import Authority


class Decision(StrEnum):
    """What the judge makes of the claim that raised the dispute."""

    UPHELD = "upheld"
    REJECTED = "rejected"
    UNDECIDED = "undecided"


class _Remedy(Struct, frozen=True, omit_defaults=True, tag_field="kind"):
    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)


class LetStand(_Remedy, frozen=True, tag="stand"):
    pass


class Manner(StrEnum):
    """How a step is corrected. A line is inserted after the step that is named."""

    REPLACE = "replace"
    INSERT = "insert"
    RETRACT = "retract"


class Correct(_Remedy, frozen=True, tag="correct"):
    step: str
    line: str = ""
    manner: Manner = Manner.REPLACE
    # The step as the judge saw it.
    number: int = 0
    was: str = ""


class Rewind(_Remedy, frozen=True, tag="rewind"):
    """Keeps `step`, and retracts all that follows it."""

    step: str
    number: int = 0


class Adopt(_Remedy, frozen=True, tag="adopt"):
    """Unless it is for the whole game, the reading holds from the disputed step on."""

    option: str
    value: str
    whole_game: bool = False
    # The game's value before the ruling.
    was: str = ""


class SetResult(_Remedy, frozen=True, tag="result"):
    result: str


class Warn(_Remedy, frozen=True, tag="warning"):
    """`against` is one of the game's sides, or the name of a player or team."""

    against: str
    # Who sat on that side, in a tournament's game.
    seat: str = ""


class Penalise(_Remedy, frozen=True, tag="penalty"):
    """Takes points off in a tournament's standings. The game's own score stays as it is."""

    against: str
    points: int
    seat: str = ""


class TakeBack(_Remedy, frozen=True, tag="take-back"):
    """On appeal: undoes what the overturned rulings changed in the record."""


Remedy = LetStand | Correct | Rewind | Adopt | SetResult | Warn | Penalise | TakeBack


class Citation(Struct, frozen=True):
    """A rule as it was worded, and as sure as it was, when the judge relied on it."""

    rule: str
    authority: Authority
    says: str
    source: str
    # The parts of it that have an authority of their own.
    clauses: tuple[tuple[Authority, str], ...] = ()


class Ruling(Struct, frozen=True):
    id: str
    dispute: str
    judge: str
    time: str
    decision: Decision
    reason: str
    citations: tuple[Citation, ...]
    remedies: tuple[Remedy, ...]
    # The revision that the judge saw, and the one that the ruling left. They differ if it changed the record.
    revision_seen: int
    revision: int
    # The version of its event, whose seal covers the ruling and all before it.
    version: int
    request: str
    on_appeal: bool = False
    overturns: bool = False
    overturned_by: str = ""
    # The rulings that are in force again, since this overturns the one that overturned them.
    reinstates: tuple[str, ...] = ()
    # Where its take-back met later play or corrections, a sentence each.
    clashes: tuple[str, ...] = ()

    @property
    def in_force(self) -> bool:
        return not self.overturned_by

    @property
    def takes_back(self) -> bool:
        return TakeBack() in self.remedies

    @property
    def revised(self) -> bool:
        return self.revision != self.revision_seen
