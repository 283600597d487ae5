"""What a verification found."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from adjudicator.engine import limits
from adjudicator.engine.notation.spelling import counted


class Where(StrEnum):
    """What shows a fault, from the most direct evidence to the least."""

    HISTORY = "history"
    RECEIPT = "receipt"
    # Another history names what is no longer there.
    REFERENCE = "reference"
    LOG = "log"
    CACHE = "cache"

    @property
    def rank(self) -> int:
        return list(Where).index(self)


@dataclass(frozen=True)
class Fault:
    where: Where
    message: str
    # The id of the game, tournament or other history, and the event's number, where they are known.
    history: str = ""
    event: int | None = None
    # Its place in the notification log, by which the first is told.
    position: int = 0


@dataclass
class Verification:
    # Such as "The store".
    subject: str
    # The first comes first.
    faults: list[Fault] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    histories: int = 0
    events: int = 0
    snapshots: int = 0
    projections: int = 0
    results: int = 0

    @property
    def sound(self) -> bool:
        return not self.faults

    @property
    def headline(self) -> str:
        return f"{self.subject} {'is sound' if self.sound else 'does not verify'}."

    @property
    def checked(self) -> list[str]:
        counts = (
            (self.events, "sealed event", ""),
            (self.histories, "history", "histories"),
            (self.results, "recorded result", ""),
            (self.snapshots, "snapshot", ""),
            (self.projections, "projection", ""),
        )
        return [counted(*each) for each in counts if each[0]]

    def add(self, fault: Fault) -> None:
        self.faults.append(fault)
        self.faults.sort(key=lambda each: (each.where.rank, each.position))
        del self.faults[limits.ERRORS :]

    def as_json(self) -> dict[str, Any]:
        counts = ("histories", "events", "results", "snapshots", "projections")
        return {
            "sound": self.sound,
            "summary": self.headline,
            "faults": [
                {"where": each.where.value, "message": each.message, "id": each.history, "event": each.event}
                for each in self.faults
            ],
            "notes": self.notes,
            "checked": {name: getattr(self, name) for name in counts},
        }
