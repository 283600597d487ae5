import re
from io import BytesIO

import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from adjudicator.services.games.recording import log_step
from adjudicator.services.tournaments import clock, seating
from adjudicator.services.tournaments.loading import get_tournament
from adjudicator.store.codec import Stamp
from domain.tournament.terms import TieBreak
from tests.accessibility import assert_usable
from tests.adjudicator.services.tournaments.event import DUEL, Event, players
from tests.web_fixtures import PHONE, token_for


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_a_small_tournament_from_roster_to_final_standings(store, open_page):
    laptop = open_page()
    laptop.goto("/tournaments")
    laptop.get_by_role("link", name="New tournament").click()
    laptop.get_by_role("link", name="Trench Cleaners").click()
    laptop.get_by_label("Name of the tournament").fill("Club night")
    roster = b"Entries\nName;Paid\nPlayer 1;yes\nPlayer 2;yes\nPlayer 3;no\nPlayer 4;yes\n"
    laptop.get_by_label("roster file").set_input_files(
        {"name": "roster.csv", "mimeType": "text/csv", "buffer": roster}
    )
    laptop.get_by_label("Number of rounds").fill("2")
    laptop.get_by_label("Set-up", exact=True).fill(DUEL)
    assert_usable(laptop)
    press(laptop, "Make the tournament")
    expect(laptop.get_by_label("one to a line")).to_have_value("\n".join(players(4)))
    press(laptop, "Make the tournament")
    press(laptop, "Pair round 1")
    press(laptop, "Start the games")
    home = laptop.url.partition("/rounds")[0]
    press(laptop, "Print slips with links")
    links = {
        slip.locator("h2").inner_text(): slip.locator(".slip-address").inner_text()
        for slip in laptop.locator(".slip").all()
    }

    picture = Image.open(BytesIO(laptop.screenshot(full_page=True)))
    assert {code.text for code in zxingcpp.read_barcodes(picture)} == set(links.values())

    winner = open_page(links["Player 1"], PHONE)
    expect(winner.locator(".own-table")).to_contain_text("Table 1, against Player 3")
    assert_usable(winner)
    game = get_tournament(store, home.rpartition("/")[2]).tables[1, 1].game
    for line in ("turn 1", "set score 14", "finish"):
        log_step(store, game, line, None, Stamp("Player 1"))
    winner.reload()
    winner.get_by_role("link", name="Open your game").click()
    expect(winner.locator(".tournament-banner")).to_contain_text("Player 1 won")
    press(winner, "Confirm as Player 1")
    expect(winner.get_by_text("has confirmed")).to_have_count(1)

    loser = open_page(links["Player 4"], PHONE)
    loser.get_by_role("link", name="Your table").click()
    loser.get_by_text("Concede", exact=True).click()
    press(loser, "Concede as Player 4")

    laptop.goto(home)
    press(laptop, "Pair round 2")
    expect(laptop.locator("#table-1")).to_contain_text(re.compile(r"Player 2\s+attacker\s+Player 1"))
    press(laptop, "0–1 at table 1")
    press(laptop, "½–½ at table 2")
    press(laptop, "Finish the tournament")
    expect(laptop.get_by_role("heading", name="Final standings")).to_be_visible()
    expect(laptop.locator(".standings .name")).to_have_text(["Player 1", "Player 2", "Player 3", "Player 4"])
    expect(laptop.locator(".standings tbody b")).to_have_text(["2", "1", "½", "½"])
    assert_usable(laptop)


def test_the_log_page_shows_the_clock_and_turn_limit_and_then_takes_the_confirmation(store, open_page):
    event = Event(store, players(2), conditions={"minutes": 45, "turn_limit": 8})
    (table,) = event.pair(games=True)
    token = token_for(store, "player", tournament_id=event.id, name="Player 1")
    phone = open_page(f"/join?token={token}", PHONE)
    phone.get_by_role("link", name="Log your game").click()
    banner = phone.locator(".tournament-banner")
    expect(banner.get_by_role("timer")).to_have_text("45:00")
    expect(banner).to_contain_text("last turn: 8")
    assert banner.bounding_box()["height"] < 50
    event.play(table, "attacker")
    press(phone, "Confirm as Player 1")
    expect(phone.get_by_text("has confirmed")).to_have_count(1)


def test_the_projector_fits_32_tables_and_keeps_itself_current(store, open_page):
    event = Event(
        store, [f"{name} of the Northern Tabletop Club" for name in players(64)], conditions={"minutes": 60}
    )
    tables = event.pair()
    event.do(clock.start_clock, 1)
    screen = open_page(viewport={"width": 1024, "height": 768})
    screen.clock.install()
    for query in ("?show=standings", ""):
        screen.goto(f"/tournaments/{event.id}/projector{query}")
        assert screen.evaluate("document.documentElement.scrollHeight <= innerHeight")
    screen.clock.fast_forward("10:00")
    expect(screen.get_by_role("timer")).to_have_text(re.compile(r"49:\d\d|50:00"))
    event.enter(tables[31], "draw")
    screen.clock.fast_forward("00:06")
    expect(screen.locator(".screen-list li").last).to_contain_text("½–½")


def test_standings_do_not_scroll_sideways_with_large_text(store, open_page):
    event = Event(
        store, [f"{name} of the Northern Tabletop Club" for name in players(3)], tiebreaks=tuple(TieBreak)
    )
    event.enter(event.pair()[0], "draw")
    phone = open_page(viewport={"width": 320, "height": 640})
    phone.goto(f"/tournaments/{event.id}/standings")
    phone.evaluate("document.documentElement.style.fontSize = '200%'")
    past = "[...document.querySelectorAll('main *')].filter(it => it.getBoundingClientRect().right > 320)"
    assert phone.evaluate(f"{past}.filter((it) => !it.closest('.menu')).map((it) => it.className)") == []


def test_a_player_whose_sides_are_swapped_is_led_to_the_new_game(store, open_page):
    event = Event(store, players(2))
    event.pair(games=True)
    phone = open_page(
        f"/join?token={token_for(store, 'player', tournament_id=event.id, name='Player 1')}", PHONE
    )
    phone.get_by_role("link", name="Log your game").click()
    expect(phone.locator(".tournament-banner")).to_be_visible()
    event.do(seating.swap, 1, "e1", "e2")
    phone.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(phone.get_by_role("link", name="Go to your table")).to_be_visible()
    phone.reload()
    expect(phone.locator(".own-table")).to_contain_text("You play the defender")
    phone.get_by_role("link", name="Log your game").click()
    expect(phone).to_have_url(re.compile(event.state().table.game))
