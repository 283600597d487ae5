"""A revision of a game, and the steps that it changed by hand."""

from enum import StrEnum

from msgspec import Struct

from domain.core.judgement import Roll
from domain.game.step import Source


class Occasion(StrEnum):
    """Why a revision was opened."""

    ORIGINAL = "original"
    CORRECTION = "correction"
    UNDO = "undo"
    RULING = "ruling"
    REJUDGEMENT = "rejudgement"
    BOX = "box"


class Change(Struct, frozen=True):
    """One step inserted (no `before`), retracted (no `after`) or replaced."""

    step: str
    # The step's number, and the id of the step before it, when the change was made.
    number: int
    follows: str
    before: str = ""
    after: str = ""
    # Who had logged the line that went, and its dice, which stay in sight.
    author: str = ""
    time: str = ""
    rolls: tuple[Roll, ...] = ()
    sources: tuple[Source, ...] = ()
    margin: tuple[str, ...] = ()
    source_line: int = 0
    # It went with another step, whose consequence it recorded.
    consequence: bool = False
    # It is as it was before a ruling that was taken back.
    restored: bool = False


class Revision(Struct, frozen=True):
    number: int
    occasion: Occasion
    reason: str
    author: str
    time: str
    # The version of the event that opened it. The revision before ends just short of that.
    version: int
    changes: tuple[Change, ...] = ()
    # Each option that it gave a new value.
    options: tuple[tuple[str, str], ...] = ()
    unset: tuple[str, ...] = ()
