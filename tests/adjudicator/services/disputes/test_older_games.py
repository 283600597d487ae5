"""Games that an older release stored keep their verdicts until a judge accepts new ones."""

import shutil

import pytest
from msgspec.structs import replace

from adjudicator.services.disputes import appeal, correct, raise_dispute, rejudge
from adjudicator.services.games import Departure, what_if
from adjudicator.services.games.recording import opening_events
from adjudicator.store import Store
from adjudicator.store.codec import Stamp
from adjudicator.store.sqlite import FILE_NAME
from adjudicator.titles.records import check
from domain.core.verdict import Authority, Finding, Verdict
from domain.game.dispute import Claim, Status
from domain.game.events import StepJudged
from domain.game.ruling import Adopt, Correct, Manner, TakeBack
from tests.adjudicator.services.disputes.tables import TRENCH, ruled
from tests.formats.reading import STORES, ids_in

NOTE = Correct("s1", 'note "Changes nothing."', Manner.INSERT)


@pytest.fixture
def released(tmp_path):
    shutil.copyfile(STORES / "format-1.sqlite", tmp_path / FILE_NAME)
    with Store(tmp_path) as store:
        yield store


def games_in(store):
    return [game for game in map(store.games.get, ids_in(store, "game")) if game.timeline.last]


def judgements(timeline, ids):
    return [step.judgement for step in timeline if step.id in ids]


@pytest.fixture
def misjudged(store):
    """An older version called the move at step 3 illegal."""
    finding = Finding("move.adjacent", Authority.PRINTED, "As it was judged then.")

    def older(event):
        if not isinstance(event, StepJudged):
            return event
        wrong = replace(event.judgement, verdict=Verdict.ILLEGAL, findings=(finding,))
        return replace(event, judgement=wrong if event.number == 3 else event.judgement, rules_version=-1)

    report = check(TRENCH + "turn 3\nfr1 move D6\nde1 move G6 G7")
    return store.games.create(map(older, opening_events(report)), Stamp())


def test_a_correction_or_a_what_if_leaves_alone_the_steps_that_it_does_not_bear_on(released):
    for game in games_in(released):
        ids = {step.id for step in game.timeline}
        assert judgements(what_if(game, "s1", Departure.INSERT, NOTE.line).timeline, ids) == [
            step.judgement for step in game.timeline if "A judge ruled so" not in step.line
        ]
        after = correct(released, game.id, [NOTE], "A note.", None, Stamp(judge=True))
        assert judgements(after.timeline, ids) == judgements(game.timeline, ids)


def test_every_stored_ruling_can_be_appealed_and_taken_back(released):
    (game,) = (game for game in games_in(released) if game.rulings)
    assert [each.in_force for each in game.rulings_on("d1")] == [False, True]
    for dispute in reversed([each.id for each in game.disputes.values() if each.status is Status.RULED]):
        appeal(released, game.id, dispute, "Wrong.", Stamp())
        game = ruled(released, game, TakeBack(), dispute=dispute, overturns=True)
    first = released.games.rebuild(game.id, game.rulings["r1"].version)
    assert (game.given, list(game.timeline), game.rulings["r1"].in_force) == (
        first.given,
        list(first.timeline),
        True,
    )


def test_an_old_verdict_outlasts_a_correction_before_it_until_a_judge_accepts_todays(store, misjudged):
    game = correct(store, misjudged.id, [Correct("s2", "fr1 move D4")], "The other way.", None, Stamp())
    assert game.timeline.outline[3].verdict == "illegal"
    assert rejudge(store, game.id, None, Stamp()).timeline.outline[3].verdict == "legal"


def test_a_step_that_a_ruling_bears_on_is_judged_anew_and_has_its_old_verdict_back_afterwards(
    store, misjudged
):
    game = raise_dispute(store, misjudged.id, "s3", Claim("Team Red", "Too far."), Stamp())
    game = ruled(store, game, Adopt("move.allowance", "1", whole_game=True))
    assert [finding.rule for finding in game.timeline.step(3).judgement.findings] == ["move.allowance"]
    appeal(store, game.id, "d1", "Wrong.", Stamp())
    assert list(ruled(store, game, TakeBack(), overturns=True).timeline) == list(misjudged.timeline)
