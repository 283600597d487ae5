"""What a set-up refuses, and how much it takes."""

import pytest

from adjudicator.engine import limits
from adjudicator.titles.records import check
from adjudicator.titles.sabotage import RULESET

TILES = "tile Gate small outdoor; tile Yard small outdoor; "


def report_of(lines):
    return check("Game: sabotage\n" + lines.replace("; ", "\n"))


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("tile Hut tiny indoor", "a tile's size"),
        ("tile Hut small", "indoor or outdoor"),
        ("tile Hut small indoor spaces 100", "the number of spaces"),
        ("tile Hut small indoor at 100 1", "the column"),
        ("tile Hut small indoor at -100 1", "the column"),
        ("tile Hut small indoor at 1 100", "the row"),
        ("tile Hut small indoor at 1 -100", "the row"),
        ("tile cost small indoor", "cost"),
        ("tile Gate small indoor", "Gate"),
        ("terrain Terrain", "Terrain"),
        ("link Gate east Gate", "itself"),
        ("link Gate up Yard", "a direction"),
        ("link Gate east Yard door", "open or locked"),
        ("link neighbour", "neighbours"),
        ("link Gat east Yard", "Gate"),
        ("link neighbours", "COLUMN ROW"),
        ("commando hit", "hit"),
        ("commando Scout with axe", "an item or a declared weapon"),
        ("enemy guard at Gate", "a kind of enemy"),
        ("enemy guard mauser", "“at” and a tile"),
        ("enemy guard mauser dice 0 at Gate", "the number of dice"),
        (f"enemy guard mauser dice {limits.DICE + 1} at Gate", "the number of dice"),
        ("barrel drum Gate", "“at” and a tile"),
        ("weapon colt", "“dice” and their number"),
        (f"weapon colt dice {limits.DICE + 1}", "the number of dice"),
        (f"weapon colt dice 1 range {limits.TILES + 1}", "the range in tiles"),
        ("weapon tnt dice 1", "tnt"),
        ("weapon visible dice 1", "visible"),
        ("item bombardment", "bombardment"),
        ("item visible", "visible"),
        ("comando Scout", "commando"),
        ("comando Scout", "a set-up word"),
        ("gas Gate", "“at” and a tile"),
        ("door Gate Yard ajar", "open or locked"),
        ("result draw", "a result"),
        ("turn 1; dismantle Terrain; terrain Pier; dismantle Pier; tile Hut small indoor", "dismantled"),
    ],
)
def test_a_line_is_refused_with_its_reason(line, reason):
    assert reason in report_of(TILES + line).errors[0].message


@pytest.mark.parametrize(
    ("line", "most"),
    [
        ("terrain t{}", limits.TILES),
        ("tile t{} small indoor", limits.TILES),
        ("weapon w{} dice 1", limits.PIECES),
        ("item i{}", limits.PIECES),
        ("commando c{}", limits.PIECES),
    ],
)
def test_one_more_than_the_limit_is_refused(line, most):
    errors = report_of("; ".join(map(line.format, range(most + 1)))).errors
    assert [(error.line, f"at most {most:,}" in error.message) for error in errors] == [(most + 2, True)]


@pytest.mark.parametrize(
    "line",
    [
        "weapon colt dice 0",
        "weapon colt dice 2 silent range 0",
        "tile Hut large indoor spaces 0 at -99 99",
        "link Gate north Yard wall",
        "link Gate west Yard door open",
        "entrance at Gate barricaded",
        "trapdoor at Gate locked",
        "tnt at Gate planted",
        "smoke at Gate unused",
        "commando Scout at Gate visible masked with tnt tnt",
        "enemy guard mp40 masked sentry dice 3 at Gate",
        "goliath g1 at Gate",
        "escort Agent at Gate masked",
        "objective dam at Gate protect",
    ],
)
def test_a_position_is_described_by_the_line_that_set_it_up(line):
    timeline = report_of(TILES + line).timeline
    assert line in RULESET.describe(timeline.position(0))


def test_past_thirty_a_nameless_token_takes_the_name_of_one_that_has_left():
    tokens = "enemy mp40 at Gate; mp40-1 eliminated" + "; enemy mauser at Gate" * 29 + "; mauser-7 eliminated"
    position = report_of(TILES + tokens + "; enemy mauser at Yard" * 3).timeline.position(0)
    assert position.tiles["Yard"].pieces == ["mauser-30", "mauser-7", "mauser-31"]
