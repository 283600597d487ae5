"""The organiser's changes to a round's seats, and the byes that entrants ask for."""

from collections.abc import Callable, Iterator, Sequence

from msgspec.structs import replace

from adjudicator.engine.errors import Refused
from adjudicator.services.tournaments.games import Changes, change_with_games, new_games
from adjudicator.services.tournaments.life_cycle import Act, permit
from adjudicator.services.tournaments.loading import (
    MOST_ROUNDS,
    after,
    change_tournament,
    entrant_of,
    get_tournament,
    require_open,
    round_of,
)
from adjudicator.services.tournaments.numbers import read_number, show_number
from adjudicator.services.tournaments.pairing import Seating
from adjudicator.services.tournaments.table_state import state_at
from adjudicator.store import Store
from adjudicator.store.codec import Stamp
from domain.core.events import Event
from domain.tournament.aggregate import Tournament
from domain.tournament.events import ByeRequested, RoundCancelled
from domain.tournament.table import Table
from domain.tournament.table_events import TableCleared, TableSeated


def swap(store: Store, tournament_id: str, number: int, one: str, other: str, stamp: Stamp) -> Tournament:
    """Two entrants change places: their sides, if they share a table. Either may have had no seat."""

    def decide(tournament: Tournament) -> Iterator[Event]:
        tables = _tables_to_change(store, tournament, number, (one, other))
        if not tables:
            raise Refused("Neither of them has a seat in this round, so there is nothing to swap.")
        for table in tables:
            seating = tuple({one: other, other: one}.get(each, each) for each in table.entrants)
            yield seated(tournament, number, table.number, seating)

    return _reseat(store, tournament_id, number, decide, stamp)


def seat(
    store: Store, tournament_id: str, number: int, seating: Seating, stamp: Stamp, *, bye_points: str = ""
) -> Tournament:
    """Give these entrants a table of their own. The opponents whom they leave meet, or one gets a bye."""

    def decide(tournament: Tournament) -> Iterator[Event]:
        checked_seatings(tournament, [seating])
        numbers = [max((table.number for table in tournament.tables_in(number)), default=0) + 1]
        left: list[str] = []
        for table in _tables_to_change(store, tournament, number, seating):
            numbers.append(table.number)
            left += [each for each in table.entrants if each not in seating]
        numbers.sort()
        yield replace(seated(tournament, number, numbers[0], seating), bye_points=bye_points)
        if left:
            yield seated(tournament, number, numbers[1], tuple(left))
        yield from (TableCleared(number, each) for each in numbers[1 + bool(left) : -1])

    return _reseat(store, tournament_id, number, decide, stamp)


def request_bye(
    store: Store, tournament_id: str, number: int, entrant: str, points: str | None, stamp: Stamp
) -> Tournament:
    """A bye with its own points. Until the round is paired, None withdraws the request."""
    tournament = get_tournament(store, tournament_id)
    if tournament.terms.cooperative:
        raise Refused("Teams play no opponent, so they have no byes.")
    if not 1 <= number <= (last := tournament.terms.rounds or MOST_ROUNDS):
        raise Refused(f"Choose a round from 1 to {last}.")
    worth = "" if points is None else _checked_bye(tournament, points)
    if worth and number in tournament.rounds:
        return seat(store, tournament_id, number, (entrant,), stamp, bye_points=worth)

    def decide(tournament: Tournament) -> Iterator[Event]:
        require_open(tournament)
        entrant_of(tournament, entrant)
        if number <= tournament.last_round:
            raise Refused(f"Round {number} is paired already. Change its pairings instead.")
        if tournament.requested_byes.get((number, entrant), "") != worth:
            yield ByeRequested(number, entrant, worth)

    return change_tournament(store, tournament_id, decide, stamp)


def cancel_round(store: Store, tournament_id: str, number: int, stamp: Stamp) -> Tournament:
    """Take back the latest round's pairings, as long as nothing has been played in it."""

    def decide(tournament: Tournament) -> Iterator[Event]:
        everybody = [entrant for table in tournament.tables_in(number) for entrant in table.entrants]
        _tables_to_change(store, tournament, number, everybody)
        if number != tournament.last_round:
            raise Refused("Only the latest round can be taken back.")
        yield RoundCancelled(number)

    return change_with_games(store, tournament_id, decide, stamp)


def checked_seatings(tournament: Tournament, seatings: Sequence[Seating]) -> Sequence[Seating]:
    seats = 1 if tournament.terms.cooperative else 2
    if not seatings or not all(1 <= len(each) <= seats for each in seatings):
        raise Refused("A table seats one team." if seats == 1 else "A table seats two, or one for a bye.")
    taken: set[str] = set()
    for entrant in (entrant_of(tournament, each) for seating in seatings for each in seating):
        if entrant.id in taken:
            raise Refused(f"{entrant.name} cannot take two seats in one round.")
        if entrant.withdrawn:
            raise Refused(f"{entrant.name} has withdrawn. Bring them back first.")
        taken.add(entrant.id)
    return seatings


def seated(tournament: Tournament, number: int, table: int, seating: Seating) -> TableSeated:
    return TableSeated(number, table, seating, bye=len(seating) == 1 and not tournament.terms.cooperative)


def _tables_to_change(
    store: Store, tournament: Tournament, number: int, entrants: Sequence[str]
) -> list[Table]:
    require_open(tournament)
    round_of(tournament, number)
    if len({entrant_of(tournament, each).id for each in entrants}) < len(entrants):
        raise Refused("Choose two different entrants.")
    tables = [table for table in tournament.tables_in(number) if not set(entrants).isdisjoint(table.entrants)]
    for table in tables:
        permit(Act.RESEAT, tournament, state_at(store, tournament, (number, table.number)))
    return tables


def _checked_bye(tournament: Tournament, points: str) -> str:
    win = tournament.terms.scoring.win
    if not 0 <= (worth := read_number(points)) <= read_number(win):
        raise Refused(f"A bye scores from 0 to {show_number(win)}, which is what a win scores.")
    return str(worth)


def _reseat(
    store: Store,
    tournament_id: str,
    number: int,
    decide: Callable[[Tournament], Iterator[Event]],
    stamp: Stamp,
) -> Tournament:
    """Once the round's games are started, new seats get new games at once."""

    def with_games(tournament: Tournament) -> Changes:
        yield from (events := list(decide(tournament)))
        if tournament.rounds[number].conditions.setup and any(
            each.game for each in tournament.tables_in(number)
        ):
            changed = after(tournament, events)
            places = [(number, each.table) for each in events if isinstance(each, TableSeated)]
            yield from new_games(changed, [changed.tables[place] for place in places], stamp)

    return change_with_games(store, tournament_id, with_games, stamp)
