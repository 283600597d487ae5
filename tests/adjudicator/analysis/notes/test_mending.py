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


def test_a_vague_deed_is_asked_about_but_table_talk_is_not():
    notes = f"{TABLE}T1 Gunner in at Road. Gunner did his thing with the mortar. Gunner is my favourite."
    (doubt,) = Mending(draft(notes).record).doubts
    assert doubt.words.startswith("Gunner did his thing with the mortar")
    assert [mend.label for mend in doubt.mends] == ["Only a remark"]
    assert Mending(draft(notes.replace("Gunner did his thing with the mortar. ", "")).record).doubts == []


@pytest.mark.parametrize(
    ("notes", "message"),
    [
        ("Scout in at Road, Yard, Gate. Scout to Office, uses plans", "so this is a guess"),
        ("T1 Scout in at Road\nT2 Scout to Yard\nT4 Scout to Gate", "lines above may be in the wrong turn"),
    ],
)
def test_a_turn_that_the_notes_do_not_mark_is_asked_about_once(notes, message):
    record = draft(f"{TABLE}{notes}").record
    (doubt,) = Mending(record).doubts
    assert message in doubt.message
    assert message in record.split("\n")[doubt.line - 1]
    assert Mending(mended(record)).doubts == []
    assert check(mended(record)).steps == check(record).steps


def pressed(text, label):
    mend = next(mend for doubt in Mending(text).doubts for mend in doubt.mends if mend.label == label)
    lines, (first, count) = text.split("\n"), mend.span
    lines[first - 1 : first - 1 + count] = mend.lines
    return "\n".join(lines)


def turns(record):
    return [step.turn for step in check(record).steps if step.actor]


def test_a_missing_turn_is_added_and_moved_by_its_buttons():
    notes = "T1 Scout in at Road\nGunner in at Road\nScout to Yard\nGunner to Yard\nT3 Scout to Gate"
    added = pressed(draft(f"{TABLE}{notes}").record, "Add turn 2")
    earlier = pressed(added, "Earlier")
    assert (turns(added), turns(earlier)) == ([1, 1, 1, 2, 3], [1, 1, 2, 2, 3])
    assert turns(pressed(earlier, "Later")) == turns(added)
    assert "It opens with “Scout to Yard”" in Mending(earlier).doubts[0].message


@pytest.mark.parametrize(
    "notes",
    [
        "event north\nScout in at Road\n\nevent west\nScout to Yard",
        "event north\nScout in at Road\nevent west\nScout to Yard",
        "T1 event north\nScout in at Road\n\nevent west\nScout to Yard\n\nT3 Scout to Gate",
        "T1 event north\nScout in at Road\nevent west\nScout to Yard\nT3 Scout to Gate",
    ],
)
def test_a_second_event_begins_the_turn_that_the_notes_do_not_number(notes):
    record = draft(f"{TABLE}{notes}").record
    assert turns(record)[:2] == [1, 2]
    assert not check(record).mistakes


def test_notes_that_claim_another_result_are_asked_about():
    table = [line for line in TABLE.splitlines() if not line.startswith(("commando", "objective plans"))]
    notes = ["T1 Sapper plants the TNT, goes to Ditch. boom", "T2 Sapper out. we won!"]
    record = draft("\n".join([*table, "commando Sapper at Lab with tnt", *notes])).record
    boom, won = Mending(record).doubts
    assert boom.mends[0].lines == ("Sapper detonate Lab",)
    assert "another result. The commandos lose: vats is not done." in won.message
    assert Mending(mended(record)).report.result == "win"
