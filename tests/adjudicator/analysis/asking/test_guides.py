"""What is told along with a rule agrees with the catalogue and the referee."""

import pytest

from adjudicator import check
from adjudicator.analysis.asking import Entry, aid_of
from adjudicator.analysis.asking.guide import common_guide, guide_of
from adjudicator.engine.common_rules import COMMON_RULES
from adjudicator.titles import ruleset_of
from domain.titles import GAMES

CASES = [(game, rule) for game in GAMES for rule in guide_of(game).cases]


@pytest.mark.parametrize("game", GAMES)
def test_a_guide_names_only_rules_that_exist(game):
    guide, catalogue = guide_of(game), ruleset_of(game).catalogue
    named = {*guide.phrasings, *common_guide().phrasings, *guide.cases, *guide.tables, *guide.look_up}
    assert named - set(catalogue.rules) == set()
    assert all(aid_of(catalogue).values())


@pytest.mark.parametrize("game", GAMES)
def test_each_rule_that_we_lack_says_what_to_look_up(game):
    catalogue = ruleset_of(game).catalogue
    lacking = [
        each for each in catalogue.rules.values() if each.authority == "none" and each not in COMMON_RULES
    ]
    assert len(lacking) > 5
    assert [rule.id for rule in lacking if not Entry(catalogue, rule).look_up] == []


@pytest.mark.parametrize(("game", "rule"), CASES)
def test_a_case_ends_in_a_step_that_cites_its_rule(game, rule):
    catalogue = ruleset_of(game).catalogue
    report = Entry(catalogue, catalogue.rules[rule]).case.report
    assert report.errors == []
    last = report.steps[-1]
    assert rule in {*(each.rule for each in (*last.findings, *last.facts)), *last.unheld}


def played(lines):
    return check("Game: trenches\nmap 9 by 3\n" + lines.replace("; ", "\n"))


def test_the_fire_table_shown_is_the_one_judged_by():
    rows = guide_of("trenches").tables["fire.table"].rows
    weapons = ("pistol", "rifle", "flamethrower", "flamethrower")
    for weapon, (name, *cells) in zip(weapons, rows, strict=True):
        for column, cell in zip("ABCDEF", cells, strict=True):
            line = f"a fire b {'alone' * ('alone' in name)} roll 6"
            step = played(f"french a at A1 with {weapon}; german b at {column}1; turn 3; {line}").steps[-1]
            blank = any(finding.rule == "fire.range" for finding in step.findings)
            assert cell.rstrip("+") == ("–" if blank else str(step.rolls[0].needed))


def test_the_gas_table_shown_is_the_one_judged_by():
    (_, *cells), *_ = guide_of("trenches").tables["gas.drift"].rows
    areas = {"Gone": "not gas at B2", "East": "gas at C2", "West": "gas at A2", "North": "gas at B1"}
    areas |= {"South": "gas at B3", "Stays": "gas at B2"}
    for face, cell in enumerate(cells):
        assert played(f"gas at B2; turn 3; gas B2 roll {face}; expect {areas[cell]}").expectations[0].holds
