"""Which of an aggregate's events came from another machine.

It is an aggregate of its own because an imported history must keep its seals.
"""

from domain.core.events import Aggregate, Event


def provenance_id(aggregate_id: str) -> str:
    return f"{aggregate_id}.imports"


class Provenance(Aggregate):
    kind = "provenance"

    spans: tuple[tuple[int, int], ...] = ()

    def covers(self, version: int) -> bool:
        return any(first <= version <= last for first, last in self.spans)


class HistoryImported(Event, frozen=True):
    topic = "provenance.imported"

    first: int
    last: int

    def apply(self, provenance: Provenance) -> None:
        provenance.spans += ((self.first, self.last),)
