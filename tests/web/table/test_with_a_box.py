"""Logging with an owner's cards and tables, all of them made up."""

from playwright.sync_api import expect

from tests.adjudicator.services.disputes.tables import TRENCH
from tests.web.table.tables import AT_THE_GATE
from tests.web_fixtures import intercept

CARDS = """card "Steady" of Scout once a turn dice +1
card "Dash" of Medic move costs 0
turn 1"""
TABLES = """Option: move.allowance = 2
Option: damage.table = d10 0-3 none, 4-6 wounded, 7-9 dead
map"""
IN_THE_TRENCH = TRENCH.replace("map", TABLES) + "turn 1\nreinforcements roll 0\nevent roll 1\n"


def test_a_cards_dice_are_asked_for_though_its_offers_have_not_come(phone_at):
    phone = phone_at(AT_THE_GATE.replace("turn 1", CARDS))
    phone.point_at("Scout")
    intercept(phone.page, "**/choices?*", lambda route: None)
    phone.press("Steady")
    phone.point_at("Lane")
    phone.press("Fire the sten")
    expect(phone.sheet.get_by_role("group", name="0 of 3 dice entered")).to_be_visible()


def test_a_defined_card_waits_past_a_set_and_a_typed_marker(phone_at):
    phone = phone_at(AT_THE_GATE.replace("turn 1", CARDS))
    phone.point_at("Scout")
    phone.press("Steady")
    for line in ("set guard at Lane", "reinforcements"):
        phone.type(line)
        expect(phone.sheet.locator(".sheet-latest .account-line code")).to_have_text(line)


def test_a_piece_is_offered_its_own_cards_and_the_dice_that_they_give(phone_at):
    phone = phone_at(AT_THE_GATE.replace("turn 1", CARDS))
    cards = phone.sheet.get_by_label("Play a card with this step").get_by_role("button")
    phone.point_at("Scout")
    expect(cards).to_have_text(["Steady"])
    phone.press("Steady")
    phone.point_at("Lane")
    phone.press("Fire the sten")
    phone.die(1, 1, 1)
    phone.shows('Scout shoot Lane with sten roll 1 1 1 card "Steady"')
    expect(phone.sheet.locator(".verdict")).to_have_text("legal")
    phone.point_at("Scout")
    expect(cards).to_have_count(0)


def test_a_move_shows_its_reach_and_a_hit_asks_for_the_damage_die(phone_at):
    phone = phone_at(IN_THE_TRENCH)
    phone.point_at("fr1")
    expect(phone.page.locator(".reach-wash.reach-move")).to_have_count(12)
    phone.point_at("de1")
    phone.press("Fire the pistol")
    phone.die(6)
    expect(phone.sheet.get_by_role("heading")).to_contain_text("Damage to de1")
    phone.die(5)
    phone.shows("fr1 fire de1 roll 6 damage 5")


def test_the_damage_die_is_asked_for_with_no_network_after_a_move_too(phone_at):
    phone = phone_at(IN_THE_TRENCH)
    phone.cut_off()
    phone.choose("de1", "F5", "Move to F5")
    phone.press("Begin turn 2")
    for roll in ("Roll for reinforcements", "Roll for the event"):
        phone.press(roll)
        phone.die(0)
    phone.choose("fr1", "de1", "Fire the pistol")
    phone.die(6)
    phone.press("1 hit")
    phone.die(8)
    phone.reconnect()
    phone.shows("fr1 fire de1 roll 6 damage 8")


def test_the_lines_that_define_a_card_are_logged_before_the_step_that_plays_it(phone):
    defining = 'card "Steady" of Scout dice +1'
    phone.point_at("Scout")
    phone.press("Card")
    phone.page.get_by_label("The card’s title").fill("Steady")
    phone.page.get_by_text("It changes a number").click()
    phone.page.get_by_label("Dice", exact=True).select_option("dice +1")
    phone.press("Play it")
    expect(phone.sheet.locator(".sheet-latest code")).to_have_text(defining)
    phone.point_at("Lane")
    phone.tap(phone.sheet.locator("button:has(.odds)", has_text="Fire the sten"))
    phone.die(1, 1, 1)
    phone.shows('Scout shoot Lane with sten roll 1 1 1 card "Steady"')
    assert phone.lines[-2] == defining
