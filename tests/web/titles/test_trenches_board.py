"""What the board and the score sheet of The Trench Cleaners show."""

from dataclasses import replace

import pytest

from adjudicator.titles.examples import examples
from tests.web.titles.scenes import board, having, panel, questions, scenes, target, words
from web.titles.trenches.sheet import score_sheet

FIELD = """Game: trenches
Scenario: first-time
map 6 by 5
round E1-E5
trench E1-E5
blue A1-A5
exit F1-F5
wire at D1
gas at B5
french fr1 at B2 with rifle, grenade
american us1 at C4 with trenchgun
german de1 officer at E2 with mp18
german de2 at E4 with rifle
german de3 at E5 with rifle
turn 8
"""


def after(lines, start=FIELD):
    return scenes(start + lines.replace("; ", "\n"))[-1]


def test_every_area_is_there_with_its_shape_and_what_lies_on_it():
    drawn = board(after(""))
    assert len(drawn.findall(".//*[@data-kind='place']")) == 30
    assert (target(drawn, "E1").tag, words(target(drawn, "E1"))) == ("circle", "E1: round, trench")
    assert words(having(drawn, "coordinates")[0]) == "A B C D E F 1 2 3 4 5"
    assert {"wire at D1", "gas at B5"} <= questions(drawn)


def test_each_nation_has_a_shape_of_its_own():
    drawn = board(after("ra1 arrive A1 as raider"))
    bodies = [having(target(drawn, man), "body")[0] for man in ("fr1", "us1", "de1", "ra1")]
    assert len({body.get("d") for body in bodies}) == 4


def test_a_move_follows_its_path():
    (shaft,) = having(board(after("fr1 move B3 C3 D3")), "shaft")
    assert shaft.get("d").startswith("M72 72 72 120 120 120 ")


@pytest.mark.parametrize(
    ("lines", "odds"),
    [
        ("fr1 fire de1 roll 4", "distance 3 · needs 4+"),
        ("fr1 move A2; de1 fire fr1 roll 4 ammo 5", "distance 4 · out of range"),
    ],
)
def test_a_line_of_fire_gives_its_distance_and_the_number_needed(lines, odds):
    assert [words(plate) for plate in having(board(after(lines)), "plate")] == [odds]


def test_a_spread_and_its_hits():
    drawn = board(after("us1 fire de2 roll 6 ammo 0"))
    assert len(having(drawn, "spread")[0].findall("rect")) == 2
    assert {"de2 hits 1", "de3 hits 1", "us1 empty trenchgun"} <= questions(drawn)


def test_a_grenade_shows_its_aim_and_where_it_landed():
    drawn = board(after("fr1 prime; fr1 throw D2 roll 1 lands D3"))
    assert having(drawn, "aim")
    assert words(having(drawn, "grenade")[0]) == "Grenade at D3, aimed at D2"


def test_the_man_who_acts_has_a_card():
    card = having(panel(after("fr1 prime")), "art-card")[-1]
    assert words(card) == "fr1 French at B2 rifle grenade (primed)"


def test_men_in_one_area_stand_apart():
    drawn = board(after("de2 move E5"))
    assert target(drawn, "de2").get("transform") != target(drawn, "de3").get("transform")


def test_the_flare_lights_the_night():
    night = "Game: trenches\nScenario: photo\nmap 3 by 3\ngerman de1 at A1 with flare\nturn 2\n"
    assert having(board(after("de1 prime flare", night)), "is-night")
    lit = board(after("de1 prime flare; de1 flare", night))
    assert having(lit, "is-lit")
    assert "flare lit" in questions(lit)


SCORING = "fr1 fire de1 roll 6; set de1 dead; us1 fire de2 roll 6 ammo 5; set de2 out"


def links(scene):
    return [(link.get("href"), words(link)) for link in panel(scene).iter("a")]


def test_each_point_links_to_the_step_that_earned_it():
    scene = after(SCORING)
    assert links(scene) == [
        ("/steps/3", "+2 de1 fell to fr1 step 3"),
        ("/steps/5", "+2 de2 fell to us1 step 5"),
    ]
    assert "score 4" in questions(panel(scene))
    assert [href for href, _ in links(replace(scene, number=4))] == ["/steps/3"]
    assert not links(replace(scene, step_url=None))


def test_a_point_that_is_withdrawn_and_earned_again_links_to_the_later_step():
    scene = after(SCORING + "; set de1 unhurt; set de1 out by us1")
    assert [href for href, _ in links(scene)] == ["/steps/5", "/steps/7"]


@pytest.mark.parametrize(
    "example", [one for one in examples() if one.game == "trenches"], ids=lambda one: one.name
)
def test_the_sheet_adds_up_to_the_score(example):
    for scene in scenes(example.text):
        assert sum(line.fact.points for line in score_sheet(scene)) == scene.position.score


def test_the_sheet_decodes_only_steps_that_may_score():
    scene = after("fr1 move B3; fr1 move B2; " * 100 + SCORING)
    packed = replace(scene, timeline=scene.timeline.packed())
    assert len(score_sheet(packed)) == 2
    assert sum(not isinstance(step, bytes) for step in packed.timeline.steps) < 40


def test_a_man_whose_place_is_unknown_waits_under_the_map():
    scene = after("gap; fr1 move ? C1")
    drawn = board(scene)
    assert words(having(drawn, "tray")[0]) == "Place unknown"
    assert (target(drawn, "fr1").get("data-at"), target(drawn, "de2").get("data-at") or "") == ("C1", "")
    assert words(target(drawn, "de2")).startswith(
        "de2: German, place unknown, state unknown, rifle (when last"
    )
    assert words(target(drawn, "B5")) == "B5: perhaps gas"
    assert words(having(panel(scene), "score-total")[0]) == "Score ? (0 recorded)"
    assert "3 unaccounted for" in words(panel(scene))


def test_no_line_is_drawn_that_the_record_does_not_give():
    assert not having(board(after("gap; fr1 fire de1 roll 4")), "is-shot")
    assert having(board(after("fr1 move ? D4")), "is-untraced")
