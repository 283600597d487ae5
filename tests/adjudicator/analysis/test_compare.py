import json

from msgspec.structs import replace

from adjudicator.analysis.divergence import differences
from adjudicator.analysis.readings import compare, other_values, rejudge, try_value
from adjudicator.engine.catalogue import Kind, Option
from domain.game.timeline import Timeline
from tests.adjudicator.analysis.records import BLAST, MELEE, SMOKE, judged
from tests.games import every_game, run_command, simulated


def settings(alternatives):
    return [(each.option.name, each.value, each.first_step) for each in alternatives]


def test_a_reading_that_changes_the_position_is_listed_with_its_first_step():
    assert settings(compare(*judged(SMOKE)).readings) == [("smoke.to-hit", "tile", 2)]


def test_the_default_is_the_other_reading_of_a_game_that_chose_one():
    record = SMOKE.replace("Title:", "Option: smoke.to-hit = tile\nTitle:")
    assert settings(compare(*judged(record)).readings) == [("smoke.to-hit", "small", 2)]


def test_a_reading_that_changes_only_the_wording_does_not_matter():
    comparison = compare(*judged(SMOKE.replace("roll 3", "roll 6")))
    assert comparison.readings == []
    assert ("smoke.to-hit", "tile", None) in settings(comparison.harmless)


def test_a_tie_depends_on_its_reading():
    assert settings(compare(*judged(MELEE.replace("8 vs 3", "3 vs 3"))).readings) == [
        ("melee.tie", "both", 2)
    ]


def test_assumed_values_are_listed_apart_until_the_table_gives_them():
    assert ("stealth.fails-on", "1", 6) in settings(compare(*judged(BLAST)).assumptions)
    assert compare(*judged(BLAST.replace("Title:", "Option: stealth.fails-on = 2\nTitle:"))).assumptions == []


def test_one_hit_fewer_of_several_is_a_difference():
    record = MELEE.replace("F5", "E5").replace(
        "fr1 fight de1 roll 8 vs 3", "de1 burst fr1 roll 3 5 5 5 ammo 4 4 4 4"
    )
    first = compare(*judged(record), only=["mp18.penalty"]).assumptions[0].differences.first
    assert (len(first.effects_lost), len(first.effects_gained)) == (4, 3)


def test_a_reading_that_is_a_number_is_tried_at_each_of_a_few_values_or_beside_its_own():
    assert other_values(Option("few", Kind.READING, "", "0", (), high=3), "1") == ["0", "2", "3"]
    assert other_values(Option("many", Kind.READING, "", "0", ()), "5") == ["4", "6"]


def test_a_change_of_result_is_told():
    timeline, _ = judged(SMOKE)
    other, _ = judged(SMOKE + "set result win")
    found = differences(timeline, other)
    assert (found.result_before, found.result_after) == ("", "win")
    assert [step.kind for step in found.steps] == ["added"]


def test_a_fix_to_the_rules_is_not_blamed_on_a_reading():
    timeline, options = judged(SMOKE.replace("roll 3", "roll 6"))
    *earlier, shot = timeline
    misjudged = replace(shot, judgement=replace(shot.judgement, facts=()), rules_version=-1)
    old = Timeline.of(timeline.game, [*earlier, misjudged])
    assert differences(old, rejudge(old, options))
    assert compare(old, options).readings == []


def test_the_command_prints_json():
    run = run_command("compare", "-", "--json", input=SMOKE)
    (only,) = json.loads(run.stdout)["differences"]
    assert (run.exit_code, only["option"], only["value"], only["first_step"]) == (
        0,
        "smoke.to-hit",
        "tile",
        2,
    )


def test_the_command_tells_what_changes_or_that_nothing_does():
    assert "+ guard is eliminated" in run_command("compare", "-", input=SMOKE).stdout
    assert "No reading matters" in run_command("compare", "-", input=MELEE).stdout


def test_the_command_refuses_an_unreadable_record():
    assert run_command("compare", "-", input="Game: chess").exit_code == 2


def test_trying_an_assumed_number_does_not_make_a_doubtful_step_illegal():
    record = """Game: trenches
map 9 by 12
american us1 at E5 with chauchat
german de1 at G5
turn 8
us1 fire de1 roll 3 ammo 0
us1 fire de1 roll 3 ammo 5
"""
    assert settings(compare(*judged(record)).assumptions) == []


def test_after_an_adopt_line_the_other_reading_is_the_one_that_was_left():
    record = SMOKE.replace("turn 1", "turn 1\nadopt smoke.to-hit = tile")
    (other,) = compare(*judged(record)).readings
    assert (other.played, other.value, other.first_step) == ("tile", "small", 3)


def test_a_game_that_changed_its_reading_is_compared_with_each_held_throughout():
    record = SMOKE + "adopt smoke.to-hit = tile\nScout shoot Field with colt roll 3"
    found = [(each.played, each.value, each.first_step) for each in compare(*judged(record)).readings]
    assert found == [("small", "tile", 2), ("tile", "small", 4)]


def test_damage_goes_with_a_hit_that_another_value_takes_away():
    record = MELEE.replace("F5", "E5").replace(
        "fr1 fight de1 roll 8 vs 3", "de1 burst fr1 roll 3 1 1 1 ammo 4 4 4 4"
    )
    (other,) = compare(*judged(f"{record}set fr1 dead"), only=["mp18.penalty"]).assumptions
    assert "fr1" in other.course.timeline.position(other.course.timeline.last).men


@every_game
def test_judging_only_where_an_option_is_read_finds_what_judging_everything_finds(game):
    timeline, options = judged(simulated(game, 300))
    comparison = compare(timeline, options)
    for quick in (*comparison.readings, *comparison.assumptions, *comparison.harmless):
        whole = try_value(timeline, options, quick.option.name, quick.value)
        assert quick.as_json() == whole.as_json()


def test_a_card_holds_under_every_reading():
    record = SMOKE.replace("\nturn 1", 'card "Eagle eye" of Scout always needs -1\nturn 1')
    assert compare(*judged(record)).readings == []
