"""The database's rows as they are, for `verify`, which trusts no column and so cannot ask the library."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from adjudicator.engine.errors import StoreError
from adjudicator.store import Store
from adjudicator.store.database import Row
from adjudicator.store.journal import sealed_from
from adjudicator.store.projection import Projection
from domain.core.seal import SEAL_LENGTH, Sealed

_IDS_PER_QUERY = 1_000


class EventRow(NamedTuple):
    # Its place in the notification log.
    position: int
    event: Sealed
    # No seal covers the space between the seal and the JSON.
    well_formed: bool


class Gap(NamedTuple):
    """The positions and the histories of the rows on either side."""

    start: int
    preceding: Any
    end: int
    following: Any


def history_ids(store: Store) -> Iterator[Any]:
    select = f"SELECT DISTINCT originator_id FROM {store.database.events_table}"
    page = f"ORDER BY originator_id LIMIT {_IDS_PER_QUERY}"
    rows = store.database.rows(f"{select} WHERE originator_id IS NOT NULL {page}")
    while rows:
        yield from (row[0] for row in rows)
        rows = store.database.rows(f"{select} WHERE originator_id > ? {page}", rows[-1][0])


def event_rows(store: Store, aggregate_id: Any) -> Iterator[EventRow]:
    """In one query, so that a write at the same moment is seen whole or not at all."""
    database = store.database
    statement = (
        f"SELECT {database.position_column}, originator_version, topic, state FROM {database.events_table} "
        "WHERE originator_id = ? ORDER BY originator_version"
    )
    for position, version, topic, state in database.rows(statement, aggregate_id):
        event = sealed_from(str(aggregate_id), version if isinstance(version, int) else 0, str(topic), state)
        spaced = isinstance(state, bytes | str) and state[SEAL_LENGTH : SEAL_LENGTH + 1] in (b" ", " ")
        yield EventRow(position, event, spaced)


def short_histories(store: Store, aggregate_id: str, limit: int) -> list[tuple[str, int]]:
    """Each history, or just this one, that stops short of the length noted for it; and that length."""
    only = [aggregate_id] if aggregate_id else []
    statement = (
        f"SELECT id, version FROM lengths WHERE {'id = ? AND' if only else ''} NOT EXISTS (SELECT 1 FROM "
        f"{store.database.events_table} WHERE originator_id = lengths.id AND originator_version >= version) "
        "LIMIT ?"
    )
    rows = _if_readable(store, statement, *only, limit) or []
    return [(str(name), version) for name, version in rows if isinstance(version, int)]


def unowned_row(store: Store) -> int | None:
    """The position of one that belongs to no history."""
    database = store.database
    statement = f"SELECT {database.position_column} FROM {database.events_table} WHERE originator_id IS NULL"
    return next((row[0] for row in database.rows(f"{statement} LIMIT 1")), None)


def gaps_in_log(store: Store, limit: int) -> Iterator[Gap]:
    database = store.database
    if not database.gapless:
        return
    table, at = database.events_table, database.position_column
    after_gaps = (
        f"SELECT {at}, originator_id FROM {table} e WHERE {at} > 1 "
        f"AND NOT EXISTS (SELECT 1 FROM {table} WHERE {at} = e.{at} - 1) ORDER BY {at} LIMIT ?"
    )
    before_gap = f"SELECT {at}, originator_id FROM {table} WHERE {at} < ? ORDER BY {at} DESC LIMIT 1"
    for end, following in database.rows(after_gaps, limit):
        start, preceding = next(iter(database.rows(before_gap, end)), (0, None))
        yield Gap(start, preceding, end, following)


def has_tables(store: Store, projection: Projection[Any]) -> bool:
    probes = (_if_readable(store, f"SELECT source FROM {table} LIMIT 1") for table in projection.tables)
    return all(rows is not None for rows in probes)


def projected_rows(store: Store, projection: Projection[Any], aggregate_id: str) -> dict[str, list[Row]]:
    select = "SELECT * FROM {} WHERE source = ?"
    return {table: store.database.rows(select.format(table), aggregate_id) for table in projection.tables}


def orphaned_snapshots(store: Store, limit: int) -> list[str]:
    return _orphans(store, "snapshots", "id", "%", limit)


def orphaned_rows(store: Store, projection: Projection[Any], limit: int) -> list[str]:
    topics = f"{projection.kind.kind}.%"
    return [each for table in projection.tables for each in _orphans(store, table, "source", topics, limit)]


def _orphans(store: Store, table: str, column: str, topics: str, limit: int) -> list[str]:
    statement = (
        f"SELECT DISTINCT c.{column} FROM {table} c WHERE NOT EXISTS (SELECT 1 FROM "
        f"{store.database.events_table} e WHERE e.originator_id = c.{column} AND e.topic LIKE ?) LIMIT ?"
    )
    return [str(gone) for (gone,) in store.database.rows(statement, topics, limit)]


def _if_readable(store: Store, statement: str, *parameters: Any) -> list[Row] | None:
    try:
        return store.database.rows(statement, *parameters)
    except StoreError:
        # This raises in its turn if the whole store is out of reach.
        store.journal.head()
        return None
