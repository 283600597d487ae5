"""What a step says of itself: its dice, the reasons in its findings, and the readings that it rests on."""

import pytest

from tests.adjudicator.titles.trenches.records import BOX, judged

MEN = (
    "french fr1 at E5 with rifle grenade",
    "french fr2 at F5 with flamethrower",
    "american us1 at G3 with trenchgun",
    "german de1 at G5 with mp18",
    "fr1 primed",
    "gas at B9",
)
BOXED = [f"Option: {name} = {value}" for name, value in BOX.items()]


def last(lines, headers=()):
    return judged(*MEN, "turn 3", *lines.split(";"), headers=headers).steps[-1]


@pytest.mark.parametrize(
    ("lines", "rolls"),
    [
        ("reinforcements roll 2", [("reinforcements", 10, None)]),
        ("gas B9 roll 2", [("gas drift", 10, None)]),
        ("event roll 8 at G5 damage 10", [("event", 10, None), ("damage", 10, None)]),
        ("de1 fire fr2 roll 1 ammo 1", [("to hit", 6, 2), ("ammunition", 10, 1)]),
        ("de1 burst fr2 roll 1 1 1 1 ammo 2 2 2 2", [("burst", 6, 2), ("jam", 10, 2)]),
        ("fr1 throw G5 roll 10 damage 10", [("grenade", 10, 5), ("damage", 10, None)]),
        ("fr2 fight de1 roll 3 vs 3", [("hand to hand", 10, None)] * 2),
        ("fr2 fire de1 roll 6; set de1 dead roll 10", [("damage", 10, None)]),
        ("de1 throwback B2", []),
    ],
)
def test_each_roll_has_its_die_and_the_face_that_it_needs(lines, rolls):
    step = last(lines, [header for header in BOXED if "blast" not in header])
    assert [(roll.purpose, roll.sides, roll.needed) for roll in step.rolls] == rolls
    assert not any(roll.sides_assumed for roll in step.rolls)


@pytest.mark.parametrize("lines", ["fr2 fire de1 roll 6 damage 3", "fr2 fire de1 roll 6; set de1 out roll 3"])
def test_with_no_table_the_damage_die_is_taken_for_a_d10(lines):
    roll = last(lines).rolls[-1]
    assert (roll.sides, roll.sides_assumed) == (10, True)


@pytest.mark.parametrize(
    ("lines", "headers", "told"),
    [
        ("fr1 fire de1 roll 1", (), "The shot passes fr2 in F5"),
        ("fr1 fire de1 roll 1", BOXED, "The shot cannot pass fr2 in F5."),
        ("fr2 fire de1 roll 1 modifier 1", BOXED, "The modifier is -1 (target trench -1), not +1."),
        ("fr2 fire de1 roll 1", (), "The 1 misses de1: it takes 2 or more. (reading: flamethrower.die = d6)"),
        ("de1 burst fr2 roll 1 1 6 1 ammo 5 5 5 5", (), "Die 3, a 6, hits fr2"),
        ("de1 burst fr2 roll 6 6 1 1 ammo 5 5 5 5 damage 9 9 9", BOXED, "has 2 hits and 3 dice"),
        ("de1 burst fr2 roll 1 1 ammo 5 5", (), "A burst takes 4 D6"),
        ("de1 burst fr2 roll 1 1 1 1 ammo 5 5", (), "takes 4 D10, and the record shows 2 dice"),
        ("de1 fire fr2 roll 1", (), "takes 1 D10, and the record shows none"),
        ("fr1 throw G5", (), "A grenade takes 1 D10"),
        ("gas B9", (), "A gas counter takes 1 D10"),
        ("reinforcements roll 1 1", (), "takes 1 D10"),
        ("fr2 fight de1 roll 1 1 vs 1", (), "fr2 is unhurt, so his roll takes 1 D10"),
        ("fr1 throw H5 roll 9", (), "A grenade is thrown 1 or 2 areas, and H5 is 3 away."),
        ("fr1 launch G5 roll 9 ammo 5; fr1 launch G5", (), "has already launched a grenade"),
        ("fr1 throw G5 roll 1; turn 4", (), "The grenade aimed at G5 is spent."),
        ("fr1 throw G5 roll 1 lands G6; turn 4", (), "The grenade in G6 is spent."),
        ("reinforcements roll 2; event roll 1", (), "The roll allowed 2 men, and none came."),
        ("fr3 arrive A1 as french; fr4 arrive A1 as french", (), "fr3 is there"),
        ("event roll 1 gas at B2", (), "The event is “gas”."),
        ("fr1 move F4 F3 F2", BOXED, "fr1's move costs 4 in this turn, and he has 3."),
        ("gap; turn 4; seen fr1 at E5; fr1 move E4 E3 E2", BOXED, "If fr1 was wounded, fr1 moved too far."),
        ("gap; seen fr2 at F5; fr2 fight de1 roll 1 2 vs 5", (), "If fr2 was unhurt, he rolled the wrong"),
        ("fr1 exit", ["Scenario: first-time"], "it is not an exit area"),
        ("turn 4; fr1 move ? B8", BOXED, "costs 6"),
    ],
)
def test_a_step_tells_its_reasons(lines, headers, told):
    step = last(lines, headers)
    assert told in " ".join([*(one.message for one in step.findings), *(one.text for one in step.effects)])


@pytest.mark.parametrize(
    ("lines", "unheld"),
    [
        ("fr1 throw G5 roll 9", {"grenade.blast", "damage.table"}),
        ("fr1 throw D5 roll 9", {"grenade.blast"}),
        ("fr2 fire de1 roll ?", {"fire.modifier", "damage.table"}),
        ("fr3 arrive A1 as french", {"reinforce.bowl"}),
        ("set gas at E5; fr1 flee E4", {"gas.safest"}),
    ],
)
def test_what_is_not_held_is_named(lines, unheld):
    assert set(last(lines).unheld) == unheld


@pytest.mark.parametrize(("face", "unheld"), [(1, ()), (9, ("event.table",))])
def test_an_event_with_only_a_title_has_no_effect_that_we_check(face, unheld):
    assert last(f"event roll {face}", ['Option: event.table = 0-8 "Nothing", 9 "Rain"']).unheld == unheld


@pytest.mark.parametrize(("area", "rests"), [("C5", False), ("B5", True), ("A4", True), ("A1", False)])
def test_a_photograph_rests_on_the_reading_only_between_two_and_four_areas(area, rests):
    step = judged(
        f"raider ra1 at {area}", "plane at D5", "turn 2", "ra1 photo", headers=["Scenario: photo"]
    ).steps[-1]
    assert any(one.options for one in (*step.effects, *step.findings)) == rests


@pytest.mark.parametrize(("aim", "rests"), [("I5", False), ("J5", True)])
def test_a_launch_rests_on_the_reading_only_beyond_four_areas(aim, rests):
    step = last(f"fr1 launch {aim} roll 9 ammo 5", ["Option: launcher.range = rifle"])
    assert any("launcher.range" in effect.options for effect in step.effects) == rests
