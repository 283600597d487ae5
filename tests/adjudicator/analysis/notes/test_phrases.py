from unicodedata import normalize

import pytest

from adjudicator.analysis.notes import draft
from adjudicator.titles.records import check
from tests.adjudicator.analysis.notes.scoring import FIXTURES


def phrases():
    for line in (FIXTURES / "phrases.txt").read_text("utf-8").splitlines():
        if line.startswith("@"):
            table, _, opening = line[2:].partition(": ")
            front = (
                (FIXTURES / table / "table.txt").read_text("utf-8") + "turn 1\n" + opening.replace("; ", "\n")
            )
        elif line and not line.startswith("#"):
            notes, _, lines = line.rpartition(" =>")
            yield front, notes, lines.strip()


def drafted(front, notes):
    steps = [step.text for step in check(draft(f"{front}\n{notes}\n").record).steps]
    return "; ".join(
        text for text in steps[steps.index("turn 2") + 1 :] if not text.startswith(("note ", "gap"))
    )


@pytest.mark.parametrize(
    ("front", "notes", "lines"), list(phrases()), ids=[notes for _, notes, _ in phrases()]
)
def test_a_phrase_gives_its_actions_and_no_others(front, notes, lines):
    assert drafted(front, notes) == lines


@pytest.mark.parametrize(
    ("notes", "lines"),
    [
        ("Off. > Gate\nScout > Yard\nOff. > Road", "Officer move Gate; Scout move Yard; Officer move Road"),
        ("Scout > Yard\nCpt. > Gate", "Scout move Yard"),
        (
            "Sc. to Yard. Off. on to Gate. Gun. to Road",
            "Scout move Yard; Officer move Gate; Gunner move Road",
        ),
        ("Sc. to Yard ~ Off. to Gate", "Scout move Yard; Officer move Gate"),
    ],
)
def test_a_name_cut_short_is_never_taken_for_the_last_subject(notes, lines):
    table = (FIXTURES / "factory" / "table.txt").read_text("utf-8")
    front = f"{table}commando Officer at Yard\nturn 1\nScout move Road\nturn 2"
    assert drafted(front, notes) == lines


def _with_commandos(*names):
    table = (FIXTURES / "factory" / "table.txt").read_text("utf-8")
    return table + "".join(f"commando {name} at Yard\n" for name in names)


def test_an_initial_that_is_also_a_word_is_the_piece_where_others_go_by_initials():
    front = f"{_with_commandos('Wren', 'Fox')}turn 1\nturn 2"
    assert drafted(front, "ev W\nF > Gate\nW in Road, save") == (
        "event west; Fox move Gate; Wren move Road; Wren save"
    )


def test_a_womans_deed_is_hers_before_the_sentence_that_shows_it():
    front = f"{_with_commandos('Fox')}turn 1\nFox move Gate\nturn 2"
    notes = "She went to the Road.\nFox took herself back to the Yard, and she saved an action."
    assert drafted(front, notes).startswith("Fox move Road")


def test_a_part_of_the_turn_is_no_name_cut_short():
    table = (FIXTURES / "ridge" / "table.txt").read_text("utf-8")
    front = f"{table}french Gaston at A9\nturn 1\nturn 2"
    assert drafted(front, "Gas: D10 rolled 7\nGaston to B9") == "gas D10 roll 7; Gaston move B9"


@pytest.mark.parametrize(
    "opening", ["trn 7", "We join them at turn 7.", "The raid opened in turn 7 with a bang."]
)
def test_notes_that_start_late_are_dated_by_the_turn_that_they_first_name(opening):
    record = draft(f"{_with_commandos('Fox')}{opening}\nFox to Gate\nTurn 8\nFox to Yard").record
    assert [step.turn for step in check(record).steps if step.actor] == [7, 8]


def test_a_piece_does_not_take_the_word_for_a_turn():
    notes = "".join(f"Turn {number} - Turnip saves\n" for number in (1, 2, 3))
    assert drafted(_with_commandos("Turnip"), notes) == "Turnip save; turn 3; Turnip save"


@pytest.mark.parametrize(
    "correction",
    ["sorry, Road not Gate", "no Road sorry", "*road sorry", "actually no he went to Road", "Road even"],
)
def test_a_correction_on_the_next_line_replaces_the_place(correction):
    assert (
        drafted(f"{_with_commandos('Fox')}turn 1\nturn 2", f"Fox goes to Gate\n{correction}")
        == "Fox move Road"
    )


@pytest.mark.parametrize(
    "layout",
    [
        "Rd. 1/7\n{}\nRd. 2/7\n{}\nRd. 3/7\n{}",
        "1/3: {}\n2/3: {}\n3/3: {}",
        "T.1 {}\nT.2 {}\nT.3 {}",
        "1st turn... {}\n2nd... {}\n3rd... {}",
        "First go\n{}\nSecond go\n{}\nLast go\n{}",
        "~ 1 ~\n{}\n~ 2 ~\n{}\n~ 3 ~\n{}",
        "1.1 {}\n1.2 pizza\n2.1 {}\n3.1 {}",
        "Pic 1 (turn 1) - {}\nPic 2 (turn 1) - the box\nPic 3 (turn 2) - {}\nPic 4 (turn 3) - {}",
        "turn=1\n{}\nturn=2\n{}\nturn=3\n{}",
        "TURN No. 1\n{}\nTURN No. 2\n{}\nTURN No. 3\n{}",
        "I round\n{}\nII round\n{}\nIII round\n{}",
        "1. TURN ONE\n(1) {}\n2. TURN TWO\n(1) {}\n3. TURN THREE\n(1) {}",
        "/ {}\n// {}\n/// {}",
        "{}\n-- end of 1\n{}\n-- end of 2\n{}\n-- end of 3",
    ],
)
def test_turns_are_counted_in_the_writers_own_way(layout):
    notes = layout.format("Fox to Gate", "Fox to Yard", "Fox to Road")
    assert drafted(_with_commandos("Fox"), notes) == "Fox move Yard; turn 3; Fox move Road"


def test_accents_read_alike_however_they_are_composed():
    notes = f"{_with_commandos('Zoë')}T1 Roë Gébö came late. Zoë to Gate"
    assert draft(normalize("NFD", notes)) == draft(notes)


def test_a_corrected_die_brings_its_own_result():
    front = (FIXTURES / "ridge" / "table.txt").read_text("utf-8") + "turn 1\nfr1 move ? D3\nturn 2"
    notes = "fr1 fires at de1, rolled 3, a miss\nsorry *4, so de1 wounded"
    assert drafted(front, notes) == "fr1 fire de1 roll 4; set de1 wounded"


@pytest.mark.parametrize(
    ("notes", "lines"),
    [
        (
            "Fox to Gate. Fox takes the Pilot to Yard, then back to Gate without him",
            "Fox move Gate; Fox move Yard with Pilot; Fox move Gate",
        ),
        ("Fox to Gate, then Yard, taking the Pilot along", "Fox move Gate; Fox move Yard with Pilot"),
        ("Fox goes to Gate, then back to Yard with the Pilot", "Fox move Gate; Fox move Yard with Pilot"),
        (
            "Fox to Gate. Fox escorted the Pilot to the Yard, and from there to the Road",
            "Fox move Gate; Fox move Yard with Pilot; Fox move Road with Pilot",
        ),
        (
            "Fox to Gate. Fox and the Pilot go to the Road, and Fox exits with him",
            "Fox move Gate; Fox move Road with Pilot; Fox exit with Pilot",
        ),
    ],
)
def test_an_escort_goes_along_from_where_he_is_fetched(notes, lines):
    assert drafted(f"{_with_commandos('Fox')}escort Pilot at Gate\nturn 1\nturn 2", notes) == lines


@pytest.mark.parametrize(
    ("there", "fate", "mistakes"),
    [
        ("enemy mp40 masked", "the masked guy survives", []),
        ("enemy mp40 masked", "we took the masked guy off", ["gas.mask"]),
        ("enemy mp40 masked", "he dies too", ["gas.mask"]),
        ("enemy mp40 masked", "\nmasked mp40 removed", ["gas.mask"]),
        ("enemy mp40 masked", "the mp40 chokes but survives", []),
        ("enemy mp40 masked", "Unmasked guards die", []),
        ("enemy mp40 masked", "The guard with no mask dies", []),
        ("enemy mp40 masked", "No guards die", []),
        ("enemy mp40 masked", "Gas kills all guards except the masked one", []),
        ("enemy mp40 masked", "Gas hits the masked mp40. No effect", []),
        ("enemy mp40 masked", "The guard in the Yard is dead", []),
        ("enemy mp40", "No guard survives", []),
        ("enemy mp40", "Only masked guards survive gas", []),
        ("enemy mp40", "The other guard is fine", []),
        ("enemy mp40", "The guard in the Bunker survives", []),
        ("enemy mp40", "the mp40 dies", []),
        ("enemy mp40", "the mp40 survived", ["gas.kills"]),
        ("enemy mp40 at Gate\nenemy mp40 masked", "one mp40 dies", []),
        ("enemy mp40 at Gate\nenemy mp40 masked", "one mp40 survives", []),
        ("goliath", "the gas killed the goliath", ["goliath.gas"]),
        ("goliath", "the goliath is fine", []),
    ],
)
def test_whom_the_table_took_off_for_gas_is_drafted_as_played(there, fate, mistakes):
    front = f"{_with_commandos('Fox')}Fox has pistol\nbarrel at Gate\n{there} at Gate\n"
    # No other order of the commandos may part the shot from what came of it.
    record = draft(
        f"{front}T1 Scout in at Road. Gunner in at Road. Fox shoots barrel in Gate, 5, gas. {fate}"
    ).record
    assert [mistake.rule for mistake in check(record).mistakes] == mistakes


def test_a_wire_is_that_of_the_goliath_just_named():
    front = f"{_with_commandos('Fox')}goliath Beetle at Gate\nturn 1\nturn 2"
    assert (
        drafted(front, "Beetle was on Gate, so Fox snipped its wire") == "seen Beetle at Gate; Fox cut Beetle"
    )


def test_a_line_that_starts_with_a_name_and_a_colon_is_no_wrapped_prose():
    notes = "Fox: to the Gate and then all the way back to the Yard. Guard amazed\nScout: Road"
    assert drafted(f"{_with_commandos('Fox')}turn 1\nturn 2", notes).endswith("Scout move Road")


@pytest.mark.parametrize(
    ("notes", "lines"),
    [
        ("fr1 to B3\nG3 fires at fr1, 3", "fr1 move B3; de1 fire fr1 roll 3"),
        ("fr1 to B3\nA4 moves to B4\nfires at de2, 4", "fr1 move B3; fr2 move B4; fr2 fire de2 roll 4"),
        ("de3 fires at fr3, 1\nA5 dead", "de3 fire fr3 roll 1; set fr3 dead"),
        ("fr1 fires at de1, 5\nA3 to G3, range 6", "fr1 fire de1 roll 5"),
        ("de1 > G4,\nG5 > G6", "de1 move G4"),
        ("fr1\nA4 > B4", "fr1 move A4 B4"),
        ("fr1 to B3\nB3 > C3", "fr1 move B3; fr1 move C3"),
        ("A3 > B3. T3 B3 > C3. A4 > B4", "fr1 move B3; turn 3; fr1 move C3; fr2 move B4"),
        (
            "f5 arrives at A6 with a rifle\nfr1 to B3\nf5 to B6",
            "f5 arrive A6 as french with rifle; fr1 move B3; f5 move B6",
        ),
    ],
)
def test_a_man_who_goes_by_his_area_is_never_taken_for_the_last_subject(notes, lines):
    assert drafted(f"{(FIXTURES / 'ridge' / 'table.txt').read_text('utf-8')}turn 1\nturn 2", notes) == lines


def test_areas_after_a_named_man_are_offered_as_his_route_and_as_the_move_of_whoever_stands_there():
    table = (FIXTURES / "ridge" / "table.txt").read_text("utf-8")
    (left,) = draft(f"{table}T1 fr1 to B3, B4. A4 > A5\n").left
    assert {reading[0].split()[0] for reading in left.readings} == {"fr1", "fr2"}


@pytest.mark.parametrize(
    ("notes", "lines"),
    [
        ("fox in ditch shoots shed 5", "Fox move Ditch; Fox shoot Shed with pistol roll 5"),
        ("fox in at ditch puts uniform on goes shed", "Fox move Ditch; Fox wear uniform; Fox move Shed"),
        ("Fox in at Ditch; disguises herself", "Fox move Ditch; Fox wear uniform"),
        (
            "I played the Scout. Fox in at Road. I joined him in the Road. He went to the Yard",
            "Fox move Road; Scout move Road; Fox move Yard",
        ),
        (
            "Fox in at Ditch, Lab, plants TNT. T3 Fox to Ditch. Fox: boom (TNT Lab)",
            "Fox move Ditch; Fox move Lab; Fox plant tnt; turn 3; Fox move Ditch; Fox detonate Lab",
        ),
    ],
)
def test_a_commandos_first_turn_gives_his_actions_and_no_others(notes, lines):
    table = (FIXTURES / "factory" / "table.txt").read_text("utf-8")
    assert drafted(f"{table}commando Fox with pistol uniform tnt\nturn 1\nturn 2", notes) == lines


def test_she_who_is_shot_at_is_not_one_who_has_been_called_he():
    front = f"{_with_commandos('Fox')}turn 1\nScout move Road\nturn 2"
    notes = "Scout went to the Yard. He saved an action. Fox waited, and so did Scout. She was shot at (3)."
    assert drafted(front, notes).endswith("enemies shoot Fox roll 3")
