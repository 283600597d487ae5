"""What is tapped with no network is what is logged, in that order."""

from playwright.sync_api import expect

from tests.adjudicator.services.disputes.tables import TRENCH
from tests.web.table.tables import AT_THE_GATE, TWO_MAUSERS


def test_a_pick_that_no_longer_suits_is_asked_again_and_keeps_its_turn(phone_at):
    phone = phone_at(TWO_MAUSERS)
    phone.cut_off()
    for _ in range(2):
        phone.choose("Scout", "Lane", "Fire the pistol")
        phone.die(6)
        if phone.sheet.get_attribute("data-view") == "pick":
            phone.press("first")
    phone.choose("Medic", "Lane", "Move to Lane")
    phone.reconnect()
    expect(phone.sheet.get_by_role("heading")).to_contain_text("Who takes this hit?")
    phone.press("second")
    phone.shows("Medic move Lane")
    assert phone.lines[2:] == [
        "Scout shoot Lane with pistol roll 6 hit first",
        "Scout shoot Lane with pistol roll 6 hit second",
        "Medic move Lane",
    ]


def test_a_refused_step_is_mended_in_its_place(phone):
    phone.cut_off()
    phone.type("Scuot move Lane")
    phone.choose("Medic", "Lane", "Move to Lane")
    phone.reconnect()
    phone.press("Edit the line")
    phone.press("Back")
    phone.at("refusal")
    phone.press("Edit the line")
    phone.page.get_by_label("The line").fill("Scout save")
    phone.press("Log it")
    phone.shows("Medic move Lane")
    assert phone.lines[2:] == ["Scout save", "Medic move Lane"]


def test_play_goes_on_from_the_set_up_through_a_hit_and_its_damage(phone_at):
    phone = phone_at(TRENCH)
    phone.cut_off()
    phone.press("Begin turn 1")
    for roll in ("Roll for reinforcements", "Roll for the event"):
        phone.press(roll)
        phone.die(0)
    phone.choose("fr1", "de1", "Fire the pistol")
    phone.die(6)
    phone.assert_usable()
    phone.press("de1 is wounded")
    phone.choose("de1", "G7", "Move to G7")
    assert phone.place_under("de1") == "G7"
    waiting = phone.sheet.locator(".waiting li")
    expect(waiting).to_have_count(6)
    for step in waiting.all():
        expect(step).to_be_in_viewport(ratio=0.9)
    for turn in (2, 3, 4):
        phone.press(f"Begin turn {turn}")

    phone.reconnect()
    expect(phone.sheet.get_by_role("heading")).to_contain_text("This comes first")
    phone.press("Go on without it")
    phone.shows("turn 4")
    assert phone.lines[3:7] == ["fr1 fire de1 roll 6", "set de1 wounded", "de1 move G6 G7", "turn 2"]


def test_a_duty_that_the_phone_could_not_foresee_is_asked_for_in_its_place(phone_at):
    sneaking = AT_THE_GATE.replace("Lane large", "Lane small").replace(
        "Scout at Gate visible", "Scout at Gate"
    )
    phone = phone_at(sneaking)
    phone.cut_off()
    phone.choose("Scout", "Lane", "Move to Lane")
    phone.choose("Scout", "guard", "Knife guard")
    phone.reconnect()
    phone.at("owed")
    phone.assert_usable()
    phone.press("stealth check")
    phone.die(6, 6, 6)
    phone.shows("Scout knife guard")
    assert phone.lines[2:] == ["Scout move Lane", "Scout check roll 6 6 6", "Scout knife guard"]
