"""A group that logs only its commandos."""

from playwright.sync_api import expect

from domain.core.verdict import Verdict

YARD = """Game: sabotage
terrain Depot
tile Gate small outdoor at 1 1
tile Lane small outdoor at 2 1
tile Yard small outdoor at 3 1
tile Shed small indoor at 1 2
tile Hall small indoor at 2 2
tile Dock small outdoor at 3 2
link neighbours
entrance at Dock
objective plans at Hall use
weapon pistol dice 1 silent
commando Scout at Gate with pistol
commando Medic at Shed
enemy guard mauser at Yard
"""


def act(phone, target, action):
    """Waits until the step is logged."""
    step = phone.game.last_step
    if target:
        phone.point_at(target)
    phone.press(action)
    phone.logs_after(step)


def test_a_turn_of_two_commandos_with_three_actions_each_takes_at_most_16_taps(phone_at):
    phone = phone_at(YARD)
    phone.assert_usable()
    phone.press("Start with quick logging")
    expect(phone.sheet).to_contain_text("Quick logging is on")
    phone.taps = 0

    phone.point_at("Scout")
    act(phone, "Lane", "Move to Lane")
    phone.point_at("guard")
    phone.press("Fire the pistol")
    phone.die(5)
    phone.shows("Scout shoot Yard with pistol roll 5 hit guard")
    act(phone, "Yard", "Move to Yard")
    phone.point_at("Medic")
    act(phone, "Hall", "Move to Hall")
    act(phone, "plans", "Use plans")
    act(phone, "Shed", "Move to Shed")
    act(phone, "", "Start turn 2")

    dice = 1
    assert (len(phone.lines[2:]), phone.taps - dice) == (7, 15)
    assert not any(step.verdict.flagged for step in phone.game.timeline.outline)


def test_the_enemy_is_marked_as_seen_and_his_shots_are_logged(phone_at):
    phone = phone_at(YARD + "turn 1\n")
    phone.press("More")
    phone.press("Quick logging")
    expect(phone.sheet).to_contain_text("Quick logging is on")
    act(phone, "", "Start turn 2")
    phone.point_at("Lane")
    expect(phone.sheet.locator('[data-line="seen not soldier at Lane"]')).to_be_attached()
    phone.assert_usable()
    phone.tap(phone.sheet.locator('[data-line="seen mp40 at Lane"]'))
    phone.shows("seen mp40 at Lane")

    phone.point_at("Scout")
    phone.tap(phone.sheet.locator('[data-line="enemies shoot Scout"]'))
    phone.press("2 dice")
    phone.die(1, 6)
    phone.shows("enemies shoot Scout roll 1 6")
    assert phone.game.timeline.outline[-1].verdict is not Verdict.ILLEGAL


def test_the_enemys_shots_are_in_sight_and_loot_that_may_lie_there_takes_little_room(phone_at):
    phone = phone_at(f"Option: log = memory\n{YARD}turn 1\nScout move Yard\nScout knife guard\nturn 2\n")
    phone.point_at("Scout")
    expect(phone.sheet.locator('[data-line="enemies shoot Scout"]')).to_be_in_viewport()
    expect(phone.sheet.locator('.offer[data-line^="Scout take"]')).to_have_count(0)
    phone.assert_usable()
    phone.press("Take the crowbar")
    phone.shows("Scout take crowbar")


def test_a_hit_goes_to_a_soldier_who_may_be_there_before_a_barrel_is_offered(phone_at):
    phone = phone_at(f"Option: log = memory\n{YARD}barrel at Lane\nturn 1\nturn 2\n")
    phone.point_at("Scout")
    phone.point_at("Lane")
    phone.press("Fire the pistol")
    phone.die(6)
    phone.press("1 soldier")
    phone.shows("Scout shoot Lane with pistol roll 6 hit soldier")


def test_a_quick_log_of_two_players_asks_for_both_sides_and_shows_no_score_that_is_open(phone_at):
    phone = phone_at("Game: trenches\nScenario: first-time\nmap 9 by 12\nfrench fr1 at A2\nturn 3\ngap\n")
    expect(phone.page.locator(".table-score")).to_have_text("Score ?")
    phone.press("More")
    expect(phone.sheet).to_contain_text("both sides")
