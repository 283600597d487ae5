"""From memory, nothing is flagged that another order of the commandos would excuse."""

import pytest

from adjudicator.analysis.readings import rejudge
from adjudicator.titles.records import check

BOARD = """Game: sabotage
Option: log = memory
tile Gate small outdoor at 1 1
tile Yard small outdoor at 2 1
tile Hall small indoor at 3 1
link neighbours
weapon colt dice 1 silent
"""
EXCUSED = {
    "a throw before the gift": (
        "commando Scout at Gate with smoke; commando Medic at Gate",
        "Medic throw smoke Yard; Scout give smoke Medic",
    ),
    "a move before the door is forced": (
        "link Yard east Hall door locked; commando Scout at Yard with crowbar; commando Medic at Yard",
        "Medic move Hall; Scout unlock Hall",
    ),
    "leaving a tile after it is gassed": (
        "barrel at Yard; commando Scout at Gate with colt; commando Medic at Yard",
        "Scout shoot Yard with colt roll 6 hit barrel; Medic move Hall",
    ),
}


def judged(setup, steps, log="memory"):
    report = check(BOARD + f"{setup}; turn 1; {steps}; turn 2".replace("; ", "\n"), {"log": log})
    assert report.errors == []
    return report


@pytest.mark.parametrize(("setup", "steps"), EXCUSED.values(), ids=EXCUSED)
def test_another_order_excuses_it_but_not_in_a_full_log(setup, steps):
    report = judged(setup, steps)
    (unsure,) = [step for step in report.steps if step.verdict != "legal"]
    assert [finding.rule for finding in unsure.findings] == ["step.unknown"]
    assert "have his go" in unsure.findings[0].message
    assert [step.judgement for step in rejudge(report.timeline, report.options, 1)][1:] == report.steps
    assert len(judged(setup, steps, "full").mistakes) == 1


def test_what_is_wrong_in_any_order_is_flagged():
    setup = "commando Scout at Gate; commando Medic at Gate; tnt at Gate"
    assert [mistake.step for mistake in judged(setup, "Scout take tnt; Medic take tnt").mistakes] == [3]
