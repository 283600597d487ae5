"""The reinforcement phase."""

from adjudicator.engine.notation.spelling import counted, spell
from adjudicator.engine.notation.words import Words
from adjudicator.titles.trenches import first_time, phases, rules
from adjudicator.titles.trenches.actions import flag_gone
from adjudicator.titles.trenches.catalogue import FIRST_TIME, PHOTO, REINFORCEMENTS
from adjudicator.titles.trenches.flags import Step, count_dice
from adjudicator.titles.trenches.omissions import arrived_by_roll
from adjudicator.titles.trenches.reading import (
    find_man,
    read_area,
    read_kit,
    read_new_name,
    read_outcome,
    read_particulars,
    read_standing,
)
from domain.core.judgement import Roll
from domain.titles.trenches.facts import ManReturned, ReinforcementsRolled
from domain.titles.trenches.position import NATIONS

_NONE_FOR_RAIDERS = "The raiders get no reinforcements."


def call_up(step: Step, words: Words) -> None:
    position = step.position
    given = read_particulars(position, words, 10)
    read_outcome(position, words, given)
    first = phases.mark(step, REINFORCEMENTS)
    if position.scenario == PHOTO:
        step.flag(rules.PHOTO_RAIDERS, _NONE_FOR_RAIDERS)
    elif position.scenario == FIRST_TIME and first:
        first_time.open_timetable(step)
    if not given.roll:
        if position.scenario != PHOTO and not first_time.has_timetable(position):
            step.unchecked(rules.REINFORCE_BOWL, "The record gives no roll for these reinforcements.")
        return
    step.roll(Roll("reinforcements", 10, given.roll, side="attacker"))
    if first_time.is_second_wave(position):
        step.flag(rules.FIRST_ARRIVALS, "Turn 2 brings ten French, with no roll.")
        return
    if position.reinforcement_roll is not None:
        step.flag(rules.TURN_ORDER, "Reinforcements have already been rolled for in this turn.")
    count_dice(step, rules.REINFORCE_ROLL, "The roll for reinforcements", given.roll, 1, 10)
    if None not in given.roll:
        men = sum(face or 0 for face in given.roll)
        text = f"Up to {counted(men, 'man', 'men')} may arrive." if men else "A 0 brings nobody."
        step.derive(ReinforcementsRolled(men), rules.REINFORCE_ROLL, text)


def arrive(step: Step, words: Words) -> None:
    position = step.position
    known = find_man(position, words)
    if known and known.fate:
        name = known.name
        words.take(spell(name))
    else:
        name = read_new_name(position, words)
    words.verb(("arrive",))
    area = read_area(position, words)
    words.keyword(("as",), "“as” and his nation")
    nation = words.keyword(NATIONS, "a nation")
    man = read_kit(words, name, nation, area, read_standing(words), arrived=True)

    step.actor = name
    phases.enter(step, REINFORCEMENTS)
    if area not in position.areas("blue"):
        step.flag(rules.REINFORCE_BLUE, f"{name} cannot arrive in {area}: it is not a blue area.")
    elif others := position.men_in(area):
        step.flag(rules.REINFORCE_BLUE, f"{name} cannot arrive in {area}: {others[0].name} is there.")
    if known and name not in first_time.refills(position, step.options):
        flag_gone(step, known)
        step.keep(ManReturned(name))
    elif nation == "french":
        first_time.check_bowl(step, name)
    step.enact(man, rules.REINFORCE_BLUE, f"{name} arrives in {area}.")
    if position.scenario == PHOTO and nation != "german":
        step.flag(rules.PHOTO_RAIDERS, _NONE_FOR_RAIDERS)
    elif position.scenario != FIRST_TIME or not first_time.arrives_by_timetable(step, position.man(name)):
        _count_against_roll(step, name)


def _count_against_roll(step: Step, name: str) -> None:
    position = step.position
    roll, came = position.reinforcement_roll, arrived_by_roll(position)
    if roll is None:
        if REINFORCEMENTS in position.recorded:
            step.unchecked(rules.REINFORCE_BOWL, "The record gives no roll to count this man against.")
    elif came > roll:
        allowed = counted(roll, "man", "men")
        step.flag(rules.REINFORCE_ROLL, f"The roll allows {allowed}, and {name} makes {came}.")
