"""A box gives a record the options, items and cards that it does not give itself. All values are made up."""

import pytest

from adjudicator.titles.records import check, simulate
from domain.core.verdict import Verdict
from tests.games import run_command

BOX = """Game: sabotage
Option: medium.to-hit = 4
item rope
weapon colt dice 1 silent
card "Fog" dice -1
card "Fog" range -1 for enemies
card "Lull" reinforcements -1
card "Rush" actions +1
card "Demolitions" of Sapper always plant costs 0
card "Keen eye" of Sniper once a turn needs -1
card "Cleaver" of Butcher once a turn waives melee.stealthy
card "Cleaver" victims 2
"""
RECORD = """Game: sabotage
tile Gate medium outdoor
commando Sapper at Gate with tnt rope colt
enemy guard mauser at Gate
turn 1
Sapper plant tnt
expect Sapper actions 3
Sapper shoot Gate with colt roll 3
expect not guard eliminated
"""


def test_the_command_takes_a_box(tmp_path):
    (tmp_path / "box.txt").write_text(BOX, encoding="utf-8")
    assert run_command("check", "-", "--box", tmp_path / "box.txt", input=RECORD).exit_code == 0
    assert run_command("check", "-", input=RECORD).exit_code == 2


def test_the_records_own_lines_win_and_cards_of_absent_owners_are_left_out():
    own = RECORD.replace("turn 1", 'card "Demolitions" always plant costs 2\nturn 1')
    report = check("Option: medium.to-hit = 3\n" + own, box=BOX)
    assert [expectation.holds for expectation in report.expectations] == [False, False]
    assert set(report.timeline.position(0).cards) == {"Demolitions", "Fog", "Lull", "Rush"}


@pytest.mark.parametrize(
    ("box", "message"),
    [
        (BOX + 'card "Fog" dice +2', "Line 13 of the box: “Fog” already says"),
        (BOX + "Option: medium.to-hot = 4", "Line 13 of the box: “medium.to-hot” is no option"),
        ("Game: trenches", "Line 1 of the box: This box is for The Trench Cleaners"),
        (RECORD, "Line 5 of the box: A box holds no play"),
    ],
)
def test_a_bad_box_is_refused_by_its_own_line(box, message):
    error = check(RECORD, box=box).errors[0]
    assert (error.line, error.message[: len(message)]) == (0, message)


@pytest.mark.parametrize("seed", range(1, 4))
def test_simulated_play_keeps_to_a_box(seed):
    report = check(simulate("sabotage", 400, seed, box=BOX))
    assert report.options.given == {"medium.to-hit": "4"}
    assert [step.text for step in report.steps if step.verdict.flagged] == []
    assert all(step.card for step in report.steps if step.text.startswith("event"))
    assert {step.text.split()[0] for step in report.steps if step.verdict is Verdict.UNCHECKED} <= {"set"}
