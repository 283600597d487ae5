"""Reinforcements: how many men the roll allows, and those whom the record may not name."""

from itertools import count

from adjudicator.engine.common_rules import UNKNOWN_STEP
from adjudicator.engine.notation.spelling import counted, fold
from adjudicator.engine.options import Options
from adjudicator.titles.trenches import first_time, rules
from adjudicator.titles.trenches.catalogue import FIRST_TIME, PHOTO
from adjudicator.titles.trenches.flags import Step
from domain.titles.trenches.position import TrenchesPosition
from domain.titles.trenches.subjects import ARRIVALS

PREFIXES = {"french": "fr", "american": "us", "german": "de"}
NONE_FOR_RAIDERS = "The raiders get no reinforcements."


def new_name(position: TrenchesPosition, nation: str) -> str:
    taken = {fold(name) for name in (*position.men, *position.gone)}
    return next(name for number in count(1) if (name := f"{PREFIXES[nation]}{number}") not in taken)


def arrived_by_roll(position: TrenchesPosition) -> int:
    """The timetable's Americans count against no roll."""
    timetabled = position.arrivals.count("american") if position.scenario == FIRST_TIME else 0
    return len(position.arrivals) - timetabled


def still_allowed(position: TrenchesPosition, options: Options) -> int:
    """How many more men the roll would let come."""
    more = (position.reinforcement_roll or 0) - arrived_by_roll(position)
    return (
        0 if more <= 0 or position.scenario == PHOTO or first_time.bowl_is_empty(position, options) else more
    )


def check_done(step: Step) -> None:
    position = step.position
    first_time.check_timetable(step)
    if still_allowed(position, step.options) and not step.options.from_memory:
        allowed, came = counted(position.reinforcement_roll or 0, "man", "men"), arrived_by_roll(position)
        fewer = f"The roll allowed {allowed}, and {came or 'none'} came."
        step.unchecked(rules.REINFORCE_BOWL, f"{fewer} The bowl or the blue areas may have run out.")


def allow_for_missing(step: Step) -> None:
    position = step.position
    no_roll = position.reinforcement_roll is None and not first_time.is_second_wave(position)
    due = first_time.french_due(position) or position.americans_due or still_allowed(position, step.options)
    if position.scenario != PHOTO and (no_roll or due):
        step.blur([ARRIVALS], UNKNOWN_STEP)
