"""A legal game, with what `log = memory` allows dropped at random, is never flagged and stays useful."""

import re
from functools import cache
from random import Random

import pytest

from adjudicator.titles.records import check
from domain.core.verdict import Verdict
from domain.titles.trenches import facts
from tests.adjudicator.titles.trenches.records import BOX, played

# Where gas costs more, an event that is missing leaves the cost of most moves open.
BOXES = {"no box": {}, "full box": BOX, "harmless gas": BOX | {"move.cost": "wire 2, trunk blocked"}}
MARKERS = ("reinforcements", "gas", "event", "end")
DEEDS = ("fire", "burst", "throw", "launch", "fight")
HARMS = (facts.WoundChanged, facts.ManLeft)
games = pytest.mark.parametrize(("box", "seed"), [(box, seed) for box in BOXES for seed in range(3)])


@cache
def game(box, seed, steps=300):
    return [judgement for _, judgement in played(BOXES[box], steps, seed)]


def without_dice(step):
    """The line, and then the wounds that its dice gave, which are always written."""
    harms = [fact for fact in step.facts if isinstance(fact, HARMS)]
    states = {fact.man: getattr(fact, "fate", "wounded") for fact in harms}
    return [step.text.split(" roll ")[0], *(f"set {man} {state}" for man, state in states.items())]


def blur(step, chance, loss):
    first, verb, *rest = [*step.text.split(), ""]
    if chance.random() >= loss:
        return [step.text]
    if first in MARKERS:
        return without_dice(step)[1:] or chance.choice(([], ["reinforcements ?"] * (first == MARKERS[0])))
    if verb == "move":
        return [f"{first} move {chance.choice(('', '? '))}{rest[-2]}"]
    return without_dice(step) if verb in DEEDS else [step.text]


def blurred(box, seed, loss=0.5, steps=300):
    """The heading and the set-up, and the lines that stand for each step."""
    setup, *played_ = game(box, seed, steps)
    chance, options = Random(seed), [f"Option: {name} = {value}" for name, value in BOXES[box].items()]
    start = ["Game: trenches", "Option: log = memory", *options, setup.text]
    return start, [blur(step, chance, loss) for step in played_]


def judge(start, lines):
    report = check("\n".join([*start, *(line for some in lines for line in some)]))
    assert report.errors == []
    return report


def definite_share(box, seed, loss=0.5):
    """Of the men's actions that the full log has as legal, those that still are."""
    start, lines = blurred(box, seed, loss)
    steps, verdicts = iter(judge(start, lines).steps), []
    for full, some in zip(game(box, seed)[1:], lines, strict=True):
        now = [next(steps) for _ in some]
        if full.actor and full.verdict is Verdict.LEGAL and " arrive " not in full.text:
            verdicts.append(now[0].verdict is Verdict.LEGAL)
    return sum(verdicts) / len(verdicts)


@games
def test_simulated_play_is_legal(box, seed):
    assert [step.text for step in game(box, seed) if step.verdict.flagged] == []


@games
@pytest.mark.parametrize("loss", [0.3, 1])
def test_no_step_of_a_blurred_game_is_flagged(box, seed, loss):
    report = judge(*blurred(box, seed, loss))
    assert [(step.text, step.findings) for step in report.steps if step.verdict.flagged] == []


@games
def test_no_step_is_flagged_after_a_gap(box, seed):
    """Even in a full log. Arrivals stay, since they give the men their names."""
    start, lines = blurred(box, seed, loss=0)
    first = Random(seed).randrange(20, 150)
    missing = [line for (line,) in lines[first : first + 60] if re.match(r"turn |\S+ arrive ", line)]
    lines[first : first + 60] = [["gap", line] for line in missing] + [["gap"]]
    report = judge([line for line in start if "memory" not in line], lines)
    assert [(step.text, step.findings) for step in report.steps if step.verdict.flagged] == []


@games
def test_a_planted_mistake_is_the_only_one_found(box, seed):
    """A man who has moved reloads twice as well."""
    start, lines = blurred(box, seed)
    moves = [at for at, some in enumerate(lines) if some and re.match(r"(fr|de)\d+ move ", some[0])]
    at = Random(seed).choice(moves)
    man = lines[at][0].split()[0]
    lines[at] += [f"{man} reload {man}"] * 2
    planted = sum(map(len, lines[: at + 1])) - 1
    (mistake,) = judge(start, lines).mistakes
    assert (mistake.step, mistake.rule, mistake.piece) == (planted, "action.one", man)
    assert mistake.later == [planted + 1]


@pytest.mark.parametrize("box", ["no box", "harmless gas"])
def test_most_actions_keep_a_definite_verdict(box):
    """A line without its dice is always unchecked, so the share falls as more of them are lost."""
    assert sum(definite_share(box, seed, loss=0.25) for seed in range(3)) / 3 >= 0.8
