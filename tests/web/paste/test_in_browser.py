"""The main job, on a phone: from pasted notes to the game's mistakes."""

import re

import pytest
from playwright.sync_api import expect

from adjudicator.services.boxes import Draft, save_setup
from adjudicator.services.games import list_games
from adjudicator.store.codec import Stamp
from tests.adjudicator.analysis.notes.scoring import FIXTURES, text_of
from tests.web_fixtures import PHONE

TABLE = (FIXTURES / "factory" / "table.txt").read_text("utf-8")


@pytest.fixture
def paste(open_page):
    def paste(text):
        page = open_page(viewport=PHONE, has_touch=True)
        page.goto("/games/new")
        page.locator("#record").fill(text)
        page.get_by_role("button", name="Judge and replay").tap()
        return page

    return paste


def row(page, text):
    return page.locator("[data-row]", has_text=text)


def test_notes_become_a_game_with_its_three_mistakes_and_no_others(paste, store):
    page = paste(text_of(FIXTURES / "factory" / "jottings.txt"))
    expect(page.locator("[data-doubts]")).to_contain_text("with 3 mistakes")
    expect(page.locator("li.noted", has_text="Scout -> Gate")).to_contain_text("Scout move Gate")
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    page.get_by_role("button", name="Judge and replay").tap()
    page.wait_for_url("**/steps/0")

    game = store.games.get(list_games(store).games[0].id)
    mistakes = game.timeline.mistakes()
    assert [each.rule for each in mistakes] == ["equipment.held", "mortar.outdoor", "goliath.activation"]
    for mistake in mistakes:
        page.get_by_label("Next mistake").tap()
        page.wait_for_url(f"**/steps/{mistake.step}")
        expect(page.get_by_text(mistake.message).locator("visible=true").first).to_be_visible()


def test_words_that_may_explain_a_mistake_are_asked_about_and_the_answer_is_stored(paste, store):
    notes = "T1 Sapper tucked the TNT under a vat, then > Ditch\nT2 Sapper detonates the Lab"
    page = paste(f"{TABLE}commando Sapper at Lab with tnt\n{notes}")
    row(page, "Sapper detonate Lab").tap()
    expect(page.get_by_text("Place unknown", exact=True)).to_be_visible()
    assert page.locator(".cursor-board").evaluate("box => box.scrollHeight <= box.clientHeight + 1")
    page.get_by_role("button", name="Sapper plant tnt").tap()
    expect(page.get_by_role("button", name="Only a remark")).to_have_count(0)
    page.get_by_role("button", name="Judge and replay").tap()
    page.wait_for_url("**/steps/0")

    timeline = store.games.get(list_games(store).games[0].id).timeline
    assert timeline.mistakes() == []
    assert timeline.step(2).judgement.text == "Sapper plant tnt"


def test_a_turn_that_the_notes_skip_is_added_moved_and_stored(paste, store):
    page = paste(
        f"{TABLE}T1 Scout in at Road\nGunner in at Road\nScout to Yard\nGunner to Yard\nT3 Scout to Gate"
    )
    page.get_by_role("button", name="Add turn 2").tap()
    expect(page.locator("[data-doubts]")).to_contain_text("It opens with “Gunner to Yard”")
    page.get_by_role("button", name="Earlier").tap()
    expect(page.locator("[data-doubts]")).to_contain_text("It opens with “Scout to Yard”")
    page.get_by_role("button", name="Write it").tap()
    expect(page.locator("[data-rows] input")).to_have_value(re.compile("^turn 2"))
    page.get_by_role("button", name="It begins here").tap()
    expect(page.locator("[data-doubts]")).to_contain_text("with 0 mistakes")
    page.get_by_role("button", name="Judge and replay").tap()
    page.wait_for_url("**/steps/0")

    steps = [step.judgement for step in store.games.get(list_games(store).games[0].id).timeline]
    assert [step.turn for step in steps if step.actor] == [1, 1, 2, 2, 3]


def test_mends_and_edits_survive_a_reload_and_back(paste, store):
    page = paste(f"{TABLE}T1 Scout in at Road, then Yard or Shed\nGunner in at Road\nT2 Butcher to Ditch?")
    expect(page.locator("[data-doubt]")).to_have_count(2)
    page.locator("[data-mend]", has_text="Butcher move Ditch").tap()
    expect(page.locator("[data-mend]")).to_have_text(
        ["Scout move Yard", "Scout move Shed", "Only a remark", "Nobody remembers"]
    )

    row(page, "Gunner move Road").tap()
    expect(page.locator("[data-caption]")).to_contain_text("Gunner move Road")
    expect(page.locator("[data-drawn] [data-target=Gunner]")).to_have_attribute("data-at", "Road")
    page.get_by_label("The line", exact=True).fill("Gunner move Di")
    page.locator(".line-editor").get_by_role("button", name="Ditch", exact=True).tap()
    expect(page.locator("[data-drawn] [data-target=Gunner]")).to_have_attribute("data-at", "Ditch")
    page.get_by_role("button", name="Change").tap()
    expect(row(page, "Gunner move Ditch")).to_be_visible()

    page.reload()
    expect(row(page, "Gunner move Ditch")).to_be_visible()
    page.get_by_role("button", name="Judge and replay").tap()
    page.wait_for_url("**/steps/0")
    page.go_back()
    expect(row(page, "Gunner move Ditch")).to_be_visible()
    page.get_by_role("button", name="Undo").tap()
    expect(row(page, "Gunner move Road")).to_be_visible()
    steps = [step.judgement.text for step in store.games.get(list_games(store).games[0].id).timeline]
    assert {"Gunner move Ditch", "Butcher move Ditch"} <= set(steps)


def test_notes_alone_take_their_map_from_a_saved_set_up_or_the_editor(paste, store):
    save_setup(store, Draft("sabotage", TABLE[TABLE.index("terrain") :]), "The factory", "", Stamp())
    page = paste("T1 Scout in at Road")
    page.get_by_role("button", name="The factory").tap()
    expect(row(page, "Scout move Road")).to_be_visible()

    page.get_by_role("button", name="Undo").tap()
    page.get_by_role("button", name="Judge and replay").tap()
    page.get_by_role("link", name="Sabotage").tap()
    page.get_by_text("The set-up as text").tap()
    page.get_by_label("Set-up lines").fill(
        "terrain T\ntile Road small outdoor\ntrapdoor at Road\ncommando Scout"
    )
    page.get_by_role("button", name="Use this table for my notes").tap()
    expect(row(page, "Scout move Road")).to_be_visible()


def test_an_edit_that_is_still_in_its_box_is_kept_and_stored(paste, store):
    page = paste(f"{TABLE}T1 Scout in at Road\nGunner in at Road")
    row(page, "Scout move Road").tap()
    page.get_by_label("The line", exact=True).fill("Scout move Ditch")
    page.reload()
    expect(row(page, "Scout move Ditch")).to_be_visible()
    row(page, "Gunner move Road").tap()
    page.get_by_label("The line", exact=True).fill("Gunner move Ditch")
    page.get_by_role("button", name="Judge and replay").tap()
    page.wait_for_url("**/steps/0")
    timeline = store.games.get(list_games(store).games[0].id).timeline
    assert [step.text for step in timeline.outline[2:]] == ["Scout move Ditch", "Gunner move Ditch"]


def open_editor(page):
    # Until the answer comes, a link of the same name leads to a sample.
    expect(page.get_by_role("heading", name="Where was it played?")).to_be_visible()
    page.wait_for_load_state()
    page.get_by_role("link", name="Trench").tap()


def lay_out(page, lines):
    expect(page.locator("[data-waiting]")).to_be_visible()
    if not page.get_by_label("Set-up lines").is_visible():
        page.get_by_text("The set-up as text").tap()
    page.get_by_label("Set-up lines").fill(lines)
    page.get_by_role("button", name="Use this table for my notes").tap()


def test_a_table_that_is_changed_takes_the_place_of_the_first(paste):
    page, table = (
        paste("T1\nPierre to B2\nde1 shoots Pierre, 5"),
        "map 9 by 12\ngerman de1 at F2 with rifle\n",
    )
    open_editor(page)
    expect(page.locator("#noted-names option")).to_have_text(["Pierre"])
    lay_out(page, f"{table}french fr1 at A2")
    expect(page.locator("[data-doubts]")).to_contain_text("No piece is called Pierre")
    page.get_by_role("link", name="Change the table").tap()
    lay_out(page, f"{table}french Pierre at A3")
    expect(row(page, "Pierre move ? B2")).to_be_visible()
    page.go_back()
    lay_out(page, f"{table}french Pierre at A2")
    expect(row(page, "Pierre move B2")).to_be_visible()
    expect(page.locator("[data-doubts]")).to_contain_text("3 steps, with 0 mistakes")


def test_a_double_tap_answers_only_one_question(paste):
    page = paste(f"{TABLE}T1 Scout in at Road?\nGunner in at Road?")
    page.locator("[data-mend]", has_text="Scout move Road").tap()
    page.evaluate(
        """() => new Promise((tapped) => {
            const drawn = setInterval(() => {
                if ("stale" in document.querySelector("form.paste").dataset) return;
                clearInterval(drawn);
                tapped(document.querySelector("[data-mend]").click());
            }, 5);
        })"""
    )
    assert "Gunner move Road" not in page.locator("#record").input_value()
    page.locator("[data-mend]", has_text="Gunner move Road").tap()
    expect(row(page, "Gunner move Road")).to_be_visible()


def test_without_the_server_the_draft_stays_and_says_so(paste, store):
    page = paste(f"{TABLE}T1 Scout in at Road\nGunner in at Road")
    row(page, "Gunner move Road").tap()
    page.context.set_offline(True)
    page.get_by_role("button", name="Remove").tap()
    page.get_by_role("button", name="Judge and replay").tap()
    expect(page.get_by_text("The server cannot be reached")).to_be_in_viewport()
    page.context.set_offline(False)
    expect(row(page, "Gunner move Road")).to_have_count(0)
    page.get_by_role("button", name="Judge and replay").tap()
    page.wait_for_url("**/steps/0")
    assert store.games.get(list_games(store).games[0].id).timeline.last == 2
    page.go_back()
    expect(page.get_by_text("judging it again stores a second")).to_be_visible()


def test_a_typed_line_is_added_below_and_a_refused_one_shows_why(paste):
    page = paste(f"{TABLE}T1 Scout in at Road")
    row(page, "Scout move Road").tap()
    page.get_by_label("The line", exact=True).fill("Scout mvoe Yard")
    page.get_by_role("button", name="Add below").tap()
    expect(row(page, "Scout mvoe Yard")).to_contain_text("Did you mean")
    expect(page.locator("[data-mend]", has_text="Scout move Yard")).to_be_in_viewport()
    expect(row(page, "Scout move Road")).to_be_visible()


def test_the_replays_buttons_stay_put_when_a_place_becomes_unknown(paste):
    page = paste(text_of(FIXTURES / "factory" / "jottings.txt"))
    expect(page.locator("[data-doubts]")).to_contain_text("with 3 mistakes")
    page.get_by_role("button", name="Judge and replay").tap()
    page.wait_for_url("**/steps/0")
    button = page.get_by_label("Next step").bounding_box()
    for number in range(1, 15):
        page.touchscreen.tap(button["x"] + button["width"] / 2, button["y"] + button["height"] / 2)
        expect(page.locator(".step-heading b")).to_have_text(f"Step {number}")
    expect(page.get_by_text("Place unknown", exact=True)).to_be_visible()


def test_each_tab_keeps_its_own_notes_and_their_table(paste):
    first = paste("T1\nPierre to B2")
    open_editor(first)
    lay_out(first, "map 9 by 12\nfrench Pierre at A2")
    expect(row(first, "Pierre move B2")).to_be_visible()

    second = first.context.new_page()
    second.goto("/games/new")
    second.get_by_role("button", name="Clear").tap()
    second.locator("#record").fill("T1\nJean to B5")
    second.get_by_role("button", name="Judge and replay").tap()
    open_editor(second)
    expect(second.get_by_label("Set-up lines")).not_to_have_value(re.compile("Pierre"))
    lay_out(second, "map 9 by 12\nfrench Jean at A5")
    expect(row(second, "Jean move B5")).to_be_visible()

    first.get_by_role("link", name="Change the table").tap()
    first.get_by_role("button", name="Use this table for my notes").tap()
    expect(row(first, "Pierre move B2")).to_be_visible()
