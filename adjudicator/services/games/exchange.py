"""Exporting a game, and importing a record or an export."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from adjudicator.engine.checking import Progress
from adjudicator.engine.errors import Damaged, Unreadable
from adjudicator.engine.notation.record import Line, Record, read_record
from adjudicator.engine.notation.spelling import fold as fold_case
from adjudicator.engine.notation.spelling import tokenise
from adjudicator.engine.notation.writing import record_lines
from adjudicator.services.games.history import has_history, history_lines, read_history, restore
from adjudicator.services.games.recording import start_game
from adjudicator.store import Store
from adjudicator.store.chain import Alteration
from adjudicator.store.codec import Stamp
from adjudicator.store.repository import fold
from adjudicator.titles.records import check_record
from domain.core.seal import Sealed
from domain.game.aggregate import Game
from domain.titles import GAMES

_MARGIN = ("#", "expect ")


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


def export_game(store: Store, game_id: str) -> str:
    """The canonical record, then its sealed events in `#@` lines."""
    return "\n".join([*export_lines(store, store.games.get(game_id)), ""])


def import_record(
    store: Store, source: str | bytes, stamp: Stamp | None = None, *, progress: Progress | None = None
) -> Imported:
    """Store a record, or restore an export without judging it. Raises `UnreadableRecord` for bad lines."""
    record = read_record(source)
    stamp = stamp or Stamp()
    notice = ""
    if has_history(record.events):
        try:
            events = open_export(record, progress)[1]
        except Damaged as fault:
            notice = f"This export was edited, so it was judged afresh and stored as a new game. {fault}"
        else:
            game_id, count = events[0].originator_id, len(events)
            (added,) = restore(store, [events], stamp)
            # A long export is let go before its game is loaded, to halve the memory needed.
            del record, events
            return _restored(store.games.get(game_id), added, count)
    return Imported(start_game(store, check_record(record, progress=progress), stamp), notice=notice)


def open_export(record: Record, progress: Progress | None = None) -> tuple[Game, list[Sealed]]:
    """The game in an export, and its events. Raises `Damaged`, naming the first thing that was altered."""
    events = read_history(record.events, progress)
    game = game_from(events)
    _compare(record, read_record(record_of(game)))
    return game, events


def game_from(events: Sequence[Sealed]) -> Game:
    """A game from outside, replayed to its end so that nothing in it can fail later."""
    game = fold(Game(id=events[0].originator_id), events)
    try:
        if game.pending or game.heading.game not in GAMES:
            raise LookupError(game.heading.game)
        game.position()
    except (LookupError, AttributeError, TypeError, ValueError) as error:
        raise Damaged("The sealed events do not make a whole game.") from error
    return game


def _restored(game: Game, added: int, count: int) -> Imported:
    if added == count:
        return Imported(game)
    if added:
        return Imported(
            game, new=False, notice=f"This game was already here; its {added} later events were added."
        )
    return Imported(game, new=False, notice="This game was already here, so nothing changed.")


def _readable(game: Game) -> Iterator[str]:
    return record_lines(game.heading, game.given, game.timeline, expectations=game.revision == 1)


def _compare(found: Record, sealed: Record) -> None:
    if found.errors:
        raise Damaged(f"Line {found.errors[0].line} was changed: {found.errors[0].message}")
    for name in sorted({*found.headers, *sealed.headers} - {"format"}):
        if fold_case(found.header(name)) != fold_case(sealed.header(name)):
            raise Damaged(f"The header {name.title()} differs from the sealed events.")
    if [_words(line) for line in found.options] != [_words(line) for line in sealed.options]:
        raise Damaged("The Option headers differ from the sealed events.")
    if sorted(map(fold_case, found.notes)) != sorted(map(fold_case, sealed.notes)):
        raise Damaged("The notes among the headers differ from the sealed events.")
    _compare_lines(found.setup, sealed.setup, lambda index: "The set-up")

    def step_at(index: int) -> str:
        steps = sum(not line.text.startswith(_MARGIN) for line in sealed.body[:index])
        differing = [body[index].text for body in (found.body, sealed.body) if index < len(body)]
        if any(text.startswith(_MARGIN) for text in differing) and len(_steps(found)) == len(_steps(sealed)):
            return f"A comment or expectation after step {steps}"
        return f"Step {steps + 1}"

    _compare_lines(found.body, sealed.body, step_at)


def _steps(record: Record) -> list[Line]:
    return [line for line in record.body if not line.text.startswith(_MARGIN)]


def _compare_lines(found: Sequence[Line], sealed: Sequence[Line], place: Callable[[int], str]) -> None:
    for index, (ours, theirs) in enumerate(zip_longest(sealed, found)):
        if ours and theirs and (ours.text == theirs.text or _words(ours) == _words(theirs)):
            continue
        reads = f"line {theirs.number} reads “{theirs.text[:200]}”" if theirs else "the record stops"
        were = f"“{ours.text}”" if ours else "nothing more"
        done = _alteration(list(map(_words, found[index:])), list(map(_words, sealed[index:])))
        raise Damaged(f"{place(index)} was {done}: {reads} where the sealed events have {were}.")


def _alteration(found: list[object], sealed: list[object]) -> Alteration:
    """What best explains lines that differ from the first on."""
    if Counter(found) == Counter(sealed):
        return Alteration.REORDERED
    if len(found) < len(sealed) and (not found or found[0] in sealed):
        return Alteration.REMOVED
    if len(found) > len(sealed) and (not sealed or sealed[0] in found):
        return Alteration.INSERTED
    return Alteration.CHANGED


def _words(line: Line) -> object:
    try:
        _, keys, comment = tokenise(line.text)
    except Unreadable:
        return line.text
    return tuple(keys), fold_case(comment)
