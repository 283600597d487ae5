"""An aggregate's sealed events as lines of text, and restoring them in another store."""

import re
from collections.abc import Iterator, Sequence

from adjudicator.engine.checking import Progress
from adjudicator.engine.errors import Damaged, Refused
from adjudicator.engine.notation.record import EVENT_MARK, Line
from adjudicator.store import Store
from adjudicator.store.chain import event_name, first_break
from adjudicator.store.codec import Stamp, format_of, refuse_newer
from adjudicator.store.journal import Pending
from adjudicator.store.repository import draft, is_id
from domain.access.aggregate import ACCESS_ID
from domain.core.seal import Sealed
from domain.provenance import HistoryImported, Provenance, provenance_id

_EVENTS_PER_PROGRESS = 2_000
_FIRST = re.compile(r"history (\S+) events (\d{1,9}) seal ([0-9a-f]{64})")
_EVENT = re.compile(r"(\d{1,9}) (\S+) ([0-9a-f]{64}) (.*)")
# Events are pure ASCII, so any of these is a word processor's doing.
_STRAIGHTENED = str.maketrans("“”‘’–\u00a0", "\"\"''- ")


def history_lines(events: Sequence[Sealed]) -> Iterator[str]:
    last = events[-1]
    yield f"{EVENT_MARK} history {last.originator_id} events {last.originator_version} seal {last.seal}"
    for event in events:
        yield f"{EVENT_MARK} {event.originator_version} {event.topic} {event.seal} {event.payload.decode()}"


def has_history(lines: Sequence[Line]) -> bool:
    """Tells an export from a record that merely has a comment starting with `#@`."""
    return any(_FIRST.fullmatch(line.text) or _EVENT.fullmatch(line.text) for line in lines)


def read_history(lines: Sequence[Line], progress: Progress | None = None) -> list[Sealed]:
    """The events in `#@` lines, with every seal checked. Raises `Damaged`, naming the first fault."""
    first = _FIRST.fullmatch(lines[0].text) if lines else None
    if not first or not is_id(first[1]) or first[1] == ACCESS_ID or first[1].endswith(provenance_id("")):
        raise Damaged("The line that opens the sealed events is missing or was changed.")
    aggregate_id, count, last_seal = first[1], int(first[2]), first[3]
    events: list[Sealed] = []
    for start in range(1, len(lines), _EVENTS_PER_PROGRESS):
        events += (_event_on(line, aggregate_id) for line in lines[start : start + _EVENTS_PER_PROGRESS])
        if progress:
            progress(len(events), len(lines) - 1)
    if broken := first_break(events):
        refuse_newer(format_of(events[broken.version - 1]))
        raise Damaged(
            f"{event_name(events, broken.version)}, at line {lines[broken.version].number}, {broken.told}."
        )
    if len(events) < count:
        missing = event_name(events, len(events) + 1)
        raise Damaged(
            f"{missing} is missing: it was removed, and the history stops at {len(events)} of {count}."
        )
    if len(events) > count:
        raise Damaged(f"{event_name(events, count + 1)} was inserted: line {lines[0].number} counts {count}.")
    if not events or events[-1].seal != last_seal:
        raise Damaged(f"The events do not end as line {lines[0].number} says that they do: one was changed.")
    return events


def _event_on(line: Line, aggregate_id: str) -> Sealed:
    """A line that cannot be read gives an event that fits nowhere."""
    match = _EVENT.fullmatch(line.text if line.text.isascii() else line.text.translate(_STRAIGHTENED))
    if not match:
        return Sealed(aggregate_id, 0, "", "", b"")
    return Sealed(aggregate_id, int(match[1]), match[2], match[3], match[4].encode(errors="replace"))


def new_events(store: Store, events: Sequence[Sealed]) -> Sequence[Sealed]:
    """The part of a history that this store lacks. One that diverges from ours is refused."""
    ours = store.journal.read(events[0].originator_id)
    for mine, theirs in zip(ours, events, strict=False):
        if mine.seal != theirs.seal:
            raise Refused(
                f"This store already has {mine.originator_id}, and the two histories differ from event "
                f"{mine.originator_version} on. Nothing was imported. To keep both, remove the "
                f"{EVENT_MARK} lines and import the rest as a new game."
            )
    return events[len(ours) :]


def restore(store: Store, histories: Sequence[Sequence[Sealed]], stamp: Stamp) -> list[int]:
    """Append what is new of each history, all or nothing, and say how many events that was."""
    additions = [new_events(store, events) for events in histories]
    pending: list[Pending] = []
    for added in filter(None, additions):
        origin = provenance_id(added[0].originator_id)
        provenance = store.repository(Provenance).find(origin) or Provenance(id=origin)
        note = HistoryImported(added[0].originator_version, added[-1].originator_version)
        pending += (
            Pending(added[0].originator_id, added),
            draft(provenance, [note], stamp).pending,
        )
    if pending:
        store.journal.append(*pending)
    return [len(added) for added in additions]
