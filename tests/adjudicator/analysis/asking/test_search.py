import json
from dataclasses import replace

import pytest
from click.testing import CliRunner

from adjudicator.analysis.asking import QUESTION_CHARACTERS, find_rules
from adjudicator.analysis.asking.search import Index
from adjudicator.cli.ask import command
from adjudicator.engine.catalogue import Rule
from adjudicator.engine.errors import Refused
from adjudicator.titles import ruleset_of
from domain.core.verdict import Authority
from domain.titles import GAMES
from tests.benchmarks.asking import QUESTIONS, score


def found(question, game=""):
    return [entry.rule.id for entry in find_rules(question, game)]


@pytest.mark.parametrize("path", sorted(QUESTIONS.glob("*.tsv")), ids=lambda path: path.stem)
def test_the_right_rule_comes_first_and_most_off_topic_questions_get_nothing(path):
    result = score(path)
    assert result.first >= 0.8 * result.asked, result
    assert result.in_three >= 0.95 * result.asked, result
    # A floor against regression: some off-topic questions are made wholly of the games' words.
    assert result.silent >= 0.93 * result.off_topic, result


@pytest.mark.parametrize(
    "question",
    [
        "does gas kill a goliath",
        "Do the FUMES kill tanks?",
        "does gas kil a golaith",
        "doesgas kill the goliaht",
    ],
)
def test_players_words_plurals_and_slips_find_the_same_rule(question):
    assert found(question, "sabotage")[0] == "goliath.gas"


def test_a_word_of_english_is_not_taken_for_a_slip():
    assert found("priem", "trenches")[0] == "grenade.prime"
    assert found("crime", "trenches") == []


@pytest.mark.parametrize("question", ["", " ? ", "can I", "\0", "猫", "a " * 250, "x" * QUESTION_CHARACTERS])
def test_a_question_that_says_nothing_gets_nothing(question):
    assert found(question) == []


def test_a_long_text_is_refused():
    with pytest.raises(Refused, match="500 characters"):
        found("gas " * 200)


def test_with_no_game_the_words_choose_it():
    assert found("can I reload the chauchat alone")[0] == "chauchat.reload"
    assert found("can I shoot the little tank")[0] == "goliath.immune"


@pytest.mark.parametrize("game", GAMES)
def test_every_rule_is_found_by_its_id_and_by_its_own_sentence(game):
    for rule in ruleset_of(game).catalogue.rules.values():
        assert found(rule.id, game) == [rule.id]
        assert rule.id in found(rule.says[:QUESTION_CHARACTERS], game)[:3]


@pytest.mark.parametrize("game", GAMES)
def test_a_new_rule_needs_no_phrasings_to_be_found(game):
    catalogue = ruleset_of(game).catalogue
    new = Rule("ladder.climb", Authority.PRINTED, "Ladders", "Climbing a ladder costs 2 actions.", "A test")
    index = Index(replace(catalogue, rules={**catalogue.rules, new.id: new}))
    for question in ("how many actions to climb a ladder", "can I use the ladder", "laddrs"):
        assert index.search(question)[0].entry.rule is new


def test_the_command_gives_ids_as_json_or_the_rule_in_words():
    def ask(*arguments):
        return CliRunner().invoke(command, arguments).output

    assert json.loads(ask("sabotage", "does smoke go away?", "--json"))["rules"][0] == "smoke.lasts"
    assert json.loads(ask("trenches", "best pizza topping", "--json")) == {"rules": []}
    assert "Look up in your box: movement" in ask(
        "The Trench Cleaners", "how", "far", "can", "a", "man", "move"
    )
    assert "Both take that result (melee.tie = both)" in ask("trenches", "a tie in hand to hand")
