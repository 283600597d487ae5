"""All tables of a tournament as they stand now, with the penalties and warnings in force."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from math import ceil

from msgspec import structs

from adjudicator.services.tournaments.loading import sides_at
from adjudicator.services.tournaments.names import entrant_named
from adjudicator.services.tournaments.pairing import cycle_length
from adjudicator.services.tournaments.summaries import Summary, summaries_of
from adjudicator.services.tournaments.table_state import TableState, state_of
from adjudicator.store import Store
from domain.tournament.aggregate import Tournament
from domain.tournament.table import Mark, Table
from domain.tournament.terms import System


@dataclass(frozen=True)
class Sanction:
    """A penalty in force or, with no points, a warning. One from a ruling has its table."""

    # Empty where a ruling names nobody in this tournament.
    entrant: str
    points: Fraction
    # These two are empty where the ruling is in a game that is kept from the reader.
    reason: str
    judge: str
    # The id of one that was given outright.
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
    def waiting(self) -> list[TableState]:
        """The tables whose result is still needed."""
        return [state for state in self.tables if state.result is None and not self.is_annulled(state.table)]

    @property
    def unsettled(self) -> list[TableState]:
        return [*self.waiting, *(state for state in self.tables if state.result and state.provisional)]

    @property
    def final(self) -> bool:
        return self.tournament.finished and not self.unsettled

    @property
    def penalties(self) -> list[Sanction]:
        return [each for each in self._sanctions if each.points]

    @property
    def warnings(self) -> list[Sanction]:
        return [each for each in self._sanctions if not each.points and each.entrant]

    @cached_property
    def annulled(self) -> frozenset[str]:
        """Those who left a round robin having played less than half of it, where the terms annul that."""
        tournament, terms = self.tournament, self.tournament.terms
        if not (terms.annuls_leavers and terms.system is System.ROUND_ROBIN) or terms.cooperative:
            return frozenset()
        field = len(tournament.entrants)
        games = (field - 1) * max(1, ceil(terms.rounds / max(1, cycle_length(field))))
        leavers = (each.id for each in tournament.entrants.values() if each.withdrawn)
        return frozenset(each for each in leavers if 2 * self._played_by(each) < games)

    def is_annulled(self, table: Table) -> bool:
        return not self.annulled.isdisjoint((*table.entrants, table.instead_of))

    def as_read_by(self, may_read: Callable[[str], bool]) -> "Scoreboard":
        return Scoreboard(self.tournament, [as_read_by(state, may_read) for state in self.tables])

    def _played_by(self, entrant: str) -> int:
        own = (state.result for state in self.tables if entrant in state.table.entrants)
        return sum(bool(result and {Mark.ABSENT, Mark.BYE}.isdisjoint(result.marks)) for result in own)

    @cached_property
    def _sanctions(self) -> list[Sanction]:
        outright = [
            Sanction(each.entrant, Fraction(each.points), each.reason, each.judge, penalty=each.id)
            for each in self.tournament.penalties.values()
            if not each.lifted
        ]
        return [*(each for state in self.tables for each in self._ruled_at(state)), *outright]

    def _ruled_at(self, state: TableState) -> Iterator[Sanction]:
        table = state.table
        for each in state.game.sanctions if state.game else ():
            seats = dict(zip(sides_at(self.tournament, table), table.entrants, strict=True))
            named = entrant_named(self.tournament, each.against)
            entrant = seats.get(each.against, named.id if named else "")
            yield Sanction(entrant, Fraction(each.points), each.reason, each.judge, "", table, each.ruling)


def scoreboard(
    store: Store, tournament: Tournament, summaries: Mapping[str, Summary] | None = None
) -> Scoreboard:
    """`summaries` stand in for the projection's, for a reader who trusts only the events."""
    known = summaries_of(store, tournament.games) if summaries is None else summaries
    tables = [tournament.tables[place] for place in sorted(tournament.tables)]
    return Scoreboard(
        tournament, [state_of(tournament, table, known.get(table.game), store.games.get) for table in tables]
    )


def as_read_by(state: TableState, may_read: Callable[[str], bool]) -> TableState:
    """Of a private game, others learn the result and the points that it costs, and no id or word of it."""
    if not state.table.game or may_read(state.table.game):
        return state
    table = structs.replace(state.table, game="", receipts=())
    return replace(state, table=table, game=state.game and state.game.without_words(), withheld=True)
