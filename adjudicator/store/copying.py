"""Backing up, restoring and moving a store: one copy of its events and secrets, byte for byte."""

from collections.abc import Iterator
from hashlib import sha256
from pathlib import Path
from shutil import copyfile
from tempfile import TemporaryDirectory

from adjudicator.engine.checking import Progress
from adjudicator.engine.errors import Refused, StoreError
from adjudicator.store import Store
from adjudicator.store.database import Row
from adjudicator.store.sqlite import FILE_NAME, SqliteDatabase

_COLUMNS = "originator_id, originator_version, topic, state"
_BATCH = 2_000
_SQLITE_MARK = b"SQLite format 3\0"


def back_up(store: Store, path: Path, progress: Progress | None = None) -> int:
    """Write a store, even a running one, to a new file. A backup is itself an SQLite store."""
    if path.exists():
        raise Refused(f"{path} already exists. Give the backup a new name.")
    if not path.absolute().parent.is_dir():
        raise Refused(f"There is no folder {path.parent}.")
    # Made aside and then named, so that a file with this name is always a whole backup.
    try:
        with TemporaryDirectory(dir=path.absolute().parent) as folder:
            unfinished = Path(folder) / path.name
            with Store(SqliteDatabase(unfinished)) as backup:
                count = copy_store(store, backup, progress)
            unfinished.rename(path)
    except OSError as error:
        raise StoreError(f"The backup cannot be written: {error.strerror}.") from error
    return count


def restore_backup(path: Path, store: Store, progress: Progress | None = None) -> int:
    with path.open("rb") as file:
        if file.read(len(_SQLITE_MARK)) != _SQLITE_MARK:
            raise Refused(f"{path} is not a backup. To bring in a record, use `afteraction import`.")
    # Opening a store writes to it and beside it, and a backup may be old, or on read-only media.
    try:
        with TemporaryDirectory() as folder:
            for suffix in ("", "-wal"):
                if (part := Path(f"{path}{suffix}")).exists():
                    copyfile(part, Path(folder) / f"{FILE_NAME}{suffix}")
            with Store(SqliteDatabase(Path(folder) / FILE_NAME)) as backup:
                return copy_store(backup, store, progress)
    except OSError as error:
        raise StoreError(f"The backup cannot be copied to the temporary folder: {error.strerror}.") from error


def copy_store(source: Store, target: Store, progress: Progress | None = None) -> int:
    """Copy into an empty store, all or nothing, and give the number of events."""
    # Writes commit in the order of the log, so all up to its head is a state that the store really had.
    head = source.journal.head()
    secrets = source.database.rows("SELECT name, value FROM secrets")
    table = target.database.events_table
    sent, count = sha256(), 0
    with target.database.transaction() as sql:
        sql.run("DELETE FROM secrets")
        if sql.rows(f"SELECT 1 FROM {table} LIMIT 1"):
            raise Refused("The store to copy into is not empty. Nothing was changed: name an empty one.")
        sql.run("DELETE FROM projections")
        sql.run_many("INSERT INTO secrets VALUES (?, ?)", secrets)
        for batch in _batches(source, head):
            sql.run_many(f"INSERT INTO {table} ({_COLUMNS}) VALUES (?, ?, ?, ?)", batch)
            sent.update(repr(batch).encode())
            count += len(batch)
            if progress:
                progress(count, head)
    arrived = sha256()
    for batch in _batches(target, target.journal.head()):
        arrived.update(repr(batch).encode())
    if arrived.digest() != sent.digest():
        raise StoreError("The copy does not read back as the original. Do not use it.")
    return count


def _batches(store: Store, head: int) -> Iterator[list[Row]]:
    position, table = store.database.position_column, store.database.events_table
    statement = (
        f"SELECT {position}, {_COLUMNS} FROM {table} WHERE {position} > ? AND {position} <= ? "
        f"ORDER BY {position} LIMIT {_BATCH}"
    )
    after = 0
    while rows := store.database.rows(statement, after, head):
        after = rows[-1][0]
        yield [row[1:] for row in rows]
