from random import Random

import pytest

from adjudicator.engine.notation.dice import dice_in, with_faces
from adjudicator.services.disputes.disputed_step import DisputedStep
from adjudicator.services.disputes.proposal import Conclusion
from adjudicator.services.disputes.raising import add_claim, raise_dispute
from adjudicator.services.disputes.ready_claims import ready_claims_for
from adjudicator.services.disputes.ruling import preview_ruling
from adjudicator.services.disputes.suggested_rulings import drafts_of
from adjudicator.services.games.exchange import import_record
from adjudicator.services.games.recording import options_of
from adjudicator.store.codec import Stamp
from domain.core.verdict import Authority
from domain.game.dispute import Claim
from domain.game.ruling import Adopt, Correct, Manner
from tests.adjudicator.services.disputes.tables import (
    MASK,
    MISS,
    TRENCH,
    depot,
    disputed,
    proposal_for,
    smoke,
)
from tests.games import every_game, stored

SCOUT = "commando Scout at Lane with colt"
MEDIUM = depot(SCOUT, "enemy guard mauser at Yard", "turn 1", "Scout shoot Yard with colt roll 2")
FORGOTTEN = depot(
    SCOUT, "enemy guard mauser at Yard", "turn 1", "Scout shoot Yard with colt roll ? hit guard"
)
CARD = depot(SCOUT, "turn 1", 'Scout move Yard card "Shadow" waives stealth.tile')
ARRIVAL = depot(SCOUT, "entrance at Gate", "turn 1", "reinforcements", "arrive Hut as mp40")
REPEATED = MEDIUM.replace("roll 2", "roll 3\nset guard eliminated")
BLAST = depot(
    "nest at Hut",
    "enemy pilot mauser at Hut",
    "goliath g1 at Yard",
    "commando Scout at Yard visible",
    "turn 1",
    "shooting",
    "end",
)

SHOT = depot(SCOUT, "enemy guard mauser at Gate", "turn 1", "Scout shoot Gate with colt roll ")
DASH = TRENCH + "turn 3\nfr1 move D6 D7 D8 D9 D10 D11"
HIT = TRENCH + "turn 3\nfr1 fire de1 roll 6"
SKIPPED = depot(SCOUT, "enemy guard mauser at Field", "turn 1", "event west", "turn 2")


@pytest.mark.parametrize(
    ("record", "number", "statement", "conclusion", "certainty", "weakest"),
    [
        (MASK, 3, "illegal gas.mask", Conclusion.UPHELD, "printed", "gas.mask"),
        (MASK, 3, "", Conclusion.UPHELD, "printed", "gas.mask"),
        (MASK, 3, "legal", Conclusion.REJECTED, "printed", "gas.mask"),
        (MASK, 2, "hooded eliminated", Conclusion.REJECTED, "printed", None),
        # The board shows him gone, but only because the table broke a rule.
        (MASK, 3, "not hooded eliminated", Conclusion.UPHELD, "printed", "gas.mask"),
        (MASK, 4, "hooded eliminated", Conclusion.REJECTED, "printed", "gas.mask"),
        (MISS, 3, "not de1 dead", Conclusion.UPHELD, "printed", "fire.table"),
        (MISS, 2, "de1 hits 1", Conclusion.REJECTED, "printed", "fire.table"),
        (MEDIUM, 2, "guard eliminated", Conclusion.REJECTED, "assumed", "shoot.hit"),
        (smoke(), 2, "guard eliminated", Conclusion.READING, "printed", None),
        (smoke(), 2, "", Conclusion.READING, "reported", None),
        (FORGOTTEN, 2, "not guard eliminated", Conclusion.OUTSIDE, "none", "step.forgotten"),
        (ARRIVAL, 3, "not mp40-1 at Hut", Conclusion.UPHELD, "assumed", "reinforce.count"),
        (REPEATED, 3, "illegal", Conclusion.REJECTED, "assumed", "shoot.hit"),
        (CARD, 2, "illegal", Conclusion.OUTSIDE, "none", "step.card"),
        (MISS, 3, "illegal fire.rate", Conclusion.REJECTED, "printed", "fire.rate"),
        # The deed was allowed, and its dice or its outcome were wrong.
        (SHOT + "6 miss", 2, "guard eliminated", Conclusion.UPHELD, "assumed", "shoot.hit"),
        (SHOT + "1 hit guard", 2, "not guard eliminated", Conclusion.UPHELD, "printed", "shoot.hit"),
        (SHOT + "1 6", 2, "not guard eliminated", Conclusion.OUTSIDE, "none", ""),
        # A rule that we lack has the last word.
        (DASH, 2, "illegal", Conclusion.OUTSIDE, "none", "move.allowance"),
        (DASH, 2, "not fr1 at D11", Conclusion.OUTSIDE, "none", "move.allowance"),
        (DASH, 2, "illegal move.adjacent", Conclusion.REJECTED, "printed", "move.adjacent"),
        (TRENCH + "turn 3\nfr1 move D6", 2, "illegal", Conclusion.REJECTED, "printed", "move.adjacent"),
        (HIT, 2, "de1 dead", Conclusion.OUTSIDE, "none", "damage.table"),
        (HIT, 2, "de1 hits 1", Conclusion.UPHELD, "printed", "fire.table"),
        (SKIPPED, 3, "guard at Yard", Conclusion.OUTSIDE, "none", "turn.unrecorded"),
        (BLAST, 3, "g1 eliminated", Conclusion.UPHELD, "reported", None),
    ],
    ids=lambda value: value if isinstance(value, str) and "\n" not in value else "",
)
def test_the_finding_and_how_sure_it_is(store, record, number, statement, conclusion, certainty, weakest):
    proposal = proposal_for(store, disputed(store, record, number, statement))
    assert (proposal.conclusion, proposal.certainty) == (conclusion, certainty)
    assert weakest in (None, proposal.weakest.rule)


def test_an_assumed_value_is_named_as_the_weakest_link(store):
    proposal = proposal_for(store, disputed(store, MEDIUM, 2, "guard eliminated"))
    assert "We assume medium.to-hit = 3" in proposal.weakest.text
    assert [(each.value, each.holds) for each in proposal.readings if each.decides] == [("2", True)]


def test_the_weakest_link_quotes_the_clause_that_is_assumed_and_not_the_printed_one(store):
    weakest = proposal_for(store, disputed(store, SHOT + "6", 2, "guard eliminated")).weakest
    assert "One hit eliminates one enemy." in weakest.text


def test_a_value_that_a_judge_adopted_is_no_longer_called_assumed(store):
    record = MEDIUM.replace("turn 1", "turn 1\nadopt medium.to-hit = 4")
    grounds = proposal_for(store, disputed(store, record, 3, "guard eliminated")).grounds
    assert any("This table chose medium.to-hit = 4" in ground.text for ground in grounds)
    assert not any("We assume" in ground.text for ground in grounds)


@pytest.mark.parametrize(
    ("options", "line", "statement", "caution"),
    [
        ("", "Scout move Gate", "Scout visible", "What comes next may change the answer"),
        ("Option: move.adjacent = off", "Scout move Hut", "illegal", "switched move.adjacent off"),
    ],
)
def test_a_judge_is_told_what_the_finding_leaves_out(store, options, line, statement, caution):
    record = depot(SCOUT, "enemy guard mauser at Gate", "turn 1", line, options=options)
    assert caution in " ".join(proposal_for(store, disputed(store, record, 2, statement)).cautions)


def test_a_reading_that_the_table_chose_is_not_open_again(store):
    proposal = proposal_for(
        store, disputed(store, smoke("Option: smoke.to-hit = small"), 2, "guard eliminated")
    )
    assert proposal.conclusion is Conclusion.REJECTED
    assert [reading.value for reading in proposal.readings] == ["tile"]


def test_a_contested_die_shows_both_versions(store):
    proposal = proposal_for(store, disputed(store, MISS, 2, instead="FR1 fires de1 roll 4"))
    (version,) = proposal.versions
    assert proposal.conclusion is Conclusion.RECORD
    assert version.course.moment.judgement.text == "fr1 fire de1 roll 4"
    assert version.course.later_steps == 1
    assert proposal.game.revision == 1


def test_the_other_side_can_contest_the_record_later(store):
    game = disputed(store, MISS, 2, "legal")
    game = add_claim(
        store, game.id, "d1", Claim("Team Blue", "It was a 4.", instead="fr1 fire de1 roll 4"), Stamp()
    )
    proposal = proposal_for(store, game)
    assert proposal.conclusion is Conclusion.RECORD
    assert [order.decision for order in drafts_of(proposal).values()] == ["upheld", "rejected"]


@pytest.mark.parametrize(
    ("record", "number", "statement", "key", "remedy"),
    [
        (MISS, 3, "illegal", "played", Correct("s3", manner=Manner.RETRACT)),
        (SHOT + "6 miss", 2, "illegal", "played", Correct("s2", "Scout shoot Gate with colt roll 6")),
        (BLAST, 3, "illegal", "played", Correct("s2", "g1 explode", Manner.INSERT)),
        (smoke(), 2, "guard eliminated", "smoke.to-hit=tile", Adopt("smoke.to-hit", "tile")),
        (smoke(), 3, "guard eliminated", "smoke.to-hit=tile", Adopt("smoke.to-hit", "tile", whole_game=True)),
    ],
    ids=["retract", "replace", "insert", "from here", "from before"],
)
def test_the_suggested_remedy(store, record, number, statement, key, remedy):
    assert drafts_of(proposal_for(store, disputed(store, record, number, statement)))[key].remedies == [
        remedy
    ]


def test_ready_statements_are_the_opposite_of_what_the_step_did(store):
    game = import_record(store, MASK).game
    offers = {
        offer.statement: offer.label
        for offer in ready_claims_for(DisputedStep(game.timeline, options_of(game), 2))
    }
    assert offers["hooded eliminated"] == "hooded should be eliminated"
    assert offers["not gas at Lane"] == "There should be no gas at Lane"
    assert offers["illegal"] == "This step breaks a rule"


@every_game
def test_every_ready_statement_gets_a_finding_no_surer_than_its_causes(store, game):
    played = stored(store, game, 80)
    for number in Random(4).sample(range(played.timeline.last + 1), 6):
        for offer in ready_claims_for(DisputedStep(played.timeline, options_of(played), number))[1:4]:
            claim = Claim("Team Red", offer.label, offer.statement)
            played = raise_dispute(store, played.id, played.timeline.outline[number].id, claim, Stamp())
            dispute_id = list(played.disputes)[-1]
            proposal = proposal_for(store, played, dispute_id)
            if (causes := proposal.weighed.explanation) and not causes.from_record_alone:
                assert (proposal.certainty or Authority.PRINTED).strength <= causes.authority.strength
            for order in drafts_of(proposal).values():
                if order.reason:
                    assert (
                        preview_ruling(store, played, dispute_id, order, Stamp())[1].decision
                        is order.decision
                    )


@every_game
def test_every_die_of_a_line_can_be_found_and_kept(store, game):
    for step in stored(store, game, 300).timeline:
        dice = dice_in(step.judgement)
        assert [die.face for die in dice] == [face for roll in step.judgement.rolls for face in roll.faces]
        if dice:
            assert with_faces(step.line, {die.word: str(die.face) for die in dice}) == step.line


@pytest.mark.parametrize(
    ("statement", "words", "conclusion"),
    [
        ("hooded eliminated", "", Conclusion.REJECTED),
        ("", "The masked soldier should have died.", Conclusion.REJECTED),
        ("", "I shot the barrel! The masked soldier shouldn't have died.", Conclusion.UPHELD),
        ("", 'No way does a "gas mask help against that.', Conclusion.REJECTED),
    ],
)
def test_a_claim_about_the_masked_soldier_cites_his_mask(store, statement, words, conclusion):
    game = import_record(store, MASK).game
    game = raise_dispute(store, game.id, "s2", Claim("Team Red", words, statement), Stamp())
    proposal = proposal_for(store, game)
    assert (proposal.conclusion, proposal.rules_at_issue[0]) == (conclusion, "gas.mask")


def test_a_claim_on_what_the_record_leaves_open_is_outside_the_rules(store):
    proposal = proposal_for(store, disputed(store, f"{smoke()}\ngap", 4, "guard at Field"))
    assert (proposal.conclusion, proposal.certainty) == (Conclusion.OUTSIDE, "none")


def test_a_version_that_hits_does_not_promise_the_same_result(store):
    proposal = proposal_for(
        store, disputed(store, MISS.replace("set de1 dead\n", ""), 2, instead="fr1 fire de1 roll 6")
    )
    assert "Give the damage" in proposal.other_course.stakes


def test_a_reading_that_was_adopted_on_the_way_is_the_one_that_was_played(store):
    record = smoke().replace("turn 1", "turn 1\nadopt smoke.to-hit = tile")
    (reading,) = (
        each
        for each in proposal_for(store, disputed(store, record, 3, "guard eliminated")).readings
        if each.option.name == "smoke.to-hit"
    )
    assert (reading.played_value, reading.value, reading.holds, reading.is_open) == (
        "tile",
        "small",
        False,
        False,
    )
