"""The list of games: a projection that is as quick to filter and page at ten thousand games as at ten."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from adjudicator.store import Store
from adjudicator.store.database import Row
from adjudicator.store.projection import Projection
from domain.core.verdict import Verdict
from domain.game.aggregate import Game

PAGE = 24
_PREFIX = 10
_WORDS = 40


class Listed(NamedTuple):
    id: str
    rank: str
    game: str
    title: str
    players: str
    date: str
    started: str
    steps: int
    turns: int
    illegal: int
    doubtful: int
    result: str
    branch: int


@dataclass(frozen=True)
class Page:
    """Newest first. `newer` and `older` are the ranks to ask for the pages beside it, or "" at an end."""

    games: list[Listed]
    newer: str
    older: str


def search_words(text: str) -> list[str]:
    """Letter case and accents make no difference to a search."""
    decomposed = unicodedata.normalize("NFKD", text.casefold())
    return re.findall(r"\w+", "".join(letter for letter in decomposed if not unicodedata.combining(letter)))


def _terms(game: Game, result: str, flagged: bool) -> Iterator[str]:
    heading = game.heading
    yield from (f"game:{heading.game}", f"result:{result or 'none'}", f"flagged:{flagged}")
    for word in search_words(f"{heading.title} {heading.players} {heading.scenario} {heading.date}")[:_WORDS]:
        yield from (word[:length] for length in range(1, min(len(word), _PREFIX) + 1))


def _summarise(game: Game) -> Mapping[str, list[Row]]:
    heading, position = game.heading, game.position()
    verdicts = Counter(step.verdict for step in game.timeline.outline)
    illegal, doubtful = verdicts[Verdict.ILLEGAL], verdicts[Verdict.DOUBTFUL]
    rank = re.sub(r"[^0-9a-z]", "", f"{game.started}{game.id}".lower())
    about = (heading.game, game.title, heading.players, heading.date, game.started, game.timeline.last)
    outcome = (position.turn, illegal, doubtful, position.result, int(game.origin is not None))
    terms = sorted(set(_terms(game, position.result, bool(illegal or doubtful))))
    return {"listed_games": [(rank, *about, *outcome)], "listed_terms": [(term, rank) for term in terms]}


GAME_LIST = Projection(
    "game_list",
    Game,
    {
        "listed_games": "rank TEXT, game TEXT, title TEXT, players TEXT, date TEXT, started TEXT, "
        "steps INTEGER, turns INTEGER, illegal INTEGER, doubtful INTEGER, result TEXT, branch INTEGER",
        "listed_terms": "term TEXT, rank TEXT",
    },
    _summarise,
    ("listed_games (rank)", "listed_terms (term, rank, source)"),
)


def list_games(
    store: Store,
    *,
    search: str = "",
    game: str = "",
    result: str = "",
    flagged: bool = False,
    among: Collection[str] | None = None,
    before: str = "",
    after: str = "",
) -> Page:
    """A page of games older than the rank `before`, or newer than `after`; `after="0"` is the last page.

    `result` may be "none", for games in play. `among` holds the ids that a visitor may see; None is all.
    """
    terms = sorted({word[:_PREFIX] for word in search_words(search)[:8]}, key=len, reverse=True)
    facets = {"flagged": flagged, "result": result, "game": game}
    terms += [f"{name}:{value}".replace("\0", "") for name, value in facets.items() if value]
    if among is not None and not among:
        return Page([], "", "")

    # The first term's index gives the order; each other condition is a probe.
    by_term = bool(terms) and among is None
    tables = "listed_terms t CROSS JOIN listed_games g" if by_term else "listed_games g"
    rank = "t.rank" if by_term else "g.rank"
    conditions: dict[str, list[Any]] = {"1 = 1": []}
    if by_term:
        conditions["t.term = ? AND g.source = t.source"] = [terms.pop(0)]
    for number, term in enumerate(terms):
        probe = f"SELECT {number} FROM listed_terms o WHERE o.term = ? AND o.rank = {rank}"
        conditions[f"EXISTS ({probe})"] = [term]
    if among is not None:
        conditions[f"g.source IN ({', '.join('?' * len(among))})"] = list(among)
    if edge := (after or before).replace("\0", ""):
        conditions[f"{rank} {'>' if after else '<'} ?"] = [edge]
    statement = (
        f"SELECT g.* FROM {tables} WHERE {' AND '.join(conditions)} "
        f"ORDER BY {rank} {'ASC' if after else 'DESC'} LIMIT {PAGE + 1}"
    )
    rows = GAME_LIST.query(store, statement, *(value for values in conditions.values() for value in values))

    more = len(rows) > PAGE
    games = [Listed(*row) for row in rows[:PAGE]]
    if after:
        games.reverse()
    has_newer, has_older = (more, after != "0") if after else (bool(before), more)
    return Page(
        games, games[0].rank if games and has_newer else "", games[-1].rank if games and has_older else ""
    )
