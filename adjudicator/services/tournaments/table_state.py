"""One table's result as it stands now: from its game's log, or as somebody entered it."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256

import msgspec
from msgspec.structs import replace

from adjudicator.engine.errors import Unreadable
from adjudicator.services.games.recording import judge_typed, referee_at
from adjudicator.services.tournaments.loading import Place, catalogue_for, table_at
from adjudicator.services.tournaments.summaries import Summary, figures_of, summarise, summary_of
from adjudicator.services.tournaments.terms import OBJECTIVES, TURNS
from adjudicator.store import Store
from domain.game.aggregate import Game
from domain.tournament.aggregate import Tournament
from domain.tournament.table import BYE, Ending, Entry, Mark, Result, ResultClaim, Table

# The line that ends any game, so that it is scored as it stands.
FINISH = "finish"

Figures = tuple[tuple[str, str], ...]

_OPPOSITE = {Mark.WIN: Mark.LOSS, Mark.DRAW: Mark.DRAW, Mark.LOSS: Mark.WIN}


@dataclass(frozen=True)
class TableState:
    table: Table
    # None where the table has no game, or its game cannot be read.
    game: Summary | None
    # The result that counts.
    result: Result | None
    # Whether it follows from the game's log.
    logged: bool = False
    # What the log gives, whether that counts, is only claimed, or is outweighed by an entry.
    in_log: Result | None = None
    # Whether the game is private, and kept from this reader.
    withheld: bool = False

    @property
    def place(self) -> Place:
        return self.table.round, self.table.number

    @property
    def revision(self) -> int:
        return self.game.revision if self.game else 0

    @property
    def claimed(self) -> Result | None:
        """The result that a player has set, and that waits for the opponent or a judge."""
        return None if self.result else self.in_log

    @property
    def claim(self) -> ResultClaim | None:
        return claim_to(self.table, self.claimed)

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
        now = (self.result or self.claimed, self.revision)
        return [each.entrant for each in self.table.confirmations if (each.result, each.revision) == now]

    @property
    def confirmed(self) -> bool:
        return len(self.confirmed_by) == len(self.table.entrants)

    @property
    def fingerprint(self) -> str:
        """Sent back with a confirmation or a result, so that nobody acts on what they have not seen."""
        seen = (self.table.entrants, self.table.game, self.revision, self.result, self.claimed)
        return sha256(msgspec.json.encode(seen)).hexdigest()[:16]

    def mark_of(self, entrant: str) -> Mark | None:
        return self.result.marks[self.table.entrants.index(entrant)] if self.result else None


def state_at(store: Store, tournament: Tournament, place: Place) -> TableState:
    """One table, read from its game itself."""
    table = table_at(tournament, place)
    return state_of(tournament, table, summary_of(store, table.game), store.games.get)


def state_with(tournament: Tournament, place: Place, game: Game) -> TableState:
    """One table, with its game as given, which need not be stored yet."""
    return state_of(tournament, table_at(tournament, place), summarise(game), lambda _: game)


def state_of(
    tournament: Tournament, table: Table, game: Summary | None, load: Callable[[str], Game]
) -> TableState:
    if table.bye:
        return TableState(table, None, BYE)
    entry = table.entry
    if game is None:
        kept = table.receipt.result if table.receipt else None
        return TableState(table, None, entry.result if entry else kept)
    in_log = counted = _result_in_log(tournament, table, game, load)
    if in_log and claim_to(table, in_log) and not game.result_ruled:
        # A team that sets its own loss needs nobody's consent: it has given up.
        counted = replace(in_log, ending=Ending.CONCEDED) if in_log.marks == (Mark.LOSS,) else None
    if entry and not (counted and _gives_way(entry, game)):
        return TableState(table, game, with_figures(tournament, entry.result, game), in_log=in_log)
    return TableState(table, game, counted, counted is not None, in_log)


def claim_to(table: Table, result: Result | None) -> ResultClaim | None:
    return next((each for each in table.claims if result and each.marks == result.marks), None)


def with_figures(tournament: Tournament, result: Result, game: Summary | None) -> Result:
    """A team that concedes or runs out of time keeps the figures of its log."""
    terms, stopped = tournament.terms, result.ending in (Ending.CONCEDED, Ending.TIME)
    if game and game.steps and stopped and terms.cooperative and terms.ranks_progress:
        return replace(result, figures=game.figures)
    return result


def _gives_way(entry: Entry, game: Summary) -> bool:
    """A concession, forfeit or call of time outweighs the log, until a judge changes the log's result."""
    changed = entry.log_said not in (None, game.result)
    return entry.result.ending is Ending.PLAYED or changed or game.result_ruled > entry.revision


def _result_in_log(
    tournament: Tournament, table: Table, game: Summary, load: Callable[[str], Game]
) -> Result | None:
    limit = tournament.rounds[table.round].conditions.turn_limit
    if not limit or game.turn <= limit or game.result_ruled:
        figures = game.figures
        if tournament.terms.ranks_progress:
            # Turns that are logged after the game is over were not lasted.
            figures = tuple((name, str(game.lasted) if name == TURNS else value) for name, value in figures)
        return _result(tournament, game.result, figures, Ending.PLAYED)
    # Scoring at the limit runs the rules, so what was recorded of this very history stands.
    recorded = table.receipt.result if table.receipt and table.receipt.seal == game.seal else None
    if (
        recorded
        and recorded.ending in (Ending.PLAYED, Ending.TURN_LIMIT)
        and not (table.entry or table.claims)
    ):
        return recorded
    return _result_at_limit(tournament, load(game.id), limit)


def _result_at_limit(tournament: Tournament, game: Game, limit: int) -> Result | None:
    """What was played after the last turn does not count."""
    last = next(number for number, step in enumerate(game.timeline.outline) if step.turn > limit) - 1
    referee = referee_at(game, max(last, 0))
    ending = Ending.PLAYED if referee.position.result else Ending.TURN_LIMIT
    if ending is Ending.TURN_LIMIT:
        with suppress(Unreadable):
            judge_typed(referee, FINISH, first=last < 1)
    return _result(tournament, referee.position.result, figures_of(game, referee.position), ending)


def _result(tournament: Tournament, outcome: str, figures: Figures, ending: Ending) -> Result | None:
    catalogue, terms = catalogue_for(tournament), tournament.terms
    if outcome not in catalogue.results:
        return None
    best, *_, worst = catalogue.results
    first = {best: Mark.WIN, worst: Mark.LOSS}.get(outcome, Mark.DRAW)
    if not catalogue.cooperative:
        return Result((first, _OPPOSITE[first]), ending)
    if not terms.ranks_progress and OBJECTIVES not in (each.name for each in terms.criteria):
        # Format 1 did not count them, and its confirmations must still fit the result.
        figures = tuple(each for each in figures if each[0] != OBJECTIVES)
    return Result((first,), ending, figures)
