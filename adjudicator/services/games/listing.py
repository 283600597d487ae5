"""The list of games: a projection that is as quick to filter and page at ten thousand games as at ten."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from adjudicator.store import Store, conditions
from adjudicator.store.projection import Projection, Terms
from adjudicator.titles import ruleset_of
from domain.core.verdict import Verdict
from domain.game.aggregate import Game
from domain.titles import GAMES

PAGE = 24
_PREFIX = 10
_WORDS = 40
_MONTHS = "January February March April May June July August September October November December".split()  # noqa: SIM905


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
    branch: bool
    # Root causes; and those of them that are illegal, not doubtful.
    mistakes: int
    sure_mistakes: int
    put_away: bool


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
    yield from (f"game:{row.game}", f"result:{row.result or 'none'}")
    yield from (
        f"{facet}:True" for facet, has in (("flagged", row.mistakes), ("put_away", row.put_away)) if has
    )
    # The list shows the day on which a game was stored, if none was typed.
    date = _date_words(heading.date or row.started[:10])
    for text in (row.title, heading.players, heading.scenario, date):
        yield from _prefixes(text)


def _games_named(word: str) -> list[str]:
    """These words are no terms: every game of a kind has them all, so they would double the index."""
    catalogues = (ruleset_of(game).catalogue for game in GAMES)
    return [
        each.game for each in catalogues if word in _prefixes(f"{each.title} {each.short_title} {each.game}")
    ]


@lru_cache(maxsize=256)
def _prefixes(text: str) -> frozenset[str]:
    words = search_words(text)[:_WORDS]
    return frozenset(word[:length] for word in words for length in range(1, min(len(word), _PREFIX) + 1))


def _date_words(typed: str) -> str:
    """So that “2026-03-01” is found as “1 March” too."""
    iso = re.search(r"[0-9]{4}-(0[1-9]|1[0-2])-([0-9]{2})", typed)
    return f"{typed} {int(iso[2])} {int(iso[1])} {_MONTHS[int(iso[1]) - 1]}" if iso else typed


def listed(game: Game) -> Listed:
    heading, position = game.heading, game.position()
    verdicts = Counter(game.timeline.outline[number].verdict for number in game.timeline.flagged())
    mistakes = Counter(mistake.verdict for mistake in game.timeline.mistakes())
    return Listed(
        id=game.id,
        rank=re.sub(r"[^0-9a-z]", "", f"{game.started}{game.id}".lower()),
        game=heading.game,
        title=game.title,
        players=heading.players,
        date=heading.date,
        started=game.started,
        steps=game.timeline.last,
        turns=position.turn,
        illegal=verdicts[Verdict.ILLEGAL],
        doubtful=verdicts[Verdict.DOUBTFUL],
        result=position.result,
        branch=game.origin is not None,
        mistakes=mistakes.total(),
        sure_mistakes=mistakes[Verdict.ILLEGAL],
        put_away=game.put_away,
    )


GAME_LIST = Projection(
    "game_list",
    Game,
    "listed_games",
    Listed,
    lambda game: [listed(game)],
    (("rank",),),
    Terms("listed_terms", _terms),
    version=2,
)


def list_games(
    store: Store,
    *,
    search: str = "",
    game: str = "",
    result: str = "",
    flagged: bool = False,
    put_away: bool = False,
    among: Collection[str] | None = None,
    before: str = "",
    after: str = "",
    wait: bool = True,
) -> Page:
    """A page of games older than the rank `before`, or newer than `after`; `after="0"` is the last page.

    `result` may be "none", for games in play. `among` holds the ids that a visitor may see; None is all.
    """
    words = sorted({word[:_PREFIX] for word in search_words(search)[:8]}, key=len, reverse=True)
    named = {word: _games_named(word) for word in words}
    terms = [word for word, kinds in named.items() if not kinds]
    facets = {"put_away": put_away, "flagged": flagged, "result": result, "game": game}
    terms += [f"{name}:{value}" for name, value in facets.items() if value]
    rows = GAME_LIST.select(
        store,
        *(
            conditions.any_of(*(conditions.equal("game", each) for each in kinds), GAME_LIST.having(word))
            for word, kinds in named.items()
            if kinds
        ),
        conditions.among("id", among),
        conditions.equal("put_away", int(put_away)),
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
