"""Games of well-formed but senseless lines, which reach positions that lawful play never does."""

from functools import cache
from random import Random

import pytest

from adjudicator.engine.checking import judge_setup
from adjudicator.engine.errors import Unreadable
from adjudicator.engine.options import Options
from adjudicator.engine.referee import Referee
from adjudicator.engine.verbs import Trial
from adjudicator.titles.sabotage import RULESET
from adjudicator.titles.sabotage.unrecorded import unmarked
from domain.core.facts import Blurred
from domain.core.position import family_of
from domain.titles.sabotage.piece_facts import PiecesLost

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
item rope
card "Fog" dice -1
card "Fog" needs +1 for enemies
card "Fog" reinforcements -1
card "Ghost" of Scout always waives stealth.check move.door
card "Burst" of Gunner once a turn actions +1
card "Burst" range +1
card "Cleaver" victims 2
card "Cleaver" knife costs 0
"""
WORDS = {
    "C": ["Scout", "Gunner", "Medic"],
    "E": ["guard", "para", "g1", "mp40", "mauser", "goliath", "mp40 at Yard", "?", "guard para", "soldier"],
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
        "soldier at T",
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
    "seen S",
    "seen S",
    "seen not S",
    "C move ? T",
    "C knife P P",
    "enemies move ?",
    "reinforcements ?",
    "enemies shoot C R H",
    "E explode hit P",
    'event west "Fog"',
]
RARE_SHAPES = [
    "dismantle Quay",
    "dismantle Depot",
    "terrain Fort",
    "finish",
    "gap",
    "gap",
    "adopt nest.timing = phase-start",
]
SEEDS = range(12)
BREAKABLE = [rule.id for rule in RULESET.catalogue.rules.values() if rule.breakable]


def spun(shape, chance):
    return " ".join(spun(chance.choice(WORDS[w]), chance) if w in WORDS else w for w in shape.split())


def odd_line(chance):
    line = spun(chance.choice(RARE_SHAPES if chance.random() < 0.02 else SHAPES), chance)
    if chance.random() < 0.1:
        line += f' card "Trick" waives {chance.choice(list(RULESET.catalogue.rules))}'
    elif chance.random() < 0.1:
        line += f' card "{chance.choice(("Burst", "Cleaver", "Ghost"))}"'
    return line


def new_referee(chance):
    readings = [option for option in RULESET.catalogue.options.values() if option.answers]
    given = {option.name: chance.choice(list(option.answers)) for option in readings}
    given |= dict.fromkeys(chance.sample(BREAKABLE, chance.choice((0, 3, 12))), "off")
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
            assert all(cause in known or family_of(cause) in known for cause in fact.causes), (
                judgement.text,
                fact,
            )
            known.update(fact.subjects())


@pytest.mark.parametrize("seed", SEEDS)
def test_what_is_offered_is_accepted(seed):
    chance = Random(seed)
    for before, _ in odd_game(seed)[1][::5]:
        card = chance.choice(("", "", "Burst", "Cleaver"))
        choices = RULESET.choices(before.position, before.options, None, card)
        assert choices
        for choice in chance.sample(choices, min(len(choices), 25)):
            plays = (
                card
                and before.position.pieces.get(choice.actor)
                and before.position.pieces[choice.actor].is_commando
            )
            if card and not plays:
                continue
            findings = before.trial(
                line := choice.at_random(chance) + f' card "{card}"' * bool(card)
            ).findings
            assert {each.rule for each in findings if each.verdict.flagged} <= {"card.use"}, (line, findings)


@pytest.mark.parametrize("seed", SEEDS)
def test_what_is_accepted_is_offered(seed):
    chance = Random(seed)
    for before, _ in odd_game(seed)[1][::5]:
        position, options = before.position, before.options
        offered = {choice.line for choice in RULESET.choices(position, options)}
        table = Trial(position, options)
        for actor in ("", *RULESET.actors(table)):
            for target in chance.sample(["", *RULESET.places(position), *position.pieces], 3):
                for attempt in RULESET.attempts(position, options, actor, target):
                    if attempt.line not in offered and attempt.verb not in ("seen", "gap"):
                        step = before.trial(attempt.at_random(chance))
                        # A far move is offered a tile at a time, and a line that needs the enemy's phase
                        # to have passed unrecorded is not offered.
                        unrecorded = any(isinstance(fact, Blurred | PiecesLost) for fact in step.facts)
                        assert (
                            step.verdict.flagged
                            or " move ? " in step.text
                            or (unrecorded and unmarked(table))
                        ), step.text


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
