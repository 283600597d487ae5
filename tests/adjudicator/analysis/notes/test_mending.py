import pytest

from adjudicator.analysis.notes import Mending, draft, is_notes
from adjudicator.titles.records import check
from tests.adjudicator.analysis.notes.scoring import FIXTURES, samples, text_of

TABLE = (FIXTURES / "factory" / "table.txt").read_text("utf-8")


def mended(text):
    """With each doubt's first button pressed."""
    lines = text.split("\n")
    for doubt in reversed(Mending(text).doubts):
        lines[doubt.line - 1 : doubt.line - 1 + doubt.count] = doubt.mends[0].lines
    return "\n".join(lines)


def test_notes_are_told_from_a_record_with_slips():
    assert all(is_notes(text_of(path)) for path in samples())
    assert not is_notes(f"{TABLE}turn 1\nScout mvoe Road\nScout move Yard\n")


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("Scout move Road", "Scout mvoe Raod"),
        ("Scout move Yard", "then he runs over to the yard"),
        ("dice 1 silent", "dice 1 silnet"),
        ("nest at Bunker", "nest at Bunkr"),
        ("link neighbours\n", ""),
    ],
)
def test_the_likeliest_reading_mends_a_slip(right, wrong):
    record = f"{TABLE}turn 1\nScout move Road\nScout move Yard\n"
    assert mended(record.replace(right, wrong)) == record


def test_a_reading_takes_the_place_of_a_note_and_its_gap():
    record = mended(draft(f"{TABLE}T1 Scout in at Road?").record)
    assert [step.text for step in check(record).steps] == ["turn 1", "Scout move Road"]


def test_a_note_that_is_settled_as_a_remark_is_not_asked_about_again():
    record = draft(f"{TABLE}T1 Scout in at Road?").record
    (doubt,) = Mending(record).doubts
    remark = next(mend for mend in doubt.mends if mend.label == "Only a remark")
    assert Mending(record.replace('note "Scout in at Road?"\ngap', *remark.lines)).doubts == []
