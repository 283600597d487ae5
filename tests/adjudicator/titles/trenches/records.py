"""Short records on one map."""

from random import Random

from adjudicator.engine.checking import judge_setup
from adjudicator.engine.options import Options
from adjudicator.engine.referee import Referee
from adjudicator.titles.records import check
from adjudicator.titles.trenches import RULESET

MAP = "map 12 by 12\nround G1-G12\ntrench G1-G12\nblue A1-A12\nexit I1-I12"
# Made up.
BOX = {
    "move.allowance": "3, wounded 2",
    "move.cost": "wire 2, trunk blocked, gas 2",
    "fire.blocked-by": "man trunk",
    "fire.modifier": "target trench -1, firer wounded -1, target moved +1",
    "damage.table": "d10 0 dead 1-2 out 3-5 wounded 6-9 none; spread d6 1-4 none 5-6 wounded",
    "grenade.dispersion": "0 stays, 1 north, 2 east, 3 south, 4 west",
    "grenade.blast": "1",
    "event.table": '0-7 "Nothing", 8 "Barrage" shell, 9 "Gas attack" gas',
}


def record(*lines, headers=()):
    return "\n".join(("Game: trenches", *headers, MAP, *lines))


def judged(*lines, headers=()):
    """The report of a readable record whose `expect` lines all hold."""
    report = check(record(*lines, headers=headers))
    assert report.errors == []
    assert [e.text for e in report.expectations if not e.holds] == []
    return report


def referees(text):
    """One referee, at the set-up and then after each step."""
    report = check(text)
    assert report.errors == []
    position = RULESET.model.empty()
    report.setup.apply(position)
    referee = Referee(RULESET, report.options or Options(RULESET.catalogue), position)
    yield referee
    for step in report.steps:
        referee.judge(step.text)
        yield referee


def played(options, steps, seed):
    """A referee at the set-up and after each step of random play under these options, with that step."""
    chance = Random(seed)
    referee = Referee(RULESET, Options(RULESET.catalogue, options))
    yield referee, judge_setup(referee, "\n".join(RULESET.opening(chance)), "")[0]
    for _ in range(steps):
        (line,) = RULESET.improvise(referee.position, referee.options, chance)
        yield referee, referee.judge(line)
