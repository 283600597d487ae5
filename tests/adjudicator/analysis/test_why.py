import json

import pytest

from adjudicator.analysis import causes_chain
from adjudicator.analysis.related import questions_about
from tests.adjudicator.analysis.records import BLAST, DEPOT, GAS, MELEE, SMOKE, explain, judged
from tests.games import run_command


def cited(answer):
    return [(link.step, link.rule) for link in answer.because]


def test_a_chain_leads_back_to_the_action_the_die_and_the_nest():
    answer = explain(BLAST, "Scout eliminated")
    assert answer.holds
    assert cited(answer)[:2] == [(8, "goliath.blast"), (8, "goliath.explode")]
    assert {(6, "stealth.check"), (5, "enemy.move"), (0, "goliath.activation")} <= set(cited(answer))
    assert next(link for link in answer.because if link.step == 6).judgement.rolls[0].faces == (2,)
    assert (answer.authority, answer.options) == ("assumed", ("stealth.fails-on",))


def test_no_link_is_repeated():
    told = [(link.step, link.text) for link in explain(BLAST, "Scout eliminated").because]
    assert len(told) == len(set(told))


def test_the_alarms_first_cause_is_not_lost_behind_a_later_one():
    assert cited(explain(BLAST, "alarm Depot"))[0] == (6, "alarm.spotted")


def test_a_later_fact_that_left_it_so_follows_the_first_cause():
    record = f"Game: sabotage\n{DEPOT}\ncommando Scout at Lane\nturn 1\nScout move Field\nScout move Lane"
    tops = [(link.role, link.step) for link in explain(record, "alarm Depot").because if not link.depth]
    assert tops == [("cause", 2), ("since", 3)]


def test_why_he_survived():
    answer = explain(GAS, "hooded eliminated")
    assert not answer.holds
    assert (2, "gas.mask") in cited(answer)


def test_not_turns_the_answer_and_keeps_the_chain():
    plain, negated = explain(GAS, "hooded eliminated"), explain(GAS, "NOT hooded eliminated?")
    assert (negated.holds, negated.statement) == (True, "not hooded eliminated")
    assert negated.because == plain.because


def test_why_it_is_not_active():
    answer = explain(BLAST.replace("operator mauser at Hut", "operator mauser at Field"), "g1 active", 1)
    assert not answer.holds
    assert answer.because[0].rule == "goliath.activation"
    assert "nest" in answer.because[0].text


def test_an_earlier_step_knows_nothing_of_later_ones():
    answer = explain(BLAST, "Scout eliminated", 7)
    assert not answer.holds
    assert all(link.step <= 7 for link in answer.because)


def test_the_other_game_is_explained_too():
    answer = explain(MELEE, "de1 out")
    assert cited(answer)[:2] == [(2, "melee.damage"), (2, "melee.dice")]
    assert answer.authority == "printed"


@pytest.mark.parametrize(
    ("record", "statement", "kind"),
    [
        (f"{GAS}set hooded eliminated", "hooded eliminated", "set"),
        (GAS.replace("roll 5", "roll ?"), "bare eliminated", "forgotten"),
        (GAS.replace("hit drum", 'hit drum card "Wind" waives gas.kills'), "bare eliminated", "card"),
    ],
)
def test_what_the_rules_cannot_confirm_has_no_authority(record, statement, kind):
    answer = explain(record, statement)
    assert kind in [doubt.kind for doubt in answer.doubts]
    assert answer.authority == "none"


def test_a_card_that_changed_nothing_of_it_is_not_blamed():
    record = f'{GAS}Scout move Lane card "Shadow" waives stealth.tile'
    assert "step.card" not in explain(record, "bare eliminated").rules


def test_an_illegal_step_on_the_way_is_named():
    answer = explain(BLAST.replace("roll 2", "roll 6"), "Scout eliminated")
    assert ("illegal", 8) in [(doubt.kind, doubt.step) for doubt in answer.doubts]


def test_what_the_record_states_claims_no_rule():
    assert explain(BLAST, "operator at Hut").from_record_alone


def test_a_long_chain_is_cut_short_but_claims_no_more_certainty(monkeypatch):
    monkeypatch.setattr(causes_chain, "LINKS_SHOWN", 2)
    answer = explain(BLAST, "Scout eliminated")
    assert cited(answer) == [(8, "goliath.blast"), (8, "goliath.explode")]
    assert (answer.shortened, answer.authority) == (True, "assumed")


def test_the_entries_of_a_score_are_listed_side_by_side():
    men = "".join(f"french fr{row} at I{row}\n" for row in (1, 2, 3))
    heading = "Game: trenches\nScenario: first-time\nmap 9 by 9\nexit I1-I9\n"
    record = f"{heading}{men}turn 3\nfr1 exit\nfr2 exit\nfr3 exit"
    entries = [
        (link.step, link.depth) for link in explain(record, "score 6").because if link.rule == "first.score"
    ]
    assert entries == [(4, 0), (3, 0), (2, 0)]


def test_why_he_survived_is_offered_of_a_piece_that_was_in_danger():
    assert "not hooded eliminated" in questions_about(judged(GAS)[0], 2, "hooded")


def test_a_forgotten_kind_is_no_question_mark():
    assert explain(BLAST.replace("operator mauser", "operator ?"), "operator is ?").holds


def test_what_was_so_from_the_start_says_so():
    assert cited(explain(MELEE, "score 0")) == [(0, "record.setup")]


def test_what_a_marker_changed_in_silence_still_has_its_step_and_rule():
    assert cited(explain(BLAST, "Scout actions 0", 3))[0] == (3, "action.points")


def test_related_questions_are_about_the_piece_and_hold():
    timeline, _ = judged(BLAST)
    questions = questions_about(timeline, 6, "g1")
    assert {"g1 active", "g1 at Gate"} <= set(questions)
    assert all(explain(BLAST, question, 6).holds for question in questions)


@pytest.mark.parametrize("statement", [["guard eliminated"], ["guard", "eliminated"]])
def test_the_command_prints_json(statement):
    run = run_command("why", "-", *statement, "--json", "--option", "smoke.to-hit=tile", input=SMOKE)
    answer = json.loads(run.stdout)
    assert (run.exit_code, answer["holds"]) == (0, True)
    assert (answer["because"][0]["step"], answer["because"][0]["rule"]) == (2, "shoot.hit")
    assert answer["because"][0]["rolls"][0]["faces"] == [3]


def test_the_command_reads_as_an_explanation():
    run = run_command("why", "-", "Scout eliminated", "--step", 8, input=BLAST)
    assert "\n  because g1 explodes on Gate. [step 8, goliath.explode" in run.stdout
    assert "The weakest rule that it rests on is assumed." in run.stdout


@pytest.mark.parametrize(
    ("arguments", "record", "complaint"),
    [
        (["Medci eliminated"], BLAST, "Did you mean Medic?"),
        (["g1 active", "--step", "99"], BLAST, "There is no step 99"),
        (["g1 active", "--step", "-1"], BLAST, "There is no step -1"),
        ([""], BLAST, "stops short"),
        (["g1 active"], BLAST + "g1 dance", "dance"),
    ],
)
def test_the_command_refuses_what_it_cannot_read(arguments, record, complaint):
    run = run_command("why", "-", *arguments, "--json", input=record)
    assert run.exit_code == 2
    assert complaint in run.stderr
    assert complaint in json.loads(run.stdout)["errors"][0]["message"]
