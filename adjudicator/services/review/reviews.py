"""The review of a stored game, and of many."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from adjudicator.analysis.review import Across, Digest, Remark, Review, across, digest, review
from adjudicator.services.games.listing import Listed, list_games
from adjudicator.services.games.recording import options_of
from adjudicator.services.review.comments import comments_by_step
from adjudicator.store import Store
from adjudicator.store.projection import Projection
from domain.game.aggregate import Game

MOST_GAMES = 1_000


class _Kept(NamedTuple):
    id: str
    # As JSON.
    digest: str


def _summarise(game: Game) -> Iterator[_Kept]:
    """A what-if was never played, and has no row."""
    if game.origin is None:
        made = digest(game.id, game.timeline, game.heading.scenario)
        yield _Kept(game.id, msgspec.json.encode(made).decode())


GAME_DIGESTS = Projection("game_digests", Game, "game_digests", _Kept, _summarise)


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
    """Of the first `MOST_GAMES`, so give the newest first."""
    ids = list(islice(game_ids, MOST_GAMES))
    kept = dict(GAME_DIGESTS.of(store, ids))
    return across(msgspec.json.decode(kept[each], type=Digest) for each in ids if each in kept)
