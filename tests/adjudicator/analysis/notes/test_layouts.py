"""Notes that were pasted from a chat or a spreadsheet."""

import pytest

from tests.adjudicator.analysis.notes.scoring import FIXTURES
from tests.adjudicator.analysis.notes.test_phrases import drafted

RIDGE = (FIXTURES / "ridge" / "table.txt").read_text("utf-8")
PLAYED = "fr1 move B3; de1 fire fr1 roll 4; set fr1 wounded; turn 3; fr2 move B4"


@pytest.mark.parametrize(
    "message",
    [
        "[14/03, 09:1{}] Red: {}",
        "14/03/26, 9:1{} pm - Red: {}",
        "[Sat 14 Mar 21:1{}] Red: {}",
        "red — Today at 10:0{}\n{}",
        "Red, [14.03.2026 09:1{}]\n{}",
        "Red  9:1{} AM\n{}",
        "Red (20:1{}): {}",
    ],
)
def test_a_chats_dates_and_names_are_no_turns_and_no_deeds(message):
    said = (
        "turn 2 fr1 to B3",
        "and then from the far end of the trench de1 opened fire on fr1, 4, wounded",
        "turn 3 fr2 > B4",
    )
    assert drafted(RIDGE, "\n".join(message.format(*each) for each in enumerate(said))) == PLAYED


def test_deeds_that_end_with_a_time_are_no_speakers():
    assert drafted(RIDGE, "T2\nfr1 primes 20:15\nfr4 primes 20:17") == "fr1 prime; fr4 prime"


@pytest.mark.parametrize(
    "table",
    [
        """| Turn | Man | Does | Target | Die | Result |
        |---|---|---|---|---|---|
        | 2 | A3 | move | B3 | | |
        | 2 | G3 | fire | B3 | 4 | wounded |
        | 3 | A4 | move | B4 | | |""",
        """Round,Side,Unit,Action,Roll,Target,Outcome
        2,French,fr1,move,,B3,
        2,German,de1,fire,4,fr1,"hit, wounded"
        3,French,fr2,move,,B4,""",
        """Turn\tWho\tAction\tFrom\tTo\tDice\tResult
        T2\tfr1\tmove\tA3\tB3\t-\t-
        T2\tde1\tshoots\tG3\tfr1\t4\twounded
        T3\tfr2\tmove\tA4\tB4""",
    ],
    ids=["men by area", "commas, and the die before the target", "tabs"],
)
def test_a_row_is_read_by_the_heads_of_its_columns(table):
    assert drafted(RIDGE, table) == PLAYED


@pytest.mark.parametrize("head", ["| | T1 | T2 | T3 |", "| Turn | 1 | 2 | 3 |"])
def test_a_column_for_each_turn_is_put_in_the_order_of_play(head):
    rows = """|---|---|---|---|
        | Event | 1 | 2 | 3 |
        | fr1 | stays | to B3 | |
        | fr2 | | | to B4 |
        | de1 | | fires at fr1: 4 wounded | |"""
    assert drafted(RIDGE, f"{head}\n{rows}") == f"event roll 2; {PLAYED}".replace(
        "3; fr2", "3; event roll 3; fr2"
    )


def test_a_blank_cell_is_the_turn_or_the_man_above():
    table = "|Turn|Man|Action|Target|Roll|\n|2|fr1|prime|||\n|||throw|C3|7|\n||fr2|move|B4||"
    assert drafted(RIDGE, table) == "fr1 prime; fr1 throw C3 roll 7; fr2 move B4"


@pytest.mark.parametrize(
    ("men", "notes", "lines"),
    [
        (
            "german d2 at F5; french p1 at C2; french p2 at A5",
            "c2>d2; a5>b5; f5>f6; d2>e2",
            "p1 move D2; p2 move B5; d2 move F6; p1 move E2",
        ),
        (
            "german g2 at G4; french f1 at F2; french f2 at A5",
            "A5 to B5. G4 to G3. B5 to C5. F2 to G2",
            "f2 move B5; g2 move G3; f2 move C5; f1 move G2",
        ),
        (
            "german b1 at G3; french r1 at B3; french r2 at B5",
            "r4 arrives at A4. r4 -> B4",
            "r4 arrive A4 as french; r4 move B4",
        ),
    ],
    ids=["an area that a man is named like", "the same in capitals", "a newcomer who is named like a round"],
)
def test_a_word_is_read_by_the_writers_habit(men, notes, lines):
    front = "Game: trenches\nmap 9 by 12\nblue A1-A12\n" + men.replace("; ", "\n")
    assert drafted(front, f"Turn 2\n{notes}") == lines


def test_a_row_whose_numbers_happen_to_count_up_is_no_head():
    assert drafted(RIDGE, "2\tfr3\tmove\tA4\n3\tfr4\tmove\tB5") == "fr3 move A4; turn 3; fr4 move ? B5"


@pytest.mark.parametrize(("ticked", "empty"), [("☑", "☐"), ("- [x]", "- [ ]")])
def test_an_empty_box_among_ticked_ones_was_not_done(ticked, empty):
    assert drafted(RIDGE, f"T2\n{ticked} fr1 to B3\n{empty} fr2 to B4") == "fr1 move B3"
    assert drafted(RIDGE, f"T2\n{empty} fr1 to B3\n{empty} fr2 to B4") == "fr1 move B3; fr2 move B4"


@pytest.mark.parametrize(
    ("notes", "lines"),
    [
        ("# | Unit | Action | Target | Roll\n1 | fr1 | fire | de1 | 2", "fr1 fire de1 roll 2"),
        ("Unit | At | Action | Target | Roll\nfr1 | A3 | throw | C3 | 7", "fr1 throw C3 roll 7"),
        (
            "Unit | Action | Target | Roll | Move\nfr1 | throw | C3 | 7 | B3",
            "fr1 throw C3 roll 7; fr1 move B3",
        ),
        ("Unit | Action | Target\nfr1 | move | B3\n| barrage | B4", "fr1 move B3"),
        ("Side\tUnit\tAction\tTarget\nFrench\tfr1\tmove\tB3\n\tfr2\tmove\tB4", "fr1 move B3; fr2 move B4"),
        ("Unit | Action | Target | Result\nfr1 | fire | de1 | miss", "fr1 fire de1 roll ? miss"),
        ("Side,Unit,Action\nfr1 to B3, fr2 to B4, fr3 to B5", "fr1 move B3; fr2 move B4; fr3 move B5"),
        (
            "Turn | Event | Who | Action\n2 | roll 4 | fr1 | to B3\n2 | roll 4 | fr2 | to B4",
            "event roll 4; fr1 move B3; fr2 move B4",
        ),
        (
            "fr1 B3 20:15\nNew turn 20:20\nfr1 C3 20:25\nNew turn 20:30",
            "fr1 move B3; turn 3; fr1 move C3; turn 4",
        ),
        ("[ ] fr1 to B3\n[ ] fr2 to B4\nGoals:\n[x] have fun", "fr1 move B3; fr2 move B4"),
    ],
)
def test_a_layout_adds_no_deed_and_loses_none(notes, lines):
    assert drafted(RIDGE, f"T2\n{notes}") == lines


@pytest.mark.parametrize(
    "notes", ["Who;Action;Result\nfr1;blah" + ";x" * 700, '"' * 1100], ids=["cells", "quotes"]
)
def test_no_note_grows_too_long_for_a_record(notes):
    assert drafted(RIDGE, f"T2\n{notes}\nfr2 to B4") == "fr2 move B4"


def test_a_line_that_starts_with_a_name_is_no_part_of_a_long_remark_above_it():
    front = (FIXTURES / "factory" / "table.txt").read_text("utf-8") + "turn 1\nScout move Road\nturn 2"
    notes = "Honestly I think we should have planned this whole approach a lot better\nscout to yard"
    assert drafted(front, notes) == "Scout move Yard"
    notes = "Butcher entered at the Ditch, went carefully over to the Shed and then he healed\nscout"
    assert drafted(front, notes).endswith("Butcher heal Scout")
