"""The log page as its players use it. axe looks at each state of the sheet on the way."""

import re
from random import Random

import pytest
from playwright.sync_api import expect

from adjudicator.services.games.exchange import import_record
from adjudicator.services.logging import server_dice
from tests.adjudicator.services.disputes.tables import TRENCH
from tests.games import every_game
from tests.web.table.phones import Phone
from tests.web.table.tables import before_a_shot
from tests.web_fixtures import LAPTOP

# A far tile can be reached by several moves too, and that is offered first.
AT_ONCE = re.compile(r"^Move to \w+ (?!By a route)")


def test_an_illegal_step_is_warned_of_and_a_card_once_described_is_one_more_tap(phone, open_page, site):
    phone.assert_usable()
    phone.choose("Scout", "Yard", AT_ONCE)
    expect(phone.sheet.locator(".sheet-drawn .findings")).to_contain_text("move.adjacent reported")
    phone.assert_usable()
    phone.press("A card allows it")
    phone.page.get_by_label("The card’s title").fill("Sprint")
    phone.page.get_by_label("Whose is it?").select_option("")
    phone.assert_usable()
    phone.press("Play it")
    phone.shows('Scout move Yard card "Sprint"')

    other = Phone.open(open_page, site, phone.game_id, "Player 8")
    other.press("Sprint")
    other.choose("Medic", "Yard", AT_ONCE)
    other.shows('Medic move Yard card "Sprint"')
    assert other.taps == 4

    phone.shows('Medic move Yard card "Sprint"')
    phone.choose("Medic", "Gate", AT_ONCE)
    phone.press("Log it anyway")
    phone.shows("Medic move Gate")
    expect(phone.sheet.locator(".verdict")).to_have_text("illegal")


def test_dice_can_be_rubbed_out_mended_and_forgotten(phone):
    phone.point_at("Scout")
    expect(phone.sheet.get_by_role("heading", level=2)).to_contain_text("3 actions")
    phone.point_at("hooded")
    expect(phone.sheet.get_by_text("Against the rules")).to_be_visible()
    phone.assert_usable()
    phone.press("Fire the sten")
    phone.die(3, "Backspace", 6)
    phone.assert_usable()
    phone.die(1)
    phone.shows("Scout shoot Lane with sten roll 6 1 hit hooded")

    phone.press("Undo")
    phone.assert_usable()
    phone.press("Mend its dice")
    phone.press("Don’t remember")
    phone.at("pick")
    phone.assert_usable()
    phone.press("1 hit")
    phone.shows("Scout shoot Lane with sten roll 6 ? hit hooded")
    expect(phone.sheet.get_by_text("1 step undone here")).to_be_visible()


def test_the_servers_roll_outlives_cancelling_and_a_reload(phone, monkeypatch):
    monkeypatch.setattr(server_dice, "_CHANCE", Random(5))
    phone.press("More")
    phone.assert_usable()
    phone.press("The server’s dice")
    phone.choose("Scout", "Lane", "Fire the sten")
    phone.at("pick")
    phone.press("Cancel this step")
    phone.page.reload()
    phone.assert_usable()
    phone.press("Go on with the server’s roll")
    phone.press("guard")
    phone.press("hooded")
    phone.shows("Scout shoot Lane with sten roll 5 3 hit guard hooded")
    expect(phone.sheet.locator(".sheet-latest")).to_contain_text("rolled by the server")


def test_steps_wait_in_order_and_never_overwrite_what_another_logged(phone, open_page, site):
    other = Phone.open(open_page, site, phone.game_id, "Player 8")
    phone.cut_off()
    phone.choose("Scout", "Lane", "Move to Lane")
    phone.press("Type")
    phone.page.get_by_label("The line").fill('note "Typed in the cellar"')
    phone.press("Log it")
    expect(phone.page.get_by_text("2 steps wait on this phone")).to_be_visible()
    phone.assert_usable()
    other.point_at("Medic")
    other.press("Save an action")
    other.shows("Medic save")

    phone.reconnect()
    expect(phone.page.get_by_label("Logged meanwhile")).to_contain_text("Medic save")
    phone.assert_usable()
    assert phone.lines[2:] == ["Medic save"]
    phone.press("Log mine too")
    other.shows('note "Typed in the cellar"')
    assert phone.lines[2:] == ["Medic save", "Scout move Lane", 'note "Typed in the cellar"']


def test_a_step_outlives_a_reload_that_fails_for_want_of_a_network(phone):
    phone.page.context.set_offline(True)
    phone.choose("Scout", "Lane", "Move to Lane")
    expect(phone.page.get_by_text("1 step waits on this phone")).to_be_visible()
    with pytest.raises(Exception, match="ERR_INTERNET_DISCONNECTED"):
        phone.page.reload()
    page = phone.page.context.new_page()
    phone.page.close()
    page.context.set_offline(False)
    page.goto(f"/games/{phone.game_id}/log")
    Phone(page, phone.store).shows("Scout move Lane")
    assert phone.lines[2:] == ["Scout move Lane"]


def test_set_notes_and_finishing_are_reached_by_tapping_and_a_wrong_line_is_kept(phone):
    phone.press("More")
    phone.press("Set something")
    phone.point_at("guard")
    phone.press("eliminated")
    phone.assert_usable()
    phone.press("Log it")
    phone.shows("set guard eliminated")

    phone.press("Type")
    phone.page.get_by_label("The line").fill("Scuot move Lane")
    phone.press("Log it")
    expect(phone.sheet.locator(".notice.error")).to_contain_text("Did you mean Scout?")
    phone.press("Edit the line")
    expect(phone.page.get_by_label("The line")).to_have_value("Scuot move Lane")
    phone.press("Back")
    phone.press("Cancel this step")

    phone.press("More")
    phone.press("Add a note")
    phone.page.get_by_label("The note").fill('A <b>"fine"</b> shot')
    phone.press("Log it")
    phone.shows('note "A <b>""fine""</b> shot"')
    phone.press("More")
    phone.press("Finish the game")
    phone.shows("finish")


def test_every_answer_to_a_hit_is_in_sight(open_page, site):
    game = import_record(site.store, TRENCH + "turn 3\nfr1 fire de1 roll 6").game
    phone = Phone.open(open_page, site, game.id)
    answers = phone.sheet.locator(".duty button")
    expect(answers).to_have_count(4)
    for answer in answers.all():
        expect(answer).to_be_in_viewport(ratio=0.9)
    phone.assert_usable()


def test_the_table_may_go_on_or_finish_though_something_is_owed(phone):
    phone.press("Enemy shooting")
    expect(phone.sheet.locator(".duty")).to_contain_text("must shoot")
    phone.press("More")
    expect(phone.sheet.get_by_role("button", name="Start turn 2")).to_be_visible()
    phone.assert_usable()
    phone.press("Finish the game")
    phone.press("Log it anyway")
    phone.shows("finish")


@every_game
def test_a_shot_is_logged_and_undone_by_keyboard_alone(open_page, site, game):
    game_id, shot = before_a_shot(site.store, game)
    laptop = Phone.open(open_page, site, game_id, viewport=LAPTOP)
    page, before = laptop.page, laptop.lines

    def enter(button):
        for _ in range(120):
            if button.evaluate("element => element === document.activeElement"):
                return page.keyboard.press("Enter")
            page.keyboard.press("Tab")
        raise AssertionError(f"Tab never reaches {button}.")

    enter(page.locator(f'[data-name="{shot.actor}"]'))
    laptop.assert_usable()
    if not page.locator(f'[data-line="{shot.line}"]').count():
        enter(page.locator(f'[data-name="{shot.target}"]'))
    enter(page.locator(f'[data-line="{shot.line}"]'))
    answers = []
    while not isinstance(question := shot.answer(answers), str):
        answers.append((1,) * question.count)
        page.keyboard.type("1" * question.count)
    laptop.shows(question)
    page.keyboard.press("u")
    enter(page.get_by_role("button", name="Undo it"))
    laptop.shows(before[-1])
    assert laptop.lines == before
