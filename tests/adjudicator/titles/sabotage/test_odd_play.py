"""Games of well-formed but senseless lines, which reach positions that lawful play never does."""

from functools import cache
from random import Random

import pytest

from adjudicator.engine.checking import judge_setup
from adjudicator.engine.errors import Unreadable
from adjudicator.engine.options import Options
from adjudicator.engine.referee import Referee
from adjudicator.titles.sabotage import RULESET

SETUP = """
terrain Depot
tile Gate small outdoor spaces 3
tile Yard medium outdoor
tile Nest small indoor spaces 2
tile "Far Field" large outdoor
link Gate east Yard
link Yard south Nest door locked
link Gate south "Far Field"
link "Far Field" east Nest
terrain Quay
tile Pier large outdoor
link Yard east Pier wall
weapon colt dice 1 silent
weapon bar dice 3 range 2
nest at Nest
entrance at Yard
entrance at Pier
trapdoor at Gate
switch at Gate
commando Scout at Gate with colt smoke uniform tnt crowbar
commando Gunner at Yard visible masked with mortar bar grenade panzerfaust firstaid
commando Medic
commando Reserve
escort Pilot at Gate
objective Radio at Nest use
enemy guard mauser at Nest
enemy para paratrooper at Pier
enemy mp40 masked at Yard
enemy mp40 sentry at "Far Field"
goliath g1 at Yard
barrel drum at Yard
"""
WORDS = {
    "C": ["Scout", "Gunner", "Medic"],
    "E": ["guard", "para", "g1", "mp40", "mauser", "goliath", "mp40 at Yard", "?", "guard para"],
    "P": ["Scout", "Gunner", "Medic", "guard", "para", "g1", "drum", "Radio", "Pilot", "mp40", "barrel"],
    "T": ["Gate", "Yard", "Nest", '"Far Field"', "Pier"],
    "I": ["colt", "bar", "mortar", "grenade", "panzerfaust", "smoke", "tnt", "uniform", "crowbar", "spotted"],
    "K": ["mp40", "mauser", "paratrooper", "goliath", "?"],
    "R": ["", "roll 1", "roll 6", "roll ?", "roll 3 4", "roll 2 5 6", "roll ? 6 1"],
    "H": ["", "", "", "miss", "hit P", "hit P P"],
    "N": ["0", "1", "2", "3"],
    "S": [
        "P at T",
        "P eliminated",
        "P exited",
        "P visible",
        "P stealthy",
        "P critical",
        "P wounds N",
        "P actions N",
        "P saved N",
        "P has I",
        "P is K",
        "P active",
        "alarm Depot",
        "gas at T",
        "I at T",
        "door T T open",
        "door T T locked",
        "K at T",
    ],
}
SHAPES = [
    "C move T",
    "C move T",
    "C sneak T",
    "C move T with Pilot",
    "C check R",
    "C check R failed",
    "C knife P",
    "C shoot T with I R H",
    "C throw smoke T",
    "C throw grenade T R H",
    "C bombard T R H",
    "C plant tnt",
    "C detonate T",
    "C cut g1",
    "C drive g1 T",
    "C blow g1",
    "C take I",
    "C drop I",
    "C give I P",
    "C heal P",
    "C wear uniform",
    "C unlock T",
    "C unlock trapdoor",
    "C barricade",
    "C use Radio",
    "C silence",
    "C save",
    "C exit",
    "C move T cost N",
    "E move T",
    "E move T",
    "E shoot P R H",
    "E shoot T R H",
    "E shoot C R reroll 4 H",
    "E explode",
    "enemies move",
    "arrive T as K",
    "guard arrive T as K masked",
    "loot I at T",
    "event east",
    "event ?",
    "reinforcements",
    "movement",
    "movement",
    "shooting",
    "end",
    "turn 2",
    "set S",
    "set S",
    "set not S",
]
RARE_SHAPES = [
    "dismantle Quay",
    "dismantle Depot",
    "terrain Fort",
    "finish",
    "adopt nest.timing = phase-start",
]
SEEDS = range(12)


def spun(shape, chance):
    return " ".join(spun(chance.choice(WORDS[w]), chance) if w in WORDS else w for w in shape.split())


def odd_line(chance):
    line = spun(chance.choice(RARE_SHAPES if chance.random() < 0.01 else SHAPES), chance)
    if chance.random() < 0.1:
        line += f' card "Trick" waives {chance.choice(list(RULESET.catalogue.rules))}'
    return line


def new_referee(chance):
    readings = [option for option in RULESET.catalogue.options.values() if option.answers]
    given = {option.name: chance.choice(list(option.answers)) for option in readings}
    return Referee(RULESET, Options(RULESET.catalogue, given))


@cache
def odd_game(seed):
    """The set-up, and each readable step with a referee who stands just before it."""
    chance = Random(seed)
    referee = new_referee(chance)
    setup, errors = judge_setup(referee, SETUP, "")
    assert errors == []
    steps = []
    for line in ["turn 1", *(odd_line(chance) for _ in range(90))]:
        if referee.position.result:
            referee.judge(f"set not result {referee.position.result}")
        before = referee.fork()
        assert before.position == referee.position
        try:
            steps.append((before, referee.judge(line)))
        except Unreadable:
            assert referee.position == before.position
    return setup, steps


@pytest.mark.parametrize("seed", SEEDS)
def test_a_canonical_line_reads_back_to_the_same_judgement(seed):
    for before, judgement in odd_game(seed)[1]:
        assert before.trial(judgement.text) == judgement


@pytest.mark.parametrize("seed", SEEDS)
def test_every_cause_names_an_earlier_fact(seed):
    setup, steps = odd_game(seed)
    known = set()
    for judgement in (setup, *(judgement for _, judgement in steps)):
        for fact in judgement.facts:
            assert set(fact.causes) <= known, (judgement.text, fact)
            known.update(fact.subjects())


@pytest.mark.parametrize("seed", SEEDS)
def test_no_choice_is_flagged_and_there_always_is_one(seed):
    chance = Random(seed)
    for before, _ in odd_game(seed)[1][::3]:
        choices = RULESET.choices(before.position, before.options)
        assert choices
        for choice in choices:
            line = choice.at_random(chance)
            assert not before.trial(line).verdict.flagged, (line, before.trial(line).findings)


@pytest.mark.parametrize("seed", SEEDS)
def test_every_attempt_can_be_read(seed):
    chance = Random(seed)
    for before, _ in odd_game(seed)[1][::3]:
        position = before.position
        for actor in ("", *RULESET.pieces(position)):
            target = chance.choice(["", *position.tiles, *position.pieces])
            for attempt in RULESET.attempts(position, before.options, actor, target):
                assert before.trial(attempt.at_random(chance)).text


@pytest.mark.parametrize("seed", SEEDS)
def test_a_described_position_is_laid_out_the_same(seed):
    for before, _ in odd_game(seed)[1][::10]:
        lines = RULESET.describe(before.position)
        again = Referee(RULESET, before.options)
        assert judge_setup(again, "\n".join(lines), "")[1] == []
        assert layout(RULESET.describe(again.position)) == layout(lines)


def layout(lines):
    """Whether a Goliath is active is derived anew from a set-up."""
    return sorted(line for line in lines if not line.endswith(" active"))
