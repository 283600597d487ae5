import pytest

from adjudicator.analysis.notes import Mending, draft
from adjudicator.titles.records import check
from tests.adjudicator.analysis.notes.scoring import FIXTURES

FACTORY = (FIXTURES / "factory" / "table.txt").read_text(
    "utf-8"
) + "commando Sapper at Lab with tnt\nScout has uniform\n"
RIDGE = (FIXTURES / "ridge" / "table.txt").read_text("utf-8")
UNREAD = [
    (
        f"{FACTORY}T1 Sapper tucked the TNT under a vat, then > Ditch\nT2 Sapper detonates the Lab",
        "Sapper plant tnt",
        "equipment.held",
    ),
    (f"{FACTORY}T1 Scout checks in via the Road and puts on the uniform", "Scout move Road", "move.enter"),
    (f"{RIDGE}T1 de1 fiddles with his grenade\nT2 de1 throws at E3, 7", "de1 prime", "grenade.prime"),
    (
        f"{RIDGE}T1 de3 shoots fr3, 6. Plaster time\nT2 fr3 to F5\nT3 fr3 fights de3, 4 and 9 vs 6",
        "set fr3 wounded",
        "melee.dice",
    ),
]


def rules(record):
    return [mistake.rule for mistake in check(record).mistakes]


def answered(record, label):
    (doubt,) = Mending(record).doubts
    lines = record.split("\n")
    (mend,) = (mend for mend in doubt.mends if mend.label == label)
    lines[doubt.line - 1 : doubt.line - 1 + doubt.count] = mend.lines
    return "\n".join(lines)


@pytest.mark.parametrize(("notes", "meant", "rule"), UNREAD, ids=[meant for _, meant, _ in UNREAD])
def test_a_mistake_that_unread_words_may_explain_is_asked_about(notes, meant, rule):
    drafted = draft(notes)
    assert rules(drafted.record) == []
    assert meant not in [step.text for step in check(drafted.record).steps]
    assert [left.readings[0] for left in drafted.left if left.gap] == [(meant,)]
    assert "a later line breaks a rule" in Mending(drafted.record).doubts[0].message
    assert rules(answered(drafted.record, meant)) == []
    assert rules(answered(drafted.record, "Only a remark")) == [rule]


@pytest.mark.parametrize(
    "remark",
    [
        "Sapper forgot to plant the TNT",
        "Sapper looked at the TNT",
        "Sapper should have planted the TNT",
        "Gunner tucked the TNT under a vat",
        "Lovely evening",
    ],
)
def test_words_that_explain_nothing_leave_the_mistake_standing(remark):
    notes = f"{FACTORY}T1 {remark}. Sapper > Ditch\nT2 Sapper detonates the Lab"
    assert rules(draft(notes).record) == ["equipment.held"]


def test_unread_words_cost_no_gap_where_nothing_rests_on_them():
    assert "gap" not in draft(f"{FACTORY}T1 Sapper tucked the TNT under a vat").record


def test_a_weak_line_is_drafted_only_while_it_makes_no_mistake():
    notes = f"{FACTORY}T1 Scout in at Road, to Yard, pistol at Gate, 1. Has another go."
    assert draft(notes.replace("to Yard, pistol at Gate", "pistol at Yard")).record.count("Scout shoot") == 2
    drafted = draft(notes)
    assert (drafted.record.count("\nScout shoot"), rules(drafted.record)) == (1, [])
    assert [left.words for left in drafted.left if left.readings] == ["Has another go."]


def test_loose_words_after_the_dice_make_no_mistake_but_plain_dice_do():
    notes = f"{FACTORY}T1 Scout in at Road, shoots at Yard"
    loose = draft(f"{notes}. I wrote down a 4 but it was actually a 6")
    assert "Scout shoot Yard with pistol roll ?\n" in loose.record
    assert [left.words for left in loose.left] == ["I wrote down a 4 but it was actually a 6"]
    assert rules(draft(f"{notes}, 4 and 6").record) == ["shoot.dice"]


def test_a_real_mistake_does_not_stop_a_later_one_from_being_asked_about():
    notes = "T1 Sapper throws smoke on Store\nT2 Sapper tucked the TNT under a vat, then > Ditch\n"
    (mistake,) = check(draft(f"{FACTORY}{notes}T3 Sapper detonates the Lab").record).mistakes
    assert "smoke" in mistake.message


@pytest.mark.parametrize(
    ("tail", "left"), [("wow, blorp 6", ["blorp 6"]), ("cursed 6, hit lamp", ["cursed 6", "hit lamp"])]
)
def test_words_that_are_cut_off_stay_as_notes_once(tail, left):
    drafted = draft(f"{FACTORY}T1 Scout in at Road, shoots Yard, 4, {tail}")
    assert [each.words for each in drafted.left] == left
