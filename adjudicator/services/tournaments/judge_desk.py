"""A judge's work across all tables: what waits for one, penalties, and readings for later rounds."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

from adjudicator.engine.errors import NotFound, Refused
from adjudicator.engine.notation.spelling import listing
from adjudicator.services.tournaments.games import departures
from adjudicator.services.tournaments.life_cycle import Stage, stage_of
from adjudicator.services.tournaments.loading import (
    catalogue_for,
    change_tournament,
    entrant_of,
    require_open,
)
from adjudicator.services.tournaments.names import checked_reason
from adjudicator.services.tournaments.numbers import read_number
from adjudicator.services.tournaments.results import Sanction, Scoreboard
from adjudicator.services.tournaments.summaries import OpenDispute, RuledReading
from adjudicator.services.tournaments.table_state import TableState
from adjudicator.services.tournaments.terms import MOST_POINTS
from adjudicator.store import Store
from adjudicator.store.codec import Stamp
from domain.core.events import Event
from domain.tournament.aggregate import Tournament
from domain.tournament.events import PenaltyGiven, PenaltyLifted, ReadingAdoptedForLaterRounds
from domain.tournament.table import Table

T = TypeVar("T")


class Waiting(NamedTuple, Generic[T]):
    table: Table
    what: T


@dataclass(frozen=True)
class Queue:
    # Longest waiting first.
    disputes: list[Waiting[OpenDispute]]
    # Tables that need a decision, each with the reason.
    calls: list[Waiting[str]]
    # Tables with flagged steps that nobody has disputed, latest round first.
    flagged: list[TableState]
    # Readings that a ruling adopted for one game, and that later rounds do not follow.
    readings: list[Waiting[RuledReading]]
    warnings: list[Sanction]


def queue_of(board: Scoreboard) -> Queue:
    games = [(state, state.game) for state in board.tables if state.game]
    disputes = [Waiting(state.table, each) for state, game in games for each in game.disputes]
    calls = [
        Waiting(state.table, reason) for state in board.tables for reason in _calls(board.tournament, state)
    ]
    calls += [
        Waiting(
            each.table,
            f"The penalty of ruling {each.ruling} names nobody in this tournament, so it does not count.",
        )
        for each in board.penalties
        if each.table and not each.entrant
    ]
    profile = board.tournament.terms.conditions.options
    return Queue(
        sorted(disputes, key=lambda waiting: waiting.what.time),
        calls,
        sorted((state for state, game in games if game.flagged), key=lambda state: -state.table.round),
        [
            Waiting(state.table, each)
            for state, game in games
            for each in game.readings
            if (each.option, each.value) not in profile
        ],
        board.warnings,
    )


def penalise(
    store: Store, tournament_id: str, entrant_id: str, points: str, reason: str, stamp: Stamp
) -> Tournament:
    if not 0 < (amount := read_number(points)) <= MOST_POINTS:
        raise Refused(f"A penalty is more than 0 points, and at most {MOST_POINTS:,}.")
    reason = checked_reason(reason, required=True)

    def decide(tournament: Tournament) -> Iterator[Event]:
        require_open(tournament)
        entrant = entrant_of(tournament, entrant_id)
        yield PenaltyGiven(f"p{len(tournament.penalties) + 1}", entrant.id, str(amount), reason)

    return change_tournament(store, tournament_id, decide, stamp)


def lift_penalty(store: Store, tournament_id: str, penalty_id: str, stamp: Stamp) -> Tournament:
    def decide(tournament: Tournament) -> Iterator[Event]:
        require_open(tournament)
        if penalty_id not in tournament.penalties:
            raise NotFound("This tournament has no such penalty.")
        if not tournament.penalties[penalty_id].lifted:
            yield PenaltyLifted(penalty_id)

    return change_tournament(store, tournament_id, decide, stamp)


def adopt_reading(store: Store, tournament_id: str, setting: str, reason: str, stamp: Stamp) -> Tournament:
    """`setting` is `NAME = VALUE`. Rounds that are paired already keep their options."""

    def decide(tournament: Tournament) -> Iterator[Event]:
        require_open(tournament)
        option = catalogue_for(tournament).read_option(setting)
        if option not in tournament.terms.conditions.options:
            yield ReadingAdoptedForLaterRounds(*option, checked_reason(reason, required=True))

    return change_tournament(store, tournament_id, decide, stamp)


def _calls(tournament: Tournament, state: TableState) -> Iterator[str]:
    round_, game = tournament.rounds[state.table.round], state.game
    if state.game_missing:
        yield "Its game is missing from the store, or damaged. The result that was last recorded counts."
    if state.claimed:
        needed = "a judge" if tournament.terms.cooperative else "the opponent or a judge"
        yield f"A player has set its result, which counts once {needed} agrees."
    elif state.result is None:
        if round_.time_called:
            yield "Time was called, and it has no result."
        elif game and 0 < round_.conditions.turn_limit < game.turn:
            yield "It is past the turn limit, and the position at the limit gives no result."
    agreed = stage_of(tournament, state) is Stage.RULED or (state.confirmed and len(state.table.entrants) > 1)
    if game and game.leaps and state.result and not (agreed or tournament.finished):
        steps = f"step{'s' * (len(game.leaps) > 1)} {listing(map(str, game.leaps))}"
        yield f"Its log sets what is scored, or skips turns, at {steps}, and nobody else has agreed."
    if game:
        ruled = {each.option: each.value for each in game.readings}
        if changed := departures(tournament, dict(round_.conditions.options) | ruled, game.options):
            yield f"Its options were changed without a ruling: {listing(changed)}."
