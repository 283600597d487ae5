"""What the reinforcement and gas phases require before play moves on."""

from adjudicator.engine.notation.spelling import counted, listing
from adjudicator.titles.trenches import rules
from adjudicator.titles.trenches.catalogue import FIRST_TIME, GAS, PHOTO
from adjudicator.titles.trenches.first_time import bowl_is_empty
from adjudicator.titles.trenches.flags import Step
from domain.titles.trenches.position import Man, TrenchesPosition


def arrived_by_roll(position: TrenchesPosition) -> int:
    """The timetable's Americans count against no roll."""
    timetabled = position.arrivals.count("american") if position.scenario == FIRST_TIME else 0
    return len(position.arrivals) - timetabled


def close_reinforcements(step: Step) -> None:
    position = step.position
    roll, came = position.reinforcement_roll, arrived_by_roll(position)
    if (
        roll is not None
        and came < roll
        and position.scenario != PHOTO
        and not bowl_is_empty(position, step.options)
    ):
        fewer = f"The roll allowed {counted(roll, 'man', 'men')}, and {came or 'none'} came."
        step.unchecked(rules.REINFORCE_BOWL, f"{fewer} The bowl or the blue areas may have run out.")


def men_to_flee(position: TrenchesPosition) -> list[Man]:
    """Those in gas that has been rolled for, who have not fled yet."""
    gas = [area for area in position.counters("gas") if area in position.gas_rolled]
    if not gas:
        return []
    return [m for m in position.men.values() if m.area in gas and not position.conduct_of(m.name).fled]


def close_gas(step: Step) -> None:
    position = step.position
    if GAS not in position.recorded:
        return
    if position.gas_to_roll:
        step.flag(rules.GAS_DRIFT, f"No die was rolled for the gas in {listing(position.gas_to_roll)}.")
    for man in men_to_flee(position):
        step.flag(rules.GAS_FLEE, f"{man.name} is in the gas in {man.area}, and did not flee it.")
