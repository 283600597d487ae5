"""Access with no accounts: named links, what each allows, and how games and tournaments are shared."""

from collections.abc import Callable, Iterable

from adjudicator.store import Store
from adjudicator.store.codec import Stamp
from domain.access.aggregate import ACCESS_ID, Access
from domain.core.events import Event


def access_of(store: Store) -> Access:
    """As it stands now, whichever process changed it last."""
    return store.repository(Access).find(ACCESS_ID) or Access(id=ACCESS_ID)


def change_access(store: Store, decide: Callable[[Access], Iterable[Event]], stamp: Stamp) -> Access:
    # One request may make many changes here, which must not be taken for retries of the first.
    own = Stamp(stamp.author, time=stamp.time)
    return store.repository(Access).change(ACCESS_ID, decide, own, create=True)
