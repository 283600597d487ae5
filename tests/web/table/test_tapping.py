"""What is tapped is what is logged, and a turn takes few taps."""

import pytest
from playwright.sync_api import expect

from adjudicator.services.access import set_visibility
from adjudicator.services.games import amend_listing
from adjudicator.services.games.exchange import import_record
from adjudicator.store.codec import Stamp
from domain.access.aggregate import Target, Visibility
from tests.adjudicator.services.disputes.tables import TRENCH
from tests.web.table.phones import Phone
from tests.web.table.tables import AT_THE_GATE, TWO_MAUSERS
from tests.web_fixtures import held

SHORT_PHONE = {"width": 360, "height": 560}
IN_THE_TRENCH = "turn 1\nreinforcements roll 0\nevent roll 1\n"


def test_the_second_of_two_like_enemies_is_hit_when_aimed_at(phone_at):
    phone = phone_at(TWO_MAUSERS.replace("barrel at Lane\n", ""))
    phone.choose("Scout", "second", "Fire the pistol")
    phone.die(6)
    phone.shows("Scout shoot Lane with pistol roll 6 hit second")


def test_routes_are_drawn_and_chosen(phone_at):
    phone = phone_at(TRENCH.replace("D5", "A3") + "wire C3\n" + IN_THE_TRENCH)
    phone.choose("fr1", "C4", "Move to C4")
    routes = phone.sheet.locator("[data-answer]")
    expect(phone.page.locator("polyline.route")).to_have_count(routes.count())
    phone.press("Another way")
    for area in ("A4", "A5", "B5", "C5", "C4"):
        phone.point_at(area)
    phone.press("Log it")
    phone.shows("fr1 move A4 A5 B5 C5 C4")


def test_a_grenade_on_a_man_asks_for_his_damage_and_he_can_still_be_tapped(phone_at):
    record = TRENCH.replace("D5 with pistol", "E5 with grenade") + IN_THE_TRENCH + "fr1 prime grenade\n"
    phone = phone_at(record + IN_THE_TRENCH.replace("1\n", "2\n", 1))
    phone.choose("fr1", "de1", "Throw the grenade")
    phone.die(9)
    expect(phone.sheet.locator(".duty")).to_contain_text("de1")
    phone.point_at("de1")
    expect(phone.sheet.get_by_role("heading", level=2)).to_contain_text("de1")
    phone.press("de1 is wounded")
    phone.shows("set de1 wounded")


def test_undo_never_takes_back_a_step_that_its_sheet_did_not_show(phone, open_page, site):
    other = Phone.open(open_page, site, phone.game_id, "Player 8")
    phone.press("Undo")
    other.choose("Medic", "Lane", "Move to Lane")
    other.shows("Medic move Lane")
    expect(phone.page.locator("div.table")).to_have_attribute("data-last-step", phone.game.last_step)
    phone.press("Undo it")
    phone.at("conflict")
    expect(phone.page.get_by_label("Logged meanwhile")).to_contain_text("Medic move Lane")
    phone.press("Leave it")
    phone.shows("Medic move Lane")


def test_a_played_card_waits_past_a_reload_a_cancelled_step_and_a_note(phone):
    waits = phone.sheet.locator(".held-card")
    phone.press("Card")
    phone.page.get_by_label("The card’s title").fill("Luck")
    phone.press("Play it")
    expect(waits).to_contain_text("Luck")
    phone.page.reload()
    phone.choose("Scout", "Lane", "Fire the sten")
    expect(waits).to_have_count(0)
    phone.press("Cancel this step")
    phone.type('note "Tea"')
    expect(phone.sheet.locator(".sheet-latest code")).to_have_text('note "Tea"')
    expect(waits).to_contain_text("Luck")
    phone.assert_usable()
    phone.choose("Scout", "Lane", "Move to Lane")
    expect(phone.sheet.locator(".sheet-latest code").first).to_have_text('Scout move Lane card "Luck"')
    expect(waits).to_have_count(0)


def test_the_enemy_phase_takes_a_tap_for_the_rules_moves_and_two_for_an_arrival(phone_at):
    record = AT_THE_GATE.replace("at Lane", "at Yard").replace("turn 1", "entrance at Yard\nturn 1")
    phone = phone_at(record + "reinforcements\n")
    while phone.sheet.locator(".duty").count():
        taps, step = phone.taps, phone.game.last_step
        phone.point_at("Yard")
        phone.press("MP40")
        phone.logs_after(step)
        assert (phone.taps - taps, "arrive Yard as mp40" in phone.lines[-1]) == (2, True)
    phone.press("Move the enemies as the rules say")
    phone.shows("enemies move")
    assert (phone.lines[-2], "arrive" in phone.lines[-3]) == ("movement", True)


def test_a_group_with_a_choice_of_ways_moves_together(phone_at):
    record = AT_THE_GATE.replace("Medic at Gate", "Medic at Yard")
    phone = phone_at(record + "reinforcements\nmovement\n")
    phone.press("Move all 3 from Lane to Yard")
    phone.shows("sentry move Yard")
    assert phone.lines[-3:] == ["guard move Yard", "hooded move Yard", "sentry move Yard"]


@pytest.mark.parametrize(
    "record",
    [AT_THE_GATE.removesuffix("event east\n"), TRENCH + IN_THE_TRENCH + "fr1 fire de1 roll 6\n"],
    ids=["sabotage", "trenches"],
)
def test_the_markers_and_the_score_are_in_sight_on_a_short_phone(phone_at, record):
    phone = phone_at(record, viewport=SHORT_PHONE)
    markers = phone.sheet.locator(".sheet-turn button, .marker-row button").all()
    assert markers
    for each in (*markers, phone.page.locator(".table-score b")):
        expect(each).to_be_in_viewport(ratio=0.95)


def test_a_game_of_200_men_has_a_small_page_that_offers_each_his_choices(phone_at):
    men = (f"french fr{n} at {chr(65 + n % 20)}{1 + n // 20 * 2} with rifle grenade\n" for n in range(200))
    phone = phone_at(f"Game: trenches\nmap 20 by 20\n{''.join(men)}{IN_THE_TRENCH}")
    assert len(phone.page.request.get(phone.page.url).body()) < 300_000
    phone.point_at("fr199")
    expect(phone.page.locator('[data-target="T20"]')).to_contain_class("is-offered")
    phone.point_at("T20")
    phone.press("Move to T20")
    phone.shows("fr199 move T20")


def test_a_private_game_offers_no_link_that_followers_could_not_open(client_as, store):
    game_id = import_record(store, AT_THE_GATE).game.id
    player, owner, log = client_as("player", game_id=game_id), client_as("owner"), f"/games/{game_id}/log"
    assert "Copy the link for followers" in player.get(log).text
    set_visibility(store, Target.game(game_id), Visibility.PRIVATE, Stamp())
    assert "data-copy" not in player.get(log).text
    assert "Followers need a spectator’s link" in player.get(log).text
    assert "Make a link for followers" in owner.get(log).text


def test_a_target_tapped_before_the_last_step_is_answered_is_the_same_pieces(phone):
    with held(phone.page, "**/taps"):
        phone.choose("Scout", "Lane", "Move to Lane")
        phone.point_at("Yard")
    expect(phone.sheet.get_by_role("heading", level=2)).to_have_text("Scout → Yard")
    expect(phone.sheet.locator('[data-line="Scout move Yard"]')).to_contain_text("costs 1")


def test_an_open_log_page_learns_the_games_new_name(phone_at, store):
    phone = phone_at(AT_THE_GATE)
    game_id = phone.page.locator(".table").get_attribute("data-game-id")
    amend_listing(store, game_id, Stamp(), title="<i>The gate</i>")
    expect(phone.page.get_by_role("heading", level=1)).to_have_text("<i>The gate</i>")
