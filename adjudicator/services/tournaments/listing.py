"""The list of tournaments."""

from collections.abc import Collection
from typing import NamedTuple

from adjudicator.store import Store, conditions
from adjudicator.store.projection import Projection
from domain.tournament.aggregate import Tournament

PAGE = 30


class Listed(NamedTuple):
    id: str
    created: str
    title: str
    game: str
    cooperative: int
    entrants: int
    rounds: int
    finished: int


def _summarise(tournament: Tournament) -> list[Listed]:
    terms = tournament.terms
    size = (len(tournament.entrants), len(tournament.rounds))
    row = Listed(
        tournament.id,
        tournament.created,
        terms.title,
        terms.game,
        int(terms.cooperative),
        *size,
        int(tournament.finished),
    )
    return [row]


TOURNAMENT_LIST = Projection(
    "tournament_list", Tournament, "listed_tournaments", Listed, _summarise, (("created",),)
)


def list_tournaments(
    store: Store, among: Collection[str] | None = None, page: int = 1
) -> tuple[list[Listed], bool]:
    """A page of them, newest first, and whether older ones follow. `among` holds the ids that may be seen."""
    theirs = conditions.among("id", among)
    rows = TOURNAMENT_LIST.select(
        store, theirs, order=("-created", "id"), limit=PAGE + 1, skip=(page - 1) * PAGE
    )
    return rows[:PAGE], len(rows) > PAGE
