from random import Random

import pytest
from click.testing import CliRunner

from adjudicator.analysis.notes import NoTable, draft
from adjudicator.cli.draft import command
from adjudicator.engine.errors import UnreadableRecord
from adjudicator.titles.examples import examples
from adjudicator.titles.records import check
from tests.adjudicator.analysis.notes.scoring import FAULTS, FIXTURES, samples, score

TABLE = (FIXTURES / "factory" / "table.txt").read_text("utf-8")


def steps(notes):
    report = check(draft(notes).record)
    report.require_readable()
    return [step.text for step in report.steps]


@pytest.mark.parametrize("path", samples(), ids=lambda path: path.stem)
def test_each_style_gives_its_actions_and_its_mistakes(path):
    scored = score(path)
    assert {fault: found for fault in FAULTS if (found := getattr(scored, fault))} == {}


@pytest.mark.parametrize(
    "heading",
    [
        "T{}",
        "t{}:",
        "Turn {}:",
        "ROUND {} -",
        "R{})",
        "{}.",
        "({})",
        "## Turn {}\n",
        "--- {} ---\n",
        "In turn {},",
        "Tour {} :",
        "GT{}",
        "== t={} ==\n",
        "Go number {}\n",
        "#{}\n",
    ],
)
def test_turns_may_be_headed_in_any_way(heading):
    notes = f"{TABLE}{heading.format(1)} Scout in at Road\n{heading.format(2)} Scout to Yard\n"
    assert steps(notes) == ["turn 1", "Scout move Road", "turn 2", "Scout move Yard"]


@pytest.mark.parametrize(
    "notes",
    [
        "| Turn | Scout | Butcher |\n|---|---|---|\n| 1 | Road | Ditch |\n| 2 | > Yard | > Shed |",
        "T\tSc.\tBut.\n1\tRoad\tDitch\n2\tYard\tShed",
        "1. Scout in at Road, Butcher in at Ditch 2. Scout to Yard, Butcher to Shed",
        "== ONE ==\nScout > Road, Butcher > Ditch\nTWO Scout > Yard, Butcher > Shed",
        "① Scout in at Road, Butcher in at Ditch\n② Scout to Yard, Butcher to Shed",
        "Scout in at Road, Butcher in at Ditch. End of turn 1.\nScout to Yard, Butcher to Shed.",
    ],
)
def test_turns_may_be_laid_out_in_any_way(notes):
    first, second = ["Scout move Road", "Butcher move Ditch"], ["Scout move Yard", "Butcher move Shed"]
    assert steps(TABLE + notes) == ["turn 1", *first, "turn 2", *second]


ROUTE = ["Road", "Yard", "Gate", "Office"]


def turns(notes):
    """The turn of each of Scout's moves, which are along the route."""
    moves = [step for step in check(draft(TABLE + notes).record).steps if step.actor == "Scout"]
    assert [step.text for step in moves] == [f"Scout move {tile}" for tile in ROUTE[: len(moves)]]
    return [step.turn for step in moves]


@pytest.mark.parametrize(
    ("layout", "expected"),
    [
        ("T1 {}\n\n{}\n\nT3 {}\n\n{}", [1, 2, 3, 4]),
        ("OVER THE WALL\n{}\n\nA QUIET WORD\n{}\n\nTurn 3 - oh no\n{}\n\nLAST ONES\n{}", [1, 2, 3, 4]),
        ("== In ==\n{}\n== On ==\n{}\n\n{}\n== Up ==\n{}", [1, 2, 2, 3]),
        ("R1\n{}\n-----\n{}\nok next one\n{}\n\n4\n{}", [1, 2, 3, 4]),
        ("{}\nend of turn 4\n{}\nSo much for turn five. {}. End of turn 6, and tea.\n{}", [4, 5, 6, 7]),
        ("Game Turn 3 was quiet. {}.\nIn Game Turn 4 {}. Then on 5 {}.\n{}", [3, 4, 5, 5]),
        ("T1 {}\n\nT2 {}. A turn later {}\n\n4 {}", [1, 2, 3, 4]),
        # Paragraphs that he also writes within a turn begin none.
        ("T1 {}\n\n{}\nT2 {}\n\n{}", [1, 1, 2, 2]),
        ("T1 {}\n\nT2 {}\n\nT3 {}\n\n{}", [1, 2, 3, 3]),
        # A die on a line of its own is no turn.
        ("T1 {}\n6\n{}\nT2 {}\n1\n{}", [1, 1, 2, 2]),
    ],
)
def test_a_turn_with_no_number_begins_where_the_numbers_and_the_layout_agree(layout, expected):
    assert turns(layout.format(*(f"Scout goes to {tile}" for tile in ROUTE))) == expected


@pytest.mark.parametrize(("following", "mistakes"), [(3, 0), (2, 1)])
def test_one_turn_too_full_is_two_only_if_a_number_is_skipped(following, mistakes):
    notes = f"T1 Scout > Road > Yard > Gate\nButcher > Ditch\nScout > Office\nT{following} Butcher > Shed"
    assert len(check(draft(TABLE + notes).record).mistakes) == mistakes


@pytest.mark.parametrize(
    "notes",
    [
        "Scout\nT1 in at Road\nT2 Yard\n\nButcher\nT1 in at Ditch\nT2 Shed",
        "SCOUT\nt1 in at Road. t2 to Yard\n\nButcher - came in at Ditch on turn 1. Next turn to the Shed.",
        "Scout: turn 1 Road, turn 2 Yard\nButcher:\nT1 Ditch\n2 - Shed",
        "T1 Scout > Road\nT2 Scout > Yard, Butcher > Shed\nforgot: in round 1 Butcher came in at Ditch",
    ],
)
def test_notes_that_go_back_are_put_in_the_order_of_play(notes):
    first, second = ["Scout move Road", "Butcher move Ditch"], ["Scout move Yard", "Butcher move Shed"]
    played = [step for step in steps(TABLE + notes) if not step.startswith("note")]
    assert played == ["turn 1", *first, "turn 2", *second]


def test_a_turn_that_is_told_again_later_is_not_played_twice():
    assert turns("T1 Scout > Road\nT2 Scout > Yard\nT3 Scout > Gate\nIn turn 2 Scout went to the Yard.") == [
        1,
        2,
        3,
    ]


@pytest.mark.parametrize(
    "words",
    [
        "Gunner mortar on Hall 2 4 6\n*Field",
        "Gunner mortar on Hall 2 4 6\nField*",
        "Gunner mortar on Hall 2 4 6\n* Field not Hall, sorry",
        "Gunner mortar on Field 1 4 6\n*2 4 6",
        "Scout mortar on Field 2 4 6\n*Gunner",
        "Gunner mortar on Hall (correction: Field) 2 4 6",
        "Scout fires the mortar at Hall 2 4 6\n*Gunner fires the mortar at Field 2 4 6",
    ],
)
def test_a_correction_is_read_in_place_of_what_it_corrects(words):
    notes = f"{TABLE}T1 Scout > Road\nGunner > Road\nT2\n{words}"
    assert steps(notes)[4:] == ["Gunner shoot Field with mortar roll 2 4 6"]
    assert all(line in draft(notes).record for line in words.splitlines())


def test_a_list_with_stars_corrects_nothing():
    assert turns("T1\nScout:\n* Road\n* Yard\n* Gate") == [1, 1, 1]


def test_turns_under_a_strange_word_may_start_late():
    notes = TABLE + "\n".join(
        f"tn{turn}. Scout > {tile}" for turn, tile in enumerate(["Road", "Yard", "Gate"], 3)
    )
    assert steps(notes)[::2] == ["turn 3", "turn 4", "turn 5"]


def test_he_is_no_name_cut_short():
    notes = TABLE.replace("Gunner", "Heron") + "T1 Scout came in at the Road. He went to the Yard."
    assert steps(notes)[1:] == ["Scout move Road", "Scout move Yard"]


def test_the_set_up_ends_at_a_strange_heading():
    notes = f"{TABLE}Go 1\nScout > Road\nGo 2\nbarrel at Lab\nScout > Yard"
    assert steps(notes)[:3] == ["turn 1", "Scout move Road", "turn 2"]


def test_a_bare_ordinal_heads_the_next_turn():
    assert steps(f"{TABLE}1st turn\nScout > Road\n2nd — Scout > Yard")[2:] == ["turn 2", "Scout move Yard"]


def test_notes_with_no_turns_begin_one_when_the_last_is_full():
    report = check(
        draft(f"{TABLE}Scout in at Road, then Yard, Gate. He goes to the Office and takes the plans.").record
    )
    assert (report.steps[-1].turn, report.steps[-1].text, report.mistakes) == (2, "Scout use plans", [])


@pytest.mark.parametrize(
    ("words", "gap"),
    [
        ("Scout yeehaw Yard", True),
        ("Scout wandered about", True),
        ("can't remember what happened next", True),
        ("can't remember the event", False),
        ("Scout should have gone to the Yard!", False),
        ('Dad said "ouch"', False),
        ("the germans milled around the Dock", False),
    ],
)
def test_what_is_left_stays_word_for_word_with_a_gap_only_if_it_may_move_a_piece(words, gap):
    (left,) = draft(f"{TABLE}T1 Scout in at Road\n{words}\n").left
    assert (left.words, left.gap) == (words, gap)


def test_the_position_chooses_between_names_that_begin_alike():
    table = TABLE.replace("commando Gunner", "commando Sniper")
    assert steps(f"{table}T1 S in at D")[1:] == ['note "S in at D"', "gap"]
    assert steps(f"{table}T1 Sniper in at D\nT2 S mortar Field 1 1 1")[1:] == [
        "Sniper move Ditch",
        "turn 2",
        "Sniper shoot Field with mortar roll 1 1 1",
    ]


def test_players_names_stand_for_their_pieces():
    notes = f"Players: Red (Scout), Blue (Butcher)\n{TABLE}T1 Red in at Road, Blue in at Ditch"
    assert steps(notes)[1:] == ["Scout move Road", "Butcher move Ditch"]


def test_the_order_of_the_notes_makes_no_mistake():
    notes = f"{TABLE}T1 reinf, germans move\nScout in at Road\nevent north"
    assert check(draft(notes).record).mistakes == []
    assert {'note "T1 reinf, germans move"', "Scout move Road", "event north"} < set(steps(notes))


def test_a_heading_makes_plans_of_the_list_beneath_it():
    notes = f"{TABLE}T1\nWhat we should have done:\n- Scout to Road\n- Gunner to Road\nButcher in at Ditch"
    assert [step for step in steps(notes) if not step.startswith("note")] == ["turn 1", "Butcher move Ditch"]


@pytest.mark.parametrize("example", examples(), ids=lambda example: example.name)
def test_a_record_is_drafted_as_it_stands(example):
    played = [step.text for step in check(example.text).steps if step.text != "end"]
    assert [text for text in steps(example.text) if text != "end"] == played


def test_notes_need_a_table_and_a_known_game():
    with pytest.raises(NoTable):
        draft("T1 Scout in at Road")
    with pytest.raises(UnreadableRecord, match=r"Line 2: .*chess"):
        draft(TABLE.replace("Game: sabotage", "\nGame: chess"))
    assert steps(TABLE.replace("Game: sabotage", "") + "T1 Scout in at Road") == ["turn 1", "Scout move Road"]


@pytest.mark.parametrize("path", samples(), ids=lambda path: path.stem)
def test_any_jumble_of_words_gives_a_readable_record(path):
    chance, table = Random(path.stem), path.with_name("table.txt").read_text("utf-8")
    words = [
        *path.read_text("utf-8").split(),
        *'\n\n\n\n"“#?()',
        "#@",
        "99999999999",
        "0",
        "x9",
        "²",
        "Game:",
        *["he", "she", "her", "his", "it", "they", "there", "who"] * 2,
    ]
    assert steps(f"{table}T1\n" + " ".join(chance.choices(words, k=400)))


def test_the_command_prints_the_record_and_counts_the_doubts():
    done = CliRunner().invoke(command, ["-"], input=f"{TABLE}T1 Scout in at Road. Butcher to Ditch?")
    assert "Scout move Road" in [step.text for step in check(done.stdout).steps]
    assert (done.exit_code, done.stderr) == (0, "1 phrase may hold an action, and stayed as a note.\n")


def test_the_winner_is_kept_where_the_lines_leave_the_result_open():
    table = "Scenario: first-time\n" + (FIXTURES / "ridge" / "table.txt").read_text("utf-8")
    assert check(draft(f"{table}T3 fr1 to B3\ngap\nGermans won").record).result == "defender"
    assert "seen result" not in draft(f"{table}T3 fr1 to B3\nFrench won").record
