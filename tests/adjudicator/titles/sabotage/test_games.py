"""Whole games: the examples that ship, and simulated play."""

from importlib.resources import files

import pytest

from adjudicator.titles.records import check, simulate
from adjudicator.titles.sabotage import RULESET

EXAMPLES = files("adjudicator") / "titles" / "sabotage"
MISTAKES = [
    "gas.mask",
    "goliath.activation",
    "stealth.check",
    "action.points",
    "reinforce.count",
    "mortar.stealthy",
    "paratrooper.reroll",
    "reaction.fire",
]


def positions(report):
    position = RULESET.model.empty()
    for judgement in (report.setup, *report.steps):
        judgement.apply(position)
        yield position


@pytest.mark.parametrize(
    ("name", "result", "broken", "figures"),
    [
        (
            "the-radar-on-the-headland",
            "win",
            [],
            {"objectives": 2, "turns": 5, "commandos_lost": 0, "alarms": 1},
        ),
        ("the-ferry-with-cards", "win", [], {"objectives": 1, "turns": 4, "commandos_lost": 0, "alarms": 1}),
        ("one-wire-too-many", "loss", [], {"objectives": 2, "turns": 6, "commandos_lost": 2, "alarms": 1}),
        (
            "harbour-and-battery",
            "win",
            MISTAKES,
            {"objectives": 2, "turns": 4, "commandos_lost": 0, "alarms": 2},
        ),
    ],
)
def test_an_example_goes_as_its_note_says(name, result, broken, figures):
    report = check((EXAMPLES / "examples" / f"{name}.txt").read_bytes())
    assert (report.errors, report.result) == ([], result)
    assert [f.rule for step in report.steps for f in step.findings if f.verdict.flagged] == broken
    *_, last = positions(report)
    assert RULESET.figures(last) == figures


@pytest.mark.parametrize("path", sorted((EXAMPLES / "questions").iterdir()), ids=lambda path: path.name)
def test_a_quick_question_is_readable_and_asks_something(path):
    report = check(path.read_bytes())
    assert report.errors == []
    assert report.heading.title.endswith("?") and report.heading.notes


def test_simulated_play_is_lawful_busy_and_stays_small():
    report = check(simulate("sabotage", 3000, 1))
    assert not report.result
    assert [step.text for step in report.steps if step.verdict.flagged] == []
    assert sum(bool(step.rolls) for step in report.steps) / len(report.steps) >= 0.25
    cited = {fact.rule for step in report.steps for fact in step.facts}
    assert {"gas.kills", "goliath.blast", "smoke.small", "mortar.target"} <= cited
    sizes = [(len(position.pieces), len(position.gone)) for position in positions(report)]
    assert min(in_play for in_play, _ in sizes) >= 20
    assert max(gone for _, gone in sizes) < 150


def test_with_its_cards_defined_a_game_with_one_every_turn_is_checked_throughout():
    steps = check((EXAMPLES / "examples" / "the-ferry-with-cards.txt").read_bytes()).steps
    assert {step.turn for step in steps if step.card} == {step.turn for step in steps}
    assert {step.verdict for step in steps} == {"legal"}
