"""One table of one round: who sits there, its game, and its result."""

from enum import StrEnum

from msgspec import Struct


class Mark(StrEnum):
    """How a game went for one entrant."""

    WIN = "win"
    DRAW = "draw"
    LOSS = "loss"
    # Defaulted, which scores nothing even where a loss scores something.
    ABSENT = "absent"
    BYE = "bye"


class Ending(StrEnum):
    PLAYED = "played"
    CONCEDED = "conceded"
    FORFEITED = "forfeited"
    ABANDONED = "abandoned"
    TIME = "time"
    TURN_LIMIT = "turn-limit"
    BYE = "bye"


class Result(Struct, frozen=True):
    # One for each seat.
    marks: tuple[Mark, ...]
    ending: Ending = Ending.PLAYED
    figures: tuple[tuple[str, str], ...] = ()
    # The game's own score for each seat, as in 14-9, where somebody gave it.
    scores: tuple[str, ...] = ()


BYE = Result((Mark.BYE,), Ending.BYE)


class Entry(Struct, frozen=True):
    """A result that somebody entered, and that no log gives."""

    result: Result
    reason: str
    # The game's revision at the time; 0 where the table has none.
    revision: int
    author: str
    time: str
    # The log's result before a judge first changed the game under this entry; None until then.
    log_said: str | None = None


class ResultClaim(Struct, frozen=True):
    """A result that a player merely set, in this step, and to which nobody has agreed."""

    marks: tuple[Mark, ...]
    step: str
    # Empty where the link that logged it is no entrant's.
    entrant: str


class Receipt(Struct, frozen=True):
    """A table's result, and exactly which history of its game stood behind it."""

    game: str
    revision: int
    version: int
    seal: str
    # None where a correction has reopened the game.
    result: Result | None
    time: str


class Confirmation(Struct, frozen=True):
    """It holds for as long as the result and the game's revision stay the same."""

    entrant: str
    result: Result
    revision: int
    time: str


class Table(Struct, frozen=True):
    round: int
    number: int
    # Entrants' ids, in the order of the game's sides. A team, or whoever has a bye, sits alone.
    entrants: tuple[str, ...]
    bye: bool = False
    # False where a sheet did not say who played which side.
    sided: bool = True
    game: str = ""
    entry: Entry | None = None
    # Oldest first, and kept even when the table gets another game.
    receipts: tuple[Receipt, ...] = ()
    confirmations: tuple[Confirmation, ...] = ()
    claims: tuple[ResultClaim, ...] = ()
    # The game's revision and number of steps when a judge last had the final word on it.
    ruled_at: tuple[int, int] | None = None
    # What a bye that was asked for scores; empty for one that the pairing gave.
    bye_points: str = ""
    # The absent entrant whom this bye stands in for.
    instead_of: str = ""

    @property
    def receipt(self) -> Receipt | None:
        """The latest of the game that the table has now."""
        return self.receipts[-1] if self.receipts and self.receipts[-1].game == self.game else None

    def opponent_of(self, entrant: str) -> str:
        return next((other for other in self.entrants if other != entrant), "")
