"""Events that were removed from the end of a history, where no seal can miss them."""

from collections.abc import Collection, Iterator

from adjudicator.engine import limits
from adjudicator.engine.errors import StoreError
from adjudicator.engine.notation.spelling import counted
from adjudicator.services.evidence.references import contradiction
from adjudicator.services.evidence.streams import read_stream
from adjudicator.services.evidence.verification import Fault, Where
from adjudicator.store import Store
from adjudicator.store.chain import event_name
from adjudicator.store.sqlite import SqliteDatabase


def cut_short(store: Store, aggregate_id: str = "") -> Iterator[Fault]:
    """Each history, or just this one, that stops short of the length which the store noted for it."""
    only = [aggregate_id] if aggregate_id else []
    statement = (
        f"SELECT id, version FROM lengths WHERE {'id = ? AND' if only else ''} NOT EXISTS (SELECT 1 FROM "
        f"{store.database.events_table} WHERE originator_id = lengths.id AND originator_version >= version) "
        f"LIMIT {limits.ERRORS}"
    )
    try:
        short = store.database.rows(statement, *only)
    except StoreError:
        # Without the table there is one witness less. This raises if the whole store is out of reach.
        store.journal.head()
        return
    for name, version in short:
        if isinstance(version, int):
            yield contradiction(store, str(name), version, "the store's own count")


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
