"""Entering, conceding and confirming results, and recording the history that stands behind each."""

from collections.abc import Callable, Iterable, Iterator, Mapping

from adjudicator.engine.errors import Conflict, Refused
from adjudicator.services.tournaments.loading import Place, change_tournament, require_open, table_at
from adjudicator.services.tournaments.names import checked_reason
from adjudicator.services.tournaments.numbers import read_figure
from adjudicator.services.tournaments.results import TableState, scoreboard, state_at
from adjudicator.store import Store
from adjudicator.store.codec import Stamp
from adjudicator.store.repository import draft
from domain.core.events import Event
from domain.tournament.aggregate import Tournament
from domain.tournament.table import Ending, Mark, Result, Table
from domain.tournament.table_events import EntryWithdrawn, ResultConfirmed, ResultEntered, ResultRecorded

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
    reason: str = "",
) -> Tournament:
    """`name` is one of `results_for(table)`. A team that played gives a figure for each criterion."""

    def decide(tournament: Tournament) -> Iterator[Event]:
        require_open(tournament)
        state = state_at(store, tournament, place)
        if state.table.bye:
            raise Refused("A bye has no result to enter.")
        if (result := results_for(state.table).get(name)) is None:
            raise Refused(f"Choose the result: {', '.join(results_for(state.table))}.")
        if result.ending is Ending.PLAYED:
            if state.game and state.game.result:
                raise Refused("This game's log gives its result. Correct the log, or rule on a dispute.")
            result = Result(result.marks, figures=_checked_figures(tournament, result, figures or {}))
        overrules = state.result is not None
        yield ResultEntered(*place, result, checked_reason(reason, required=overrules), state.revision)

    return _change_table(store, tournament_id, place, decide, stamp)


def withdraw_entry(store: Store, tournament_id: str, place: Place, stamp: Stamp) -> Tournament:
    """The table goes back to what its log says."""

    def decide(tournament: Tournament) -> Iterator[Event]:
        require_open(tournament)
        if table_at(tournament, place).entry:
            yield EntryWithdrawn(*place)

    return _change_table(store, tournament_id, place, decide, stamp)


def concede(store: Store, tournament_id: str, place: Place, entrant: str, stamp: Stamp) -> Tournament:
    def decide(tournament: Tournament) -> Iterator[Event]:
        require_open(tournament)
        state = _own_table(store, tournament, place, entrant, "concede")
        if state.result:
            raise Refused("This table has its result already. Ask a judge to change it.")
        marks = tuple(Mark.LOSS if seat == entrant else Mark.WIN for seat in state.table.entrants)
        result = Result(marks, Ending.CONCEDED)
        yield ResultEntered(*place, result, revision=state.revision)
        yield ResultConfirmed(*place, entrant, result, state.revision)

    return _change_table(store, tournament_id, place, decide, stamp)


def confirm(
    store: Store, tournament_id: str, place: Place, entrant: str, seen: str, stamp: Stamp
) -> Tournament:
    """`seen` is the fingerprint of the result that the entrant had before them."""

    def decide(tournament: Tournament) -> Iterator[Event]:
        state = _own_table(store, tournament, place, entrant, "confirm its result")
        if state.result is None or state.table.bye:
            raise Refused("There is no result to confirm yet.")
        if seen != state.fingerprint:
            raise Conflict("The result has changed since you saw it. Look again, then confirm.")
        if entrant not in state.confirmed_by:
            yield ResultConfirmed(*place, entrant, state.result, state.revision)

    return _change_table(store, tournament_id, place, decide, stamp)


def record_results(store: Store, tournament_id: str, stamp: Stamp, *, game_id: str = "") -> Tournament:
    """Record each result whose game has changed since it was last recorded, or only that of one game."""

    def decide(tournament: Tournament) -> Iterable[Event]:
        if not game_id:
            return receipt_events(scoreboard(store, tournament).tables)
        table = tournament.table_of_game(game_id)
        return receipt_events([state_at(store, tournament, (table.round, table.number))] if table else [])

    return change_tournament(store, tournament_id, decide, stamp)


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
    decide: Callable[[Tournament], Iterable[Event]],
    stamp: Stamp,
) -> Tournament:
    """Stores the change together with the record of the result that it leaves."""

    def decide_and_record(tournament: Tournament) -> list[Event]:
        events = list(decide(tournament))
        changed = draft(tournament, events, stamp).aggregate
        return [*events, *receipt_events([state_at(store, changed, place)])]

    return change_tournament(store, tournament_id, decide_and_record, stamp)


def _own_table(store: Store, tournament: Tournament, place: Place, entrant: str, act: str) -> TableState:
    state = state_at(store, tournament, place)
    if entrant not in state.table.entrants:
        raise Refused(f"Only those who play at this table can {act}, each through their own link.")
    return state


def _checked_figures(
    tournament: Tournament, result: Result, typed: Mapping[str, str]
) -> tuple[tuple[str, str], ...]:
    figures = []
    for name in (criterion.name for criterion in tournament.terms.criteria):
        if value := typed.get(name, "").strip():
            figures.append((name, read_figure(name, value)))
        elif Mark.WIN in result.marks:
            raise Refused(f"Give the number of {name}: teams that win are ranked by it.")
    return tuple(figures)
