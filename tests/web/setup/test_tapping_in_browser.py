"""The set-up page in a real browser, at phone size."""

import pytest
from playwright.sync_api import expect

from adjudicator.services.games.exchange import export_game
from adjudicator.titles.records import check
from tests.accessibility import assert_usable
from tests.games import every_game
from tests.web.setup.taps import LAYINGS, open_editor
from tests.web_fixtures import PHONE

MOST_TAPS = 30


@pytest.fixture
def page(open_page):
    return open_page(viewport=PHONE, has_touch=True)


def lines(page):
    expect(page.locator("[data-board][aria-busy=true]")).to_have_count(0)
    return page.locator("[name=text]").input_value().splitlines()


@every_game
def test_a_playable_table_is_set_up_and_started_by_tapping_alone(page, store, game):
    finger = open_editor(page, game)
    LAYINGS[game](finger)
    expect(page.get_by_text("The table is ready.")).to_be_visible()
    page.evaluate("document.querySelectorAll('main details').forEach((fold) => (fold.open = true))")
    assert_usable(page)
    laid = lines(page)

    finger.tap("button.start")
    page.wait_for_url("**/games/*/log")
    game_id = page.url.split("/")[-2]
    assert finger.taps <= MOST_TAPS
    assert store.games.get(game_id).timeline.step(0).judgement.text.splitlines() == laid
    assert check(export_game(store, game_id)).exit_status == 0
    assert page.evaluate("Object.keys(localStorage).filter((key) => key.includes('draft'))") == []


def test_a_draft_survives_a_lost_network_a_reload_and_a_refused_start(page):
    finger = open_editor(page, "trenches")
    finger.at("place", "B2")
    page.context.set_offline(True)
    finger.at("place", "C3")
    expect(page.locator("[data-status]")).to_contain_text("cannot be reached")
    page.context.set_offline(False)
    page.get_by_label("Title (optional)").fill("Friday")
    page.get_by_text("Options: how").click()
    page.get_by_text("Values that we lack").click()
    page.get_by_label("How many areas may a man move").fill("far")

    page.reload()
    expect(page.get_by_text("Your draft is back")).to_be_visible()
    assert lines(page) == ["map 9 by 12", "round B2"]
    finger.tap("button.start")
    expect(page.get_by_text("The game has not started")).to_be_visible()
    expect(page.get_by_label("How many areas may a man move")).to_have_value("far")
    expect(page.get_by_label("Title (optional)")).to_have_value("Friday")
    finger.tap("[data-undo]")
    assert lines(page) == ["map 9 by 12"]


def test_a_rectangle_is_painted_and_a_man_placed_and_edited_by_keyboard(page):
    open_editor(page, "trenches")
    page.get_by_label("Rectangle").press("Space")
    page.locator("[data-board] [tabindex='0']").focus()
    for key in ("Enter", "ArrowRight", "ArrowDown", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    assert lines(page) == ["map 9 by 12", "round A1-A3 B1-B3"]
    expect(page.locator("[data-target=B3]")).to_be_focused()

    for tab in ("Men", "Change"):
        page.get_by_role("button", name=tab, exact=True).press("Enter")
        lines(page)
        page.locator("[data-board] [tabindex='0']").press("Enter")
    expect(page.get_by_role("dialog")).to_be_visible()
    assert_usable(page)
    page.get_by_role("dialog").get_by_label("Name").fill("turn")
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("turn")
    page.get_by_role("dialog").get_by_label("Name").fill("Lookout")
    page.keyboard.press("Enter")
    assert lines(page)[-1] == "french Lookout at A1 with rifle"


def test_a_finger_drags_paint_without_scrolling_the_page(page):
    finger = open_editor(page, "trenches")
    start, end = (dict(zip("xy", finger.point("place", area), strict=True)) for area in ("C5", "C2"))
    screen = page.context.new_cdp_session(page)
    for kind, points in [("touchStart", [start]), ("touchMove", [end]), ("touchEnd", [])]:
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    expect(page.locator("[name=text]")).to_have_value("map 9 by 12\nround C2-C5")


def test_a_set_up_and_a_box_saved_on_the_page_start_the_next_game(page, store):
    finger = open_editor(page, "sabotage")
    finger.at("first-cell", "Terrain-1")
    for fold in ("Options: how", "What we assume", "Save this set-up"):
        page.get_by_text(fold).click()
    page.get_by_label("hit a medium tile").fill("4")
    for label, said in [("in a box", "The box “Ours” is saved"), ("set-up's name", "find it under")]:
        page.get_by_label(label).fill("Ours")
        page.keyboard.press("Enter")
        expect(page.get_by_text(said)).to_be_visible()

    for address in ("/profiles", "/profiles/new/sabotage", "/new"):
        page.goto(address)
        assert_usable(page)
    page.get_by_role("link", name="Ours").click()
    expect(page.locator("[name=profile] option:checked")).to_have_text("Ours")
    finger.tap("button.start")
    page.wait_for_url("**/games/*/log")
    started = store.games.get(page.url.split("/")[-2])
    assert (started.given, list(started.position().tiles)) == ({"medium.to-hit": "4"}, ["T1"])


def test_a_line_that_cannot_be_read_is_marked_where_it_stands_until_it_is_mended(page):
    open_editor(page, "trenches")
    page.get_by_text("The set-up as text").click()
    box, marked = page.get_by_label("Set-up lines"), page.locator(".gutter .refused")
    box.fill("map 4 by 4\n\nwire at Z9")
    expect(marked).to_have_text("3")
    assert_usable(page)
    page.get_by_role("link", name="Line 3").click()
    page.keyboard.type("wire at B2")
    expect(box).to_have_value("map 4 by 4\n\nwire at B2")
    expect(marked).to_have_count(0)
    expect(page.locator(".line-errors")).to_have_count(0)
