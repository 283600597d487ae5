"""The review and the offline replay, against judging the same game."""

from functools import partial

import adjudicator
from adjudicator.store import Store
from domain.titles import GAMES
from tests.benchmarks.measuring import seconds, side_by_side, within
from tests.games import simulated, stored
from web.app import create_app


def rows(folder):
    for game in GAMES:
        short, long = simulated(game, 300), simulated(game, 3_000)
        works = (
            partial(adjudicator.check, short),
            *(partial(adjudicator.review, each) for each in (short, long)),
        )
        check, review, longer = side_by_side(*works, runs=5)
        yield within(f"Judge and review 300 steps, {game}", review, "check", check, 3)
        yield within(f"Judge and review 3,000 steps, {game}", longer, "300 steps", review, 12)
    with Store(folder) as store:
        client = create_app(store).test_client()

        def download(game_id):
            assert client.get(f"/games/{game_id}/offline.html").status_code == 200

        for game in GAMES:
            download(stored(store, game, 20, seed=2).id)
            # Once only: a second download would find all of its pieces drawn.
            offline = seconds(partial(download, stored(store, game, 1_980).id))
            (check,) = side_by_side(partial(adjudicator.check, simulated(game, 1_980)), runs=5)
            yield within(f"The offline replay of 1,980 steps, {game}", offline, "check", check, 15)
