"""The `Tournament` aggregate: its entrants, rounds and tables. The games are aggregates of their own."""

from msgspec import Struct

from domain.core.events import Aggregate
from domain.tournament.table import Table
from domain.tournament.terms import Conditions, Terms


class Entrant(Struct, frozen=True):
    """A player or a team."""

    id: str
    name: str
    # The first round that had not been paired when they entered.
    joined: int = 1
    withdrawn: bool = False


class Clock(Struct, frozen=True):
    """`seconds` were left at the time `since`. A stopped clock has no `since`."""

    seconds: int
    since: str = ""


class Round(Struct, frozen=True):
    number: int
    conditions: Conditions
    # None until it is first started.
    clock: Clock | None = None
    time_called: str = ""
    # What comes back if the call of time is taken back.
    clock_before_call: Clock | None = None
    # Whether a round robin's schedule is the Berger tables. Format 1 went through them in another order.
    berger: bool = False


class Penalty(Struct, frozen=True):
    """Points that a judge took off outside any game's ruling."""

    id: str
    entrant: str
    points: str
    reason: str
    judge: str
    time: str
    lifted: bool = False


class Reading(Struct, frozen=True):
    """An option that a judge changed for the rounds to come."""

    option: str
    value: str
    first_round: int
    reason: str
    judge: str
    time: str


class Tournament(Aggregate):
    kind = "tournament"

    terms: Terms = Terms("")
    created: str = ""
    finished: bool = False
    # By id, in the order of entry, which is also the seeding.
    entrants: dict[str, Entrant] = {}
    judges: list[str] = []
    rounds: dict[int, Round] = {}
    # By round and table number.
    tables: dict[tuple[int, int], Table] = {}
    penalties: dict[str, Penalty] = {}
    readings: list[Reading] = []
    # The points of each bye that was asked for, by round and entrant.
    requested_byes: dict[tuple[int, str], str] = {}
    # The games that a change of seats left behind, each with the table that it was started for.
    replaced: dict[str, Table] = {}

    @property
    def title(self) -> str:
        return self.terms.title

    @property
    def conditions(self) -> Conditions:
        """Those of the next round to be paired."""
        return self.terms.conditions

    @property
    def last_round(self) -> int:
        """Zero before the first is paired."""
        return max(self.rounds, default=0)

    @property
    def active(self) -> list[Entrant]:
        return [entrant for entrant in self.entrants.values() if not entrant.withdrawn]

    @property
    def games(self) -> list[str]:
        return [table.game for table in self.tables.values() if table.game]

    def tables_in(self, round_number: int) -> list[Table]:
        found = (table for table in self.tables.values() if table.round == round_number)
        return sorted(found, key=lambda table: table.number)

    def table_of_game(self, game_id: str) -> Table | None:
        return next((table for table in self.tables.values() if table.game == game_id), None)

    def seat_of(self, entrant: str, round_number: int) -> Table | None:
        return next((table for table in self.tables_in(round_number) if entrant in table.entrants), None)

    def names_at(self, table: Table) -> list[str]:
        return [self.entrants[entrant].name for entrant in table.entrants]

    def clear_table(self, place: tuple[int, int]) -> Table | None:
        table = self.tables.pop(place, None)
        if table and table.game:
            self.replaced[table.game] = table
        return table
