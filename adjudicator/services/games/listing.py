"""The list of games: a projection that is as quick to filter and page at ten thousand games as at ten."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from adjudicator.store import Store, conditions
from adjudicator.store.projection import Projection, Terms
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
    # Games that have just arrived may be missing.
    behind: bool = False


def search_words(text: str) -> list[str]:
    """Letter case and accents make no difference to a search."""
    decomposed = unicodedata.normalize("NFKD", text.casefold())
    return re.findall(r"\w+", "".join(letter for letter in decomposed if not unicodedata.combining(letter)))


def _terms(game: Game, row: Listed) -> Iterator[str]:
    heading = game.heading
    flagged = bool(row.illegal or row.doubtful)
    yield from (f"game:{row.game}", f"result:{row.result or 'none'}", f"flagged:{flagged}")
    for word in search_words(f"{heading.title} {heading.players} {heading.scenario} {heading.date}")[:_WORDS]:
        yield from (word[:length] for length in range(1, min(len(word), _PREFIX) + 1))


def _summarise(game: Game) -> list[Listed]:
    heading, position = game.heading, game.position()
    verdicts = Counter(step.verdict for step in game.timeline.outline)
    illegal, doubtful = verdicts[Verdict.ILLEGAL], verdicts[Verdict.DOUBTFUL]
    rank = re.sub(r"[^0-9a-z]", "", f"{game.started}{game.id}".lower())
    about = (heading.game, game.title, heading.players, heading.date, game.started, game.timeline.last)
    outcome = (position.turn, illegal, doubtful, position.result, int(game.origin is not None))
    return [Listed(game.id, rank, *about, *outcome)]


GAME_LIST = Projection(
    "game_list", Game, "listed_games", Listed, _summarise, (("rank",),), Terms("listed_terms", _terms)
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
    wait: bool = True,
) -> Page:
    """A page of games older than the rank `before`, or newer than `after`; `after="0"` is the last page.

    `result` may be "none", for games in play. `among` holds the ids that a visitor may see; None is all.
    """
    terms = sorted({word[:_PREFIX] for word in search_words(search)[:8]}, key=len, reverse=True)
    facets = {"flagged": flagged, "result": result, "game": game}
    terms += [f"{name}:{value}" for name, value in facets.items() if value]
    rows = GAME_LIST.select(
        store,
        conditions.among("id", among),
        conditions.above("rank", after) if after else conditions.below("rank", before) if before else None,
        terms=terms,
        order=["rank" if after else "-rank"],
        limit=PAGE + 1,
        wait=wait,
    )

    more = len(rows) > PAGE
    games = rows[:PAGE]
    if after:
        games.reverse()
    has_newer, has_older = (more, after != "0") if after else (bool(before), more)
    return Page(
        games,
        games[0].rank if games and has_newer else "",
        games[-1].rank if games and has_older else "",
        rows.behind,
    )
