"""Every page of the application, on a phone: axe finds no serious fault, and nothing overflows sideways."""

import pytest

from adjudicator.services.boxes.saved import save_profile
from adjudicator.services.games.branching import Departure, keep_branch, what_if
from adjudicator.store.codec import Stamp
from adjudicator.titles.examples import questions
from domain.game.ruling import Correct, Manner
from domain.titles import GAMES
from tests.accessibility import faults_of
from tests.adjudicator.services.disputes.tables import MISS, disputed, ruled
from tests.adjudicator.services.tournaments.event import Event, players
from tests.games import stored
from tests.web_fixtures import PHONE

NOT_PAGES = {
    "redirects": {"games.home", "replay.game", "questions.shared"},
    "parts of pages": {
        *("live.state", "replay.frames", "replay.rows", "replay.state", "setup.questions", "why.fragment"),
        "tournaments.in_game.banner",
    },
    "files": {
        *("static", "health.check", "games.record", "games.export", "offline.download", "profiles.export"),
        *("evidence.archive", "tournaments.csv", "tournaments.xlsx", "manual.picture", "review.preview"),
    },
}
# These draw a board or list a game's options or rules, so they are visited for each game.
BY_GAME = {
    "replay.step",
    "live.table",
    "setup.edit",
    "setup.from_game",
    "profiles.new",
    "rules.page",
    "rules.aid",
    "building.edit",
}
# These show how a link or a receipt that is not whole is refused.
REFUSALS = {"access.join": 401, "evidence.receipt": 422}
# These need more than their path.
QUERIES = {"comments.new": "?step=s1"}


def page_rules(app):
    not_pages = set().union(*NOT_PAGES.values())
    return [
        rule
        for rule in app.url_map.iter_rules()
        if "GET" in rule.methods and not rule.rule.startswith("/api/") and rule.endpoint not in not_pages
    ]


@pytest.fixture
def addresses(app, store):
    """Each page's endpoint and address, in a store that has something of everything."""
    game = ruled(store, disputed(store, MISS, 3), Correct("s3", manner=Manner.RETRACT))
    branch = keep_branch(store, what_if(game, "s2", Departure.INSERT, 'note "What if"'), "", Stamp())
    event = Event(store, players(4))
    first, second = event.pair(games=True)
    event.play(first, "draw")
    event.log(second, "turn 1")
    question = next(iter(questions()))
    usual = {
        "game_id": game.id,
        "number": 1,
        "dispute_id": "d1",
        "ruling_id": next(iter(game.rulings)),
        "tournament_id": event.id,
        "round_number": 1,
        "table_number": 1,
        "entrant_id": event.entrant("Player 1"),
        "profile_id": save_profile(store, question.game, "Our box", {}, "", Stamp()).id,
        "game": question.game,
        "name": question.name,
    }
    tables = save_profile(store, "trenches", "Tables", {}, "", Stamp())
    special = {endpoint: [] for endpoint in BY_GAME} | {
        "manual.page": [{"name": "records"}],
        "branches.origin": [{"game_id": branch.id}],
        "box_entries.grid": [{"profile_id": tables.id, "name": "damage.table"}],
        "rulings.new": [{"game_id": second.game, "dispute_id": event.dispute(second)}],
    }
    for kind in GAMES:
        played = stored(store, kind, steps=40)
        for endpoint in BY_GAME:
            special[endpoint].append({"game": kind, "game_id": played.id, "number": played.timeline.last})
    urls = app.url_map.bind("")
    return [
        (
            rule.endpoint,
            urls.build(rule.endpoint, usual | values, append_unknown=False) + QUERIES.get(rule.endpoint, ""),
        )
        for rule in page_rules(app)
        for values in special.get(rule.endpoint, [{}])
    ]


def test_what_is_listed_as_no_page_exists(app):
    assert set().union(*NOT_PAGES.values()) <= set(app.view_functions)


def test_every_page_is_usable_on_a_phone(open_page, addresses):
    page, found = open_page(viewport=PHONE), {}
    for endpoint, address in addresses:
        answer = page.goto(address)
        arrived = (answer.status, answer.request.redirected_from, answer.headers["content-type"])
        if arrived != (REFUSALS.get(endpoint, 200), None, "text/html; charset=utf-8"):
            found[address] = [endpoint, *arrived]
            continue
        page.evaluate(
            "document.querySelectorAll('main details:not(.menu)').forEach(each => each.open = true)"
        )
        if faults := faults_of(page):
            found[address] = faults
    assert found == {}, "\n".join(f"{address}: {faults}" for address, faults in found.items())
