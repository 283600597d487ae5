"""The replay in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from adjudicator.services.games.exchange import import_record
from adjudicator.services.games.recording import log_step
from adjudicator.services.games.revising import Amendment, Insert, Retract, revise
from adjudicator.store.codec import Stamp
from domain.game.revision import Occasion
from domain.titles import GAMES
from tests.accessibility import assert_usable
from tests.web.replay.records import played, with_mistakes
from tests.web_fixtures import PHONE, held

one_game = pytest.mark.parametrize("kind", GAMES[:1])

HOLDS_MARKUP = "(slot, html) => Object.assign(slot.cloneNode(), { innerHTML: html }).isEqualNode(slot)"


def expect_step(page, number):
    expect(page.locator(".step-heading b")).to_have_text(f"Step {number}" if number else "Set-up")
    expect(page).to_have_url(re.compile(rf"/steps/{number}(\?|$)"))
    expect(page.locator("[data-row][aria-current]")).to_have_attribute("data-row", str(number))
    expect(page.get_by_role("slider")).to_have_value(str(number))


def press(page, key, number):
    page.keyboard.press(key)
    expect_step(page, number)


@one_game
def test_paste_a_record_step_by_keyboard_go_back_and_open_a_link(open_page, kind):
    text, flagged = with_mistakes(kind)
    page = open_page()
    page.goto("/games/new")
    page.get_by_label("Your notes or record").fill(text)
    page.get_by_role("button", name="Judge and replay").click()
    page.wait_for_url("**/steps/0")
    press(page, "ArrowRight", 1)
    press(page, "ArrowRight", 2)
    page.go_back()
    expect_step(page, 1)
    page.go_forward()
    expect_step(page, 2)
    press(page, "Shift+ArrowLeft", 1)
    press(page, "End", int(page.get_by_role("slider").get_attribute("max")))
    press(page, "Home", 0)
    press(page, "f", flagged[0])

    link = page.get_by_label("Copy a link to this step").get_attribute("data-copy")
    assert link.endswith(f"/steps/{flagged[0]}?id=s{flagged[0]}")
    stranger = open_page(link)
    expect_step(stranger, flagged[0])
    assert page.locator(".replay-board").evaluate(
        HOLDS_MARKUP, stranger.locator(".replay-board").inner_html()
    )
    citation = stranger.locator(".findings a.rule").first
    rule = citation.inner_text()
    citation.click()
    expect(stranger.locator(".rule-entry:target h3 a")).to_have_text(rule)


@one_game
def test_the_slider_the_list_and_autoplay_move_through_a_long_game(open_page, store, kind):
    game = import_record(store, played(kind) + 'note "on"\n' * 600).game
    page = open_page()
    page.goto(f"/games/{game.id}")
    page.get_by_role("slider").fill("500")
    expect_step(page, 500)
    page.locator('[data-row="502"]').click()
    expect_step(page, 502)
    press(page, "End", game.timeline.last)
    page.get_by_role("slider").fill(str(game.timeline.last - 2))
    page.get_by_role("button", name="Autoplay").click()
    expect_step(page, game.timeline.last)
    expect(page.get_by_role("button", name="Autoplay")).to_have_attribute("aria-pressed", "false")


@one_game
def test_prefetched_steps_need_no_network_and_the_rest_come_when_it_returns(open_page, game):
    page = open_page()
    page.goto(f"/games/{game.id}/steps/0")
    press(page, "ArrowRight", 1)
    page.context.set_offline(True)
    press(page, "ArrowRight", 2)
    expect(page.get_by_text("The server cannot be reached")).to_be_visible()
    page.keyboard.press("End")
    page.context.set_offline(False)
    expect_step(page, game.timeline.last)
    expect(page.get_by_text("The server cannot be reached")).to_be_hidden()


def test_a_follower_sees_what_a_reload_would_show(open_page, site, store, game):
    def correct(edit):
        revise(store, game.id, Amendment(Occasion.CORRECTION, "Misheard", [edit]), None, Stamp())

    last = game.timeline.last
    page = open_page(f"{site.url}/games/{game.id}/steps/{last}")
    logged = log_step(store, game.id, 'note "just now"', None, Stamp("Player 7"))
    expect_step(page, last + 1)
    expect(page.locator(".step-account")).to_contain_text("Logged by Player 7")
    correct(Retract(logged.last_step))
    expect_step(page, last)

    press(page, "ArrowLeft", last - 1)
    correct(Insert("s1", 'note "forgotten"'))
    expect_step(page, last)
    expect(page.locator('[data-row="2"]')).to_contain_text("forgotten")
    followed = page.locator("[data-slot], [data-step-list]").all_inner_texts()
    page.reload()
    assert page.locator("[data-slot], [data-step-list]").all_inner_texts() == followed


def test_on_a_phone_the_controls_stay_put_with_the_verdict_in_sight(open_page, site, game):
    page = open_page(f"{site.url}/games/{game.id}/steps/1", PHONE)
    forward = page.get_by_role("link", name="Next step")
    place = forward.bounding_box()
    for number in range(2, 14):
        forward.click()
        expect_step(page, number)
        assert forward.bounding_box() == place
    expect(page.locator(".verdict:visible").first).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


@pytest.mark.parametrize(("kind", "scheme"), list(zip(GAMES, ("light", "dark"), strict=False)))
def test_no_page_has_a_serious_accessibility_fault(open_page, store, kind, scheme):
    text, flagged = with_mistakes(kind)
    game = import_record(store, text).game
    page = open_page(color_scheme=scheme)
    for path in (
        "/",
        "/games/new",
        f"/rules/{kind}?q=gas",
        f"/games/{game.id}/steps/{flagged[0]}",
        f"/games/{game.id}/review",
        "/review",
    ):
        page.goto(path)
        assert_usable(page)


def test_a_patched_frame_is_exactly_what_the_server_drew(open_page, site, game):
    page = open_page(f"{site.url}/games/{game.id}/steps/0")
    for key, number in [("End", game.timeline.last), ("Home", 0), *(("ArrowRight", n) for n in range(1, 9))]:
        press(page, key, number)
        (frame,) = page.request.get(f"/games/{game.id}/frames?steps={number}").json()["frames"]
        for slot in ("board", "panel"):
            assert page.locator(f"[data-slot={slot}]").evaluate(HOLDS_MARKUP, frame["slots"][slot])


def test_a_wide_board_scrolls_to_where_the_step_happened(open_page, store):
    setup = "Game: trenches\nmap 26 by 6\nfrench west at A2\ngerman east at Z2\n"
    record = f"{setup}turn 3\nwest move B2\neast move Y2"
    page = open_page(viewport=PHONE)
    page.goto(f"/games/{import_record(store, record).game.id}/steps/2")
    east = page.locator('.art [data-target="east"]')
    expect(east).not_to_be_in_viewport()
    page.keyboard.press("ArrowRight")
    expect(east).to_be_in_viewport()


@one_game
def test_the_offline_replay_steps_through_with_no_server_and_no_decompression_stream(
    open_page, client, game, tmp_path
):
    client.post(f"/api/games/{game.id}/comments", json={"step": "s2", "text": "Well played"})
    (tmp_path / "replay.html").write_bytes(client.get(f"/games/{game.id}/offline.html").data)
    page = open_page()
    page.add_init_script("delete window.DecompressionStream")
    page.goto(f"{(tmp_path / 'replay.html').as_uri()}#step-1")
    expect(page.locator(".step-heading b")).to_have_text("Step 1")
    page.keyboard.press("ArrowRight")
    expect(page.locator(".step-comment")).to_contain_text("Well played")


@pytest.mark.parametrize("kind", ["trenches"])
def test_a_tap_shades_a_mans_reach_until_the_next_step(open_page, site, game):
    page = open_page()
    with held(page, "**/frames?steps=1"):
        page.goto(f"/games/{game.id}/steps/1")
        page.locator(".replay-board [data-target=de1]").click()
    expect(page.locator(".replay")).not_to_have_attribute("aria-busy", "true")
    expect(page.locator(".reach-summary")).to_contain_text("de1")
    page.keyboard.press("Escape")
    press(page, "ArrowRight", 2)
    expect(page.locator(".reach")).to_have_count(0)
