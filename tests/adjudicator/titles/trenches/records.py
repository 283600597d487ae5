"""Short records on one map."""

from adjudicator.engine.options import Options
from adjudicator.engine.referee import Referee
from adjudicator.titles.records import check
from adjudicator.titles.trenches import RULESET

MAP = "map 12 by 12\nround G1-G12\ntrench G1-G12\nblue A1-A12\nexit I1-I12"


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
