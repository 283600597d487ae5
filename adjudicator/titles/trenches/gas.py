"""Gas: what its phase requires, and where it may be when its dice are missing."""

from collections.abc import Iterable, Sequence

from adjudicator.engine.common_rules import UNKNOWN_STEP
from adjudicator.engine.notation.spelling import listing
from adjudicator.titles.trenches import rules
from adjudicator.titles.trenches.catalogue import GAS, REINFORCEMENTS
from adjudicator.titles.trenches.flags import Step, still_open, wonder
from adjudicator.titles.trenches.knowledge import is_placed, lies
from domain.core.facts import PHASE
from domain.titles.trenches.facts import ManMoved, MarkerPlaced, MarkerRemoved
from domain.titles.trenches.grid import distance
from domain.titles.trenches.position import Man, TrenchesPosition
from domain.titles.trenches.subjects import marker_in, place_of

_ANYWHERE = marker_in("gas", "")


def to_roll(position: TrenchesPosition) -> list[str]:
    return position.counters("gas") if position.phase in ("", REINFORCEMENTS) else position.gas_to_roll


def men_to_flee(position: TrenchesPosition) -> list[Man]:
    """Those known to be in gas that has been rolled for, who have not fled yet."""
    gas = [area for area in position.counters("gas") if area in position.gas_rolled]
    men = [man for man in position.men.values() if man.area in gas] if gas else []
    return [m for m in men if is_placed(position, m) and not position.conduct_of(m.name).fled]


def is_in_reach(position: TrenchesPosition, man: Man) -> bool:
    """Whether a counter lies on him, or may have drifted onto him in one turn."""
    return not {man.area, *position.around(man.area, 1)}.isdisjoint(position.counters("gas"))


def may_have_fled(position: TrenchesPosition, man: Man) -> bool:
    conduct = position.conduct_of(man.name)
    return is_in_reach(position, man) and not (conduct.fled or "move" in conduct.actions)


def take_as_fled(step: Step, flights: Sequence[tuple[Man, str]]) -> None:
    """Each of these would make the line lawful. If there is only one, the line shows where he stood."""
    if len(flights) != 1:
        let_flee(step, (man for man, _ in flights))
        return
    man, area = flights[0]
    step.unchecked(UNKNOWN_STEP, f"If {man.name} had not fled from the gas to {area}, this broke a rule.")
    fled = ManMoved(man.name, man.area, (area,), "flee")
    step.enact(fled, UNKNOWN_STEP, f"{man.name} is taken to have fled to {area}.")


def let_flee(step: Step, men: Iterable[Man]) -> None:
    for man in men:
        step.blur([place_of(man.name)], UNKNOWN_STEP, f"{man.name} may have fled from the gas.")


def check_done(step: Step) -> None:
    position = step.position
    if GAS not in position.recorded:
        return
    if unrolled := [area for area in position.gas_to_roll if lies(position, "gas", area) is True]:
        step.omit(rules.GAS_DRIFT, f"No die was rolled for the gas in {listing(unrolled)}.", "", PHASE)
    elif position.gas_to_roll and not step.options.from_memory:
        wonder(step, rules.GAS_DRIFT, "more gas was left on the map", "it had no die")
    for man in men_to_flee(position):
        message = f"{man.name} is in the gas in {man.area}, and did not flee it."
        step.omit(rules.GAS_FLEE, message, man.name, marker_in("gas", man.area))


def _open_areas(position: TrenchesPosition) -> list[str]:
    """Where a counter may have drifted, while it cannot be just anywhere."""
    if not position.unknown or _ANYWHERE in position.unknown:
        return []
    return [subject.removeprefix(_ANYWHERE) for subject in position.unknown if subject.startswith(_ANYWHERE)]


def any_lost(position: TrenchesPosition) -> bool:
    """Whether there may be a counter in an area where the position has none."""
    return _ANYWHERE in position.unknown or bool(_open_areas(position))


def close(step: Step) -> None:
    """In a full log each counter has its line, so one that was lost is found again, or is gone."""
    position = step.position
    if not (areas := _open_areas(position)) or "" in position.gas_rolled:
        return
    if GAS not in position.recorded:
        lose(step, areas)
        return
    for area in [area for area in position.gas_to_roll if area in areas]:
        step.keep(MarkerRemoved("gas", area))
    step.settle(tuple(marker_in("gas", area) for area in areas))


def allow_for_missing(step: Step) -> None:
    position = step.position
    fled = [place_of(man.name) for man in men_to_flee(position)]
    step.blur(fled, UNKNOWN_STEP, "The record does not say where those in the gas fled.")
    lose(step, [*to_roll(position), *_open_areas(position)])


def lose(step: Step, areas: Iterable[str]) -> None:
    """Counters in these areas may have drifted, or gone."""
    position = step.position
    near = dict.fromkeys(there for area in areas for there in (area, *position.neighbours(area)))
    kept = [area for area in position.gas_rolled if area in near]
    subjects = [marker_in("gas", area) for area in near if area not in kept]
    unsure = [subject for subject in subjects if not position.is_open(subject)]
    step.blur(unsure, UNKNOWN_STEP, "The record does not say where the gas drifted.")


def make_way(step: Step, area: str, keep: int = 0) -> None:
    """A counter is about to be known there, which says nothing of those that were last seen there."""
    if lies(step.position, "gas", area) not in (True, False):
        with still_open(step, marker_in("gas", area)):
            for _ in range(step.position.counters("gas").count(area) - keep):
                step.keep(MarkerRemoved("gas", area))


def find(step: Step, area: str) -> None:
    """A counter turns out to be there. It is taken for the nearest that was lost, if any was."""
    position = step.position
    make_way(step, area, keep=1)
    if area not in position.counters("gas"):
        strays = [there for there in position.counters("gas") if lies(position, "gas", there) is not True]
        if stray := min(strays, key=lambda there: distance(there, area), default=""):
            step.keep(MarkerRemoved("gas", stray))
            step.blur([marker_in("gas", stray)], UNKNOWN_STEP)
        step.keep(MarkerPlaced("gas", area))
