"""Lines as people type them, and those that are refused."""

import pytest

from adjudicator.titles.records import check
from tests.adjudicator.titles.trenches.records import judged, record

MEN = ("french fr1 at E5 with rifle, grenade", "german de1 at G5 with mp18", "gas at D2")


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("fr1 move M5", "M5 is off the map"),
        ("fr1 move E13", "E13 is off the map"),
        ("fr1 move E0", "E0 is off the map"),
        ("fr1 throw G5 roll 2 lands G13", "G13 is off the map"),
        ("fr2 arrive Z1 as french", "Z1 is off the map"),
        ("set gas at A40", "A40 is off the map"),
        ("expect fr1 at Q1", "Q1 is off the map"),
        ("fr1 fire de1 roll 7", "D6 has no face 7"),
        ("fr1 fire de1 roll 0", "D6 has no face 0"),
        ("de1 burst fr1 roll 1 2 3 4 ammo 1 2 3 11", "D10 has no face 11"),
        ("fr1 fight de1 roll 3 vs -1", "D10 has no face -1"),
        ("gas D2 roll 12", "D10 has no face 12"),
        ("reinforcements roll 11", "D10 has no face 11"),
        ("fr1 fire fr1 roll 3", "cannot attack himself"),
        ("fr1 fire de11 roll 3", "Did you mean de1?"),
        ("de1 arrive A1 as german", "already in use"),
        ("set not fr1 at E5", "leaves open where fr1 is"),
    ],
)
def test_a_bad_step_is_refused_with_its_line(line, reason):
    text = record(*MEN, "turn 3", line)
    (error,) = check(text).errors
    assert error.line == len(text.splitlines())
    assert reason in error.message


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("round G1-G13", "G13 is off the map"),
        ("map 27 by 12", "from 1 to 26"),
        ("map 5 by 5", "cannot shrink"),
        ("french end at A1", "means something else"),
        ("german officer at A1", "Put a name before it"),
        ("french fr2 at A1 with rifel", "Did you mean rifle?"),
    ],
)
def test_a_bad_set_up_line_is_refused_with_its_line(line, reason):
    text = record(*MEN, line)
    (error,) = check(text).errors
    assert error.line == len(text.splitlines())
    assert reason in error.message


@pytest.mark.parametrize(
    ("typed", "canonical"),
    [
        ("FR1 Moves into e6, e7.", "fr1 move E6 E7"),
        ("fr1 fires at DE1 rolls 4 modifier −1", "fr1 fire de1 roll 4 modifier -1"),
        ("fr1 launches at g5 roll 10 lands in g6 ammo 3", "fr1 launch G5 roll 0 lands G6 ammo 3"),
        ("fr1 fights de1 roll 3 vs. 4", "fr1 fight de1 roll 3 vs 4"),
        ("gas at d2 roll 1", "gas D2 roll 1"),
        ("set wire at f1 – f3", "set wire at F1-F3"),
        ("fr2 arrives at a1 as French loader veteran", "fr2 arrive A1 as french loader veteran"),
    ],
)
def test_spelling_makes_no_difference(typed, canonical):
    (_, step), (_, again) = (judged(*MEN, "turn 3", line).steps for line in (typed, canonical))
    assert step.text == canonical
    assert step == again


def test_a_name_may_be_a_word_that_cannot_be_mistaken():
    judged(
        "american Red loader at A1",
        "german g1 at G1",
        "Red wounded",
        "red B1",
        "turn 3",
        "Red move B1",
        "g1 move G2",
        "expect Red wounded",
        "expect g1 at G2",
    )


@pytest.mark.parametrize(
    "table",
    [
        "0 dead",
        "d10 0 dead",
        "d6 0-5 out",
        "d6 1-6 maimed",
        "sword d6 1-6 out",
        "d6 1-6 out; d6 1-6 dead",
        "",
    ],
)
def test_a_damage_table_must_be_whole(table):
    (error,) = check(record(headers=[f"Option: damage.table = {table}"])).errors
    assert error.line == 2
    assert "damage.table" in error.message


def test_what_an_owner_gives_has_the_authority_table():
    report = judged(
        *MEN,
        "turn 3",
        "fr1 move E4 E5",
        "de1 fire fr1 roll 6 ammo 5",
        "set fr1 dead roll 1",
        headers=["Option: move.allowance = 1", "Option: damage.table = d6 1-5 none 6 dead"],
    )
    found = {finding.rule: finding.authority for step in report.steps for finding in step.findings}
    assert found == {"move.allowance": "table", "damage.table": "table"}
