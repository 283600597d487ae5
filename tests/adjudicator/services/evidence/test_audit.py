from collections import Counter
from fractions import Fraction
from math import comb
from random import Random

import pytest

from adjudicator.analysis import chance
from adjudicator.services.evidence.dice import (
    DiceCount,
    Die,
    dice_of_entrants,
    dice_of_game,
    dice_of_tournament,
)
from adjudicator.services.evidence.dice_audit import FALSE_ALARM_ONE_IN, Outcome, audit
from adjudicator.services.games.exchange import import_record
from adjudicator.store.codec import Stamp
from domain.core.judgement import Roll, faces_of
from domain.game.revision import Change, Occasion, Revision
from domain.game.step import Source
from tests.adjudicator.services.evidence.events import played_event
from tests.adjudicator.services.tournaments.event import DUEL
from tests.games import every_game, stored


def thrown(random, dice, sides=6, weights=None, source=Source.PHYSICAL):
    faces = faces_of(sides)
    pairs = zip(random.choices(faces[1:], k=dice), random.choices(faces, weights, k=dice), strict=True)
    return DiceCount(Counter({Die(source, sides, *pair): times for pair, times in Counter(pairs).items()}))


def mixed(random, dice):
    count = thrown(random, dice)
    count.merge(thrown(random, dice, 10))
    count.merge(thrown(random, dice, 10, source=Source.SERVER))
    return count


@pytest.mark.parametrize(("dice", "sides"), [(30, 6), (50, 10), (400, 6), (400, 10)])
def test_fair_dice_raise_no_more_false_alarms_than_stated(dice, sides):
    random, audits = Random(dice + sides), 1_000
    outcomes = Counter(audit({"game": thrown(random, dice, sides)}).outcome for _ in range(audits))
    assert outcomes[Outcome.TOO_FEW] == 0
    # The tests are exact, so the rate is close to the stated one, and a sample strays either side of it.
    assert chance.tails({1 / FALSE_ALARM_ONE_IN: audits}, outcomes[Outcome.UNUSUAL]).at_least > 0.1


def test_the_rate_holds_for_whole_events_of_64_players():
    random, events, alarms, uncorrected = Random(64), 200, 0, 0
    for _ in range(events):
        players = {f"Player {number}": thrown(random, 60, 6) for number in range(64)}
        alarms += audit(players).outcome is Outcome.UNUSUAL
        if uncorrected <= 2 * events / FALSE_ALARM_ONE_IN:
            uncorrected += any(audit({"alone": each}).outcome is Outcome.UNUSUAL for each in players.values())
    assert alarms <= events / FALSE_ALARM_ONE_IN < uncorrected


@pytest.mark.parametrize(
    ("sides", "weights"), [(6, [1, 1, 1, 1, 1, 3]), (6, [1, 1, 1, 2.2, 2.2, 2.2]), (10, [0.01] + [1] * 9)]
)
def test_a_loaded_die_is_caught_among_64_players_and_nobody_else_is_named(sides, weights):
    random = Random(1)
    for _ in range(5):
        players = {f"Player {number}": mixed(random, 60) for number in range(63)}
        players["Loaded"] = thrown(random, 400, sides, weights)
        assert [each.name for each in audit(players).subjects if each.outcome is Outcome.UNUSUAL] == [
            "Loaded"
        ]


def test_even_faces_that_fall_just_when_they_are_needed_show_in_the_hits():
    lucky = DiceCount(Counter({Die(Source.PHYSICAL, 6, max(face, 2), face): 20 for face in range(1, 7)}))
    (subject,) = audit({"game": lucky}).subjects
    assert (subject.faces[0].outcome, subject.hits[0].outcome) == (Outcome.ORDINARY, Outcome.UNUSUAL)


def test_a_few_rolls_are_too_few_to_judge_however_they_fell():
    count = DiceCount()
    count.add(Roll("shot", 6, (6,) * 29 + (None,) * 5, 4), Source.PHYSICAL)
    found = audit({"game": count})
    assert (found.outcome.words, found.tests, found.subjects[0].forgotten) == ("too few rolls to judge", 0, 5)
    assert audit({}).outcome is Outcome.TOO_FEW


def test_expected_hits_follow_the_die_and_leave_out_what_was_certain():
    count = DiceCount()
    for roll in (
        Roll("", 10, (0, 7, 9), 7),
        Roll("", 10, (5,), 0),
        Roll("", 10, (5,), 10),
        Roll("", 6, (5,), 5),
    ):
        count.add(roll, Source.PHYSICAL)
    d6, d10 = audit({"game": count}).subjects[0].hits
    assert (d6.dice, d6.hits, d6.expected) == (1, 1, pytest.approx(1 / 3))
    assert (d10.dice, d10.hits, d10.expected) == (3, 2, pytest.approx(0.9))


@pytest.mark.parametrize("count", [0, 3, 8, 12, 25, 60])
def test_the_binomial_tail_is_exact(count):
    tail = range(count, 61) if count > 10 else range(count + 1)
    exact = sum(comb(60, k) * Fraction(1, 6) ** k * Fraction(5, 6) ** (60 - k) for k in tail)
    assert chance.tails({1 / 6: 60}, count).two_sided == pytest.approx(float(2 * exact), rel=1e-9)


def test_holm():
    assert chance.holm([0.04, 0.01, 0.03, 0.5]) == pytest.approx([0.09, 0.04, 0.09, 0.5])


@every_game
def test_every_logged_die_is_counted_once(store, game):
    saved = stored(store, game, 200)
    logged = Counter(face for step in saved.timeline for roll in step.judgement.rolls for face in roll.faces)
    count = dice_of_game(saved)
    assert count.forgotten == logged.pop(None, 0)
    assert Counter(die.face for die in count.dice.elements()) == logged != Counter()


def test_damage_dice_are_left_out_where_no_table_says_which_die_they_are(store):
    record = DUEL + "turn 1\nde1 fire fr1 roll 6\nset fr1 wounded roll 3\n"
    game = import_record(store, record, Stamp()).game
    assert [roll.purpose for roll in game.timeline.step(3).judgement.rolls] == ["damage"]
    assert [die.face for die in dice_of_game(game).dice.elements()] == [6]


def test_server_rolls_that_were_taken_back_are_mentioned_and_not_counted(store):
    game = stored(store, "trenches", 20)
    undone = game.copy()
    changes = tuple(
        Change("s99", 21, "s20", "a shot", rolls=(Roll("", 10, (0,)),), sources=(each,)) for each in Source
    )
    undone.revisions.append(Revision(2, Occasion.UNDO, "", "Player 1", "", 99, changes))
    assert (dice_of_game(undone).set_aside, dice_of_game(undone).dice) == (1, dice_of_game(game).dice)


def test_a_player_has_the_dice_of_the_sides_that_they_played(store):
    event = played_event(store, 4, 2, steps=120)
    expected = Counter()
    for table in event.tables.values():
        players = dict(zip(("attacker", "defender"), event.names_at(table), strict=True))
        for step in store.games.get(table.game).timeline:
            for roll in step.judgement.rolls:
                expected[players.get(roll.side)] += sum(face is not None for face in roll.faces)
    assert dice_of_tournament(store, event).dice.total() == expected.total()
    del expected[None]
    assert {name: count.dice.total() for name, count in dice_of_entrants(store, event).items()} == expected
