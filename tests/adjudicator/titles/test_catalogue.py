"""Every rule and reading in a catalogue has its cases."""

from functools import cache

import pytest

from adjudicator.engine.catalogue import Kind
from adjudicator.engine.common_rules import CARD_USE, COMMON_RULES, SETUP
from adjudicator.titles import ruleset_of
from adjudicator.titles.records import check
from domain.core.verdict import Authority
from domain.titles import GAMES
from tests.cases import case_files

pytestmark = pytest.mark.parametrize("game", GAMES)


@cache
def cases(game):
    texts = [path.read_text(encoding="utf-8") for path in case_files(game)]
    return [(text, report) for text in texts if not (report := check(text)).errors]


def expected(game, *verdicts):
    """The rules that some case names in an `expect VERDICT RULE` line."""
    lines = [e.text.split() for _, report in cases(game) for e in report.expectations]
    return {words[-1] for words in lines if tuple(words[1:-1]) in [tuple(v.split()) for v in verdicts]}


def test_every_rule_has_a_case(game):
    steps = [step for _, report in cases(game) for step in (report.setup, *report.steps)]
    cited = {item.rule for step in steps for item in (*step.findings, *step.facts)}
    cited |= {rule for step in steps for rule in step.unheld}
    assert set(ruleset_of(game).catalogue.rules) - cited - {SETUP.id} == set()


def test_nothing_is_cited_that_the_catalogue_lacks(game):
    steps = [step for _, report in cases(game) for step in report.steps]
    cited = {item.rule for step in steps for item in (*step.findings, *step.effects)}
    assert cited - set(ruleset_of(game).catalogue.rules) == set()


def test_every_breakable_rule_is_broken_and_kept(game):
    breakable = {rule.id for rule in ruleset_of(game).catalogue.rules.values() if rule.breakable}
    assert breakable - expected(game, "illegal", "doubtful") == set()
    assert breakable - expected(game, "not illegal", "not doubtful") == set()


def test_every_reading_has_a_case_that_fails_under_another(game):
    def answers(text, options=None):
        report = check(text, options)
        return [e.holds for e in report.expectations], [error.line for error in report.errors]

    def decides(option, value):
        others = [{option.name: other} for other in option.answers if other != value]
        texts = [path.read_text(encoding="utf-8") for path in case_files(game)]
        return any(
            answers(text) == answers(text, {option.name: value}) != answers(text, other)
            for text in sorted(texts, key=lambda text: option.name not in text)
            for other in others
        )

    readings = [o for o in ruleset_of(game).catalogue.options.values() if o.kind is Kind.READING]
    assert [(o.name, value) for o in readings for value in o.answers if not decides(o, value)] == []


def test_every_number_has_a_case_that_gives_it(game):
    given = {name for _, report in cases(game) for name in report.options.given}
    numbers = {o.name for o in ruleset_of(game).catalogue.options.values() if o.kind is not Kind.READING}
    assert numbers - given == set()


def test_the_catalogue_is_whole(game):
    catalogue = ruleset_of(game).catalogue
    assert {rule.id for rule in COMMON_RULES} <= set(catalogue.rules)
    # Only a rule that we lack may share its name with the option that supplies it.
    assert all(o.kind is Kind.MISSING for o in catalogue.options.values() if o.name in catalogue.rules)
    for rule in catalogue.rules.values():
        assert rule.says and rule.source and rule.topic
        assert rule.authority is not Authority.TABLE or rule is CARD_USE
    for option in catalogue.options.values():
        assert option.rules and set(option.rules) <= set(catalogue.rules)
        assert (option.default == "") == (option.kind is Kind.MISSING)
