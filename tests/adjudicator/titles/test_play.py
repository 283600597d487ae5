"""Seeded properties of judging, on random legal play of every game."""

from random import Random

import pytest

from adjudicator.engine.checking import judge_setup
from adjudicator.engine.referee import Referee
from adjudicator.services.games.exchange import export_game, import_record, record_of
from adjudicator.services.games.recording import options_of, referee_at
from adjudicator.store import Store
from adjudicator.titles import ruleset_of
from adjudicator.titles.records import check, simulate
from domain.titles import model_of
from tests.games import every_game, simulated, stored

pytestmark = every_game
seeds = pytest.mark.parametrize("seed", range(1, 4))


def straight_through(game):
    """A referee after each step of a stored game, having judged it from its set-up."""
    referee = Referee(ruleset_of(game.heading.game), options_of(game))
    judge_setup(referee, game.timeline.step(0).line, game.heading.scenario)
    yield referee
    for number in range(1, game.timeline.last + 1):
        referee.judge(game.timeline.step(number).line)
        yield referee


@pytest.mark.parametrize("seed", range(1, 9))
def test_legal_play_is_never_flagged_and_never_stuck(game, seed):
    report = check(simulated(game, 600, seed))
    assert report.errors == []
    assert len(report.steps) >= 600
    assert [step for step in report.steps if step.verdict.flagged] == []
    assert not report.result
    assert {roll.side for step in report.steps[300:] for roll in step.rolls} >= set(
        report.options.catalogue.sides
    )


def test_a_seed_decides_the_game(game):
    assert simulate(game, 80, 5) == simulate(game, 80, 5) != simulate(game, 80, 6)


@seeds
def test_the_stored_replay_is_the_position_that_judging_gave(game, seed, store):
    saved = stored(store, game, 300, seed)
    with Store() as reopened:
        for loaded in (reopened.games.get(saved.id), reopened.games.rebuild(saved.id)):
            for number, referee in enumerate(straight_through(loaded)):
                assert loaded.position(number) == referee.position, number


@seeds
def test_judging_on_from_a_reloaded_position_is_judging_straight_through(game, seed, store):
    loaded = store.games.rebuild(stored(store, game, 300, seed).id)
    for number in range(1, loaded.timeline.last + 1):
        step = loaded.timeline.step(number)
        assert referee_at(loaded, number - 1).judge(step.line) == step.judgement, number


@seeds
def test_export_import_and_export_again_is_the_same(game, seed, store, tmp_path):
    saved = stored(store, game, 200, seed)
    exported = export_game(store, saved.id)
    with Store(tmp_path / "other") as other:
        assert export_game(other, import_record(other, exported).game.id) == exported
        assert record_of(import_record(other, record_of(saved)).game) == record_of(saved)


@seeds
def test_every_choice_offered_is_readable_and_unflagged(game, seed, store):
    chance = Random(seed)
    saved = stored(store, game, 300, seed)
    for number in chance.sample(range(saved.timeline.last), 25):
        referee = referee_at(saved, number)
        choices = list(referee.ruleset.choices(referee.position, referee.options))
        assert choices
        assert len({choice.line for choice in choices}) == len(choices)
        for choice in chance.sample(choices, min(len(choices), 25)):
            judgement = referee.trial(choice.at_random(chance))
            assert not judgement.verdict.flagged, (number, judgement.text, judgement.findings)


@seeds
def test_a_position_can_be_laid_out_again(game, seed, store):
    saved = stored(store, game, 300, seed)
    ruleset = ruleset_of(game)
    for number in range(0, saved.timeline.last, 23):
        lines = ruleset.describe(saved.position(number))
        referee = Referee(ruleset, options_of(saved))
        assert judge_setup(referee, "\n".join(lines), "")[1] == []
        assert sorted(ruleset.describe(referee.position)) == sorted(lines)


def test_looking_at_choices_changes_nothing(game, store):
    saved = stored(store, game)
    for number in range(0, saved.timeline.last, 7):
        referee = referee_at(saved, number)
        before = model_of(game).freeze(referee.position)
        list(referee.ruleset.choices(referee.position, referee.options))
        list(referee.ruleset.owed(referee.position, referee.options))
        assert model_of(game).freeze(referee.position) == before
