"""Whatever a record from memory leaves out of a legal game, no verdict is surer than what is left."""

from functools import cache
from random import Random

import pytest

from adjudicator.engine.notation.words import Words
from adjudicator.engine.unknown import Unknown
from adjudicator.titles import ruleset_of
from adjudicator.titles.records import check
from domain.core.verdict import Verdict
from tests.adjudicator.titles.sabotage.blurring import blurred
from tests.games import simulated

SEEDS = range(1, 9)
seeds = pytest.mark.parametrize("seed", SEEDS)


@cache
def written_up(seed):
    head, lines = blurred(check(simulated("sabotage", 600, seed)), Random(seed))
    report = check("\n".join(head + lines))
    assert report.errors == []
    return head, lines, report


@seeds
def test_nothing_that_may_be_missing_is_flagged(seed):
    assert [(step.text, step.findings) for step in written_up(seed)[2].steps if step.verdict.flagged] == []


@seeds
def test_nothing_is_flagged_after_a_gap(seed):
    """Turns stay, and so do the barrels that later lines name."""
    head, lines, _ = written_up(seed)
    first = Random(seed).randrange(15, 200)
    kept = [
        each
        for line in lines[first : first + 40]
        if line.startswith(("turn ", "set barrel"))
        for each in ("gap", line)
    ]
    report = check("\n".join([*head, *lines[:first], *kept, "gap", *lines[first + 40 :]]))
    assert (report.errors, report.mistakes) == ([], [])


@seeds
def test_what_the_record_claims_to_know_is_so(seed):
    """At the start of each turn, against the full log. Nameless tokens may have changed names."""
    full, vague = check(simulated("sabotage", 600, seed)), written_up(seed)[2]
    ruleset = ruleset_of("sabotage")
    for known, real in zip(_turns(vague), _turns(full), strict=True):
        claims = [f"alarm {terrain}" for terrain in real.terrains]
        claims += [f"{kind} at {tile}" for tile in real.tiles for kind in ("soldier", "goliath", "barrel")]
        for name in [piece.name for piece in real.commandos()]:
            claims += [f"{name} visible", f"{name} wounds 0", *(f"{name} at {tile}" for tile in real.tiles)]
        for claim in claims:
            said = ruleset.statement(known, Words(claim)).truth(known)
            assert isinstance(said, Unknown) or said == ruleset.statement(real, Words(claim)).holds(real), (
                real.turn,
                claim,
            )


def _turns(report):
    starts = [number for number, step in enumerate(report.steps, 1) if step.text.startswith("turn ")]
    return [report.timeline.position(number) for number in starts]


@seeds
@pytest.mark.parametrize("deed", ["drop spotted", "use Sluice-Wheel"])
def test_a_planted_mistake_is_the_only_one_found(seed, deed):
    head, lines, report = written_up(seed)
    spots = [
        (number, piece.name)
        for number in range(1, len(report.steps))
        if report.steps[number].text.startswith("turn ")
        for piece in report.timeline.position(number).commandos()
        if piece.tile not in ("", "Hall") and not piece.saved
    ]
    after, name = Random(seed).choice(spots)
    planted = check("\n".join([*head, *lines[:after], f"{name} {deed}", *lines[after:]]))
    assert [(mistake.step, mistake.piece, mistake.later) for mistake in planted.mistakes] == [
        (after + 1, name, [])
    ]


def test_most_of_the_commandos_actions_still_get_a_definite_verdict():
    assert definite_share(SEEDS) >= 0.8


def definite_share(seeds):
    verdicts = []
    for report in (written_up(seed)[2] for seed in seeds):
        commandos = {piece.name for piece in report.timeline.position(0).commandos()}
        verdicts += [step.verdict for step in report.steps if step.actor in commandos]
    return sum(verdict is not Verdict.UNCHECKED for verdict in verdicts) / len(verdicts)


@pytest.mark.parametrize("victim", ["soldier", "mauser"])
def test_tokens_do_not_pile_up_where_each_who_arrives_is_killed(victim):
    setup = "terrain T; tile B small outdoor; entrance at B; commando A at B; enemy mauser masked at B"
    turns = (f"turn {n}; arrive B as mauser; turn {n + 1}; A knife {victim}" for n in range(1, 40, 2))
    report = check("; ".join(["Game: sabotage; Option: log = memory", setup, *turns]).replace("; ", "\n"))
    assert len(report.timeline.position(report.timeline.last).pieces) < 5
