"""What a player is offered, and asked, when logging by taps."""

import pytest

from adjudicator.engine.checking import judge_setup
from adjudicator.engine.choices import Dice, Pick
from adjudicator.engine.options import Options
from adjudicator.engine.referee import Referee
from adjudicator.titles.sabotage import RULESET

BOARD = """
terrain Depot
tile Gate small outdoor
tile Lane small outdoor
tile Yard medium outdoor
link Gate east Lane
link Lane east Yard
weapon bar dice 3
"""


def referee_after(setup, steps):
    referee = Referee(RULESET, Options(RULESET.catalogue))
    assert judge_setup(referee, BOARD + setup.replace("; ", "\n"), "")[1] == []
    for line in steps.split("; "):
        referee.judge(line)
    return referee


def offered(referee):
    return {choice.line: choice for choice in RULESET.choices(referee.position, referee.options)}


def owed(referee):
    duties = RULESET.owed(referee.position, referee.options)
    return [(duty.rule, [choice.line for choice in duty.choices]) for duty in duties]


@pytest.mark.parametrize(
    ("steps", "marker"),
    [
        ("turn 1", "event north"),
        ("turn 1; event west", "reinforcements"),
        ("turn 1; reinforcements", "movement"),
        ("turn 1; shooting", "end"),
        ("turn 1; end", "turn 2"),
    ],
)
def test_the_natural_marker_comes_first(steps, marker):
    assert next(iter(offered(referee_after("commando Scout at Gate", steps)))) == marker


def test_a_shot_shows_its_cost_and_odds_and_asks_for_its_dice():
    referee = referee_after(
        "commando Scout at Gate with bar; enemy mauser at Lane; enemy mauser at Lane", "turn 1"
    )
    shot = offered(referee)["Scout shoot Lane with bar"]
    assert (shot.actor, shot.target, shot.cost, shot.odds) == ("Scout", "Lane", 1, 0.875)
    dice = shot.answer([])
    assert isinstance(dice, Dice) and (dice.count, dice.needed) == (3, 4)
    assert shot.answer([(1, 2, 6)]).usual == "mauser-1"
    assert shot.answer([(1, 2, 6), "mauser-2"]) == "Scout shoot Lane with bar roll 1 2 6 hit mauser-2"


def test_a_victim_is_asked_for_only_where_there_is_a_choice():
    setup = (
        "commando Scout at Gate with bar; enemy a mauser at Lane; enemy b mp40 at Lane; barrel drum at Lane"
    )
    shot = offered(referee_after(setup, "turn 1"))["Scout shoot Lane with bar"]
    assert list(shot.answer([(1, 2, 6)]).answers) == ["a", "b", "drum"]
    assert list(shot.answer([(4, 5, 6)]).answers) == ["-", "drum"]
    assert shot.answer([(4, 5, 6), "-"]) == "Scout shoot Lane with bar roll 4 5 6 hit a b"


def test_forgotten_dice_lead_to_a_question_about_the_outcome():
    referee = referee_after("commando Scout at Gate; enemy mauser at Lane", "turn 1; Scout move Lane")
    assert owed(referee) == [("stealth.check", ["Scout check"])]
    check = offered(referee)["Scout check"]
    assert isinstance(check.answer([(None,)]), Pick)
    assert check.answer([(None,), "failed"]) == "Scout check roll ? failed"


def test_a_paratrooper_is_asked_for_a_reroll_only_after_a_miss():
    referee = referee_after(
        "commando Scout at Gate visible; enemy para paratrooper at Lane", "turn 1; shooting"
    )
    shot = offered(referee)["para shoot Scout"]
    assert shot.answer([(4, 5, 6)]) == "para shoot Scout roll 4 5 6"
    assert shot.answer([(1, 3, 6), (4,)]) == "para shoot Scout roll 1 3 6 reroll 4"


def test_forced_moves_take_one_tap_and_hold_up_the_next_marker():
    referee = referee_after("enemy mauser at Lane; enemy mp40 at Yard", "turn 1; event west; movement")
    assert owed(referee) == [("enemy.move", ["enemies move"])]
    assert "shooting" not in offered(referee)


def test_a_duty_that_the_event_waives_holds_up_nothing():
    referee = referee_after(
        "entrance at Yard", 'turn 1; event west card "Lull" waives reinforce.count; reinforcements'
    )
    assert owed(referee) == []
    assert {"movement", "arrive Yard"} <= set(offered(referee))


def test_an_unlawful_move_is_an_attempt_and_not_a_choice():
    referee = referee_after("commando Scout at Gate", "turn 1")
    attempts = RULESET.attempts(referee.position, referee.options, "Scout", "Yard")
    assert "Scout move Yard" in [attempt.line for attempt in attempts]
    assert "Scout move Yard" not in offered(referee)


@pytest.mark.parametrize(
    ("setup", "steps"),
    [
        ("", "turn 1; adopt move.door = off"),
        ("", 'turn 1; event west card "Master key" waives move.door'),
        ('; card "Lockpick" of Scout always waives move.door', "turn 1"),
    ],
)
def test_a_locked_door_or_a_barricade_that_does_not_bind_stops_no_choice(setup, steps):
    board = "link Gate east Lane door locked; entrance at Gate; commando Scout at Gate"
    assert not {"Scout move Lane", "Scout barricade"} & set(offered(referee_after(board, "turn 1")))
    assert {"Scout move Lane", "Scout barricade"} <= set(offered(referee_after(board + setup, steps)))


def test_a_card_changes_the_cost_the_dice_and_the_odds_of_a_choice():
    setup = 'commando Scout at Gate with bar; card "Aim" of Scout needs -1'
    setup += '; card "Aim" dice -2; card "Aim" shoot costs 2'
    referee = referee_after(setup, "turn 1")
    choices = RULESET.choices(referee.position, referee.options, "Scout", "Aim")
    shot = next(choice for choice in choices if choice.line == "Scout shoot Lane with bar")
    assert (shot.cost, shot.needed, shot.answer([]).count, round(shot.odds, 3)) == (2, 3, 1, 0.667)


def test_a_far_tile_gets_its_route_and_cost():
    referee = referee_after("commando Scout at Gate", "turn 1")
    far = RULESET.attempts(referee.position, referee.options, "Scout", "Yard")[0]
    assert (far.line, far.route, far.cost) == ("Scout move ? Yard", ("Lane", "Yard"), 2)
    assert RULESET.reach(referee.position, referee.options, "Scout") == {"Lane": 1, "Yard": 2}


def test_from_memory_the_next_turn_comes_first_and_the_enemy_is_marked_by_sight():
    referee = referee_after("commando Scout at Gate; entrance at Yard", "turn 1; adopt log = memory; turn 2")
    assert (owed(referee), next(iter(offered(referee)))) == ([], "turn 3")
    assert {"Scout move ? Yard", "Scout knife soldier"} <= set(offered(referee))
    attempts = {choice.line for choice in RULESET.attempts(referee.position, referee.options, "", "Lane")}
    assert {"seen soldier at Lane", "seen not soldier at Lane", "seen goliath at Lane"} <= attempts
