"""What the ruleset answers about a position, apart from judging a line."""

import pytest

from adjudicator.titles.records import check
from adjudicator.titles.trenches import RULESET
from tests.adjudicator.titles.trenches.records import BOX, played, record, referees


def last(*lines, headers=()):
    *_, referee = referees(record(*lines, headers=headers))
    return referee.position, referee.options


def test_a_man_reaches_what_the_rest_of_his_allowance_pays_for():
    headers = ("Option: move.allowance = 3", "Option: move.cost = wire 2, trunk blocked")
    lines = ("french a at A2", "wire at B1", "trunk at B2", "turn 1", "a move A1")
    assert RULESET.reach(*last(*lines, headers=headers), "a") == {"B1": 2, "A2": 1, "A3": 2}
    assert RULESET.reach(*last(*lines), "a") is None
    assert RULESET.reach(*last(*lines, "gap", headers=headers), "a") is None
    assert len(set(RULESET.places(last(*lines)[0]))) == 12 * 12


def test_nothing_is_owed_before_the_first_turn_or_after_the_finish():
    men, shot = ("french a at E5 with rifle", "german g at G5"), ("turn 1", "a fire g roll 6")
    assert not list(RULESET.owed(*last(*men)))
    assert list(RULESET.owed(*last(*men, "turn 1")))
    assert list(RULESET.owed(*last(*men, *shot)))
    assert not list(RULESET.owed(*last(*men, *shot, "set result draw")))
    assert not list(RULESET.owed(*last(*men, "turn 1", "finish")))


def test_a_position_is_described_by_the_lines_that_lay_it_out():
    lines = [
        "wire at E2-E4 E6 F7",
        "american u veteran loader at B2 with rifle grenade",
        "u wounded",
        "u jammed rifle",
        "u primed grenade",
        "raider r at C3",
        "not r has pistol",
        "not r has cutters",
        "r dead",
    ]
    described = RULESET.describe(last(*lines)[0])
    assert described[-len(lines) :] == lines
    assert "trench G1-G12" in described


def test_a_short_random_game_breaks_no_rule():
    _, *steps = (step for _, step in played(BOX, 6, seed=1))
    assert not any(step.verdict.flagged for step in steps)


@pytest.mark.parametrize(
    ("blue", "trench", "between", "elsewhere"),
    [
        ("B1-B9", "G1-G9", "C1 F9", "A5 B5 G5 H5"),
        ("H1-H9", "C1-C9", "D1 G9", "B5 C5 H5 I5"),
        ("A2-I2", "A7-I7", "A3 I6", "E1 E2 E7 E8"),
        ("A8-I8", "A3-I3", "A4 I7", "E2 E3 E8 E9"),
        ("", "G1-G9", "", "E5"),
        ("B1-B9", "", "", "E5"),
    ],
)
def test_the_plane_lies_between_the_trench_and_the_blue_areas(blue, trench, between, elsewhere):
    features = [f"{name} {areas}" for name, areas in (("blue", blue), ("trench", trench)) if areas]
    for area in f"{between} {elsewhere}".split():
        lines = ("Game: trenches", "Scenario: photo", "map 9 by 9", *features, f"plane at {area}", "turn 1")
        (step,) = check("\n".join(lines)).steps
        assert any("not between" in f.message for f in step.findings) == (area in elsewhere.split()), area
