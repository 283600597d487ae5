"""The list of tournaments."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from adjudicator.store import Store
from adjudicator.store.database import Row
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


def _summarise(tournament: Tournament) -> Mapping[str, list[Row]]:
    terms = tournament.terms
    size = (len(tournament.entrants), len(tournament.rounds))
    row = (
        tournament.created,
        terms.title,
        terms.game,
        int(terms.cooperative),
        *size,
        int(tournament.finished),
    )
    return {"listed_tournaments": [row]}


TOURNAMENT_LIST = Projection(
    "tournament_list",
    Tournament,
    {
        "listed_tournaments": "created TEXT, title TEXT, game TEXT, cooperative INTEGER, "
        "entrants INTEGER, rounds INTEGER, finished INTEGER"
    },
    _summarise,
    ("listed_tournaments (created)",),
)


def list_tournaments(
    store: Store, among: Collection[str] | None = None, page: int = 1
) -> tuple[list[Listed], bool]:
    """A page of them, newest first, and whether older ones follow. `among` holds the ids that may be seen."""
    if among is not None and not among:
        return [], False
    condition = "" if among is None else f"WHERE source IN ({', '.join('?' * len(among))})"
    statement = f"SELECT * FROM listed_tournaments {condition} ORDER BY created DESC, source LIMIT ? OFFSET ?"
    rows = TOURNAMENT_LIST.query(store, statement, *(among or ()), PAGE + 1, (page - 1) * PAGE)
    return [Listed(*row) for row in rows[:PAGE]], len(rows) > PAGE
