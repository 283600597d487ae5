"""What holds for the board, panel and legend of every game."""

from pathlib import Path
from random import Random
from xml.etree import ElementTree

import pytest

import web
from adjudicator.engine.notation.spelling import quote
from adjudicator.engine.notation.words import Words
from adjudicator.engine.referee import Referee
from adjudicator.titles import ruleset_of
from adjudicator.titles.examples import examples
from adjudicator.titles.examples import questions as quick_questions
from adjudicator.titles.records import check
from domain.core.judgement import Judgement
from domain.game.step import SETUP_ID, LoggedStep
from domain.game.timeline import Timeline
from tests.cases import case_files
from tests.games import every_game, simulated
from tests.web.titles.scenes import board, having, panel, questions, scenes, target, words
from web.drawing.shapes import shortened, text_width
from web.drawing.view import Scene
from web.titles import view_of

# A set-up and a step, in which everything that has a name is called NAME with a digit.
NAMED = {
    "sabotage": """terrain NAME1
        tile NAME2 small indoor
        tile NAME3 large outdoor
        link NAME2 east NAME3 door locked
        weapon NAME4 dice 1
        commando NAME0 at NAME2 with NAME4
        objective NAME5 at NAME3
        NAME4 at NAME3
        gas at NAME3
        turn 1
        NAME0 shoot NAME3 with NAME4 roll 1""",
    "trenches": """Scenario: first-time
        map 3 by 3
        french NAME0 at A1 with rifle
        german NAME1 at C1
        turn 3
        NAME0 fire NAME1 roll 6
        set NAME1 dead""",
}


def assert_keeps_the_contract(scene):
    game = scene.timeline.game
    drawn = board(scene)
    referee = Referee(ruleset_of(game), scene.options, scene.position)
    for tree in (drawn, panel(scene)):
        assert not tree.findall(".//*[@id]") + tree.findall(".//*[@style]") + tree.findall(".//script")
        for question in questions(tree):
            referee.claim(Words(question))
    targets = drawn.findall(".//*[@data-target]")
    assert all(node.get("data-kind") in ("piece", "place") and node.findtext("title") for node in targets)
    assert len({(node.get("data-kind"), node.get("data-target")) for node in targets}) == len(targets)
    assert all(svg.get("aria-label") for svg in having(drawn, "art"))


@every_game
def test_every_step_of_every_case_is_drawn(game):
    readable = [record for record in map(Path.read_bytes, case_files(game)) if not check(record).errors]
    assert readable
    for record in readable:
        for scene in scenes(record):
            assert_keeps_the_contract(scene)


@pytest.mark.parametrize("example", [*examples(), *quick_questions()], ids=lambda example: example.id)
def test_every_step_of_an_example_is_drawn(example):
    for scene in scenes(example.text):
        assert_keeps_the_contract(scene)


@every_game
def test_a_simulated_game_is_drawn_without_the_board_jumping(game):
    views = set()
    for scene in scenes(simulated(game)):
        assert_keeps_the_contract(scene)
        views.add(tuple(svg.get("viewBox") for svg in having(board(scene), "art")))
    assert len(views) == 1


@every_game
def test_whatever_can_be_chosen_can_be_tapped(game):
    for scene in scenes(simulated(game))[::4]:
        tappable = {node.get("data-target") for tree in (board(scene), panel(scene)) for node in tree.iter()}
        for choice in ruleset_of(game).choices(scene.position, scene.options):
            assert {choice.actor, choice.target} - {""} <= tappable


@every_game
@pytest.mark.parametrize("name", ['<script>"&amp;', "' onload='x", "{0} {x} %s", "偵察兵 é", "W" * 30])
def test_names_stay_text(game, name):
    record = NAMED[game]
    for digit in "012345":
        record = record.replace(f"NAME{digit}", quote(name + digit))
    scene = scenes(f"Game: {game}\n{record}")[-1]
    assert_keeps_the_contract(scene)
    assert target(board(scene), name + "0").findtext("title").startswith(name + "0")
    assert name + "0" in words(panel(scene))


@every_game
def test_a_set_up_is_drawn_at_every_stage_of_building_it(game):
    ruleset, options = ruleset_of(game), scenes(simulated(game))[0].options
    referee, facts = Referee(ruleset, options), ()
    for line in ["", *scenes(simulated(game))[0].judgement.text.splitlines()]:
        facts += referee.set_up(Words(line)).facts if line else ()
        timeline = Timeline.of(game, [LoggedStep(SETUP_ID, "", Judgement("", facts=facts, aside=True))])
        assert_keeps_the_contract(Scene(timeline, 0, options))


@every_game
def test_the_legend_explains_each_sample_and_cannot_be_tapped(game):
    legend = ElementTree.fromstring(view_of(game).legend())
    entries = legend.findall(".//li")
    assert len(entries) > 30
    assert all(len(entry.find("svg")) and entry.findtext("span") for entry in entries)
    assert not legend.findall(".//*[@data-target]") + legend.findall(".//*[@data-why]")


@every_game
def test_the_stylesheets_exist(game):
    assert all((Path(web.__file__).parent / sheet).is_file() for sheet in view_of(game).stylesheets)


def test_a_long_name_is_cut_short_but_keeps_its_number():
    short = shortened("paratrooper-12", 15, 70)
    assert short.startswith("para")
    assert short.endswith("…12")
    assert text_width(short, 15) <= 70


@every_game
def test_illegal_play_is_drawn_too(game):
    """The position follows the table, so pieces act from off the board, after falling, and across the map."""
    ruleset, chance = ruleset_of(game), Random(1)
    start = scenes(simulated(game))[-1]
    timeline, referee = start.timeline.copy(), Referee(ruleset, start.options, start.position)
    lines = [step.line for step in timeline][1:]
    for line in chance.choices(lines, k=150):
        timeline.insert(timeline.last + 1, LoggedStep("", line, referee.judge_or_void(line)))
        assert_keeps_the_contract(Scene(timeline, timeline.last, start.options))
    assert sum(step.verdict.flagged for step in timeline.outline) > 30
