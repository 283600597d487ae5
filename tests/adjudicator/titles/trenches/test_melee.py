"""Every pair of hand-to-hand dice."""

from itertools import product

import pytest

from tests.adjudicator.titles.trenches.records import judged

D10 = range(10)
# What the loser's die does to him.
FRESH = ("dead", "out", "wounded", "out", "wounded", "out", "wounded", "out", "wounded", "out")
WOUNDED = ("dead", "out", "out", "out", "out", "out", "out", "out", "out", "out")


def fight(french, german, tie):
    """Each man's dice; two mean that he is wounded."""
    setup, expected = ["french fr1 at F5", "german de1 at G5"], []
    for name, his, theirs in (("fr1", french, german), ("de1", german, french)):
        before, fates = ("wounded", WOUNDED) if len(his) == 2 else ("unhurt", FRESH)
        loses = min(his) < min(theirs) or (min(his) == min(theirs) and tie == "both")
        setup.append(f"{name} {before}")
        expected.append(f"expect {name} {fates[min(his)] if loses else before}")
    line = f"fr1 fight de1 roll {' '.join(map(str, french))} vs {' '.join(map(str, german))}"
    judged(*setup, "turn 3", line, "expect legal", *expected, headers=[f"Option: melee.tie = {tie}"])


@pytest.mark.parametrize("tie", ["nothing", "both"])
def test_two_unhurt_men(tie):
    for french, german in product(D10, D10):
        fight([french], [german], tie)


@pytest.mark.parametrize("other", D10)
def test_a_wounded_man_keeps_the_lower_of_two(other):
    for dice in product(D10, D10):
        fight(dice, [other], "nothing")
    for low in D10:
        fight([other], [9, low], "both")


@pytest.mark.parametrize("tie", ["nothing", "both"])
def test_two_wounded_men(tie):
    for french, german in product(D10, D10):
        fight([french, 9], [9, german], tie)
