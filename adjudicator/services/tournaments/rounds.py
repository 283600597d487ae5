"""Pairing a round."""

from collections.abc import Iterator, Sequence
from itertools import chain, combinations
from math import ceil

from msgspec.structs import replace

from adjudicator.engine.errors import Conflict, Refused
from adjudicator.services.tournaments import pairing
from adjudicator.services.tournaments.loading import (
    MOST_ROUNDS,
    change_tournament,
    require_open,
)
from adjudicator.services.tournaments.pairing import History, Seating
from adjudicator.services.tournaments.ranking import standings
from adjudicator.services.tournaments.reporting import receipt_events
from adjudicator.services.tournaments.results import Scoreboard, scoreboard
from adjudicator.services.tournaments.seating import checked_seatings, seated
from adjudicator.store import Store
from adjudicator.store.codec import Stamp
from domain.core.events import Event
from domain.tournament.aggregate import Tournament
from domain.tournament.events import RoundOpened
from domain.tournament.table_events import TableSeated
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
        if board.waiting and not despite_unfinished:
            table = board.waiting[0].table
            raise Refused(f"Table {table.number} of round {table.round} has no result yet.")
        tables = _propose(board) if seatings is None else checked_seatings(tournament, seatings)
        yield from receipt_events(board.tables)
        yield RoundOpened(number, tournament.terms.conditions, _follows_berger(tournament))
        yield from _tables(tournament, number, tables)

    return change_tournament(store, tournament_id, decide, stamp)


def may_pair(tournament: Tournament) -> bool:
    """Whether the terms leave another round to play."""
    terms = tournament.terms
    if tournament.last_round >= (terms.rounds or MOST_ROUNDS):
        return False
    if terms.cooperative or terms.system is System.SWISS or not tournament.rounds:
        return True
    active, cycles = [entrant.id for entrant in tournament.active], _cycles(tournament)
    history = History.of(tournament.tables.values())
    return bool(_schedule(tournament)) or any(history.met(*pair) < cycles for pair in combinations(active, 2))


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


def _propose(board: Scoreboard) -> list[Seating]:
    tournament = board.tournament
    resting = _resting(tournament)
    active = [entrant.id for entrant in tournament.active if entrant.id not in resting]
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


def _resting(tournament: Tournament) -> dict[str, str]:
    """Those who asked for a bye in the next round, each with its points."""
    asked = (
        (each.id, tournament.requested_byes.get((tournament.last_round + 1, each.id)))
        for each in tournament.active
    )
    return {entrant: points for entrant, points in asked if points}


def _tables(tournament: Tournament, number: int, seatings: Sequence[Seating]) -> Iterator[TableSeated]:
    resting, everybody = _resting(tournament), set(chain.from_iterable(seatings))
    due = {
        one: other for pair in _schedule(tournament) if len(pair) == 2 for one, other in (pair, pair[::-1])
    }
    with_byes = [*seatings, *((entrant,) for entrant in resting if entrant not in everybody)]
    for index, seating in enumerate(with_byes, 1):
        table = seated(tournament, number, index, seating)
        if table.bye:
            table = replace(table, bye_points=resting.get(seating[0], ""), instead_of=due.get(seating[0], ""))
        yield table


def _follows_berger(tournament: Tournament) -> bool:
    """An event in progress keeps the schedule that it began with."""
    return all(each.berger for each in tournament.rounds.values())


def _cycles(tournament: Tournament) -> int:
    return max(1, ceil(tournament.terms.rounds / max(1, pairing.cycle_length(len(tournament.entrants)))))


def _schedule(tournament: Tournament) -> list[Seating]:
    """A round robin's next round, if the rounds so far have kept to the schedule."""
    everybody, index = list(tournament.entrants), tournament.last_round
    if tournament.terms.system is not System.ROUND_ROBIN or len(everybody) < 2:
        return []
    if index >= pairing.cycle_length(len(everybody)) * _cycles(tournament):
        return []
    berger = _follows_berger(tournament)
    *past, due = (pairing.scheduled(everybody, each, berger=berger) for each in range(index + 1))
    kept = [set(map(frozenset, each)) for each in past]
    games = (table for table in tournament.tables.values() if len(table.entrants) == 2)
    return due if all(frozenset(each.entrants) in kept[each.round - 1] for each in games) else []


def _round_robin(tournament: Tournament, active: Sequence[str], history: History) -> list[Seating]:
    """By the schedule, or else by the games that are owed."""
    if due := _schedule(tournament):
        # Whoever was to meet an entrant who is away gets a bye.
        present = (tuple(each for each in pair if each in active) for pair in due)
        return sorted(filter(None, present), key=len, reverse=True)
    if owed := pairing.unmet(active, history, _cycles(tournament)):
        return owed
    raise Refused(
        "Everybody has met everybody. For another cycle, raise the number of rounds in the settings."
    )
