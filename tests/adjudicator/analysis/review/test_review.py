import json
import re

import pytest

import adjudicator
from adjudicator.titles.examples import examples
from tests.adjudicator.analysis.review.records import DEPOT, FIELD, example, lines, reviewed
from tests.cases import FIXTURES, case_files
from tests.games import every_game, run_command, simulated


def moment(review, step):
    return next(each.text for each in review.moments if each.step == step)


def piece(review, name):
    return next(each for each in review.pieces if each.name == name)


@pytest.mark.parametrize("played", examples(), ids=lambda each: each.name)
def test_every_example_has_a_story_and_five_to_eight_moments(played):
    review, checked = adjudicator.review(played.text), adjudicator.check(played.text)
    assert [turn.turn for turn in review.turns] == list(dict.fromkeys(step.turn for step in checked.steps))
    steps = [each.step for each in review.moments]
    assert 5 <= len(steps) <= 8 and steps == sorted(set(steps))
    for text in (each.text for each in (*review.turns, *review.moments)):
        assert re.fullmatch(r"\S.{8,400}[.)]", text) and "made it so" not in text


def test_every_rule_case_can_be_reviewed_with_the_mistakes_that_check_gives():
    readable = [
        (case, checked)
        for case in case_files()
        if not (checked := adjudicator.check(case.read_bytes())).errors
    ]
    assert len(readable) > 100
    for case, checked in readable:
        review = adjudicator.review(case.read_bytes())
        assert review.as_json()["mistakes"] == json.loads(json.dumps(checked.as_json()["mistakes"])), case
        assert all(each.text for each in (*review.turns, *review.moments, *review.costs)), case


def test_a_quiet_step_is_a_moment_for_what_it_led_to():
    review = adjudicator.review(example("One wire too many"))
    assert moment(review, 12) == "idler mans the nest on Tower. It led to the loss of Butcher at step 66."
    assert review.turning_point.step == 66
    assert "led to" not in moment(review, 35), "using the ledger is no cause of the defeat"
    assert (piece(review, "Butcher").fate, piece(review, "Butcher").step) == ("eliminated by goliath-1", 66)
    chart = {series.label: series.points for series in review.chart}
    assert chart["Done"] == [(0, 0), (19, 1), (35, 2)]
    assert chart["Commandos"] == [(0, 2), (66, 1), (90, 0)]
    assert chart["Alarm"] == [(0, 0), (19, 1)]


def test_a_fall_is_told_at_the_shot_whose_die_a_what_if_can_change():
    review = reviewed(FIELD, "turn 1", "fr1 fire de1 roll 6", "set de1 out")
    assert [each.step for each in review.moments] == [2]
    assert moment(review, 2).endswith("and rolls 6. de1 is hors de combat.")
    assert piece(review, "fr1").did == "fired once and felled de1"


def test_what_the_table_takes_back_is_not_told():
    review = reviewed(
        DEPOT + "enemy m1 mauser at Lane\n",
        "turn 1",
        "Scout shoot Lane with colt roll 6",
        "set not m1 eliminated",
    )
    assert "eliminate" not in review.turns[0].text
    assert (piece(review, "m1").fate, piece(review, "Scout").did) == ("in play", "attacked once")
    assert review.costs[0].gained == "enemy"


def test_a_mistake_that_was_worth_the_draw_is_the_turning_point():
    review = adjudicator.review(example("a draw with two table mistakes"))
    harmless, decisive = review.costs
    assert (harmless.rule, harmless.gained, harmless.changed_result) == ("fire.rate", "defender", None)
    assert (decisive.rule, decisive.gained, decisive.changed_result) == ("fire.table", "attacker", True)
    assert "Without the 2 points that it was worth, the result would be “The defender wins”" in decisive.text
    assert review.turning_point.step == decisive.step


def test_who_gained_is_not_always_who_acted():
    costs = {cost.rule: cost for cost in adjudicator.review(example("Harbour and battery")).costs}
    assert {rule: cost.gained for rule, cost in costs.items()} == {
        **dict.fromkeys(("gas.mask", "stealth.check", "action.points", "reaction.fire"), "commandos"),
        **dict.fromkeys(
            ("goliath.activation", "reinforce.count", "mortar.stealthy", "paratrooper.reroll"), "enemy"
        ),
    }
    assert "alarm" not in costs["mortar.stealthy"].text, "the shot was lawful, and just as noisy"
    assert costs["goliath.activation"].changed_result is False
    assert not any(cost.changed_result for cost in costs.values())


def test_a_win_rests_on_an_objective_that_was_used_from_afar():
    (cost,) = reviewed(DEPOT, "turn 1", "event north", "Scout use Safe", "Scout exit").costs
    assert (cost.rule, cost.gained, cost.changed_result) == ("objective.use", "commandos", True)


def test_an_unfinished_game_a_fragment_and_a_bare_set_up():
    fragment = reviewed(DEPOT, "turn 7", "Scout move Hut", "turn 8")
    assert (fragment.result, fragment.verdict) == (None, "No result yet: the record ends in turn 8.")
    assert [(turn.turn, turn.text) for turn in fragment.turns] == [
        (7, "Scout moves to Hut."),
        (8, "The record holds no move, attack or loss for this turn."),
    ]
    bare = reviewed(DEPOT)
    assert (bare.turns, bare.moments, bare.verdict) == ([], [], "No play yet.")


def test_a_game_from_memory_is_told_as_far_as_its_record_goes():
    review = adjudicator.review((FIXTURES / "cases/sabotage/gas-factory.txt").read_bytes())
    assert review.incomplete and 5 <= len(review.moments) <= 8
    assert [cost.gained for cost in review.costs] == ["commandos", "commandos", "enemy"]
    assert "It led to the loss of Butcher." in review.costs[2].text
    assert [luck.verdict for luck in review.luck] == ["too few dice"] * 2


def test_after_a_gap_no_total_or_fate_is_claimed():
    setup = FIELD.replace("map", "Scenario: first-time\nmap")
    review = reviewed(setup, "turn 3", "gap", "fr1 fire de1 roll 6", "set de1 dead")
    assert review.turns[0].text.endswith("The attacker gains 1 point.")
    assert piece(review, "de2").fate == "fate not recorded"


def test_a_result_that_the_table_sets_replaces_the_one_before():
    review = reviewed(DEPOT, "turn 1", "Scout exit", "set result win")
    assert review.verdict == "The result is given as “The commandos win”."
    assert "lose" not in review.turns[0].text


@every_game
def test_the_command_gives_the_contract(game):
    result = run_command("review", "-", "--json", input=simulated(game))
    review = json.loads(result.output)
    assert result.exit_code == 0 and review["mistakes"] == []
    assert {luck["side"] for luck in review["luck"]} in ({"attacker", "defender"}, {"commandos", "enemy"})
    assert all(luck.keys() >= {"dice", "hits", "expected", "at_most", "at_least"} for luck in review["luck"])
    assert 5 <= len(review["moments"]) <= 8
    assert review["pieces"][0]["name"] and review["turns"][0]["turn"] == 1


def test_the_command_refuses_what_it_cannot_read():
    result = run_command("review", "-", "--json", input=lines(DEPOT, "turn 1", "Scout mvoe Hut"))
    assert result.exit_code == 2 and json.loads(result.stdout)["errors"][0]["line"] == 15
    assert run_command("review", "-", "--json", "--format", "bbcode", input=DEPOT).exit_code == 2


def test_from_memory_the_story_names_no_victim_and_tells_no_move_that_the_record_lacks():
    table = f"Option: log = memory\n{DEPOT}enemy mauser at Hut\nenemy cook mp40 at Lane\n"
    review = reviewed(table, "turn 1", "turn 2", "Scout shoot Lane with colt roll 6 hit soldier")
    assert review.turns[1].text == "Scout eliminates enemy-1."
    assert {piece(review, name).fate for name in ("mauser-1", "cook")} == {"fate not recorded"}


def test_a_plain_move_is_no_moment():
    assert reviewed(FIELD, "turn 1", "fr1 move A2").moments == []


def test_a_game_does_not_turn_on_a_success_of_the_losers():
    review = adjudicator.review(example("trench holds"))
    assert review.result == "defender" and "scores" not in review.turning_point.text
