"""Entering, conceding and confirming results, and recording the history that stands behind each."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from msgspec.structs import replace

from adjudicator.engine.errors import Conflict, Refused
from adjudicator.services.tournaments.life_cycle import Act, permit
from adjudicator.services.tournaments.loading import Place, after, change_tournament
from adjudicator.services.tournaments.names import checked_reason
from adjudicator.services.tournaments.numbers import read_figure, read_scores
from adjudicator.services.tournaments.results import scoreboard
from adjudicator.services.tournaments.table_state import TableState, claim_to, state_at, with_figures
from adjudicator.services.tournaments.terms import OBJECTIVES, team_criteria
from adjudicator.store import Store
from adjudicator.store.codec import Stamp
from domain.core.events import Event
from domain.tournament.aggregate import Tournament
from domain.tournament.table import Ending, Mark, Result, Table
from domain.tournament.table_events import (
    ClaimSettled,
    EntryWithdrawn,
    ResultConfirmed,
    ResultEntered,
    ResultRecorded,
    TableRuled,
)

# What can be entered, by name. The first seat's mark comes first.
HEAD_TO_HEAD_RESULTS = {
    "first-wins": Result((Mark.WIN, Mark.LOSS)),
    "draw": Result((Mark.DRAW, Mark.DRAW)),
    "second-wins": Result((Mark.LOSS, Mark.WIN)),
    "first-concedes": Result((Mark.LOSS, Mark.WIN), Ending.CONCEDED),
    "second-concedes": Result((Mark.WIN, Mark.LOSS), Ending.CONCEDED),
    "first-forfeits": Result((Mark.ABSENT, Mark.WIN), Ending.FORFEITED),
    "second-forfeits": Result((Mark.WIN, Mark.ABSENT), Ending.FORFEITED),
    "both-forfeit": Result((Mark.ABSENT, Mark.ABSENT), Ending.FORFEITED),
    "abandoned": Result((Mark.ABSENT, Mark.ABSENT), Ending.ABANDONED),
}
TEAM_RESULTS = {
    "win": Result((Mark.WIN,)),
    "loss": Result((Mark.LOSS,)),
    "conceded": Result((Mark.LOSS,), Ending.CONCEDED),
    "forfeited": Result((Mark.ABSENT,), Ending.FORFEITED),
    "abandoned": Result((Mark.ABSENT,), Ending.ABANDONED),
}


def results_for(table: Table) -> Mapping[str, Result]:
    return HEAD_TO_HEAD_RESULTS if len(table.entrants) == 2 else TEAM_RESULTS


def enter_result(
    store: Store,
    tournament_id: str,
    place: Place,
    name: str,
    stamp: Stamp,
    *,
    figures: Mapping[str, str] | None = None,
    scores: Sequence[str] = (),
    reason: str = "",
    seen: str = "",
) -> Tournament:
    """`name` is one of `results_for(table)`. A team that played gives a figure for each criterion."""
    reason = checked_reason(reason)

    def decide(tournament: Tournament, state: TableState) -> Iterator[Event]:
        _require_seen(state, seen or state.fingerprint)
        permit(Act.ENTER, tournament, state, reason=reason)
        if (result := results_for(state.table).get(name)) is None:
            raise Refused(f"Choose the result: {', '.join(results_for(state.table))}.")
        if result.ending is Ending.PLAYED:
            if state.in_log and not claim_to(state.table, state.in_log):
                raise Refused("This game's log gives its result. Correct the log, or rule on a dispute.")
            result = replace(
                result,
                figures=_checked_figures(tournament, result, figures or {}),
                scores=read_scores(scores, result.marks),
            )
        yield ResultEntered(*place, result, reason, state.revision)

    return _change_table(store, tournament_id, place, decide, stamp)


def withdraw_entry(store: Store, tournament_id: str, place: Place, stamp: Stamp) -> Tournament:
    """The table goes back to what its log says."""

    def decide(tournament: Tournament, state: TableState) -> Iterator[Event]:
        permit(Act.WITHDRAW_ENTRY, tournament, state)
        if state.table.entry:
            yield EntryWithdrawn(*place)

    return _change_table(store, tournament_id, place, decide, stamp)


def concede(store: Store, tournament_id: str, place: Place, entrant: str, stamp: Stamp) -> Tournament:
    def decide(tournament: Tournament, state: TableState) -> Iterator[Event]:
        _require_seated(state, entrant, "concede")
        permit(Act.CONCEDE, tournament, state)
        marks = tuple(Mark.LOSS if seat == entrant else Mark.WIN for seat in state.table.entrants)
        result = with_figures(tournament, Result(marks, Ending.CONCEDED), state.game)
        yield ResultEntered(*place, result, revision=state.revision)
        yield ResultConfirmed(*place, entrant, result, state.revision)

    return _change_table(store, tournament_id, place, decide, stamp)


def confirm(
    store: Store, tournament_id: str, place: Place, entrant: str, seen: str, stamp: Stamp
) -> Tournament:
    """`seen` is the fingerprint of the result that the entrant had before them."""

    def decide(tournament: Tournament, state: TableState) -> Iterator[Event]:
        _require_seated(state, entrant, "confirm its result")
        permit(Act.CONFIRM, tournament, state)
        _require_seen(state, seen)
        if entrant not in state.confirmed_by and (result := state.result or state.claimed):
            yield ResultConfirmed(*place, entrant, result, state.revision)
        if (claim := state.claim) and {claim.entrant, entrant, *state.confirmed_by} >= {
            *state.table.entrants
        }:
            yield ClaimSettled(*place, claim.marks)

    return _change_table(store, tournament_id, place, decide, stamp)


def agree(store: Store, tournament_id: str, place: Place, seen: str, stamp: Stamp) -> Tournament:
    """A judge agrees to the result that a player claims."""

    def decide(tournament: Tournament, state: TableState) -> Iterator[Event]:
        permit(Act.AGREE, tournament, state)
        _require_seen(state, seen)
        if (claim := state.claim) and (game := state.game):
            yield ClaimSettled(*place, claim.marks)
            yield TableRuled(*place, game.revision, game.steps, game.result)

    return _change_table(store, tournament_id, place, decide, stamp)


def record_results(store: Store, tournament_id: str, stamp: Stamp) -> Tournament:
    """Record each result whose game has changed since it was last recorded."""
    return change_tournament(
        store, tournament_id, lambda tournament: receipt_events(scoreboard(store, tournament).tables), stamp
    )


def receipt_events(states: Iterable[TableState]) -> Iterator[ResultRecorded]:
    for state in states:
        table, game, last = state.table, state.game, state.table.receipt
        if game is None or not (state.result or (last and last.result)):
            continue
        if last is None or (last.seal, last.result) != (game.seal, state.result):
            yield ResultRecorded(
                table.round, table.number, game.id, game.revision, game.version, game.seal, state.result
            )


def _change_table(
    store: Store,
    tournament_id: str,
    place: Place,
    decide: Callable[[Tournament, TableState], Iterable[Event]],
    stamp: Stamp,
) -> Tournament:
    """Stores the change together with the record of the result that it leaves."""

    def decide_and_record(tournament: Tournament) -> list[Event]:
        events = list(decide(tournament, state_at(store, tournament, place)))
        return [*events, *receipt_events([state_at(store, after(tournament, events), place)])]

    return change_tournament(store, tournament_id, decide_and_record, stamp)


def _require_seated(state: TableState, entrant: str, act: str) -> None:
    if entrant not in state.table.entrants:
        raise Refused(f"Only those who play at this table can {act}, each through their own link.")


def _require_seen(state: TableState, seen: str) -> None:
    if seen != state.fingerprint:
        raise Conflict("The seats or the result changed since you saw them. Nothing was stored: look again.")


def _checked_figures(
    tournament: Tournament, result: Result, typed: Mapping[str, str]
) -> tuple[tuple[str, str], ...]:
    figures = []
    for name in (criterion.name for criterion in team_criteria(tournament.terms)):
        if value := typed.get(name, "").strip():
            figures.append((name, read_figure(name, value)))
        elif Mark.WIN in result.marks and name != OBJECTIVES:
            raise Refused(f"Give the number of {name}: teams that win are ranked by it.")
    return tuple(figures)
