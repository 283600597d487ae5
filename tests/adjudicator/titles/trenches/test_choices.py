"""What is offered follows the rules in force."""

from random import Random

import pytest

from adjudicator.engine.verbs import Trial
from adjudicator.titles.trenches import RULESET
from adjudicator.titles.trenches.rules import MOVE_ALLOWANCE
from tests.adjudicator.titles.trenches.records import BOX, played, record, referees

LACKED = ("wire.cutting", "grenade.throwback", "map.edge", "fire.reload")
MEN = (
    "french fr1 at E5 with rifle, grenade",
    "french fr2 at B5 with pistol",
    "american us1 at G9 with chauchat",
    "german de1 at G5",
    "german de2 at F7",
)


def after(*lines, headers=()):
    *_, referee = referees(record(*lines, headers=headers))
    return referee


def offered(referee):
    return {choice.line: choice for choice in RULESET.choices(referee.position, referee.options)}


@pytest.mark.parametrize(
    ("rule", "before", "line"),
    [
        ("action.one", ["fr1 move F5"], "fr1 fire de1"),
        ("fire.rate", ["fr1 fire de1 roll 1"] * 2, "fr1 fire de1"),
        ("fire.line", [], "fr1 fire de2"),
        ("fire.range", [], "fr2 fire de1"),
        ("fire.ready", ["set fr1 empty"], "fr1 fire de1"),
        ("melee.reach", [], "fr1 fight de1"),
        ("grenade.prime", [], "fr1 throw G5"),
        ("grenade.range", ["fr1 prime"], "fr1 throw I5"),
        ("chauchat.move", [], "us1 move G10 G11"),
        ("chauchat.reload", ["set us1 empty"], "us1 reload us1"),
    ],
)
def test_a_rule_that_is_off_or_waived_forbids_nothing(rule, before, line):
    assert line not in offered(after(*MEN, "turn 3", *before))
    for referee in (
        after(*MEN, "turn 3", *before, headers=[f"Option: {rule} = off"]),
        after(*MEN, "turn 3", f'event roll 1 card "Luck" waives {rule}', *before),
    ):
        assert not referee.trial(offered(referee)[line].at_random(Random(1))).verdict.flagged


def test_the_other_rules_still_bind():
    played = ("us1 move G8", "fr1 fire de1 roll 1", "fr1 prime")
    referee = after(*MEN, "turn 3", *played, headers=["Option: action.one = off"])
    for choice in offered(referee).values():
        assert not referee.trial(choice.at_random(Random(1))).verdict.flagged, choice.line


def test_nobody_waits_for_a_flight_that_is_not_required():
    lines = (*MEN, "gas at E5", "turn 3", "gas E5 roll 9")
    assert "event" not in offered(after(*lines))
    assert "event" in offered(after(*lines, headers=["Option: gas.flee = off"]))


def test_what_lies_on_the_ground_is_laid_out_again_as_it_was():
    fallen = after("german de1 at G5 with mp18 grenade grenade", "de1 jammed", "de1 dead").position
    again = next(referees("\n".join(("Game: trenches", *RULESET.describe(fallen))))).position
    assert again.dropped == fallen.dropped
    assert again.dropped["G5"]["mp18"].faults == {"jammed": ""}


def not_worth_offering(referee, choice, judgement):
    """No rule that we hold forbids these, so they are left to `attempts`."""
    position = referee.position
    man, other = (
        position.man(choice.actor),
        position.men.get(choice.target) or position.gone.get(choice.target),
    )
    unlimited = not referee.options["move.allowance"] or not Trial(position, referee.options).binds(
        MOVE_ALLOWANCE
    )
    return (
        (choice.verb == "move" and unlimited and len(choice.route) > 3)
        or (choice.verb in ("fire", "burst", "fight") and other.side == man.side)
        or any(finding.rule in LACKED for finding in judgement.findings)
    )


@pytest.mark.parametrize("seed", range(10))
def test_what_is_offered_is_what_is_accepted_under_any_options_tables_and_waivers(seed):
    chance, catalogue = Random(seed), RULESET.catalogue
    breakable = [rule.id for rule in catalogue.rules.values() if rule.breakable]
    options = {name: value for name, value in BOX.items() if chance.random() < 0.7}
    options |= {o.name: chance.choice(list(o.answers)) for o in catalogue.options.values() if o.answers}
    *_, (referee, _) = played(options, chance.randrange(30, 120), seed)
    for rule in chance.sample([rule for rule in breakable if rule not in catalogue.options], 5):
        referee.judge(f"adopt {rule} = off")
    if seed % 2:
        referee.judge(f"turn {referee.position.turn + 1}")
        referee.judge(f'event roll 1 card "Luck" waives {" ".join(chance.sample(breakable, 5))}')
    if seed % 5 == 4:
        referee.judge("gap")
    position, options = referee.position, referee.options
    targets = [*RULESET.places(position), *RULESET.pieces(position)]
    for name in chance.sample(RULESET.pieces(position), 3):
        choices = {choice.line: choice for choice in RULESET.choices(position, options, name)}
        for choice in chance.sample(list(choices.values()), min(12, len(choices))):
            assert not referee.trial(line := choice.at_random(chance)).verdict.flagged, line
        for target in ("", *chance.sample(targets, 25)):
            for choice in RULESET.attempts(position, options, name, target):
                if choice.line not in choices and choice.verb not in ("set", "seen"):
                    judgement = referee.foresee(choice.line)
                    assert judgement.verdict.flagged or not_worth_offering(referee, choice, judgement), (
                        choice.line
                    )


def questions(choice, *answers):
    """What is asked for these answers, and the line that they make."""
    return [choice.answer(answers[:count]).prompt for count in range(len(answers))], choice.answer(answers)


BOXED = [f"Option: {name} = {value}" for name, value in BOX.items()]


def test_the_damage_is_asked_for_after_each_hit_until_he_falls():
    choices = offered(after(*MEN, "german de3 at E3 with mp18", "turn 3", headers=BOXED))
    assert questions(choices["fr1 fire de1"], [3]) == (["To hit"], "fr1 fire de1 roll 3")
    assert questions(choices["fr1 fire de1"], [4], [2])[1] == "fr1 fire de1 roll 4 damage 2"
    assert questions(choices["de3 burst fr1"], [6] * 4, [5] * 4, [3], [4]) == (
        ["The burst", "For a jam", "Damage to fr1", "Damage to fr1"],
        "de3 burst fr1 roll 6 6 6 6 ammo 5 5 5 5 damage 3 4",
    )


def test_a_blast_asks_for_its_damage_with_a_table_and_without():
    lines = (*MEN, "turn 3", "fr1 prime")
    throw = offered(after(*lines, headers=BOXED))["fr1 throw G5"]
    assert throw.answer([[1], "explodes", [0]]) == "fr1 throw G5 roll 1 damage 0"
    referee = after(*lines, "fr1 throw G5 roll 7")
    (duty,) = RULESET.owed(referee.position, referee.options)
    assert duty.text == "de1 is in the blast. Give the damage, if any."
    referee.judge(duty.choices[-1].line)
    assert not RULESET.owed(referee.position, referee.options)


def test_a_spread_asks_for_each_man_beside_the_target():
    men = ("american us1 at E5 with trenchgun", "german de1 at G5", "german de2 at G6", "german de3 at G4")
    shot = offered(after(*men, "turn 3", headers=BOXED))["us1 fire de1"]
    assert questions(shot, [6], [5], [9], [1], [1])[0][2:] == [f"Damage to de{n}" for n in (1, 3, 2)]
    assert shot.answer([[1], [5]]) == "us1 fire de1 roll 1 ammo 5"


def test_a_fight_is_won_less_often_by_a_wounded_man():
    choices = offered(after("french fr1 at E5", "german de1 at F5", "de1 wounded", "turn 3"))
    assert (choices["fr1 fight de1"].odds, choices["de1 fight fr1"].odds) == pytest.approx((0.615, 0.285))


def test_a_shell_asks_where_it_fell():
    event = offered(after(*MEN, "turn 3", headers=BOXED))["event"]
    assert event.answer([[8], "B", "B5", [9]]) == "event roll 8 shell at B5 damage 9"


def test_routes_that_meet_different_things_are_a_question():
    choices = offered(after("french fr1 at A3", "wire at C3", "turn 3"))
    assert choices["fr1 move ? C4"].answer([]).answers == {
        "B3 B4 C4": "By B3, B4 (clear)",
        "B3 C3 C4": "By B3, C3 (through wire)",
    }
    assert choices["fr1 move B3 C3"].dialogue is None


def test_a_way_round_the_wire_is_offered_beside_the_straight_one():
    ways = offered(after("french fr1 at A3", "wire at B2 B3", "turn 3"))["fr1 move ? C3"].answer([]).answers
    assert list(ways.items()) == [
        ("A4 B4 C4 C3", "By A4, B4, C4 (clear)"),
        ("B3 C3", "By B3 (through wire)"),
    ]


def test_a_tap_on_a_man_means_his_area_while_that_is_known():
    def tried(*lines):
        referee = after(*MEN, "turn 3", *lines)
        return {choice.line for choice in RULESET.attempts(referee.position, referee.options, "fr1", "de1")}

    assert "fr1 throw G5" in tried("fr1 prime")
    assert "fr1 throw G5" not in tried("fr1 prime", "gap")


def test_only_those_nations_are_offered_that_may_arrive():
    def nations(turn, line):
        referee = after(*MEN, f"turn {turn}", line, headers=["Scenario: first-time"])
        return list(dict.fromkeys(who.split()[0] for who in offered(referee)["arrive A2"].answer([]).answers))

    assert nations(3, "reinforcements roll 1") == ["french"]
    assert nations(7, "reinforcements roll 1") == ["american", "french"]
    assert nations(7, "reinforcements roll 0") == ["american"]


def test_an_arrival_takes_one_answer():
    arrival = offered(after(*MEN, "turn 3", "reinforcements roll 1"))["arrive A2"]
    assert arrival.answer(["french with rifle"]) == "fr3 arrive A2 as french with rifle"
    assert arrival.answer(["german officer", "pistol"]) == "de3 arrive A2 as german officer with pistol"


def test_a_man_whose_place_is_unknown_may_be_seen_or_move_anywhere():
    referee = after(*MEN, "turn 3", "gap", headers=BOXED)
    lines = {choice.line for choice in RULESET.attempts(referee.position, referee.options, "fr2", "I12")}
    assert lines == {"fr2 move ? I12", "seen fr2 at I12"}
    assert RULESET.reach(referee.position, referee.options, "fr2") is None
