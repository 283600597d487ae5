"""Each table's result as it stands now: from its game's log, or as somebody entered it."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from hashlib import sha256

import msgspec

from adjudicator.engine.catalogue import Catalogue
from adjudicator.engine.errors import Unreadable
from adjudicator.services.games.recording import judge_typed, referee_at
from adjudicator.services.tournaments.loading import Place, catalogue_for, sides_at, table_at
from adjudicator.services.tournaments.names import entrant_named
from adjudicator.services.tournaments.summaries import Summary, figures_of, summaries_of, summary_of
from adjudicator.store import Store
from domain.game.aggregate import Game
from domain.tournament.aggregate import Tournament
from domain.tournament.table import BYE, Ending, Mark, Result, Table

# The line that ends any game, so that it is scored as it stands.
FINISH = "finish"

_OPPOSITE = {Mark.WIN: Mark.LOSS, Mark.DRAW: Mark.DRAW, Mark.LOSS: Mark.WIN}


@dataclass(frozen=True)
class TableState:
    table: Table
    # None where the table has no game, or its game cannot be read.
    game: Summary | None
    result: Result | None
    # Whether the result follows from the game's log.
    logged: bool = False

    @property
    def revision(self) -> int:
        return self.game.revision if self.game else 0

    @property
    def provisional(self) -> bool:
        return bool(self.game and self.game.disputes)

    @property
    def game_missing(self) -> bool:
        return bool(self.table.game) and self.game is None

    @property
    def under_way(self) -> bool:
        """Whether anything has happened here that reseating would lose."""
        return bool(self.table.entry or self.game_missing or (self.game and self.game.steps))

    @property
    def confirmed_by(self) -> list[str]:
        now = (self.result, self.revision)
        return [each.entrant for each in self.table.confirmations if (each.result, each.revision) == now]

    @property
    def confirmed(self) -> bool:
        return len(self.confirmed_by) == len(self.table.entrants)

    @property
    def fingerprint(self) -> str:
        """Sent back with a confirmation, so that nobody confirms a result that they have not seen."""
        seen = (self.table.entrants, self.table.game, self.revision, self.result)
        return sha256(msgspec.json.encode(seen)).hexdigest()[:16]

    def mark_of(self, entrant: str) -> Mark | None:
        return self.result.marks[self.table.entrants.index(entrant)] if self.result else None


@dataclass(frozen=True)
class Deduction:
    """A penalty in force. One from a ruling has its table; one given outright has its `penalty` id."""

    # Empty where a ruling names nobody in this tournament.
    entrant: str
    points: Fraction
    reason: str
    judge: str
    penalty: str = ""
    table: Table | None = None
    ruling: str = ""


@dataclass(frozen=True)
class Scoreboard:
    tournament: Tournament
    # By round, then table.
    tables: list[TableState]

    def in_round(self, number: int) -> list[TableState]:
        return [state for state in self.tables if state.table.round == number]

    @property
    def unsettled(self) -> list[TableState]:
        return [state for state in self.tables if state.result is None or state.provisional]

    @property
    def final(self) -> bool:
        return self.tournament.finished and not self.unsettled

    @cached_property
    def deductions(self) -> list[Deduction]:
        outright = [
            Deduction(each.entrant, Fraction(each.points), each.reason, each.judge, penalty=each.id)
            for each in self.tournament.penalties.values()
            if not each.lifted
        ]
        return [*(each for state in self.tables for each in self._ruled_at(state)), *outright]

    def _ruled_at(self, state: TableState) -> Iterator[Deduction]:
        table = state.table
        for each in state.game.penalties if state.game else ():
            seats = dict(zip(sides_at(self.tournament, table), table.entrants, strict=True))
            named = entrant_named(self.tournament, each.against)
            entrant = seats.get(each.against, named.id if named else "")
            yield Deduction(entrant, Fraction(each.points), each.reason, each.judge, "", table, each.ruling)


def scoreboard(
    store: Store, tournament: Tournament, summaries: Mapping[str, Summary] | None = None
) -> Scoreboard:
    """`summaries` stand in for the projection's, for a reader who trusts only the events."""
    known = summaries_of(store, tournament.games) if summaries is None else summaries
    tables = [tournament.tables[place] for place in sorted(tournament.tables)]
    return Scoreboard(
        tournament, [_state(store, tournament, table, known.get(table.game)) for table in tables]
    )


def state_at(store: Store, tournament: Tournament, place: Place) -> TableState:
    """One table, read from its game itself."""
    table = table_at(tournament, place)
    return _state(store, tournament, table, summary_of(store, table.game))


def marks_from(first: Mark, seats: int) -> tuple[Mark, ...]:
    return (first, _OPPOSITE[first])[:seats]


def _state(store: Store, tournament: Tournament, table: Table, game: Summary | None) -> TableState:
    if table.bye:
        return TableState(table, None, BYE)
    entry = table.entry
    if game is None:
        kept = table.receipt.result if table.receipt else None
        return TableState(table, None, entry.result if entry else kept)
    logged = _logged_result(store, tournament, table, game)
    # A concession, forfeit or call of time outweighs the log, until a judge rules on the result.
    if entry and not (
        logged and (entry.result.ending is Ending.PLAYED or game.result_ruled > entry.revision)
    ):
        return TableState(table, game, entry.result)
    return TableState(table, game, logged, logged is not None)


def _logged_result(store: Store, tournament: Tournament, table: Table, game: Summary) -> Result | None:
    catalogue = catalogue_for(tournament)
    limit = tournament.rounds[table.round].conditions.turn_limit
    if not limit or game.turn <= limit or game.result_ruled:
        return _result(catalogue, game.result, game.figures, Ending.PLAYED)
    # Scoring at the limit runs the rules, so what was recorded of this very history stands.
    if (receipt := table.receipt) and receipt.seal == game.seal and not table.entry and receipt.result:
        return receipt.result
    return _result_at_limit(catalogue, store.games.get(game.id), limit)


def _result_at_limit(catalogue: Catalogue, game: Game, limit: int) -> Result | None:
    """What was played after the last turn does not count."""
    last = next(number for number, step in enumerate(game.timeline.outline) if step.turn > limit) - 1
    referee = referee_at(game, max(last, 0))
    ending = Ending.PLAYED if referee.position.result else Ending.TURN_LIMIT
    if ending is Ending.TURN_LIMIT:
        with suppress(Unreadable):
            judge_typed(referee, FINISH, first=last < 1)
    return _result(catalogue, referee.position.result, figures_of(game, referee.position), ending)


def _result(
    catalogue: Catalogue, outcome: str, figures: tuple[tuple[str, str], ...], ending: Ending
) -> Result | None:
    if outcome not in catalogue.results:
        return None
    best, *_, worst = catalogue.results
    first = {best: Mark.WIN, worst: Mark.LOSS}.get(outcome, Mark.DRAW)
    if catalogue.cooperative:
        return Result((first,), ending, figures)
    return Result(marks_from(first, 2), ending)
