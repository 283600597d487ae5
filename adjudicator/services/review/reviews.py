"""The review of a stored game, and of many."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

from eventsourcing.application import LRUCache
from msgspec.structs import replace

from adjudicator.analysis.review import Across, Digest, Remark, Review, across, digest, review
from adjudicator.engine.errors import Damaged
from adjudicator.services.games.listing import Listed, list_games
from adjudicator.services.games.recording import options_of
from adjudicator.services.review.comments import comments_by_step
from adjudicator.store import Store
from domain.game.aggregate import Game

# Each is read while the visitor waits.
MOST_GAMES = 300

# By seal, which stands for a game's whole history.
_digests: LRUCache[str, Digest] = LRUCache(4 * MOST_GAMES)


def review_of(game: Game) -> Review:
    remarks = (
        Remark(number, comment.author, comment.text)
        for number, comments in comments_by_step(game).items()
        for comment in comments
    )
    return review(game.timeline, options_of(game), replace(game.heading, title=game.title), remarks)


def every_listed(store: Store, **filters: Any) -> Iterator[Listed]:
    """All the pages of `list_games`, newest first."""
    page = list_games(store, **filters)
    yield from page.games
    while page.older:
        page = list_games(store, before=page.older, **filters)
        yield from page.games


def review_across(store: Store, game_ids: Iterable[str]) -> Across:
    """Of the first `MOST_GAMES`, so give the newest first. A what-if was never played, and is left out."""
    digests = []
    for game_id in islice(game_ids, MOST_GAMES):
        with suppress(Damaged):
            if (game := store.games.find(game_id)) and game.origin is None:
                digests.append(_digest_of(game))
    return across(digests)


def _digest_of(game: Game) -> Digest:
    with suppress(KeyError):
        return _digests.get(game.seal)
    _digests.put(game.seal, made := digest(game.id, game.timeline, game.heading.scenario))
    return made
