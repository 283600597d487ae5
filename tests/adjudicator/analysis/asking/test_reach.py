"""The verdict before the dice, and odds and reach."""

from random import Random

import pytest

from adjudicator import check, simulate
from adjudicator.analysis import Question
from adjudicator.analysis.reach import prospects_at, shading_of
from adjudicator.engine.errors import NotFound
from adjudicator.engine.referee import Referee
from adjudicator.titles import ruleset_of
from domain.titles import GAMES

FIELD = """Game: trenches
map 9 by 12
french fr1 at B5 with rifle grenade
german de1 at E5 with mp18
german de2 at B6
turn 1
"""
DEPOT = """Game: sabotage
terrain Depot
tile Gate small outdoor
tile Lane small outdoor
tile Yard medium outdoor
tile Hut small indoor
link Gate east Lane
link Lane east Yard
link Gate south Hut door locked
weapon bar dice 2
commando Scout at Gate visible with bar
enemy guard mauser at Lane
turn 1
"""


def at(record, piece, target=""):
    question = Question(record)
    found = prospects_at(question.referee(len(question.report.steps)), piece, target)
    return {each.choice.verb: each for each in reversed(found)}


def marks(record, piece):
    question = Question(record)
    found = shading_of(question.referee(len(question.report.steps)), piece).marks
    return {(mark.kind, mark.target): mark.label for mark in found}


@pytest.mark.parametrize(
    ("record", "line", "needed", "odds"),
    [
        (FIELD, "fr1 fire de1", 4, 1 / 2),
        (FIELD, "FR1 shoots at de2", 2, 5 / 6),
        (FIELD, "fr1 fire de1 modifier -1", 5, 1 / 3),
        (FIELD, "de1 burst fr1", 4, 15 / 16),
        (FIELD, "fr1 fight de2", None, 0.45),
        (FIELD, "fr1 prime\nfr1 throw D5", 5, 1 / 2),
        (DEPOT, "Scout shoot Lane with bar", 4, 3 / 4),
        (DEPOT, "shooting\nguard shoot Scout", 4, 1 / 2),
        (DEPOT, "shooting\nmauser shoot Scout", 4, 1 / 2),
        (DEPOT, "Scout bombard Yard", 3, None),
    ],
)
def test_a_line_with_no_dice_is_told_what_it_needs_and_its_odds(record, line, needed, odds):
    question = Question(record + line)
    (prospect,) = question.before_dice.values()
    assert (prospect.allowed, prospect.needed, prospect.choice.odds) == (True, needed, pytest.approx(odds))
    assert question.verdicts.steps[-1].verdict == "legal"
    assert not any(" hit " in step.text or " miss" in step.text for step in question.report.steps)


def test_in_a_full_log_a_missing_die_is_still_a_finding():
    assert check(FIELD + "fr1 fire de1").steps[-1].verdict == "illegal"


def test_shots_with_no_dice_still_count_towards_the_next():
    steps = Question(FIELD + "fr1 fire de1\n" * 3).verdicts.steps
    assert [[finding.rule for finding in step.findings] for step in steps[1:]] == [[], [], ["fire.rate"]]


def test_the_dice_can_then_be_tapped_in():
    rolled = Question(FIELD + "fr1 fire de1").with_die(2, 0, "5")
    assert (rolled.lines[-1], rolled.before_dice) == ("fr1 fire de1 roll 5", {})


def test_a_far_place_gets_its_route_and_cost():
    free, limited = (
        Question(FIELD.replace("map", f"{option}map") + "fr1 move I12")
        for option in ("", "Option: move.allowance = 3\n")
    )
    choice = free.completed[2].choice
    assert (choice.cost, len(choice.route), choice.route[-1]) == (14, 14, "I12")
    assert "move.allowance" in free.report.steps[-1].unheld
    assert [finding.rule for finding in limited.report.steps[-1].findings] == ["move.allowance"]
    assert Question(DEPOT + "Scout move Yard").completed[2].choice.route == ("Lane", "Yard")


def test_a_route_that_is_spelt_out_is_judged_as_it_is():
    assert Question(FIELD + "fr1 move C5 D4").report.steps[-1].findings[0].rule == "move.adjacent"


def test_each_deed_at_a_target_says_why_not_and_what_would_allow_it():
    deeds = at(FIELD, "fr1", "de1")
    assert {verb: each.allowed for verb, each in deeds.items()} == {
        "fire": True,
        "move": True,
        "launch": False,
        "fight": False,
        "throw": False,
    }
    assert deeds["launch"].after.verb == "prime"
    assert deeds["throw"].after is None
    assert {finding.rule for finding in deeds["throw"].judgement.findings} == {
        "grenade.prime",
        "grenade.range",
    }
    assert at(DEPOT, "guard", "Scout")["shoot"].after.line == "shooting"
    assert at(DEPOT, "Scout", "Hut")["move"].judgement.findings[0].rule == "move.door"


def test_a_shot_at_a_tile_says_when_it_cannot_hit_the_piece_that_was_tapped():
    record = DEPOT.replace("turn 1", "goliath g1 at Lane\nbarrel drum at Gate\nturn 1")
    assert [finding.rule for finding in at(record, "Scout", "g1")["shoot"].spared] == ["goliath.immune"]
    assert at(record, "Scout", "guard")["shoot"].spared == ()
    never = at(record, "guard", "drum")["shoot"]
    assert ([finding.rule for finding in never.judgement.findings], never.after) == (
        ["barrel.enemy-fire"],
        None,
    )


def test_shading_gives_moves_with_their_cost_and_targets_with_their_number():
    assert marks(DEPOT, "Scout").items() >= {("move", "Lane"): "1", ("hit", "Lane"): "4+"}.items()
    assert ("move", "Hut") not in marks(DEPOT, "Scout")
    within = marks(FIELD.replace("map", "Option: move.allowance = 2\nmap"), "fr1")
    assert (within["move", "D5"], within["hit", "de1"], ("move", "E5") in within) == ("2", "4+", False)


def test_with_no_allowance_only_the_first_step_is_shaded():
    assert {target for kind, target in marks(FIELD, "fr1") if kind == "move"} == {"A5", "C5", "B4", "B6"}


def test_a_piece_that_cannot_act_now_is_shaded_for_its_next_chance():
    assert marks(DEPOT, "guard").items() >= {("hit", "Scout"): "4+"}.items()
    assert ("move", "Gate") in marks(DEPOT, "guard")
    assert marks(FIELD.removesuffix("turn 1\n"), "fr1") == marks(FIELD, "fr1")
    with pytest.raises(NotFound):
        marks(FIELD, "nobody")


@pytest.mark.parametrize("game", GAMES)
def test_any_piece_and_target_of_a_random_game_gets_lines_that_can_be_played(game):
    chance, report = Random(1), check(simulate(game, 60, 3))
    told = 0
    for number in range(0, 60, 15):
        referee = Referee(ruleset_of(game), report.options, report.timeline.position(number)).fork()
        pieces, places = referee.ruleset.pieces(referee.position), referee.ruleset.places(referee.position)
        for piece in chance.sample(list(pieces), 2):
            shading_of(referee, piece)
            for target in ("", chance.choice(pieces), chance.choice(places)):
                for each in prospects_at(referee, piece, target):
                    broken = {finding.rule for finding in referee.trial(each.line).findings}
                    assert broken >= {finding.rule for finding in each.judgement.findings}, each.line
                    told += 1
    assert told > 15
