"""One aggregate's rows as the database holds them, read with no trust in any column."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from adjudicator.engine.errors import Damaged
from adjudicator.services.evidence.verification import Fault, Where
from adjudicator.store import Store
from adjudicator.store.chain import STEP_OPENERS, Alteration, Break, event_name, first_break
from adjudicator.store.codec import unseal
from adjudicator.store.rows import event_rows
from adjudicator.store.snapshots import KINDS
from domain.access.aggregate import ACCESS_ID
from domain.core.events import Aggregate
from domain.core.seal import Sealed


@dataclass(frozen=True)
class Stream:
    id: str
    events: list[Sealed]
    # Each event's place in the notification log.
    positions: list[int]
    # What is wrong with a row apart from its seal.
    malformed: list[Break]

    @cached_property
    def kind(self) -> type[Aggregate] | None:
        named = (KINDS.get(event.topic.partition(".")[0]) for event in self.events)
        return next(filter(None, named), None)

    @cached_property
    def name(self) -> str:
        """Such as "the game “Night raid” (ID)"."""
        if self.id == ACCESS_ID:
            return "the list of access links"
        if self.kind is None:
            return f"the history {self.id}"
        with suppress(Damaged, LookupError, AttributeError, TypeError, ValueError):
            opened: Any = self.kind(id=self.id)
            opened.apply(unseal(self.events[0]))
            return f"the {self.kind.kind} “{getattr(opened, 'title', '') or opened.name}” ({self.id})"
        return f"the {self.kind.kind} {self.id}"

    def fault_at(self, version: int, told: str, where: Where = Where.HISTORY) -> Fault:
        message = f"{event_name(self.events, version)} of {self.name} {told}."
        position = self.positions[min(version, len(self.positions)) - 1] if self.positions else 0
        return Fault(where, message, self.id, version, position)

    def first_fault(self) -> Fault | None:
        breaks = filter(None, (first_break(self.events), *self.malformed))
        if found := min(breaks, key=lambda each: each.version, default=None):
            return self.fault_at(found.version, found.told)
        pairs = list(zip(self.positions, self.positions[1:], strict=False))
        told = "is out of place in the log: the rows were reordered"
        for version, (position, following) in enumerate(pairs, 1):
            if following < position:
                return self.fault_at(version, told)
        # Writers take turns, so nothing comes between the events of one step.
        for version, (position, following) in enumerate(pairs, 1):
            if following > position + 1 and self.events[version - 1].topic in STEP_OPENERS:
                return self.fault_at(version + 1, told)
        return None


def read_stream(store: Store, aggregate_id: str) -> Stream:
    stream = Stream(str(aggregate_id), [], [], [])
    for place, row in enumerate(event_rows(store, aggregate_id), 1):
        stream.events.append(row.event)
        stream.positions.append(row.position)
        if not row.well_formed:
            stream.malformed.append(Break(place, Alteration.CHANGED))
    return stream


def seal_at(store: Store, aggregate_id: str, version: int) -> str:
    """Empty where the store has no such event."""
    found = store.journal.read(aggregate_id, after=version - 1, through=version)
    return found[0].seal if found else ""
