"""Events that were removed from the end of a history, where no seal can miss them."""

from collections.abc import Collection, Iterator

from adjudicator.engine import limits
from adjudicator.engine.notation.spelling import counted
from adjudicator.services.evidence.references import contradiction
from adjudicator.services.evidence.streams import read_stream
from adjudicator.services.evidence.verification import Fault, Where
from adjudicator.store import Store
from adjudicator.store.chain import event_name
from adjudicator.store.rows import gaps_in_log, short_histories, unowned_row


def cut_short(store: Store, aggregate_id: str = "") -> Iterator[Fault]:
    """Each history, or just this one, that stops short of the length which the store noted for it."""
    for name, version in short_histories(store, aggregate_id, limits.ERRORS):
        yield contradiction(store, name, version, "the store's own count")


def log_faults(store: Store, explained: Collection[str]) -> Iterator[Fault]:
    """A gap beside one of the histories `explained` has been reported already."""
    if (position := unowned_row(store)) is not None:
        yield Fault(Where.LOG, f"Row {position} of the log belongs to no history.", position=position)
    for start, preceding, end, following in gaps_in_log(store, limits.ERRORS):
        if preceding in explained or following in explained:
            continue
        place = "at its very start"
        if (stream := read_stream(store, preceding or "")).events:
            named = event_name(stream.events, stream.positions.index(start) + 1)
            place = f"straight after {named.lower()} of {stream.name}"
        message = f"The log shows {counted(end - start - 1, 'event')} removed, {place}."
        yield Fault(Where.LOG, message, position=start + 1)
