"""What must hold of any game, tried on simulated ones, the cases and the examples."""

from random import Random

import pytest

from adjudicator.analysis.causes import why
from adjudicator.analysis.divergence import differences
from adjudicator.analysis.lines import with_die
from adjudicator.analysis.readings import rejudge
from adjudicator.analysis.related import questions_about
from adjudicator.engine.notation.dice import dice_in
from adjudicator.services.games.branching import Departure, keep_branch, what_if
from adjudicator.services.games.recording import referee_at
from adjudicator.store.codec import Stamp
from adjudicator.titles import ruleset_of
from adjudicator.titles.examples import examples, questions
from adjudicator.titles.records import check
from domain.core.judgement import faces_of
from tests.adjudicator.analysis.records import judged
from tests.cases import case_files
from tests.games import every_game, simulated, stored


def timelines(game):
    records = [simulated(game, 400, seed) for seed in (1, 2, 3)]
    records += [example.text for example in (*examples(), *questions()) if example.game == game]
    records += [path.read_bytes() for path in case_files(game)]
    return [report.timeline for report in map(check, records) if not report.errors]


@every_game
def test_every_cause_is_an_earlier_fact_so_every_chain_ends_at_an_action_or_the_setup(game):
    dangling = set()
    for timeline in timelines(game):
        settled = set()
        for step in timeline:
            for fact in step.judgement.facts:
                missing = [cause for cause in fact.causes if cause not in settled]
                dangling.update((fact.rule, cause.partition(":")[0]) for cause in missing)
                settled.update(fact.subjects())
    assert dangling == set()


@every_game
def test_whatever_holds_of_a_piece_has_a_cited_chain_that_runs_backwards(game):
    timeline, options = judged(simulated(game))
    ruleset, asked = ruleset_of(game), 0
    for number in (40, timeline.last):
        for piece in ruleset.pieces(timeline.position(number))[:8]:
            for statement in questions_about(timeline, number, piece):
                answer = why(timeline, options, statement, number)
                assert answer.holds
                assert answer.because[0].depth == 0
                assert set(answer.rules) <= set(ruleset.catalogue.rules)
                path = [number]
                for link in answer.because:
                    assert link.text
                    assert link.step <= path[link.depth]
                    path[link.depth + 1 :] = [link.step]
                asked += 1
    assert asked > 5


@every_game
def test_a_game_under_its_own_options_does_not_differ_from_itself(game):
    timeline, options = judged(simulated(game))
    assert not differences(timeline, rejudge(timeline, options))


@every_game
def test_a_branch_at_any_step_starts_from_exactly_that_steps_position(store, game):
    played = stored(store, game, steps=40)
    for number, step in enumerate(played.timeline):
        branch = keep_branch(store, what_if(played, step.id, Departure.STOP), "", Stamp())
        assert store.games.rebuild(branch.id).position() == played.position(number)
    assert store.games.rebuild(played.id).seal == played.seal


@every_game
@pytest.mark.parametrize("seed", [1, 2])
def test_another_die_keeps_the_prefix_and_every_later_line_and_leaves_the_game_untouched(store, game, seed):
    played, chance = stored(store, game, seed=seed), Random(seed)
    before = list(played.timeline)
    rolled = [number for number, step in enumerate(before) if dice_in(step.judgement)]
    for number in chance.sample(rolled, 5):
        step = before[number]
        face = chance.choice(faces_of(dice_in(step.judgement)[0].roll.sides))
        line = with_die(referee_at(played, number - 1), step.line, 0, str(face))
        course = what_if(played, step.id, Departure.REPLACE, line)
        kept = keep_branch(store, course, "", Stamp())
        branch = store.games.rebuild(kept.id)
        assert branch.position(number - 1) == played.position(number - 1)
        assert dice_in(branch.timeline.step(number).judgement)[0].face == face
        gone = course.revised.consequences
        lines = [each.line for each in branch.timeline]
        assert lines == [line if each is step else each.line for each in before if each.id not in gone]
    assert list(store.games.get(played.id).timeline) == before
