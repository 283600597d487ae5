"""A box's file, what it would check, and applying it to a stored game."""

from operator import eq, ge, le

import pytest

from adjudicator.engine.errors import UnreadableRecord
from adjudicator.services.boxes import (
    Box,
    amendment_for,
    contents_of,
    gain_between,
    most_wanted,
    numbered,
    read_box,
    wants_of,
    write_box,
)
from adjudicator.services.games import import_record, preview, record_of
from adjudicator.titles.records import check, simulate
from domain.game.ruling import Adopt
from tests.adjudicator.services.disputes.tables import MISS, disputed, ruled
from tests.games import every_game
from tests.web.box.tables import BOXES, SHADOWED, YARD, without_tables

CARDS, TABLES = read_box(BOXES["sabotage"]), read_box(BOXES["trenches"])


def applied(game, box):
    return preview(game, amendment_for(game, box))


def unchecked(game):
    return sum(step.verdict == "unchecked" for step in game.timeline.outline)


@every_game
def test_a_box_is_written_as_it_was_read_and_the_referee_takes_its_file(game):
    assert write_box(read_box(BOXES[game])) == BOXES[game]
    assert check(simulate(game, 40, 1, box=BOXES[game])).exit_status == 0


@pytest.mark.parametrize(
    ("game", "lines", "named"),
    [
        ("trenches", "Option: damage.table = d6 1-3 none 5-6 dead", "face 4"),
        ("trenches", "Option: grenade.dispersion = 0-4 stays, 2 east", "Face 2 is given twice"),
        ("trenches", "Option: move.allowance = 3\nOption: move.allowance = 4", "given twice"),
        ("trenches", "Option: log = memory", "no place in a box"),
        ("trenches", "map 3 by 3", "holds only"),
        ("trenches", "turn 1", "holds no play"),
        ("sabotage", 'card "A" waives stealth.tiel', "stealth.tiel"),
        ("sabotage", 'card "A" dice +1\ncard "a" dice -1', "1 die more, and now"),
        ("sabotage", 'card "A" of Ann dice +1\ncard "A" of Bo range +1', "owner Ann, not Bo"),
        ("sabotage", "weapon Sten dice 1\nweapon sten dice 2", "already has"),
        ("sabotage", 'card "A" of', "a piece"),
        ("sabotage", 'card "A" of "\u200b" dice +1', "printable"),
        ("sabotage", 'card "A', "never closed"),
    ],
)
def test_a_refusal_names_the_line_and_the_part_that_is_wrong(game, lines, named):
    with pytest.raises(UnreadableRecord) as refusal:
        read_box(f"Game: {game}\n{lines}")
    (error,) = refusal.value.errors
    assert error.line == 2 + lines.count("\n") and named in error.message


@pytest.mark.parametrize("box", [CARDS, TABLES], ids=["equipment", "tables"])
def test_each_grid_spells_what_it_was_filled_from(box):
    contents = contents_of(box.game)
    for grid in (*contents.tables, *contents.equipment):
        held = box.given.get(grid.name) or next(line for line in box.lines if line.startswith(grid.name))
        text = grid.text({each.key: "" for each in grid.questions()} | grid.answers(held))
        tabled = grid in contents.tables
        again = box.with_options({grid.name: text}) if tabled else box.with_lines(numbered([text]))
        assert (again.given, set(again.lines)) == (box.given, set(box.lines))


@pytest.mark.parametrize("example", ["first-time-full-box", "photo-lost-in-the-dark"])
def test_each_table_checks_the_steps_that_were_promised_for_it(store, example):
    game, box = without_tables(store, example), Box("trenches")
    entered = []
    while wants := most_wanted(wants_of(game, box)):
        want = wants[0]
        box = box.with_options({want.option: TABLES.given[want.option]})
        before, game = game, applied(game, box)
        gain = gain_between(before, game)
        assert {"": eq, "up to": le, "at least": ge}[want.bound](gain, want.gain), want
        assert unchecked(before) - unchecked(game) == gain.checked, want
        entered.append(want.option)
    assert len(entered) >= 7


def test_a_card_that_was_played_undefined_is_wanted_until_the_box_has_it(store):
    game = import_record(store, SHADOWED).game
    (want,) = wants_of(game, Box("sabotage"))
    assert (want.title, want.gain, want.waives) == ("Shadow", (1, 0), ("stealth.tile",))
    assert wants_of(game, CARDS) == []
    assert gain_between(game, applied(game, CARDS)) == (1, 0)


def test_a_box_replaces_the_games_older_copy_and_leaves_the_rest(store):
    own = "Option: weapon.range = 2\nweapon Carbine dice 1\nterrain Depot"
    record = SHADOWED.replace("terrain Depot", own).replace("turn 1", 'card "shadow" dice +1\nturn 1')
    game = applied(import_record(store, record).game, CARDS)
    position = game.position(0)
    assert game.given == {"weapon.range": "2", **CARDS.given}
    assert list(position.cards.values()) == [card for card in CARDS.cards if card.owner != "Sniper"]
    assert position.weapons["Carbine"].dice == 2
    assert amendment_for(game, CARDS) is None
    assert check(record_of(game)).steps == [step.judgement for step in game.timeline][1:]


@pytest.mark.parametrize(("effect", "steps"), [("move costs 0", 4), ("move costs 2", 3)])
def test_a_card_defined_during_play_moves_to_the_set_up_only_if_the_box_differs(store, effect, steps):
    played = 'turn 1\nevent north\ncard "Dash" move costs 0\nScout move Yard card "Dash"'
    game = import_record(store, f"Game: sabotage\n{YARD}{played}").game
    box = Box("sabotage").with_lines(numbered(["item Rope", f'card "Dash" {effect}']))
    after = applied(game, box)
    assert (after.timeline.last, list(after.position().cards.values())) == (steps, box.cards)


def test_a_box_does_not_overturn_a_ruling(store):
    game = ruled(store, disputed(store, MISS, 3), Adopt("melee.tie", "both", whole_game=True))
    assert amendment_for(game, Box("trenches", given={"melee.tie": "nothing"})) is None
