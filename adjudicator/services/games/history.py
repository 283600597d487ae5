"""An aggregate's sealed events as lines of text, and restoring them in another store."""

import re
from collections.abc import Iterable, Iterator, Sequence
from sys import intern
from typing import Any

from adjudicator.engine.errors import Damaged, Refused
from adjudicator.engine.notation.record import EVENT_MARK, Line
from adjudicator.store import Store
from adjudicator.store.chain import event_name, first_break
from adjudicator.store.codec import Stamp, format_of, refuse_newer
from adjudicator.store.journal import Pending
from adjudicator.store.repository import Draft, draft, is_id
from domain.access.aggregate import ACCESS_ID
from domain.core.seal import Sealed, seal_of
from domain.provenance import HistoryImported, Provenance, provenance_id

_FIRST = re.compile(r"history (\S+) events (\d{1,9}) seal ([0-9a-f]{64})")
_EVENT = re.compile(r"(\d{1,9}) (\S+) ([0-9a-f]{64}) (.*)")
# Events are pure ASCII, so any of these is a word processor's doing.
_STRAIGHTENED = str.maketrans("“”‘’–\u00a0", "\"\"''- ")


def history_lines(events: Sequence[Sealed]) -> Iterator[str]:
    last = events[-1]
    yield f"{EVENT_MARK} history {last.originator_id} events {last.originator_version} seal {last.seal}"
    for event in events:
        yield f"{EVENT_MARK} {event.originator_version} {event.topic} {event.seal} {event.payload.decode()}"


class History:
    """The `#@` lines of an export, without their mark. It is false if they are mere comments."""

    def __init__(self) -> None:
        self._first: re.Match[str] | None = None
        self._events: list[Sealed] = []
        self._numbers: list[int] = []
        self._sealed = False

    def __bool__(self) -> bool:
        return self._sealed

    def add(self, line: Line) -> None:
        self._sealed = self._sealed or bool(_FIRST.fullmatch(line.text) or _EVENT.fullmatch(line.text))
        if self._numbers:
            self._events.append(_event_on(line, self._first[1] if self._first else ""))
        else:
            self._first = _FIRST.fullmatch(line.text)
        self._numbers.append(line.number)

    def checked(self) -> list[Sealed]:
        """The events, with every seal checked. Raises `Damaged`, naming the first fault."""
        first, events, numbers = self._first, self._events, self._numbers
        if not first or not is_id(first[1]) or first[1] == ACCESS_ID or first[1].endswith(provenance_id("")):
            raise Damaged("The line that opens the sealed events is missing or was changed.")
        count, last_seal = int(first[2]), first[3]
        if broken := first_break(events):
            refuse_newer(format_of(events[broken.version - 1]))
            raise Damaged(
                f"{event_name(events, broken.version)}, at line {numbers[broken.version]}, {broken.told}."
            )
        if len(events) < count:
            missing = event_name(events, len(events) + 1)
            raise Damaged(
                f"{missing} is missing: it was removed, and the history stops at {len(events)} of {count}."
            )
        if len(events) > count:
            raise Damaged(f"{event_name(events, count + 1)} was inserted: line {numbers[0]} counts {count}.")
        if not events or events[-1].seal != last_seal:
            raise Damaged(f"The events do not end as line {numbers[0]} says that they do: one was changed.")
        return events


def _event_on(line: Line, aggregate_id: str) -> Sealed:
    """A line that cannot be read gives an event that fits nowhere."""
    match = _EVENT.fullmatch(line.text if line.text.isascii() else line.text.translate(_STRAIGHTENED))
    if not match:
        return Sealed(aggregate_id, 0, "", "", b"")
    return Sealed(aggregate_id, int(match[1]), intern(match[2]), match[3], match[4].encode(errors="replace"))


def new_events(store: Store, events: Sequence[Sealed]) -> Sequence[Sealed]:
    """The part of a history that this store lacks. One that diverges from ours is refused."""
    known = 0
    for mine, theirs in zip(store.journal.history(events[0].originator_id), events, strict=False):
        known += 1
        if mine.seal != theirs.seal:
            raise Refused(
                f"This store already has {mine.originator_id}, and the two histories differ from event "
                f"{mine.originator_version} on. Nothing was imported. To keep both, remove the "
                f"{EVENT_MARK} lines and import the rest as a new game."
            )
    return events[known:]


def resealed(events: Sequence[Sealed], aggregate_id: str) -> list[Sealed]:
    """The same events, as the history of another id."""
    copies, previous = [], ""
    for each in events:
        previous = seal_of(previous, each.topic, aggregate_id, each.originator_version, each.payload)
        copies.append(Sealed(aggregate_id, each.originator_version, each.topic, previous, each.payload))
    return copies


def restore(
    store: Store, histories: Iterable[Sequence[Sealed]], stamp: Stamp, *along: Draft[Any]
) -> list[int]:
    """Append what is new of each history, all or nothing, and say how many events that was."""
    additions = [new_events(store, events) for events in histories]
    pending = [each.pending for each in along]
    for added in filter(None, additions):
        origin = provenance_id(added[0].originator_id)
        provenance = store.repository(Provenance).find(origin) or Provenance(id=origin)
        note = HistoryImported(added[0].originator_version, added[-1].originator_version)
        pending += (Pending(added[0].originator_id, added), draft(provenance, [note], stamp).pending)
    if any(additions):
        store.journal.append(*pending)
    return [len(added) for added in additions]
