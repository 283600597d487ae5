"""The example games end as they say, and what is offered along the way is legal."""

from itertools import islice
from random import Random

import pytest

from adjudicator.titles.examples import examples, questions
from adjudicator.titles.records import check
from adjudicator.titles.trenches import RULESET
from tests.adjudicator.titles.trenches.records import referees

GAMES = {example.name: example.text for example in examples() if example.game == "trenches"}
ENDINGS = {
    "first-time-breakthrough": ("attacker", []),
    "first-time-disputed-draw": ("draw", ["fire.rate", "fire.table"]),
    "first-time-full-box": ("attacker", []),
    "first-time-trench-holds": ("defender", []),
    "photo-camera-comes-home": ("attacker", []),
    "photo-from-memory": ("attacker", ["photo.night"]),
    "photo-lost-in-the-dark": ("defender", []),
}
ANSWERS = {
    "burst-that-jams": "legal",
    "chauchat-move-and-fire": "illegal",
    "night-fire": "illegal",
    "rifle-grenade-range": "illegal",
    "tie-in-hand-to-hand": "legal",
    "trench-gun-spread": "legal",
}


@pytest.mark.parametrize("name", GAMES)
def test_an_example_ends_as_it_says(name):
    report = check(GAMES[name])
    findings = [finding for step in report.steps for finding in step.findings]
    assert (report.result, sorted(f.rule for f in findings if f.verdict.flagged)) == ENDINGS[name]
    assert "turn.unrecorded" not in {finding.rule for finding in findings}


def test_with_a_full_box_nearly_every_step_is_checked():
    steps = check(GAMES["first-time-full-box"]).steps
    assert sum(step.verdict == "unchecked" for step in steps) <= len(steps) * 0.05


def test_each_question_has_its_answer():
    asked = [question for question in questions() if question.game == "trenches"]
    assert {question.name: check(question.text).steps[-1].verdict for question in asked} == ANSWERS


@pytest.mark.parametrize("name", GAMES)
def test_no_choice_in_a_scenario_is_flagged(name):
    chance = Random(1)
    for referee in islice(referees(GAMES[name]), 0, None, 17):
        position, options = referee.position, referee.options
        offered = list(RULESET.choices(position, options))
        assert bool(offered) != bool(position.result)
        rare = [choice for choice in offered if " move " not in choice.line]
        for choice in offered[:1] + chance.sample(rare, min(3, len(rare))):
            line = choice.at_random(chance)
            assert not referee.trial(line).verdict.flagged, line


@pytest.mark.parametrize("name", GAMES)
def test_a_position_is_laid_out_again_as_it_was(name):
    *_, referee = referees(GAMES[name])
    lines = RULESET.describe(referee.position)
    again = next(referees("\n".join(("Game: trenches", *lines)))).position
    assert sorted(RULESET.describe(again)) == sorted(lines)
    assert {n: (m.area, m.items) for n, m in again.men.items()} == {
        n: (m.area, m.items) for n, m in referee.position.men.items()
    }
