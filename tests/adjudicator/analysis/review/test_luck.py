from collections import Counter
from fractions import Fraction
from itertools import product
from math import comb, prod
from random import Random

import pytest

from adjudicator.analysis.chance import chance_of, tails
from domain.core.judgement import faces_of
from tests.adjudicator.analysis.review.records import DEPOT, FIELD, luck_of, reviewed


def by_counting(dice, hits):
    """`dice` holds each one's sides and number needed. Goes through every way in which they can fall."""
    ways = Counter(
        sum(face >= needed for face, (_, needed) in zip(faces, dice, strict=True))
        for faces in product(*(faces_of(sides) for sides, _ in dice))
    )
    whole = prod(sides for sides, _ in dice)
    return [sum(n for count, n in ways.items() if fits(count)) / whole for fits in (hits.__ge__, hits.__le__)]


@pytest.mark.parametrize("seed", range(12))
def test_the_tails_agree_with_a_count_of_all_outcomes(seed):
    random = Random(seed)
    dice = [(random.choice((6, 6, 10)), random.randint(0, 8)) for _ in range(seed % 6)]
    chances = Counter(chance_of(needed, sides) for sides, needed in dice)
    for hits in range(len(dice) + 1):
        assert list(tails(chances, hits)) == pytest.approx(by_counting(dice, hits), rel=1e-12)


@pytest.mark.parametrize("hits", [230, 300, 333, 400])
def test_the_tails_of_many_dice_stay_exact(hits):
    ways = sum(
        comb(400, halves) * comb(200, thirds) * 2**thirds
        for halves in range(hits + 1)
        for thirds in range(min(200, hits - halves) + 1)
    )
    exact = float(Fraction(ways, 2**400 * 3**200))
    assert tails({1 / 2: 400, 2 / 3: 200}, hits).at_most == pytest.approx(exact, rel=1e-9, abs=0)


def test_each_die_counts_with_its_own_number_and_a_reroll_as_one_more():
    review = reviewed(
        DEPOT + "enemy p1 paratrooper at Lane\n",
        *(
            "turn 1",
            "event north",
            "Scout shoot Lane with sten roll 1 2 2",
            "Scout shoot Gate with colt roll 5",
        ),
        *("reinforcements", "movement", "shooting", "p1 shoot Scout roll 1 2 6 reroll 4"),
    )
    ours, theirs = review.luck
    assert (ours.side, ours.dice, ours.hits, ours.expected) == ("commandos", 4, 1, 2.5)
    assert [ours.at_most, ours.at_least] == pytest.approx(by_counting([(6, 3)] * 3 + [(6, 4)], 1))
    assert (ours.unluckiest.step, ours.unluckiest.chance) == (3, pytest.approx(1 / 27))
    assert (theirs.side, theirs.dice, theirs.hits, theirs.expected) == ("enemy", 4, 2, 2)


def test_only_dice_rolled_to_hit_count():
    checked = reviewed(DEPOT + "enemy m1 mauser at Hut\n", "turn 1", "Scout move Hut", "Scout check roll 6")
    assert luck_of(checked, "commandos").dice == 0
    review = reviewed(
        FIELD,
        *("turn 1", "de2 burst fr1 roll 1 1 6 2 ammo 5 5 5 5", "fr1 prime", "fr1 throw A3 roll 5"),
        *("turn 2", "de2 move A2", "fr1 fight de2 roll 5 vs 4"),
    )
    assert [(luck.side, luck.dice, luck.hits) for luck in review.luck] == [
        ("attacker", 1, 1),
        ("defender", 4, 1),
    ]


def test_forgotten_dice_are_left_out_and_counted():
    luck = luck_of(reviewed(DEPOT, "turn 1", "Scout shoot Lane with sten roll 6 ? ?"), "commandos")
    assert (luck.dice, luck.hits, luck.forgotten) == (1, 1, 2)
    assert luck.text.startswith("Too few dice are remembered")


@pytest.mark.parametrize(
    ("rolls", "verdict", "words"),
    [
        ([], "too few dice", "the record gives none"),
        (
            ["6 6 6"] * 3,
            "too few dice",
            "too few dice to judge the luck of the commandos: 9 hits from 9 dice.",
        ),
        (["6 6 6"] * 4, "very lucky", "against 8.0 expected; the chance of doing so well is 1 in 130."),
        (["1 3 4"] * 4, "ordinary", "ordinary for the commandos: 8 hits from 12 dice"),
        (["1 2 4"] * 4, "very unlucky", "ran hard against the commandos"),
        (["6 6 6"] * 4 + ["? ? ?"] * 5, "too few dice", "Too few dice are remembered"),
    ],
)
def test_one_sentence_says_how_the_dice_fell(rolls, verdict, words):
    shots = (
        line
        for n, roll in enumerate(rolls, 1)
        for line in (f"turn {n}", f"Scout shoot Lane with sten roll {roll}")
    )
    luck = luck_of(reviewed(DEPOT, *shots), "commandos")
    assert luck.verdict == verdict
    assert words in luck.text
