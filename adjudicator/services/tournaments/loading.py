"""Loading and changing a tournament, and finding its parts."""

from collections.abc import Callable, Iterable

from adjudicator.engine.catalogue import Catalogue
from adjudicator.engine.errors import NotFound, Refused
from adjudicator.store import Store
from adjudicator.store.codec import Stamp
from adjudicator.titles import ruleset_of
from domain.core.events import Event
from domain.tournament.aggregate import Entrant, Round, Tournament
from domain.tournament.table import Table

# Well above real use, so that any input is answered quickly.
MOST_ENTRANTS = 2_000
MOST_ROUNDS = 200

# A round's number and a table's.
Place = tuple[int, int]


def get_tournament(store: Store, tournament_id: str) -> Tournament:
    return store.repository(Tournament).get(tournament_id)


def change_tournament(
    store: Store, tournament_id: str, decide: Callable[[Tournament], Iterable[Event]], stamp: Stamp
) -> Tournament:
    return store.repository(Tournament).change(tournament_id, decide, stamp)


def after(tournament: Tournament, events: Iterable[Event]) -> Tournament:
    """As these events would leave it. Nothing is stored."""
    changed = tournament.copy()
    for event in events:
        changed.apply(event)
    return changed


def round_of(tournament: Tournament, number: int) -> Round:
    if number not in tournament.rounds:
        raise NotFound(f"Round {number} has not been paired.")
    return tournament.rounds[number]


def table_at(tournament: Tournament, place: Place) -> Table:
    if place not in tournament.tables:
        raise NotFound(f"Round {place[0]} has no table {place[1]}.")
    return tournament.tables[place]


def entrant_of(tournament: Tournament, entrant_id: str) -> Entrant:
    if entrant_id not in tournament.entrants:
        raise NotFound("This tournament has no such player or team.")
    return tournament.entrants[entrant_id]


def catalogue_for(tournament: Tournament) -> Catalogue:
    if not tournament.terms.game:
        raise Refused("This tournament keeps results only. Choose its game in the settings first.")
    return ruleset_of(tournament.terms.game).catalogue


def sides_at(tournament: Tournament, table: Table) -> tuple[str, ...]:
    """The side that each seat plays, or "" where there is none to tell."""
    if tournament.terms.game and table.sided and not table.bye:
        return catalogue_for(tournament).sides[: len(table.entrants)]
    return ("",) * len(table.entrants)


def require_open(tournament: Tournament) -> None:
    if tournament.finished:
        raise Refused("This tournament is finished. Reopen it to make this change.")
