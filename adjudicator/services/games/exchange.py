"""Exporting a game, and importing a record or an export."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

from adjudicator.engine import limits
from adjudicator.engine.checking import Progress
from adjudicator.engine.errors import Damaged, LineError, Unreadable, UnreadableRecord
from adjudicator.engine.notation.decoding import decode
from adjudicator.engine.notation.record import read_record, split_records
from adjudicator.engine.notation.writing import record_lines
from adjudicator.services.games.export_file import Export, SeveralRecords, numbered, read_export, record_in
from adjudicator.services.games.history import history_lines, new_events, resealed, restore
from adjudicator.services.games.readable_part import require_same_record
from adjudicator.services.games.recording import start_game
from adjudicator.services.games.soundness import game_from
from adjudicator.store import Store
from adjudicator.store.codec import Stamp
from adjudicator.store.repository import Draft, retrying
from adjudicator.titles.examples import examples
from adjudicator.titles.records import check_record
from domain.core.seal import Sealed
from domain.game.aggregate import Game


@dataclass(frozen=True)
class Imported:
    game: Game
    # False where the store already had this game, and at most gained its later events.
    new: bool = True
    # What a user should know of how it was taken, if anything.
    notice: str = ""


def record_of(game: Game) -> str:
    """The canonical record of this revision, without the sealed events."""
    return "".join(f"{line}\n" for line in _readable(game))


def export_lines(store: Store, game: Game) -> Iterator[str]:
    yield from _readable(game)
    yield ""
    yield from history_lines(store.journal.read(game.id, through=game.version))


def export_game(store: Store, game_id: str, revision: Game | None = None) -> str:
    """The canonical record, then its sealed events in `#@` lines; by default of the latest revision."""
    return "\n".join([*export_lines(store, revision or store.games.get(game_id)), ""])


def import_record(
    store: Store,
    source: str | bytes,
    stamp: Stamp | None = None,
    *,
    progress: Progress | None = None,
    admit: Callable[[Game, Game], Stamp] | None = None,
) -> Imported:
    """Store a record, or restore an export without judging it. Raises `UnreadableRecord` for bad lines.

    Where the store has the export's game, `admit(ours, theirs)` may refuse, and gives the stamp to use.
    """
    stamp = stamp or Stamp()
    try:
        export = read_export(source)
    except Unreadable as error:
        raise UnreadableRecord([LineError(1, str(error))]) from error
    export.require_one_record()
    notice = ""
    if export.history:
        try:
            game, events = open_export(export, progress, imported=True)
        except Damaged as fault:
            notice = f"This export was edited, so it was judged afresh and stored as a new game. {fault}"
        else:
            if _is_another_edition(store, events):
                events = resealed(events, events[0].seal[:24])
                notice = "This example differs from the one here, so it is kept as a copy."
            game.id = game_id = events[0].originator_id
            game.seal = events[-1].seal
            added, count = retrying(partial(_restore, store, game, events, stamp, admit)), len(events)
            # A long export is let go before its game is packed or loaded, to halve the memory needed.
            del export, events
            if added == count:
                store.games.keep(game)
            del game
            return _restored(store.games.get(game_id), added, count, notice)
    del export
    report = check_record(read_record(source), progress=progress)
    return Imported(start_game(store, report, stamp), notice=notice)


def import_records(store: Store, data: bytes, progress: Progress | None = None) -> Iterator[Imported]:
    """Each of the records or exports in a file. If one is unreadable, none is stored."""
    with suppress(SeveralRecords):
        yield import_record(store, data, progress=progress)
        return
    parts, lines_before = [], 0
    for part in split_records(decode(data)):
        # So that an error names its line in the file.
        parts.append("\n" * lines_before + part)
        lines_before += part.count("\n")
    for part in parts:
        export = read_export(part)
        export.require_one_record()
        if not export.history:
            check_record(read_record(part)).require_readable()
    yield from (import_record(store, part, progress=progress) for part in parts)


def open_export(
    export: Export, progress: Progress | None = None, *, imported: bool = False
) -> tuple[Game, list[Sealed]]:
    """The game in an export, and its events. Raises `Damaged`, naming the first thing that was altered.

    With `imported`, its authors are marked as they will be once it is stored.
    """
    events = export.history.checked()
    game = game_from(events, progress, imported=imported)
    sealed = numbered(_readable(game), len(export.lines) + limits.SETUP_LINES)
    require_same_record(record_in(export.lines), record_in(sealed))
    return game, events


def _is_another_edition(store: Store, events: Sequence[Sealed]) -> bool:
    """An example has one id in every version, and its seals change with the rules and the format."""
    game_id = events[0].originator_id
    ours = store.journal.history(game_id) if any(each.id == game_id for each in examples()) else ()
    return any(mine.seal != theirs.seal for mine, theirs in zip(ours, events, strict=False))


def _restore(
    store: Store,
    game: Game,
    events: Sequence[Sealed],
    stamp: Stamp,
    admit: Callable[[Game, Game], Stamp] | None,
) -> int:
    along: Sequence[Draft[Any]] = ()
    if ours := store.games.find(game.id):
        stamp = admit(ours, game) if admit else stamp
        if new_events(store, events):
            along = store.games.oversee(ours, game, stamp)
    return restore(store, [events], stamp, *along)[0]


def _restored(game: Game, added: int, count: int, notice: str) -> Imported:
    if added == count:
        return Imported(game, notice=notice)
    if added:
        return Imported(
            game, new=False, notice=f"This game was already here; its {added} later events were added."
        )
    return Imported(game, new=False, notice="This game was already here, so nothing changed.")


def _readable(game: Game) -> Iterator[str]:
    return record_lines(game.heading, game.given, game.timeline, expectations=game.revision == 1)
