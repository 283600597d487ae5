"""Every cell of the fire table on every face, against the table as the rulebook prints it."""

import pytest

from tests.adjudicator.titles.trenches.records import judged

_ = None
# The face needed at 0 to 7 areas.
TABLE = {
    "pistol": (4, 2, 3, 4, _, _, _, _),
    "trenchgun": (4, 2, 3, 4, _, _, _, _),
    "mp18": (4, 2, 3, 4, _, _, _, _),
    "rifle": (_, 2, 3, 4, 5, 6, 6, 6),
    "machinegun": (_, 2, 3, 4, 5, 6, 6, 6),
    "chauchat": (_, 2, 3, 4, 5, 6, 6, 6),
    "flamethrower": (_, 2, 2, 2, 2, _, _, _),
    "flamethrower alone": (_, 5, 5, 5, 5, _, _, _),
}
GRENADES = {
    ("throw", "grenade"): (_, 5, 5, _, _, _, _, _),
    ("throw", "bag"): (_, 5, _, _, _, _, _, _),
    ("launch", "grenade"): (_, 5, 5, 5, 5, _, _, _),
}
AREAS = ("A5", "B5", "C5", "D5", "E5", "F5", "G5", "H5")
D6, D10 = range(1, 7), range(10)


def fire(weapon, distance, line, hits, headers=()):
    needed = TABLE[weapon][distance]
    judged(
        f"french fr1 at A5 with {weapon.split()[0]}",
        f"german de1 at {AREAS[distance]}",
        "turn 3",
        line,
        "expect legal" if needed else "expect illegal fire.range",
        f"expect de1 hits {hits(needed) if needed else 0}",
        headers=headers,
    )


@pytest.mark.parametrize("distance", range(8))
@pytest.mark.parametrize("weapon", TABLE)
def test_a_shot(weapon, distance):
    for face in D6:
        line = f"fr1 fire de1 with {weapon} roll {face} ammo 5"
        fire(weapon, distance, line, lambda needed, face=face: int(face >= needed))


@pytest.mark.parametrize("distance", range(8))
@pytest.mark.parametrize("weapon", ["flamethrower", "flamethrower alone"])
def test_the_flamethrower_on_a_d10(weapon, distance):
    for face in D10:
        line = f"fr1 fire de1 with {weapon} roll {face}"
        headers = ["Option: flamethrower.die = d10"]
        fire(weapon, distance, line, lambda needed, face=face: int(face >= needed), headers)


@pytest.mark.parametrize("distance", range(8))
def test_a_burst(distance):
    for face in D6:
        line = f"fr1 burst de1 roll {face} {face} {face} {face} ammo 2 5 7 9"
        fire("mp18", distance, line, lambda needed, face=face: 4 * (face >= needed))


@pytest.mark.parametrize("face", D10)
def test_a_burst_jams_on_0_or_1(face):
    judged(
        "german de1 at G5 with mp18",
        "french fr1 at E5",
        "turn 3",
        f"de1 burst fr1 roll 6 6 6 6 ammo 5 5 {face} 5",
        "expect fr1 hits 4",
        "expect de1 jammed" if face in (0, 1) else "expect not de1 jammed",
        "expect not de1 empty",
    )


@pytest.mark.parametrize("distance", range(8))
@pytest.mark.parametrize(("verb", "item"), GRENADES)
def test_a_grenade(verb, item, distance):
    aim, in_range = AREAS[distance], GRENADES[verb, item][distance]
    for face in D10:
        verdict = "legal" if face >= 5 else "unchecked grenade.dispersion"
        judged(
            f"french fr1 at A5 with rifle, {item}",
            "turn 3",
            f"fr1 prime {item}",
            f"fr1 {verb} {aim} roll {face}{' ammo 5' * (verb == 'launch')}",
            f"expect {verdict if in_range else 'illegal grenade.range'}",
            f"expect {'' if face >= 5 else 'not '}grenade at {aim}",
        )
