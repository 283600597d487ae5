"""Gaps in the notification log, which show events that were removed from anywhere but its very end."""

from collections.abc import Collection, Iterator

from adjudicator import limits
from adjudicator.evidence.chain import event_name
from adjudicator.evidence.streams import read_stream
from adjudicator.evidence.verification import Fault, Where, counted
from adjudicator.store import Store
from adjudicator.store.sqlite import SqliteDatabase


def log_faults(store: Store, explained: Collection[str]) -> Iterator[Fault]:
    """A gap beside one of the histories `explained` has been reported already."""
    # PostgreSQL skips numbers whenever a write fails, so there a gap shows nothing.
    if not isinstance(store.database, SqliteDatabase):
        return
    table = store.database.events_table
    for (position,) in store.database.rows(f"SELECT rowid FROM {table} WHERE originator_id IS NULL LIMIT 1"):
        yield Fault(Where.LOG, f"Row {position} of the log belongs to no history.", position=position)
    after_gaps = (
        f"SELECT rowid, originator_id FROM {table} e WHERE rowid > 1 "
        f"AND NOT EXISTS (SELECT 1 FROM {table} WHERE rowid = e.rowid - 1) "
        f"ORDER BY rowid LIMIT {limits.ERRORS}"
    )
    before_gap = f"SELECT rowid, originator_id FROM {table} WHERE rowid < ? ORDER BY rowid DESC LIMIT 1"
    for end, following in store.database.rows(after_gaps):
        start, preceding = next(iter(store.database.rows(before_gap, end)), (0, None))
        if preceding in explained or following in explained:
            continue
        place = "at its very start"
        if (stream := read_stream(store, preceding or "")).events:
            named = event_name(stream.events, stream.positions.index(start) + 1)
            place = f"straight after {named.lower()} of {stream.name}"
        message = f"The log shows {counted(end - start - 1, 'event')} removed, {place}."
        yield Fault(Where.LOG, message, position=start + 1)
