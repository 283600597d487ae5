"""The visitor's latest games, and what a box would do for them."""

from collections.abc import Iterator
from functools import partial

from adjudicator.services.access import example_targets
from adjudicator.services.boxes import Box, Want, most_wanted, wants_of
from adjudicator.services.games import list_games
from domain.access.aggregate import Target
from domain.box.aggregate import Profile
from domain.game.aggregate import Game
from web.http.context import store
from web.http.guard import Need, visitor
from web.http.recent import Recent

# Each step is judged once for every table that is tried, while somebody waits for the page.
_STEPS_TRIED = 1_200
_LONGEST_GAME = 4_000
_WANTS = Recent[list[Want]](200)


def own_games(game: str) -> Iterator[Game]:
    """Those that they play in, the latest first. A branch would count its steps twice."""
    left = _STEPS_TRIED
    for row in list_games(store(), game=game, among=visitor().visible_games(), wait=False).games:
        own = visitor().may(Need.PLAY, game_id=row.id) and Target.game(row.id) not in example_targets()
        if own and left > 0 and not row.branch and 0 < row.steps <= _LONGEST_GAME:
            left -= row.steps
            yield store().games.get(row.id)


def wants_for(profile: Profile, games: list[Game]) -> list[Want]:
    box = Box.of(profile)
    return most_wanted(
        want
        for game in games
        for want in _WANTS.get(
            (profile.id, profile.version, game.id, game.version), partial(wants_of, game, box)
        )
    )
