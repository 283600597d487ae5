"""What goes with a changed step, and what it calls for."""

import pytest

from adjudicator.analysis import with_die
from adjudicator.analysis.course import Course
from adjudicator.services.disputes import correct
from adjudicator.services.games import Departure, Supposition, keep_branch, what_if
from adjudicator.store.codec import Stamp
from adjudicator.titles.examples import examples
from domain.game.ruling import Correct, SetResult
from tests.adjudicator.analysis.records import GAS, SMOKE, judged, store_record
from tests.adjudicator.services.disputes.tables import depot, disputed, lines, ruled

FIELD = """Game: trenches
map 9 by 12
french fr1 at E5 with rifle grenade
french fr2 at G7 with rifle
german de1 at G5 with mp18
turn 3
"""
SHOT, MISSED = "fr1 fire de1 roll 6", "fr1 fire de1 roll 1"
SECOND = "fr2 fire de1 roll 6"
BURST = "de1 burst fr1 roll {} 1 1 ammo 5 5 5 5"
GUARDED = depot(
    "commando Scout at Gate", "enemy guard mauser at Lane", "turn 1", "Scout move Lane", "Scout check roll 1"
)


def gone(store, record, step, line):
    game = store_record(store, record)
    course = what_if(game, step, Departure.REPLACE if line else Departure.REMOVE, line)
    return [game.timeline.step(game.timeline.number_of(each)).line for each in course.revised.consequences]


@pytest.mark.parametrize(
    ("played", "instead", "going"),
    [
        ([SHOT, "set de1 out"], MISSED, ["set de1 out"]),
        ([SHOT, "set de1 out"], "", ["set de1 out"]),
        ([SHOT, "set de1 out"], "fr1 move E6", ["set de1 out"]),
        ([SHOT, 'note "Oh."', "fr2 move G8", "set de1 dead by fr1"], MISSED, ["set de1 dead by fr1"]),
        ([SHOT, "set de1 out"], "fr1 fire de1 roll 5", []),
        ([SHOT, "set de1 out"], "fr1 fire de1 roll ?", []),
        ([SHOT, "set de1 out"], "fr2 fire de1 roll 6", []),
        ([SHOT, "set de1 wounded", "fr2 fire de1 roll 6", "set de1 out"], MISSED, ["set de1 wounded"]),
        ([SHOT, "set de1 wounded", "fr2 fire de1 roll 6", "set de1 wounded"], MISSED, ["set de1 wounded"]),
        ([SHOT, "turn 4", "set de1 out"], MISSED, []),
        ([SHOT, "turn 4", "set de1 out by fr1"], MISSED, ["set de1 out by fr1"]),
        ([SHOT, "turn 4", "set de1 out by fr1"], "fr1 fire de1 roll 5", []),
        ([SHOT, SECOND, "set de1 wounded", "set de1 out"], MISSED, ["set de1 wounded"]),
        ([SHOT, SECOND, "set de1 wounded", "set de1 out"], "fr1 fire de1 roll 5", []),
        ([SHOT, SECOND, "set de1 wounded by fr2", "set de1 out by fr1"], MISSED, ["set de1 out by fr1"]),
        ([SECOND, SHOT, "set de1 wounded", "set de1 out"], "fr2 fire de1 roll 1", ["set de1 wounded"]),
        (["fr1 fire de1 roll ? hit de1", "set de1 dead"], "fr1 fire de1 roll ? miss", ["set de1 dead"]),
        ([SHOT, "fr2 move G8", 'set de1 out because "a shell"'], MISSED, []),
        ([MISSED, "set de1 out"], SHOT, []),
        ([MISSED, "set de1 out"], "", ["set de1 out"]),
        ([BURST.format("6 6"), "set fr1 wounded", "set fr1 out"], BURST.format("6 1"), ["set fr1 out"]),
        ([BURST.format("6 6"), "set fr1 wounded"], BURST.format("6 1"), []),
        (["fr1 throw G5 roll 9", "set de1 dead"], "fr1 throw G5 roll 1", ["set de1 dead"]),
        (["fr1 throw G5 roll 9", "set de1 dead"], "fr1 throw G5 roll 8", []),
        (["fr1 fight de1 roll 8 vs 3", "set de1 out"], "fr1 fight de1 roll 3 vs 3", ["set de1 out"]),
        (["fr1 move E6", "set wire at A1"], "", []),
    ],
)
def test_damage_goes_with_its_hit_and_only_with_that(store, played, instead, going):
    assert gone(store, FIELD + "\n".join(played), "s2", instead) == going


@pytest.mark.parametrize("lines", [("wounded", "out"), ("wounded by fr1", "out by fr2")])
def test_the_second_of_two_hits_takes_only_its_own_damage_with_it(store, lines):
    played = [SHOT, SECOND, *(f"set de1 {line}" for line in lines)]
    assert gone(store, FIELD + "\n".join(played), "s3", "fr2 fire de1 roll 1") == played[-1:]


@pytest.mark.parametrize(
    ("record", "instead", "going"),
    [
        (GAS + "set hooded eliminated", "Scout shoot Lane with colt roll 1", ["set hooded eliminated"]),
        (GAS + "set hooded eliminated", "Scout shoot Lane with colt roll 6 hit drum", []),
        (GAS + "set bare eliminated", "Scout shoot Lane with colt roll 1", ["set bare eliminated"]),
        (GAS + "loot grenade at Lane", "Scout shoot Lane with colt roll 1", ["loot grenade at Lane"]),
        (GUARDED, "Scout save", ["Scout check roll 1"]),
    ],
)
def test_so_does_what_followed_from_a_commandos_deed(store, record, instead, going):
    assert gone(store, record, "s2", instead) == going


def test_the_score_and_the_result_follow(store):
    game = store_record(store, next(each for each in examples() if "disputed-draw" in each.id).text)
    number = next(
        at for at, step in enumerate(game.timeline.outline) if step.text.startswith("us3 fire de4 roll 5")
    )
    line = game.timeline.step(number).line.replace("roll 5", "roll 1")
    after = correct(store, game.id, [Correct(game.timeline.outline[number].id, line)], "A 1.", None, Stamp())
    assert (game.position().result, after.position().result) == ("draw", "defender")
    assert after.position().score == game.position().score - 2
    assert [change.before for change in after.revisions[-1].changes if change.consequence] == ["set de4 out"]


@pytest.mark.parametrize("header", ["", "Option: log = memory\n"])
def test_a_miss_that_becomes_a_hit_asks_for_the_damage(store, header):
    game = store_record(store, f"{header}{FIELD}{MISSED}\nfr2 move G8")
    (asked,) = what_if(game, "s2", Departure.REPLACE, SHOT).unanswered
    assert (asked.after, "set de1 out" in asked.answers) == ("s2", True)
    answered = what_if(game, "s2", Departure.INSERT, "set de1 out", [Supposition("s2", line=SHOT)])
    assert (answered.unanswered, "de1" in answered.revised.game.position().gone) == ([], True)


def test_a_hit_that_stays_a_hit_asks_nothing(store):
    assert (
        what_if(store_record(store, FIELD + SHOT), "s2", Departure.REPLACE, "fr1 fire de1 roll 5").unanswered
        == []
    )


def test_a_kept_what_if_has_neither_the_ruled_result_nor_dice_that_nobody_rolled(store):
    game = ruled(store, disputed(store, SMOKE + "Scout shoot Field with colt roll 1", 2), SetResult("loss"))
    branch = keep_branch(
        store, what_if(game, "s2", Departure.REPLACE, "Scout shoot Field with colt roll 2"), "", Stamp()
    )
    assert (branch.position().result, len(lines(branch))) == ("", 3)
    assert [step.sources for step in branch.timeline][2:] == [("supposed",), ("physical",)]


@pytest.mark.parametrize(
    ("line", "die", "face", "ending"),
    [
        (f"{SHOT} damage 2", 0, "1", "roll 1"),
        (f"{SHOT} damage 2", 0, "5", "roll 5 damage 2"),
        (BURST.format("6 6") + " damage 5 2", 0, "1", "5 5 damage 2"),
        (BURST.format("1 6") + " damage 5", 0, "6", "5 5 damage ? 5"),
    ],
)
def test_a_damage_die_goes_with_its_hit(line, die, face, ending):
    course = Course(*judged(f"Option: damage.table = d10 0 dead 1-3 out 4-9 wounded\n{FIELD}"))
    assert with_die(course.referee(1), line, die, face).endswith(ending)
