"""The events of one table of a tournament."""

from typing import Any

from msgspec.structs import replace

from domain.core.events import Event
from domain.tournament.aggregate import Tournament
from domain.tournament.table import Confirmation, Entry, Mark, Receipt, Result, ResultClaim, Table


class _AtTable(Event, frozen=True):
    round: int
    table: int

    def find(self, tournament: Tournament) -> Table:
        return tournament.tables[self.round, self.table]

    def change(self, tournament: Tournament, **changes: Any) -> None:
        tournament.tables[self.round, self.table] = replace(self.find(tournament), **changes)


class TableSeated(_AtTable, frozen=True):
    """Makes the table, or starts it afresh with other entrants."""

    topic = "tournament.table-seated"

    entrants: tuple[str, ...]
    bye: bool = False
    sided: bool = True
    bye_points: str = ""
    instead_of: str = ""

    def apply(self, tournament: Tournament) -> None:
        before = tournament.clear_table((self.round, self.table))
        tournament.tables[self.round, self.table] = Table(
            self.round,
            self.table,
            self.entrants,
            self.bye,
            self.sided,
            receipts=before.receipts if before else (),
            bye_points=self.bye_points,
            instead_of=self.instead_of,
        )


class TableCleared(_AtTable, frozen=True):
    topic = "tournament.table-cleared"

    def apply(self, tournament: Tournament) -> None:
        tournament.clear_table((self.round, self.table))


class GameLinked(_AtTable, frozen=True):
    """`entrants` says who played which side of this game."""

    topic = "tournament.game-linked"

    game: str
    entrants: tuple[str, ...]

    def apply(self, tournament: Tournament) -> None:
        self.change(tournament, game=self.game, entrants=self.entrants, sided=True, confirmations=())
        tournament.replaced.pop(self.game, None)


class GameUnlinked(_AtTable, frozen=True):
    topic = "tournament.game-unlinked"

    reason: str

    def apply(self, tournament: Tournament) -> None:
        self.change(tournament, game="", confirmations=(), claims=(), ruled_at=None)


class ResultEntered(_AtTable, frozen=True):
    topic = "tournament.result-entered"

    result: Result
    reason: str = ""
    revision: int = 0

    def apply(self, tournament: Tournament) -> None:
        entry = Entry(self.result, self.reason, self.revision, self.author, self.time)
        self.change(tournament, entry=entry, confirmations=())


class EntryWithdrawn(_AtTable, frozen=True):
    topic = "tournament.entry-withdrawn"

    def apply(self, tournament: Tournament) -> None:
        self.change(tournament, entry=None, confirmations=())


class ResultRecorded(_AtTable, frozen=True):
    """Ties the table's result to one history of its game: the seal of the game's event `version`."""

    topic = "tournament.result-recorded"

    game: str
    revision: int
    version: int
    seal: str
    result: Result | None

    def apply(self, tournament: Tournament) -> None:
        receipt = Receipt(self.game, self.revision, self.version, self.seal, self.result, self.time)
        self.change(tournament, receipts=(*self.find(tournament).receipts, receipt))


class ResultConfirmed(_AtTable, frozen=True):
    topic = "tournament.result-confirmed"

    entrant: str
    result: Result
    revision: int

    def apply(self, tournament: Tournament) -> None:
        others = (each for each in self.find(tournament).confirmations if each.entrant != self.entrant)
        confirmation = Confirmation(self.entrant, self.result, self.revision, self.time)
        self.change(tournament, confirmations=(*others, confirmation))


class ResultClaimed(_AtTable, frozen=True):
    topic = "tournament.result-claimed"

    claim: ResultClaim

    def apply(self, tournament: Tournament) -> None:
        others = (each for each in self.find(tournament).claims if each.marks != self.claim.marks)
        self.change(tournament, claims=(*others, self.claim))


class ClaimSettled(_AtTable, frozen=True):
    """The opponent or a judge agreed, or play has since brought the same result."""

    topic = "tournament.claim-settled"

    marks: tuple[Mark, ...]

    def apply(self, tournament: Tournament) -> None:
        claims = tuple(each for each in self.find(tournament).claims if each.marks != self.marks)
        self.change(tournament, claims=claims)


class TableRuled(_AtTable, frozen=True):
    """A judge has had the last word on the game as it now is. `log_said` is the log's result before that."""

    topic = "tournament.table-ruled"

    revision: int
    steps: int
    log_said: str

    def apply(self, tournament: Tournament) -> None:
        entry = self.find(tournament).entry
        if entry and entry.log_said is None:
            entry = replace(entry, log_said=self.log_said)
        self.change(tournament, ruled_at=(self.revision, self.steps), entry=entry)
