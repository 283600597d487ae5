"""The round clock, and what happens when time is called."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import datetime
from math import ceil

from adjudicator.engine.errors import Refused, Unreadable
from adjudicator.services.games.recording import next_step_events
from adjudicator.services.games.revising import Amendment, Retract, revision_events
from adjudicator.services.tournaments.games import Changes, change_with_games
from adjudicator.services.tournaments.loading import after, change_tournament, require_open, round_of
from adjudicator.services.tournaments.reporting import receipt_events
from adjudicator.services.tournaments.results import scoreboard
from adjudicator.services.tournaments.table_state import FINISH, TableState, state_at, state_with
from adjudicator.services.tournaments.terms import MOST_MINUTES
from adjudicator.store import Store
from adjudicator.store.codec import Stamp
from adjudicator.store.repository import draft
from domain.core.events import Event
from domain.game.aggregate import Game
from domain.game.revision import Occasion
from domain.tournament.aggregate import Round, Tournament
from domain.tournament.events import ClockSet, TimeCalled, TimeCallTakenBack
from domain.tournament.table import Ending, Mark, Result
from domain.tournament.table_events import EntryWithdrawn, ResultEntered
from domain.tournament.terms import AtTime

CLOCK_ACTIONS = ("start", "stop", "add", "call", "resume")

_CALLED = "# Time was called."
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
    acts = {"start": start_clock, "stop": stop_clock, "call": call_time, "resume": take_back_call}
    if act := acts.get(action):
        return act(store, tournament_id, number, stamp)
    raise Refused("Start or stop the clock, add minutes to it, call time, or resume.")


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

    def decide(tournament: Tournament) -> Changes:
        require_open(tournament)
        round_ = round_of(tournament, number)
        if not round_.time_called:
            yield TimeCalled(number, seconds_left(round_, stamp.time))
        for state in scoreboard(store, tournament).in_round(number):
            # A claimed result waits for the opponent or a judge.
            if state.result or state.claimed:
                continue
            if mark := _MARKS_AT_TIME.get(round_.conditions.at_time):
                result = Result(
                    (_mark_at_time(tournament, state, mark),) * len(state.table.entrants), Ending.TIME
                )
                yield from _entering(
                    store, tournament, ResultEntered(*state.place, result, "", state.revision)
                )
            # A game with no step yet has nothing to score, and waits for a judge.
            elif round_.conditions.at_time is AtTime.SCORED and state.game and state.game.steps:
                game = store.games.get(state.game.id)
                with suppress(Unreadable, Refused):
                    events = list(next_step_events(game, f"{FINISH} {_CALLED}", judge=True))
                    yield from _changing(tournament, state, game, events, stamp)

    return change_with_games(store, tournament_id, decide, stamp)


def take_back_call(store: Store, tournament_id: str, number: int, stamp: Stamp) -> Tournament:
    """Play goes on wherever the call of time ended it. What a judge has decided since then stays."""

    def decide(tournament: Tournament) -> Changes:
        require_open(tournament)
        if not round_of(tournament, number).time_called:
            return
        yield TimeCallTakenBack(number)
        for state in scoreboard(store, tournament).in_round(number):
            if (entry := state.table.entry) and entry.result.ending is Ending.TIME:
                yield from _entering(store, tournament, EntryWithdrawn(*state.place))
            elif state.game and _ends_by_call(game := store.games.get(state.game.id)):
                undo = Amendment(Occasion.UNDO, "The call of time was taken back.", [Retract(game.last_step)])
                yield from _changing(tournament, state, game, revision_events(game, undo), stamp)

    return change_with_games(store, tournament_id, decide, stamp)


def _mark_at_time(tournament: Tournament, state: TableState, mark: Mark) -> Mark:
    """A team that has logged nothing earns no draw by it."""
    idle = tournament.terms.cooperative and state.game and not state.game.steps
    return Mark.LOSS if idle else mark


def _ends_by_call(game: Game) -> bool:
    last = game.timeline.step(game.timeline.last)
    return last.line == FINISH and _CALLED in last.margin


def _entering(store: Store, tournament: Tournament, event: ResultEntered | EntryWithdrawn) -> Changes:
    yield event
    yield from receipt_events([state_at(store, after(tournament, [event]), (event.round, event.table))])


def _changing(
    tournament: Tournament, state: TableState, game: Game, events: list[Event], stamp: Stamp
) -> Changes:
    yield (changed := draft(game, events, stamp))
    yield from receipt_events([state_with(tournament, state.place, changed.aggregate)])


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
            raise Refused("Time has been called for this round. Take that back first.")
        left = seconds_left(round_, stamp.time)
        if (wanted := setting(round_, left)) != (left, is_running(round_)):
            yield ClockSet(number, *wanted)

    return change_tournament(store, tournament_id, decide, stamp)
