from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from adjudicator.engine.errors import Conflict, Refused, Unreadable
from adjudicator.services.disputes.precedents import find_precedents
from adjudicator.services.disputes.raising import add_claim, appeal, comment
from adjudicator.services.disputes.ruling import Heard, Order, preview_ruling, rule
from adjudicator.services.games.recording import log_step
from adjudicator.store.codec import Stamp
from domain.game.dispute import Claim
from domain.game.ruling import (
    Adopt,
    Correct,
    Decision,
    LetStand,
    Manner,
    Penalise,
    Rewind,
    SetResult,
    TakeBack,
    Warn,
)
from tests.adjudicator.services.disputes.tables import MASK, MISS, depot, disputed, lines, ruled

RETRACT = Correct("s3", manner=Manner.RETRACT)
SHOT = "Scout shoot Field with colt roll 3"


def test_a_ruling_names_its_judge_reason_and_rules_and_may_leave_the_record_alone(store):
    game = ruled(store, disputed(store, MISS, 3), LetStand(), Penalise("ATTACKER", 2), rules=["Fire.Table"])
    ruling = game.rulings["r1"]
    assert (ruling.judge, ruling.reason, game.revision) == ("Judge", "So the rulebook says.", 1)
    assert [(cited.rule, cited.authority) for cited in ruling.citations] == [("fire.table", "printed")]
    assert game.in_force(Penalise) == [(ruling, Penalise("attacker", 2))]


def test_several_remedies_are_one_revision_and_what_the_preview_showed(store):
    game, stamp = disputed(store, MISS, 3), Stamp("Judge")
    order = Order(Decision.UPHELD, "It missed.", [RETRACT, SetResult("draw"), Warn("Team Blue")])
    previewed, _ = preview_ruling(store, game, "d1", order, stamp)
    assert store.games.get(game.id).seal == game.seal
    game = rule(store, game.id, "d1", order, Heard.of(game, game.disputes["d1"]), stamp)
    assert (game.seal, game.revision, game.position().result) == (previewed.seal, 2, "draw")
    assert "set de1 dead" not in lines(game)


def test_a_rewind_keeps_its_step_and_takes_a_result_after_it(store):
    game = ruled(store, disputed(store, MISS, 3), Rewind("s2"), SetResult("draw"))
    assert lines(game) == ["turn 3", "fr1 fire de1 roll 3", 'set result draw because "A judge ruled so"']


@pytest.mark.parametrize(
    ("record", "first", "second"), [(MASK, "loss", "win"), (MISS, "draw", "defender")], ids=["s", "t"]
)
def test_a_result_replaces_the_one_that_a_finished_game_had_and_outlasts_later_steps(
    store, record, first, second
):
    game = ruled(store, disputed(store, f"{record}\nset result {first}\nfinish", 3), SetResult(second))
    assert game.position().result == second
    assert log_step(store, game.id, "finish", None, Stamp()).position().result == second


@pytest.mark.parametrize(("whole_game", "hits"), [(False, [False, True]), (True, [True, True])])
def test_a_reading_holds_from_its_step_or_for_the_whole_game(store, whole_game, hits):
    pieces = (
        "commando Scout at Yard with colt",
        "enemy mauser at Field",
        "enemy mauser at Field",
        "smoke at Field",
    )
    game = ruled(
        store,
        disputed(store, depot(*pieces, "turn 1", SHOT, SHOT), 3),
        Adopt("smoke.to-hit", "tile", whole_game),
    )
    assert [bool(step.judgement.rolls[0].hits) for step in game.timeline if step.line == SHOT] == hits


@pytest.mark.parametrize(
    ("remedies", "error", "says"),
    [
        ([], Refused, "Choose from 1"),
        ([LetStand(), RETRACT], Refused, "cannot both"),
        ([Rewind("s1"), RETRACT], Refused, "removes the step"),
        ([Rewind("s4")], Refused, "nothing to rewind"),
        ([SetResult("win")], Refused, "The result of this game is"),
        ([Penalise("attacker", 0)], Refused, "A penalty is from 1"),
        ([Warn(" ")], Refused, "who gets the warning"),
        ([Adopt("melee.tie", "maybe")], Unreadable, "melee.tie is"),
        ([TakeBack()], Refused, "overturn it"),
        ([Warn("attacker"), RETRACT, Correct("s2", "fr1 fire nobody")], Unreadable, "nobody"),
    ],
)
def test_a_ruling_that_cannot_be_carried_out_changes_nothing(store, remedies, error, says):
    game = disputed(store, MISS, 3)
    with pytest.raises(error, match=says):
        ruled(store, game, *remedies)
    assert store.games.get(game.id).seal == game.seal


@pytest.mark.parametrize("remedy", [RETRACT, LetStand()], ids=["correct", "stand"])
def test_two_judges_at_once_give_one_ruling_and_one_conflict(any_store, remedy):
    game = disputed(any_store, MISS, 3)
    heard, together = Heard.of(game, game.disputes["d1"]), Barrier(2)

    def give(judge):
        together.wait()
        try:
            return rule(
                any_store, game.id, "d1", Order(Decision.UPHELD, "Mine.", [remedy]), heard, Stamp(judge)
            )
        except Conflict as conflict:
            return conflict

    with ThreadPoolExecutor(2) as pool:
        (conflict,) = [each for each in pool.map(give, ["Judge A", "Judge B"]) if isinstance(each, Conflict)]
    game = any_store.games.rebuild(game.id)
    (ruling,) = game.rulings.values()
    assert f"{ruling.judge} has already ruled" in str(conflict)
    assert game.revision == ruling.revision == (2 if remedy == RETRACT else 1)


def test_what_makes_a_preview_stale(store):
    game = disputed(store, MISS, 3)
    heard = Heard.of(game, game.disputes["d1"])

    def confirm(remedy):
        return rule(store, game.id, "d1", Order(Decision.UPHELD, "So.", [remedy]), heard, Stamp())

    add_claim(store, game.id, "d1", Claim("Team Blue", "It hit."), Stamp())
    with pytest.raises(Conflict, match="new claim"):
        confirm(LetStand())
    game = store.games.get(game.id)
    heard = Heard.of(game, game.disputes["d1"])
    comment(store, game.id, "d1", "Hurry.", Stamp())
    log_step(store, game.id, 'note "More."', None, Stamp())
    with pytest.raises(Conflict, match="The game has changed"):
        confirm(RETRACT)
    assert confirm(LetStand()).rulings


@pytest.mark.parametrize(("overturns", "points"), [(False, [3, 1]), (True, [1])])
def test_an_overturned_penalty_no_longer_counts(store, overturns, points):
    game = ruled(store, disputed(store, MISS, 3), Penalise("attacker", 3))
    appeal(store, game.id, "d1", "Too harsh.", Stamp())
    game = ruled(store, game, Penalise("attacker", 1), overturns=overturns)
    assert [penalty.points for _, penalty in game.in_force(Penalise)] == points


def test_precedents_are_found_by_rule_card_and_words(any_store):
    card = depot("commando Scout at Lane", "turn 1", 'Scout move Yard card "Café 100%"')
    miss = ruled(
        any_store, disputed(any_store, MISS, 3), LetStand(), rules=["fire.table"], reason="Misread row."
    )
    played = ruled(any_store, disputed(any_store, card, 2), LetStand(), reason="The card allows it.")

    def found(**asked):
        return [each.game_id for each in find_precedents(any_store, **asked)]

    assert found(rules=["fire.table", "gas.mask"]) == found(search="MISREAD fire.tab") == [miss.id]
    assert found(card="café 100%") == found(search="cafe") == found(game="sabotage") == [played.id]
    assert found(rules=["fire"]) == found(rules=["fire_table"]) == found(search="_") == found(among=[]) == []
    assert found(among=[miss.id]) == [miss.id]
