"""The costliest pages, which have no goal."""

from functools import partial

from adjudicator.store import Store
from domain.titles import GAMES
from tests.benchmarks.measuring import Row, ms, seconds
from tests.games import stored
from web.app import create_app

_PAGES = {"Compare every reading": "compare", "Make the offline replay": "offline.html"}


def rows(folder):
    with Store(folder) as store:
        client = create_app(store).test_client()

        def visit(game_id, page):
            assert client.get(f"/games/{game_id}/{page}").status_code == 200

        for game in GAMES:
            games = [stored(store, game, steps).id for steps in (300, 1_980)]
            for what, page in _PAGES.items():
                short, long = (ms(seconds(partial(visit, game_id, page))) for game_id in games)
                yield Row(f"{what}, {game}", f"300 steps {short}; 1,980 steps {long}", "none", "none", None)
