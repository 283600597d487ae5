"""From memory, nothing is flagged that another order of the commandos would excuse."""

import pytest

from adjudicator.analysis.readings import rejudge
from adjudicator.services.games.recording import start_game
from adjudicator.services.games.revising import Amendment, Insert, Retract, revise
from adjudicator.store.codec import Stamp
from adjudicator.titles.records import check
from domain.game.revision import Occasion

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
    "three who hand a thing on, written backwards": (
        "commando Scout at Gate with smoke; commando Medic at Gate; commando Sapper at Gate",
        "Medic give smoke Sapper; Scout give smoke Medic; Sapper throw smoke Yard",
    ),
    "leaving a tile after it is gassed": (
        "barrel at Yard; commando Scout at Gate with colt; commando Medic at Yard",
        "Scout shoot Yard with colt roll 6 hit barrel; Medic move Hall",
    ),
}


def judged(setup, steps, log="memory"):
    report = check(BOARD + f"{setup}; turn 1; {steps}; turn 3".replace("; ", "\n"), {"log": log})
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


@pytest.mark.parametrize(
    ("setup", "steps", "after"),
    [
        (
            *EXCUSED["a throw before the gift"],
            "expect unknown Medic has smoke; Medic throw smoke Gate; expect unchecked step.unknown",
        ),
        (
            "barrel at Yard; tnt at Yard; commando Scout at Gate with colt; commando Medic at Yard",
            "Scout shoot Yard with colt roll 6 hit barrel; Medic take tnt",
            "expect unknown Medic at Yard; Medic move Hall; expect unchecked step.unknown",
        ),
        (*EXCUSED["leaving a tile after it is gassed"], "expect Medic at Hall; Medic save; expect legal"),
    ],
    ids=["an item is not doubled", "the gassed are not revived", "what every order agrees on stays known"],
)
def test_what_hangs_on_the_order_is_unknown_afterwards(setup, steps, after):
    report = judged(setup, f"{steps}; turn 2; {after}")
    assert not report.mistakes
    assert [each.text for each in report.expectations if not each.holds] == []


def test_a_commando_who_goes_again_names_the_rule_that_was_not_checked():
    setup = "commando Scout at Gate; commando Medic at Gate"
    steps = judged(setup, "Scout move Yard; Medic move Yard; Scout move Hall; Scout move Yard").steps
    assert [at for at, step in enumerate(steps, 1) if "turn.one-at-a-time" in step.unheld] == [4]


def test_a_correction_excuses_an_earlier_line_of_its_turn_or_ceases_to(store):
    setup, steps = EXCUSED["a throw before the gift"]
    game = start_game(store, judged(setup, steps), Stamp())
    throw, gift = (game.timeline.step(number) for number in (2, 3))
    for edit, verdict in ((Retract(gift.id), "illegal"), (Insert(throw.id, gift.line), "unchecked")):
        game = revise(store, game.id, Amendment(Occasion.CORRECTION, "As it was", [edit]), None, Stamp())
        assert game.timeline.step(2).judgement.verdict == verdict
    assert [step.judgement for step in game.timeline][1:] == judged(setup, steps).steps


@pytest.mark.parametrize(
    ("setup", "steps"),
    [
        (
            "commando Medic at Yard with sten; enemy guard mauser sentry at Yard",
            "Scout throw smoke Yard; Medic shoot Hall with sten roll 1 1; turn 2; Medic knife guard",
        ),
        (
            "commando Medic at Yard with sten",
            "Medic shoot Hall with sten roll 1 1; Scout throw smoke Yard; seen Medic visible",
        ),
        (
            "commando Medic at Hall with panzerfaust",
            "Scout move Yard; Medic shoot Yard with panzerfaust; turn 2; Scout move Gate",
        ),
    ],
    ids=["in the next turn", "a sighting", "one who may have come after the blast"],
)
def test_any_line_is_excused_up_to_a_turn_later(setup, steps):
    setup = f"weapon sten dice 2; commando Scout at Gate with smoke; {setup}"
    report = judged(setup, steps)
    assert not report.mistakes
    assert "have his go" in report.steps[-2].findings[0].message
    assert [step.judgement for step in rejudge(report.timeline, report.options, 1)][1:] == report.steps
    assert judged(setup, steps, "full").mistakes
