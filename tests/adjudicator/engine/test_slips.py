"""One slip of the pen gives one error, with the word that was meant. Plain synonyms give none."""

import pytest

from adjudicator.titles.records import check

SABOTAGE = """Game: sabotage
tile Barn small indoor
weapon colt dice 1 silent
commando Scout at Barn with colt
enemy m1 mauser masked at Barn
turn 1
Scout shoot Barn with colt roll 1
"""
TRENCHES = """Game: trenches
map 9 by 12
french fr1 at B5 with rifle
german de1 at G5 with rifle
turn 3
fr1 fire de1 roll 6
"""


@pytest.mark.parametrize(
    ("record", "word", "slip"),
    [
        (SABOTAGE, "turn", "trun"),
        (SABOTAGE, "silent", "silnet"),
        (SABOTAGE, "tile", "tiel"),
        (SABOTAGE, "commando", "comando"),
        (SABOTAGE, "indoor", "indor"),
        (SABOTAGE, "masked", "maskd"),
        (TRENCHES, "turn", "trun"),
        (TRENCHES, "french", "frnech"),
        (TRENCHES, "fire", "fier"),
        (TRENCHES, "map", "mpa"),
    ],
)
def test_one_slip_gives_one_error(record, word, slip):
    (error,) = check(record.replace(word, slip, 1)).errors
    assert error.message.endswith(f"Did you mean {word}?")


@pytest.mark.parametrize(
    ("record", "written", "typed"),
    [
        (SABOTAGE, "turn 1", "Turn 1:"),
        (TRENCHES, "turn 3", "TURN 3 :"),
        (SABOTAGE, "mauser masked at Barn", "mauser at Barn with mask"),
        (SABOTAGE, "mauser masked at Barn", "mauser with a gas mask at Barn"),
        (SABOTAGE, "shoot", "fires at"),
        (TRENCHES, "fire", "shoot"),
    ],
)
def test_a_plain_synonym_means_the_same(record, written, typed):
    report, usual = check(record.replace(written, typed)), check(record)
    assert report.steps == usual.steps
    assert report.timeline.position(0) == usual.timeline.position(0)


def test_a_set_up_line_with_a_colon_is_read_and_any_other_stays_a_note():
    report = check(SABOTAGE.replace("turn 1", "nest: Barn\nVenue: the club\nturn 1"))
    assert list(report.timeline.position(0).nests) == ["Barn"]
    assert report.heading.notes == ("Venue: the club",)


def test_a_second_record_is_one_error():
    (error,) = check(SABOTAGE + "Title: Another\n" + TRENCHES).errors
    assert (error.line, error.message[:43]) == (9, "A second game starts here: this file holds ")
