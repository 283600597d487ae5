"""What each tool does to a draft's text."""

import re
from contextlib import suppress
from dataclasses import replace
from html import unescape
from random import Random

import pytest

from adjudicator.engine.errors import Refused
from adjudicator.services.boxes.drafts import Draft, from_record, from_step
from adjudicator.titles.examples import examples
from tests.games import every_game, stored
from web.drawing.editor import Target
from web.drawing.fields import read_fields
from web.drawing.view import Scene
from web.setup.editing import fill_sheet, use_tool
from web.titles import editor_of

TWO_TILES = """terrain Yard
tile Gate small outdoor at 0 0
tile Lane small outdoor at 1 0
link Gate east Lane door locked
nest at Lane
commando Scout at Lane
enemy Guard mauser at Lane"""
NAMES = [
    "",
    "Café d'Or",
    'a "b" # c',
    "<b>",
    "turn",
    "T1",
    "t2",
    "fr1",
    "at",
    "mauser",
    "Gun-1",
    "?",
    "x" * 99,
]


def target(words):
    return Target(*words.split(" ", 1))


def tapped(draft, tool, *targets, **values):
    return use_tool(draft, tool, list(map(target, targets)), values).draft


def filled(draft, whose, values):
    return fill_sheet(draft, target(whose), values).draft


def added(before, after):
    return [line for line in after.text.splitlines() if line not in before.text.splitlines()]


@pytest.fixture
def yard():
    return Draft("sabotage", TWO_TILES)


@pytest.fixture
def field():
    return Draft("trenches", "map 4 by 4\nblue A1-A2\nwire at A1\nfrench fr1 at A1 with rifle")


def test_a_new_tile_links_to_every_neighbour_and_keeps_the_doors(yard):
    grown = tapped(tapped(yard, "small", "cell north Gate"), "large", "cell north Lane", indoor="1")
    tiles = grown.position().tiles
    assert (tiles["T2"].size, tiles["T2"].indoor) == ("large", True)
    assert {name: link.direction for name, link in tiles["T2"].links.items()} == {
        "Lane": "south",
        "T1": "west",
    }
    assert tiles["Gate"].links["Lane"].barrier == "locked"


@pytest.mark.parametrize(
    ("tool", "targets", "lines"),
    [
        ("wall", ["edge east Gate"], ["link Gate east Lane wall"]),
        ("open-door", ["edge east Gate"], ["link Gate east Lane door open"]),
        ("way", ["edge east Gate"], ["link Gate east Lane"]),
        ("commando", ["off-board"], ["commando Commando-1"]),
        ("escort", ["place Gate"], ["escort Escort-1 at Gate"]),
        ("goliath", ["place Gate"], ["goliath goliath-1 at Gate"]),
        ("barrel", ["place Gate"], ["barrel barrel-1 at Gate"]),
        ("switch", ["place Gate"], ["switch at Gate"]),
        ("item", ["place Gate"], ["panzerfaust at Gate"]),
        ("terrain", [], ["terrain Terrain-1"]),
        ("move", ["piece Scout", "off-board"], ["commando Scout"]),
        (
            "move",
            ["place Gate", "cell south Lane"],
            ["tile Gate small outdoor at 1 1", "link Gate north Lane"],
        ),
    ],
)
def test_a_tool_writes_its_line(yard, tool, targets, lines):
    assert added(yard, tapped(yard, tool, *targets)) == lines


def test_erasing_takes_the_tokens_then_the_tile_and_spares_its_commando(yard):
    once = tapped(yard, "erase", "place Lane")
    assert once.text == TWO_TILES.replace("nest at Lane\n", "")
    assert (
        tapped(once, "erase", "place Lane").text
        == "terrain Yard\ntile Gate small outdoor at 0 0\ncommando Scout"
    )


def test_renaming_carries_all_that_names_the_thing(yard):
    renamed = filled(filled(yard, "place Lane", {"name": "Back lane"}), "terrain Yard", {"name": "Depot"})
    assert renamed.text == TWO_TILES.replace("Lane", '"Back lane"').replace("Yard", "Depot")


@pytest.mark.parametrize("name", ["Gate", "gate", "Scout", "turn", " "])
def test_a_name_that_is_taken_or_would_not_read_is_refused(yard, name):
    with pytest.raises(Refused):
        filled(yard, "place Lane", {"name": name})


def test_a_commando_is_armed_and_equipped(yard):
    values = {"weapon-0": "Pistol", "dice-0": "1", "silent-0": "1", "item:grenade": "2", "item:crowbar": "1"}
    assert added(yard, filled(yard, "piece Scout", values)) == [
        "weapon Pistol dice 1 silent",
        "commando Scout at Lane with Pistol crowbar grenade grenade",
    ]


def test_arming_one_commando_never_changes_the_weapon_of_another(yard):
    armed = filled(yard, "piece Scout", {"weapon-0": "Pistol", "dice-0": "1"})
    with pytest.raises(Refused, match="different weapon"):
        filled(
            tapped(armed, "commando", "off-board"), "piece Commando-1", {"weapon-0": "pistol", "dice-0": "3"}
        )


def test_paint_goes_on_comes_off_and_red_replaces_blue(field):
    assert added(field, tapped(field, "blue", "place A2", "place A3")) == ["blue A1-A3"]
    assert added(field, tapped(field, "blue", "place A2")) == ["blue A1"]
    assert added(field, tapped(field, "red", "place A2")) == ["blue A1", "red A2"]


def test_a_drag_places_a_man_in_each_free_area(field):
    manned = tapped(field, "french", "place A1", "place A2", weapon="pistol", rank="officer")
    assert added(field, manned) == ["french fr2 officer at A2 with pistol"]


def test_erasing_an_area_takes_one_layer_at_a_time(field):
    for left in ("map 4 by 4\nblue A1-A2\nwire at A1", "map 4 by 4\nblue A1-A2", "map 4 by 4\nblue A2"):
        field = tapped(field, "erase", "place A1")
        assert field.text == left


def test_a_map_shrinks_past_paint_but_not_past_a_man(field):
    assert added(field, filled(field, "map", {"rows": "1"})) == ["map 4 by 1", "blue A1"]
    with pytest.raises(Refused, match="fr1 in D4"):
        filled(tapped(field, "move", "piece fr1", "place D4"), "map", {"rows": "1"})


def test_a_scenario_s_findings_are_known_before_the_start(field):
    rules = {finding.rule for finding in Draft("trenches", field.text, "first-time").findings()}
    assert (rules, field.findings()) == ({"setup.german", "setup.markers", "first.setup"}, ())


def on_the_board(draft, tool):
    board = editor_of(draft.game).board(Scene(draft.report.timeline, 0, draft.report.options), tool)
    tags = (dict(re.findall(r'data-(kind|target)="([^"]*)"', tag)) for tag in str(board).split("<"))
    return [Target(tag["kind"], unescape(tag["target"])) for tag in tags if tag]


def any_values(fields, chance):
    answers = {"tick": ["", "1"], "text": NAMES}
    return {
        each.name: chance.choice(answers.get(each.kind) or [value for value, _ in each.choices])
        for each in fields
        if chance.random() < 0.5
    }


def any_tap(draft, chance):
    """Without the last check of `use_tool`, a tool that wrote a bad line would pass for a refusal."""
    editor = editor_of(draft.game)
    tool = chance.choice([*editor.tools.values(), editor.tools["edit"]])
    offered = on_the_board(draft, tool)
    pools = [[each for each in offered if each.kind in kinds] for kinds in (tool.takes, tool.then) if kinds]
    if not all(pools):
        return draft
    targets = [chance.choice(pool) for pool in pools * (chance.randint(1, 3) if tool.paints else 1)]
    position = draft.position()
    with suppress(Refused):
        done = tool.use(position, targets, read_fields(tool.fields, any_values(tool.fields, chance)))
        draft = replace(draft, text="\n".join(draft.ruleset.describe(position)))
        assert draft.report.errors == [], (tool.name, targets)
        if done.ask:
            values = any_values(editor.sheet(draft.position(), done.ask).fields, chance)
            draft = fill_sheet(draft, done.ask, values).draft
    return draft


@every_game
@pytest.mark.parametrize("seed", range(3))
def test_any_taps_on_any_beginning_give_a_readable_set_up(store, game, seed):
    chance = Random(seed)
    example = next(each for each in examples() if each.game == game)
    beginnings = (
        Draft(game, editor_of(game).blank),
        from_record(example.text),
        from_step(stored(store, game), 100),
    )
    draft, texts = beginnings[seed], set()
    for _ in range(120):
        draft = any_tap(draft, chance)
        texts.add(draft.text)
        draft.findings()
    assert len(texts) > 30
