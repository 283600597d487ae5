"""One mistake counts once, and a legal step names what was not checked."""

import pytest

from tests.adjudicator.titles.trenches.records import BOX, judged

MEN = (
    "french fr1 at E5 with rifle grenade launcher",
    "french fr2 at E7",
    "german de1 at G5 with mp18",
    "gas at E8",
)


@pytest.mark.parametrize(
    ("lines", "mistakes"),
    [
        ("fr1 fire de1 roll 1;" * 4, [(4, "fire.rate", "fr1", [5])]),
        ("fr1 move F5; fr1 fire de1 roll 1; fr1 fire de1 roll 1", [(3, "action.one", "fr1", [4])]),
        ("fr1 prime; fr1 launch G5 roll 6 ammo 5; fr1 fire de1 roll 1", [(4, "launcher.rate", "fr1", [])]),
        # The printed rule is broken whether or not the assumed one holds.
        (
            "fr1 move F5" + "; fr1 fire de1 roll 1" * 3,
            [(3, "action.one", "fr1", [4, 5]), (5, "fire.rate", "fr1", [])],
        ),
        ("fr2 move E6 E5 E4 E3; fr2 move E2", [(2, "move.allowance", "fr2", [3])]),
        (
            "fr2 move F8; turn 4; fr2 move G9",
            [(2, "move.adjacent", "fr2", []), (4, "move.adjacent", "fr2", [])],
        ),
        ("fr2 prime; turn 4; fr2 prime", [(2, "equipment.held", "fr2", [4])]),
        # A grenade is used up however it was thrown.
        (
            "fr1 throw G5 roll 6; turn 4; fr1 prime",
            [(2, "grenade.prime", "fr1", []), (4, "equipment.held", "fr1", [])],
        ),
        (
            "fr1 prime; fr1 throw G5 roll 7"
            + "".join(f"; turn {n}; fr1 prime; fr1 throw G5 roll 7" for n in (4, 5)),
            [(5, "equipment.held", "fr1", [6, 8, 9])],
        ),
        # A shot too many misses as any other does.
        (
            "fr1 fire de1 roll 1;" * 3 + "set de1 dead",
            [(4, "fire.rate", "fr1", []), (5, "fire.table", "", [])],
        ),
        # The fight was given to the loser.
        (
            "fr1 move F5; turn 4; fr1 fight de1 roll 1 vs 8; set de1 out; turn 5; fr1 move G5",
            [(5, "melee.damage", "", [7])],
        ),
        ("end; fr1 move F5; fr2 move F7", [(3, "turn.order", "fr1", [4])]),
        ("gas E8 roll 3; fr1 move F5", [(2, "gas.flee", "fr2", [3])]),
        (
            "reinforcements roll 0; fr3 arrive A1 as french; fr4 arrive A2 as french",
            [(3, "reinforce.roll", "fr3", [4])],
        ),
        (
            "de1 burst fr1 roll 1 1 1 1 ammo 0 5 5 5; turn 4; de1 fire fr1 roll 1 ammo 5;"
            "turn 5; de1 fire fr1 roll 1 ammo 5",
            [(4, "fire.ready", "de1", [6])],
        ),
    ],
)
def test_what_follows_from_a_mistake_is_folded_under_it(lines, mistakes):
    report = judged(*MEN, "turn 3", *lines.split(";"), headers=["Option: move.allowance = 3"])
    assert [(m.step, m.rule, m.piece, m.later) for m in report.mistakes] == mistakes


@pytest.mark.parametrize(
    ("line", "unheld"),
    [
        ("fr1 move D5 C5 B5 A5 A4 A3", {"move.allowance", "map.obstacles"}),
        ("fr1 fire de1 roll 1", {"fire.modifier", "map.obstacles"}),
        ("fr1 fire de1 roll 6", {"fire.modifier", "map.obstacles", "damage.table"}),
        ("us1 fire de1 roll 1 ammo 5", {"fire.modifier", "trenchgun.symbol"}),
    ],
)
def test_a_legal_step_names_what_was_not_checked(line, unheld):
    step = judged(*MEN, "american us1 at H5 with trenchgun", "turn 3", line).steps[-1]
    assert (step.verdict, set(step.unheld)) == ("legal", unheld)


def test_with_a_full_box_nothing_of_a_move_or_a_shot_is_left_unchecked():
    headers = [f"Option: {name} = {value}" for name, value in BOX.items()]
    report = judged(*MEN, "turn 3", "fr2 move F7", "fr1 fire de1 roll 6 damage 9", headers=headers)
    assert [(step.verdict, step.unheld) for step in report.steps] == [("legal", ())] * 3
