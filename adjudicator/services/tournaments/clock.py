"""The round clock, and what happens when time is called."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import datetime
from math import ceil

from adjudicator.engine.errors import Refused, Unreadable
from adjudicator.services.games.recording import log_step
from adjudicator.services.tournaments.loading import change_tournament, require_open, round_of
from adjudicator.services.tournaments.reporting import record_results
from adjudicator.services.tournaments.results import FINISH, TableState, scoreboard
from adjudicator.services.tournaments.terms import MOST_MINUTES
from adjudicator.store import Store
from adjudicator.store.codec import Stamp
from domain.core.events import Event
from domain.tournament.aggregate import Round, Tournament
from domain.tournament.events import ClockSet, TimeCalled
from domain.tournament.table import Ending, Mark, Result
from domain.tournament.table_events import ResultEntered
from domain.tournament.terms import AtTime

_MARKS_AT_TIME = {AtTime.BOTH_LOSE: Mark.LOSS, AtTime.DRAW: Mark.DRAW}


def seconds_left(round_: Round, now: str) -> int:
    if (clock := round_.clock) is None:
        return round_.conditions.minutes * 60
    passed = (
        (datetime.fromisoformat(now) - datetime.fromisoformat(clock.since)).total_seconds()
        if clock.since
        else 0
    )
    return max(0, ceil(clock.seconds - max(0, passed)))


def is_running(round_: Round) -> bool:
    return bool(round_.clock and round_.clock.since)


def work_clock(
    store: Store, tournament_id: str, number: int, action: str, minutes: int, stamp: Stamp
) -> Tournament:
    """One of the clock's actions by its name, as a form or the API sends it."""
    if action == "add":
        return add_time(store, tournament_id, number, minutes, stamp)
    if act := {"start": start_clock, "stop": stop_clock, "call": call_time}.get(action):
        return act(store, tournament_id, number, stamp)
    raise Refused("Start or stop the clock, add minutes to it, or call time.")


def start_clock(store: Store, tournament_id: str, number: int, stamp: Stamp) -> Tournament:
    def setting(round_: Round, left: int) -> tuple[int, bool]:
        if not left:
            raise Refused("There is no time on the clock. Add some minutes first.")
        return left, True

    return _set_clock(store, tournament_id, number, setting, stamp)


def stop_clock(store: Store, tournament_id: str, number: int, stamp: Stamp) -> Tournament:
    return _set_clock(store, tournament_id, number, lambda round_, left: (left, False), stamp)


def add_time(store: Store, tournament_id: str, number: int, minutes: int, stamp: Stamp) -> Tournament:
    """Fewer than 0 minutes take time off."""
    if not 1 <= abs(minutes) <= MOST_MINUTES:
        raise Refused(f"Add from 1 to {MOST_MINUTES:,} minutes, or take as many off.")
    return _set_clock(
        store,
        tournament_id,
        number,
        lambda round_, left: (max(0, left + minutes * 60), is_running(round_)),
        stamp,
    )


def call_time(store: Store, tournament_id: str, number: int, stamp: Stamp) -> Tournament:
    """Settle each game that has no result, as the round's conditions say. The clock alone never does."""

    def decide(tournament: Tournament) -> Iterator[Event]:
        require_open(tournament)
        round_ = round_of(tournament, number)
        if not round_.time_called:
            yield TimeCalled(number)
        if mark := _MARKS_AT_TIME.get(round_.conditions.at_time):
            for state in _unfinished(store, tournament, number):
                result = Result((mark,) * len(state.table.entrants), Ending.TIME)
                yield ResultEntered(number, state.table.number, result, revision=state.revision)

    tournament = change_tournament(store, tournament_id, decide, stamp)
    if tournament.rounds[number].conditions.at_time is AtTime.SCORED:
        for state in _unfinished(store, tournament, number):
            # A game with no step yet has nothing to score, and waits for a judge.
            if state.game and state.game.steps:
                with suppress(Unreadable):
                    log_step(store, state.game.id, f"{FINISH} # Time was called.", None, stamp)
    return record_results(store, tournament_id, Stamp(stamp.author))


def _unfinished(store: Store, tournament: Tournament, number: int) -> list[TableState]:
    return [state for state in scoreboard(store, tournament).in_round(number) if state.result is None]


def _set_clock(
    store: Store,
    tournament_id: str,
    number: int,
    setting: Callable[[Round, int], tuple[int, bool]],
    stamp: Stamp,
) -> Tournament:
    """`setting` turns the seconds that are left into those to leave, and whether the clock then runs."""

    def decide(tournament: Tournament) -> Iterator[Event]:
        require_open(tournament)
        round_ = round_of(tournament, number)
        if round_.time_called:
            raise Refused("Time has been called for this round.")
        left = seconds_left(round_, stamp.time)
        if (wanted := setting(round_, left)) != (left, is_running(round_)):
            yield ClockSet(number, *wanted)

    return change_tournament(store, tournament_id, decide, stamp)
