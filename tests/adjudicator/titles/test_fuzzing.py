"""Any input gives a judged game or a list of errors, and nothing else."""

from functools import cache
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from adjudicator.engine.checking import judge_setup
from adjudicator.engine.errors import Unreadable
from adjudicator.engine.referee import Referee
from adjudicator.titles import ruleset_of
from adjudicator.titles.records import check
from domain.titles import GAMES, model_of
from tests.cases import case_files
from tests.games import every_game, simulated

ODD_WORDS = [
    "?",
    "0",
    "-1",
    "10",
    "99999999999",
    '""',
    '"x y"',
    "not",
    "set",
    "card",
    "é",
    "#",
    "=",
    "٣",
    "²",
]
seeded = settings(derandomize=True, deadline=None, max_examples=150, database=None)


@cache
def records(game):
    return [path.read_text(encoding="utf-8") for path in case_files(game)] + [simulated(game)]


def mangled(line, vocabulary, chance):
    words = line.split()
    for _ in range(chance.randint(0, 2)):
        at = chance.randrange(len(words) + 1)
        word = chance.choice(vocabulary if chance.random() < 0.85 else ODD_WORDS)
        words[at : at + chance.randint(0, 1)] = [word][: chance.random() < 0.8]
    return " ".join(words)


def assert_judged_or_refused(source):
    report = check(source)
    assert (report.exit_status == 2) == bool(report.errors) == (report.options is None)
    assert all(error.message and error.line >= 1 for error in report.errors)
    assert report.as_json()["errors"] == [vars(error) for error in report.errors]


@every_game
@pytest.mark.parametrize("seed", range(4))
def test_random_illegal_lines_are_judged_or_refused(game, seed):
    """Lines out of order and with other words in them. A refused one leaves the position as it was."""
    chance, model, flagged = Random(seed), model_of(game), 0
    for record in chance.sample(records(game), 25):
        report = check(record)
        if not report.steps:
            continue
        lines = [step.text for step in report.steps]
        lines += [
            f"set {line.removeprefix('expect ')}" for margin in report.margins.values() for line in margin
        ]
        vocabulary = record.split()
        referee = Referee(ruleset_of(game), report.options)
        judge_setup(referee, report.setup.text, report.heading.scenario)
        replayed = model.copy(referee.position)
        for _ in range(80):
            twin = referee.fork()
            try:
                judgement = referee.judge(mangled(chance.choice(lines), vocabulary, chance))
            except Unreadable:
                pass
            else:
                judgement.apply(replayed)
                flagged += judgement.verdict.flagged
                assert twin.judge(judgement.text) == judgement
            assert referee.position == replayed
    assert flagged


@every_game
@pytest.mark.parametrize("seed", range(3))
def test_mangled_records(game, seed):
    chance = Random(seed)
    for record in chance.choices(records(game), k=150):
        lines, vocabulary = record.splitlines(), record.split()
        for _ in range(3):
            lines[chance.randrange(len(lines))] = mangled(chance.choice(lines), vocabulary, chance)
        assert_judged_or_refused("\n".join(lines))


@seeded
@given(st.binary(max_size=300))
def test_any_bytes(data):
    assert_judged_or_refused(data)


@seeded
@given(st.sampled_from(GAMES), st.text(max_size=80), st.text(max_size=80))
def test_any_text_in_a_record(game, front, body):
    assert_judged_or_refused(f"Game: {game}\n{front}\nturn 1\n{body}\nnote {body}\nset {body}")
