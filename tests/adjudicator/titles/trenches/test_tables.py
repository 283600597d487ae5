"""An owner's tables: how they are read, refused and spelled, and the routes that they price."""

import pytest

from adjudicator.engine.errors import Unreadable
from adjudicator.titles.trenches import RULESET, routes
from adjudicator.titles.trenches.tables import TABLES, DamageTable, Grid
from tests.adjudicator.titles.trenches.records import record, referees

read = RULESET.catalogue.read_option


@pytest.mark.parametrize(
    ("typed", "canonical"),
    [
        ("move.allowance = 3+", "3"),
        ("move.allowance = Wounded: 1; 3", "3, wounded 1"),
        ("move.cost = trunks blocked gas wire 2", "wire 2, trunk blocked, gas 2"),
        ("move.cost = none", "none"),
        ("fire.blocked-by = men and trunks", "man trunk"),
        ("fire.modifier = firer wounded −1 target in trench -1", "target trench -1, firer wounded -1"),
        ("fire.modifier = target moved 1, past gas -2", "target moved +1, past gas -2"),
        (
            "grenade.dispersion = 10 stays 1 northeast 2 - 3 south south 4 west",
            "0 stays, 1 north-east, 2-3 south-south, 4 west",
        ),
        (
            "event.table = 0–6 “All quiet”, 7 Heavy rain, 8 9 “Gas!” places gas",
            '0-6 "All quiet", 7 "Heavy rain", 8-9 "Gas!" gas',
        ),
        ("damage.table = D6: 4 - 6 out, 1-3 none", "d6 4-6 out 1-3 none"),
    ],
)
def test_a_table_is_read_as_people_type_it(typed, canonical):
    name, value = read(typed)
    assert value == canonical == read(f"{name} = {value}")[1]


@pytest.mark.parametrize(
    ("typed", "named"),
    [
        ("move.allowance = wounded 1", "unhurt"),
        ("move.allowance = 0", "0 cannot be an allowance"),
        ("move.allowance =", "stops short"),
        ("move.cost = wier 2", "Did you mean wire"),
        ("move.cost = wire 2, wire blocked", "“wire” is given twice"),
        ("move.cost = wire", "the cost of wire"),
        ("fire.blocked-by = plane", "“plane”"),
        ("fire.modifier = trench -1", "target, firer or past"),
        ("fire.modifier = past wounded -1", "“wounded”"),
        ("grenade.dispersion = 0 stays, 1 north, 2 east, 4 west", "face 3"),
        ("grenade.dispersion = 0-5 north", "no row for 5"),
        ("grenade.dispersion = 0-4 up", "“up”"),
        ('event.table = 0-7 "Nothing", 7-9 "Shell"', "Face 7 is given twice"),
        ('event.table = 0-9 "Bang" shel', "Did you mean shell"),
        ('event.table = 9-0 "Nothing"', "backwards"),
        ("damage.table = d6 1-5 none", "face 6"),
        ("damage.table = d6 1-6 none; d6 1-6 out", "two parts"),
        ("damage.table = sword d6 1-6 out", "“sword”"),
    ],
)
def test_a_bad_table_is_refused_with_the_part_that_is_wrong(typed, named):
    with pytest.raises(Unreadable, match=f"^{typed.split()[0]}: .*{named}"):
        read(typed)


@pytest.mark.parametrize("table", TABLES)
def test_a_table_is_made_again_from_its_rows(table):
    parsed = table.parse(table.example)
    assert str(parsed) == table.canonical(table.example)
    if isinstance(parsed, Grid):
        assert str(table({row.key: row.value for row in parsed.rows()})) == table.example
        for pick in (1, -1):
            tapped = str(table({row.key: row.values[pick] for row in table().rows()}))
            assert str(table.parse(tapped)) == tapped
    else:
        assert str(DamageTable(parsed.columns)) == str(parsed)


def going(*setup, costs):
    headers = ["Option: move.allowance = 3", f"Option: move.cost = {costs}"]
    referee = next(referees(record("french fr1 at A3", *setup, headers=headers)))
    return referee.position, referee.options, referee.position.men["fr1"]


@pytest.mark.parametrize(
    ("setup", "costs", "goal", "route"),
    [
        (["wire at C3"], "none", "C4", (("B3", "B4", "C4"), 3, ())),
        (["wire at B3"], "wire 2", "C3", (("B3", "C3"), 3, ())),
        (["wire at B2 B3"], "wire 4", "C3", (("A4", "B4", "C4", "C3"), 4, ())),
        (["wire at B3", "gas at B3"], "wire 2, gas 3", "B3", (("B3",), 3, ())),
        (["trunk at B1-B12"], "trunk blocked", "C3", (("B3", "C3"), 2, ("B3",))),
    ],
)
def test_the_cheapest_route(setup, costs, goal, route):
    assert routes.cheapest(*going(*setup, costs=costs), goal) == route


def test_the_reach_of_a_move():
    reach = routes.reach(*going("wire at B3", "german de1 at A2", costs="wire 2, man blocked"))
    costs = {"A4": 1, "A5": 2, "A6": 3, "B2": 3, "B3": 2, "B4": 2, "B5": 3, "C3": 3, "C4": 3}
    assert {area: route.cost for area, route in reach.items()} == costs
