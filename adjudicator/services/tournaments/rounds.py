"""Pairing a round, and the organiser's changes to it."""

from collections.abc import Callable, Iterator, Sequence
from math import ceil

from adjudicator.engine.errors import Conflict, Refused
from adjudicator.services.tournaments import pairing
from adjudicator.services.tournaments.games import attach_games
from adjudicator.services.tournaments.loading import (
    MOST_ROUNDS,
    change_tournament,
    entrant_of,
    require_open,
    round_of,
)
from adjudicator.services.tournaments.pairing import History, Seating
from adjudicator.services.tournaments.ranking import standings
from adjudicator.services.tournaments.reporting import receipt_events
from adjudicator.services.tournaments.results import Scoreboard, scoreboard, state_at
from adjudicator.store import Store
from adjudicator.store.codec import Stamp
from domain.core.events import Event
from domain.tournament.aggregate import Tournament
from domain.tournament.events import RoundCancelled, RoundOpened
from domain.tournament.table import Table
from domain.tournament.table_events import TableCleared, TableSeated
from domain.tournament.terms import System

MOST_PAIRED = 512


def pair_round(
    store: Store,
    tournament_id: str,
    number: int,
    stamp: Stamp,
    *,
    seatings: Sequence[Seating] | None = None,
    despite_unfinished: bool = False,
) -> Tournament:
    """`number` must be the next round, so a second click pairs nothing. `seatings` override the system."""

    def decide(tournament: Tournament) -> Iterator[Event]:
        _require_next(tournament, number)
        board = scoreboard(store, tournament)
        unfinished = next((state.table for state in board.tables if state.result is None), None)
        if unfinished and not despite_unfinished:
            raise Refused(f"Table {unfinished.number} of round {unfinished.round} has no result yet.")
        tables = propose(board) if seatings is None else _checked(tournament, seatings)
        yield from receipt_events(board.tables)
        yield RoundOpened(number, tournament.terms.conditions)
        yield from (_seated(tournament, number, index, each) for index, each in enumerate(tables, 1))

    return change_tournament(store, tournament_id, decide, stamp)


def propose(board: Scoreboard) -> list[Seating]:
    tournament = board.tournament
    active = [entrant.id for entrant in tournament.active]
    if len(active) < (1 if tournament.terms.cooperative else 2):
        raise Refused("There are too few entrants to pair a round. Add some first.")
    if tournament.terms.cooperative:
        return [(team,) for team in active]
    if len(active) > MOST_PAIRED:
        raise Refused(f"At most {MOST_PAIRED} entrants can be paired. Split the field, or give the pairings.")
    history = History.of(tournament.tables.values())
    if tournament.terms.system is System.ROUND_ROBIN:
        return _round_robin(tournament, active, history)
    rows = {row.entrant.id: row for row in standings(board).rows}
    ranking = sorted(active, key=lambda entrant: rows[entrant].rank)
    return pairing.swiss(ranking, {entrant: rows[entrant].tally.points for entrant in active}, history)


def swap(store: Store, tournament_id: str, number: int, one: str, other: str, stamp: Stamp) -> Tournament:
    """Two entrants change places: their sides, if they share a table. Either may have had no seat."""

    def decide(tournament: Tournament) -> Iterator[Event]:
        tables = _tables_to_change(store, tournament, number, (one, other))
        if not tables:
            raise Refused("Neither of them has a seat in this round, so there is nothing to swap.")
        for table in tables:
            seating = tuple({one: other, other: one}.get(each, each) for each in table.entrants)
            yield _seated(tournament, number, table.number, seating)

    return _reseat(store, tournament_id, decide, stamp)


def seat(store: Store, tournament_id: str, number: int, seating: Seating, stamp: Stamp) -> Tournament:
    """Give these entrants a table of their own. The opponents whom they leave meet, or one gets a bye."""

    def decide(tournament: Tournament) -> Iterator[Event]:
        _checked(tournament, [seating])
        numbers = [max((table.number for table in tournament.tables_in(number)), default=0) + 1]
        left: list[str] = []
        for table in _tables_to_change(store, tournament, number, seating):
            numbers.append(table.number)
            left += [each for each in table.entrants if each not in seating]
        new = [seating, tuple(left)] if left else [seating]
        numbers.sort()
        yield from (_seated(tournament, number, *each) for each in zip(numbers, new, strict=False))
        yield from (TableCleared(number, each) for each in numbers[len(new) : -1])

    return _reseat(store, tournament_id, decide, stamp)


def cancel_round(store: Store, tournament_id: str, number: int, stamp: Stamp) -> Tournament:
    """Take back the latest round's pairings, as long as nothing has been played in it."""

    def decide(tournament: Tournament) -> Iterator[Event]:
        everybody = [entrant for table in tournament.tables_in(number) for entrant in table.entrants]
        _tables_to_change(store, tournament, number, everybody)
        if number != tournament.last_round:
            raise Refused("Only the latest round can be taken back.")
        yield RoundCancelled(number)

    return _reseat(store, tournament_id, decide, stamp)


def repeats(tournament: Tournament, number: int) -> set[int]:
    """The tables of a round whose entrants have met before."""
    history = History.of(table for table in tournament.tables.values() if table.round < number)
    return {
        table.number for table in tournament.tables_in(number) if history.meetings[frozenset(table.entrants)]
    }


def _require_next(tournament: Tournament, number: int) -> None:
    require_open(tournament)
    if number != tournament.last_round + 1:
        raise Conflict(f"The next round to pair is round {tournament.last_round + 1}, not round {number}.")
    if number > (planned := tournament.terms.rounds or MOST_ROUNDS):
        raise Refused(
            f"Round {planned} was the last. To play more, raise the number of rounds in the settings."
        )


def _round_robin(tournament: Tournament, active: Sequence[str], history: History) -> list[Seating]:
    """By the schedule while the rounds so far have kept to it, and otherwise by the games that are owed."""
    everybody = list(tournament.entrants)
    cycle = pairing.cycle_length(len(everybody))
    cycles = max(1, ceil(tournament.terms.rounds / cycle))
    index = tournament.last_round
    schedule = [{frozenset(each) for each in pairing.scheduled(everybody, past)} for past in range(index)]
    games = (table for table in tournament.tables.values() if len(table.entrants) == 2)
    if index < cycle * cycles and all(frozenset(each.entrants) in schedule[each.round - 1] for each in games):
        # Whoever was to meet an entrant who has withdrawn gets a bye.
        present = (
            tuple(each for each in pair if each in active) for pair in pairing.scheduled(everybody, index)
        )
        return sorted(filter(None, present), key=len, reverse=True)
    if owed := pairing.unmet(active, history, cycles):
        return owed
    raise Refused(
        "Everybody has met everybody. For another cycle, raise the number of rounds in the settings."
    )


def _checked(tournament: Tournament, seatings: Sequence[Seating]) -> Sequence[Seating]:
    seats = 1 if tournament.terms.cooperative else 2
    if not seatings or not all(1 <= len(each) <= seats for each in seatings):
        raise Refused("A table seats one team." if seats == 1 else "A table seats two, or one for a bye.")
    seated: set[str] = set()
    for entrant in (entrant_of(tournament, each) for seating in seatings for each in seating):
        if entrant.id in seated:
            raise Refused(f"{entrant.name} cannot take two seats in one round.")
        if entrant.withdrawn:
            raise Refused(f"{entrant.name} has withdrawn. Bring them back first.")
        seated.add(entrant.id)
    return seatings


def _seated(tournament: Tournament, number: int, table: int, seating: Seating) -> TableSeated:
    return TableSeated(number, table, seating, bye=len(seating) == 1 and not tournament.terms.cooperative)


def _tables_to_change(
    store: Store, tournament: Tournament, number: int, entrants: Sequence[str]
) -> list[Table]:
    require_open(tournament)
    round_of(tournament, number)
    if len({entrant_of(tournament, each).id for each in entrants}) < len(entrants):
        raise Refused("Choose two different entrants.")
    tables = [table for table in tournament.tables_in(number) if not set(entrants).isdisjoint(table.entrants)]
    for table in tables:
        if state_at(store, tournament, (number, table.number)).under_way:
            raise Refused(
                f"Play has begun at table {table.number}. First withdraw its result and unlink its game."
            )
    return tables


def _reseat(
    store: Store, tournament_id: str, decide: Callable[[Tournament], Iterator[Event]], stamp: Stamp
) -> Tournament:
    """A game that was started for a table, but not begun, leaves the tournament with the old seating."""
    tournament = change_tournament(store, tournament_id, decide, stamp)
    attach_games(store, tournament, stamp)
    return tournament
