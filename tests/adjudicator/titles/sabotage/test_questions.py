"""The questions that complete a line, and the line that their answers give."""

import pytest

from adjudicator.engine.choices import Dice
from adjudicator.titles.sabotage import RULESET
from tests.adjudicator.titles.sabotage.test_choices import offered, owed, referee_after

ARMED = "commando Scout at Gate with bar grenade smoke; weapon bombardment dice 1; enemy guard mauser at Lane"
UNDER_FIRE = "commando Scout at Gate visible; enemy para paratrooper at Lane; enemy guard mp40 at Lane"
OPTIONAL = "turn 1; adopt paratrooper.must-reroll = no; shooting"
MET = "commando Scout at Gate; enemy mauser at Lane; enemy mp40 at Lane", "turn 1; Scout move Lane"
FALLEN = "commando Scout at Gate; enemy guard mauser at Gate", "turn 1; Scout knife guard"


@pytest.mark.parametrize(
    ("setup", "steps", "line", "answers", "ending"),
    [
        (ARMED, "turn 1", "Scout throw smoke Lane", [], ""),
        (ARMED, "turn 1", "Scout bombard Lane", [(4,)], " roll 4 hit guard"),
        (ARMED, "turn 1", "Scout shoot Lane with bar", [(1, 2, 3)], " roll 1 2 3"),
        (ARMED, "turn 1", "Scout shoot Lane with bar", [(1, 2, None), "0"], " roll 1 2 ? miss"),
        (
            ARMED + "; entrance at Lane",
            "turn 1; reinforcements ?; turn 2",
            "Scout shoot Lane with bar",
            [(4, 5, 6), "2"],
            " roll 4 5 6 hit guard soldier soldier",
        ),
        (
            ARMED + "; commando Medic at Lane visible",
            "turn 1",
            "Scout shoot Lane with bar",
            [(4, 5, 6)],
            " roll 4 5 6 hit guard",
        ),
        (ARMED, "turn 1", "Scout bombard Gate", [(4,)], " roll 4 hit Scout"),
        (UNDER_FIRE, "turn 1; shooting", "guard shoot Scout", [(1, 4)], " roll 1 4"),
        (UNDER_FIRE, "turn 1; shooting", "guard shoot Scout", [(None, 4), "2"], " roll ? 4 hit Scout Scout"),
        (UNDER_FIRE, "turn 1; shooting", "para shoot Scout", [(3, 1, 4), (5,)], " roll 3 1 4 reroll 5"),
        (UNDER_FIRE, OPTIONAL, "para shoot Scout", [(1, 4, 4), "no"], " roll 1 4 4"),
        (UNDER_FIRE, OPTIONAL, "para shoot Scout", [(1, 4, 4), "yes", (2,)], " roll 1 4 4 reroll 2"),
        (*MET, "Scout check", [(3, 6)], " roll 3 6"),
        (*MET, "Scout check", [(2, None)], " roll 2 ?"),
        (*MET, "Scout check", [(3, None), "passed"], " roll 3 ? passed"),
        (*FALLEN, "loot at Gate", ["spotted"], "loot spotted at Gate"),
        ("entrance at Gate", "turn 1; reinforcements", "arrive Gate", ["mp40 masked"], " as mp40 masked"),
        ("entrance at Gate", "turn 1; reinforcements", "arrive Gate", ["goliath"], " as goliath"),
        ("entrance at Gate", "turn 1; reinforcements", "arrive Gate", ["?"], " as ?"),
    ],
)
def test_the_answers_give_a_line_that_breaks_no_rule(setup, steps, line, answers, ending):
    referee = referee_after(setup, steps)
    choice = offered(referee)[line]
    for count in range(len(answers)):
        question = choice.answer(answers[:count])
        if isinstance(question, Dice):
            assert question.needed == choice.needed or choice.needed is None
        labels = [] if isinstance(question, Dice) else list(question.answers.values())
        assert all(text and "None" not in text and "XX" not in text for text in (question.prompt, *labels))
    whole = choice.answer(answers)
    assert whole in (line + ending, ending)
    assert not referee.judge(whole).verdict.flagged


@pytest.mark.parametrize(
    ("tokens", "kinds"),
    [
        ("; enemy mauser masked at Yard" * 8, {"mauser masked", "mp40 masked", "paratrooper", "goliath"}),
        ("; enemy mauser masked at Yard" * 9, {"paratrooper", "goliath"}),
        ("; goliath at Yard" * 9, {"mauser masked", "mp40 masked", "paratrooper", "goliath"}),
        ("; goliath at Yard" * 10, {"mauser masked", "mp40 masked"}),
    ],
)
def test_only_tokens_that_are_left_in_the_box_can_arrive(tokens, kinds):
    arrival = offered(referee_after("entrance at Gate" + tokens, "turn 1; reinforcements"))["arrive Gate"]
    assert set(arrival.answer([]).answers) == {"mauser", "mp40", "?", *kinds}


def test_he_is_offered_what_he_holds_and_those_on_his_tile():
    setup = "commando Scout at Gate with firstaid; commando Medic at Gate; commando Sapper at Yard"
    setup += "; Medic wounds 1; Sapper wounds 1; escort Agent at Gate; escort Pilot at Yard"
    setup += "; objective plans at Gate use; objective map at Gate use; map used; goliath g1 at Gate"
    lines = {line for line in offered(referee_after(setup, "turn 1")) if line.startswith("Scout ")}
    assert lines >= {"Scout heal Medic", "Scout give firstaid Medic", "Scout move Lane with Agent"}
    assert lines >= {"Scout use plans", "Scout cut g1", "Scout drop firstaid"}
    assert not [line for line in lines if {"Sapper", "Pilot", "map", "tnt", "shoot"} & set(line.split())]


def test_after_a_gap_he_is_offered_whatever_he_may_hold():
    lines = set(offered(referee_after("commando Scout at Gate", "turn 1; gap; seen Scout at Gate")))
    assert lines >= {"Scout shoot Lane with bar", "Scout throw grenade Lane", "Scout throw smoke Lane"}
    assert not {"Scout drop spotted", "Scout shoot Lane with grenade"} & lines


@pytest.mark.parametrize(("other", "one_tap"), [("mauser", True), ("mp40", False)])
def test_moves_into_a_crowded_tile_take_one_tap_only_if_they_leave_no_choice(other, one_tap):
    setup = f"tile Hut small indoor spaces 1; link Yard east Hut; enemy mauser at Yard; enemy {other} at Yard"
    duties = owed(referee_after(setup, "turn 1; event east; movement"))
    assert (duties == [("enemy.move", ["enemies move"])]) == one_tap


def test_a_move_with_two_ways_takes_more_than_one_tap():
    setup = "tile Hut small indoor; link Gate south Hut; link Hut north Yard"
    setup += "; commando Scout at Gate visible; enemy guard mauser at Yard"
    ((_, lines),) = owed(referee_after(setup, "turn 1; movement"))
    assert set(lines) == {"guard move Lane", "guard move Hut"}


def test_only_a_commando_whose_place_is_known_has_a_reach():
    referee = referee_after("commando Scout at Gate; enemy guard mauser at Yard", "turn 1")
    assert [RULESET.reach(referee.position, referee.options, name) for name in ("guard", "Zed")] == [None] * 2
    referee.judge("gap")
    assert RULESET.reach(referee.position, referee.options, "Scout") is None
