"""Lists and standings with 10,000 stored games against 100."""

from functools import partial

from adjudicator.services.games.listing import GAME_LIST
from adjudicator.services.games.recording import start_game
from adjudicator.services.tournaments.games import link_record
from adjudicator.services.tournaments.loading import get_tournament
from adjudicator.services.tournaments.organising import create_tournament
from adjudicator.services.tournaments.rounds import pair_round
from adjudicator.services.tournaments.summaries import GAME_SUMMARIES
from adjudicator.store import Store
from adjudicator.store.codec import Stamp
from adjudicator.titles import ruleset_of
from adjudicator.titles.records import check
from domain.titles import GAMES
from domain.tournament.terms import Terms
from tests.benchmarks.measuring import Row, ms, seconds, side_by_side, within
from tests.games import simulated
from tests.web_fixtures import token_for
from web.app import create_app

_PLAYERS, _ROUNDS = 64, 3
_PAGES = {
    "Game list, filtered": f"/?q=simulated&game={GAMES[1]}",
    "Game list, filtered, last page": f"/?q=simulated&game={GAMES[1]}&after=0",
    "Game list, last page": "/?after=0",
    "Standings of 64 players": "/api/tournaments/{}/standings",
}


def rows(folder):
    stores = {count: Store(folder / f"lists-{count}") for count in (10_000, 100)}
    visits = [_filled(store, count) for count, store in stores.items()]
    for visit in visits:
        visit("/sign-in")
    many, few = (seconds(partial(visit, "/")) for visit in visits)
    yield within("The first list after 10,000 games arrive", many, "100 games", few, 5)
    many, few = (seconds(partial(_catch_up, store)) for store in stores.values())
    yield Row("Catching up, once, with 10,000 new games", ms(many), f"100 games {ms(few)}", "none", None)
    for what, path in _PAGES.items():
        works = [partial(visit, path) for visit in visits]
        many, few = side_by_side(*works, runs=31)
        yield within(f"{what}, 10,000 games", many, "100 games", few, 2)


def _catch_up(store):
    for projection in (GAME_LIST, GAME_SUMMARIES):
        projection.catch_up(store)


def _filled(store, count):
    """A store of this many games, 96 of them a tournament's. Gives a way to open its pages as the owner."""
    tournament_id = _played_tournament(store)
    reports = [check(simulated(game, 10)) for game in GAMES]
    for number in range(count - _PLAYERS // 2 * _ROUNDS):
        start_game(store, reports[number % len(reports)], Stamp())
    client, headers = (
        create_app(store).test_client(),
        {"Authorization": f"Bearer {token_for(store, 'owner')}"},
    )

    def visit(path):
        assert client.get(path.format(tournament_id), headers=headers).status_code == 200

    return visit


def _played_tournament(store):
    catalogue = next(each for game in GAMES if not (each := ruleset_of(game).catalogue).cooperative)
    names = [f"Player {number}" for number in range(1, _PLAYERS + 1)]
    tournament_id = create_tournament(store, Terms("Benchmark", catalogue.game), names, Stamp()).id
    results = list(catalogue.results)
    for number in range(1, _ROUNDS + 1):
        pair_round(store, tournament_id, number, Stamp())
        for place in [place for place in get_tournament(store, tournament_id).tables if place[0] == number]:
            record = f"{simulated(catalogue.game, 10)}set result {results[place[1] % len(results)]}"
            link_record(store, tournament_id, place, record, Stamp())
    return tournament_id
