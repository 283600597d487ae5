"""What is offered follows the rules in force."""

from random import Random

import pytest

from adjudicator.titles.trenches import RULESET
from tests.adjudicator.titles.trenches.records import record, referees

MEN = (
    "french fr1 at E5 with rifle, grenade",
    "french fr2 at B5 with pistol",
    "american us1 at G9 with chauchat",
    "german de1 at G5",
    "german de2 at F7",
)


def after(*lines, headers=()):
    *_, referee = referees(record(*lines, headers=headers))
    return referee


def offered(referee):
    return {choice.line: choice for choice in RULESET.choices(referee.position, referee.options)}


@pytest.mark.parametrize(
    ("rule", "before", "line"),
    [
        ("action.one", ["fr1 move F5"], "fr1 fire de1"),
        ("fire.rate", ["fr1 fire de1 roll 1"] * 2, "fr1 fire de1"),
        ("fire.line", [], "fr1 fire de2"),
        ("fire.range", [], "fr2 fire de1"),
        ("fire.ready", ["set fr1 empty"], "fr1 fire de1"),
        ("melee.reach", [], "fr1 fight de1"),
        ("grenade.prime", [], "fr1 throw G5"),
        ("grenade.range", ["fr1 prime"], "fr1 throw I5"),
        ("chauchat.move", [], "us1 move G10 G11"),
        ("chauchat.reload", ["set us1 empty"], "us1 reload us1"),
    ],
)
def test_a_rule_that_is_off_or_waived_forbids_nothing(rule, before, line):
    assert line not in offered(after(*MEN, "turn 3", *before))
    for referee in (
        after(*MEN, "turn 3", *before, headers=[f"Option: {rule} = off"]),
        after(*MEN, "turn 3", f'event roll 1 card "Luck" waives {rule}', *before),
    ):
        assert not referee.trial(offered(referee)[line].at_random(Random(1))).verdict.flagged


def test_the_other_rules_still_bind():
    played = ("us1 move G8", "fr1 fire de1 roll 1", "fr1 prime")
    referee = after(*MEN, "turn 3", *played, headers=["Option: action.one = off"])
    for choice in offered(referee).values():
        assert not referee.trial(choice.at_random(Random(1))).verdict.flagged, choice.line


def test_nobody_waits_for_a_flight_that_is_not_required():
    lines = (*MEN, "gas at E5", "turn 3", "gas E5 roll 9")
    assert "event" not in offered(after(*lines))
    assert "event" in offered(after(*lines, headers=["Option: gas.flee = off"]))


def test_what_lies_on_the_ground_is_laid_out_again_as_it_was():
    fallen = after("german de1 at G5 with mp18 grenade grenade", "de1 jammed", "de1 dead").position
    again = next(referees("\n".join(("Game: trenches", *RULESET.describe(fallen))))).position
    assert again.dropped == fallen.dropped
    assert again.dropped["G5"]["mp18"].faults == {"jammed": ""}
