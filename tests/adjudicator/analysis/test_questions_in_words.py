"""Why, as players ask it."""

import pytest

from adjudicator.engine.errors import NotFound, Unreadable
from adjudicator.titles.examples import examples
from tests.adjudicator.analysis.records import BLAST, GAS, MELEE, SMOKE, explain

ASLEEP = (
    BLAST.partition("g1 move")[0].replace("operator mauser at Hut", "idle mauser at Field") + "enemies move"
)
DUEL = MELEE.replace("F5", "E5").replace(
    "fight de1 roll 8 vs 3", "fire de1 roll 1\nde1 fire fr1 roll 6 ammo 0"
)


@pytest.mark.parametrize(
    ("record", "question", "holds", "rule"),
    [
        (GAS, "bare survived", False, "gas.kills"),
        (GAS, "Why did hooded survive?", True, "gas.mask"),
        (GAS, "why didn’t the gas kill the masked soldier", True, "gas.mask"),
        (GAS, "why is the guy with the gas mask still alive", True, "gas.mask"),
        (GAS, "the masked soldier should have died", False, "gas.mask"),
        (GAS, "why did the soldier die", True, "gas.kills"),
        (GAS, "bare was killed by the gas", True, "gas.kills"),
        (GAS, "bare was killed by the blast", False, "gas.kills"),
        (GAS, "did his mask save hooded", True, "gas.mask"),
        (GAS, "Scout killed bare", True, "gas.kills"),
        (GAS, "hooded killed bare", False, "gas.kills"),
        (GAS, "why didn't the alarm go off", True, "gas.kills"),
        (GAS, "why did the alarm not go off", True, "gas.kills"),
        (GAS, "why the alarm did not sound", True, "gas.kills"),
        (GAS, "why did the barrel blow up", True, "barrel.target"),
        (
            DUEL.replace("roll 1", "roll 6\nset de1 dead").partition("de1 fire")[0],
            "fr1 killed de1",
            True,
            "step.set",
        ),
        (GAS, "why does Scout have 2 actions", True, "action.points"),
        (ASLEEP, "g1 did not move", True, "goliath.activation"),
        (ASLEEP, "why did the Goliath stay put?", True, "goliath.activation"),
        (ASLEEP, "why did idle move to Lane", True, "enemy.move"),
        (ASLEEP, "idle moved to Field", False, "move.adjacent"),
        (BLAST, "g1 did not move", False, "enemy.move"),
        (BLAST, "why did g1 blow up in turn 1", True, "goliath.explode"),
        (BLAST, "why was Scout spotted", True, "stealth.check"),
        (BLAST.replace("roll 2", "roll 6"), "why is step 8 illegal", True, "goliath.explode"),
        (SMOKE, "why did Scout miss", True, "shoot.hit"),
        (SMOKE + "Scout move Gate", "why can't Scout move to Hut", True, "move.adjacent"),
        (DUEL, "why didn't fr1 hit de1", True, "fire.table"),
        (DUEL, "de1 missed fr1", False, "fire.table"),
        (DUEL, "why is the German's gun empty", True, "fire.ammo"),
        (DUEL, "why can't de1 fire", True, "fire.ready"),
        (MELEE, "de1 survived", False, "melee.damage"),
    ],
)
def test_a_question_gets_the_cause_that_it_asks_for(record, question, holds, rule):
    answer = explain(record, question)
    assert (answer.holds, answer.because[0].rule, answer.asked) == (holds, rule, question)


@pytest.mark.parametrize(
    ("record", "question", "remark"),
    [
        (GAS, "why did bare die despite his mask", "None of these causes involves a mask."),
        (GAS, "hooded survived the gas", "As for the gas: hooded is unharmed: his mask saves him"),
        (GAS, "bare died of the blast", "a blast had no part in it"),
        (SMOKE, "why didn't the gas kill guard", "None of these causes involves the gas."),
        (SMOKE, "did Scout miss because of the smoke", "As for the smoke: guard is unharmed"),
    ],
)
def test_whatever_else_it_mentions_is_answered_too(record, question, remark):
    assert remark in " ".join(explain(record, question).remarks)


@pytest.mark.parametrize(
    ("question", "complaint"),
    [
        ("why did bare die on Tuesday", "“Tuesday” is not a word"),
        ("why did bare ring", "none is skipped. Leave it out"),
        ("why did bare survve", "Did you mean survive?"),
        ("why did the masked mauser survive", "No piece in this game fits “masked mauser”"),
        ("why did the soldier move", "may be"),
        ("why is bare dead and hooded alive", "one at a time"),
        ("why did bare die at Gate", "other than Gate"),
        ("why was the alarm raised at Gate", "such as Gate"),
        ("why did bare die in turn 5", "no turn 5"),
        ("bare eliminated # on Tuesday", "“Tuesday”"),
    ],
)
def test_no_word_is_skipped(question, complaint):
    with pytest.raises((Unreadable, NotFound), match=complaint):
        explain(GAS, question)


def test_a_loss_is_put_down_to_what_went_wrong():
    answer = explain(next(each.text for each in examples() if "one-wire" in each.id), "Why was it lost?")
    causes = [link.text for link in answer.because if link.depth == 1]
    assert sorted(text.partition(" is eliminated")[0] for text in causes) == ["Agent", "Butcher"]


def from_memory(record):
    return record.replace("Title:", "Option: log = memory\nTitle:")


@pytest.mark.parametrize(
    ("record", "question"),
    [
        (f"{SMOKE}gap", "guard at Field"),
        (f"{SMOKE}gap", "not guard at Field"),
        (f"{SMOKE}gap", "why didn't Scout move"),
        (from_memory(SMOKE) + "turn 2", "guard at Field"),
        (from_memory(SMOKE) + "turn 2", "guard did not move"),
        (f"{MELEE}gap", "fr1 at F5"),
    ],
)
def test_what_the_record_leaves_open_is_neither_so_nor_not_so(record, question):
    answer = explain(record, question)
    assert (answer.holds, answer.authority) == (None, "none")


def test_what_was_seen_after_a_gap_rests_on_the_sighting():
    answer = explain(f"{SMOKE}gap\nseen guard at Field", "guard at Field")
    assert (answer.holds, {link.step for link in answer.because}) == (True, {4})


@pytest.mark.parametrize(
    ("record", "card", "question"),
    [
        (SMOKE, 'card "Eagle eye" of Scout always needs -1', "why did guard die"),
        (GAS, 'card "Fresh wind" always waives gas.kills', "why did bare survive"),
    ],
)
def test_a_card_that_had_a_part_is_among_the_causes(record, card, question):
    answer = explain(record.replace("\nturn 1", f"{card}\nturn 1"), question)
    assert answer.holds
    assert any(card.split('"')[1] in link.text for link in answer.because)
