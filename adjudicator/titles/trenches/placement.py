"""The scenarios' set-up rules, which are judged as turn 1 begins."""

from collections import Counter
from collections.abc import Collection
from itertools import combinations
from statistics import mean

from adjudicator.engine.catalogue import Rule
from adjudicator.engine.common_rules import UNKNOWN_STEP
from adjudicator.engine.notation.spelling import listing
from adjudicator.titles.trenches import photo, rules
from adjudicator.titles.trenches.catalogue import FIRST_TIME
from adjudicator.titles.trenches.flags import Step, wonder
from adjudicator.titles.trenches.wording import item_name
from domain.core.verdict import Authority
from domain.titles.trenches.grid import coordinates, distance
from domain.titles.trenches.position import Man, TrenchesPosition
from domain.titles.trenches.subjects import STRANGERS

_MEN = 10
_EDGE_ROWS = 3


def check(step: Step) -> None:
    men = list(step.position.men.values())
    germans = [man for man in men if man.nation == "german"]
    allies = [man for man in men if man.nation != "german"]
    _check_germans(step, germans)
    _check_markers(step)
    if step.position.scenario == FIRST_TIME:
        _check_first_time(step, allies)
    else:
        _check_photo(step, germans, allies)


def _may_lack_some(step: Step, men: list[Man]) -> bool:
    """From memory, players name only the men who did something."""
    return step.options.from_memory and len(men) < _MEN


def _check_force(
    step: Step, rule: Rule, men: list[Man], who: str, areas: Collection[str], where: str
) -> None:
    if _may_lack_some(step, men):
        named = f"only {len(men)}" if men else "none"
        wonder(step, rule, f"{named} of the scenario's {_MEN} {who} started", "the set-up was wrong")
        step.blur([STRANGERS], UNKNOWN_STEP, "Men whom the record does not name may be on the map.")
    elif len(men) != _MEN:
        step.flag(rule, f"The scenario starts with {_MEN} {who}, and the record has {len(men)}.")
    if astray := [man.name for man in men if man.area not in areas]:
        step.flag(rule, f"{listing(astray)} must start {where}.")


def _check_bearers(step: Step, rule: Rule, men: list[Man], who: str, item: str, wanted: int) -> None:
    bearers, unnamed = sum(item in man.items for man in men), (_MEN - len(men)) * _may_lack_some(step, men)
    if not bearers <= wanted <= bearers + unnamed:
        due = f"The scenario gives the {item_name(item)} to {wanted} of the {who}"
        step.flag(rule, f"{due}, and the record to {bearers or 'none'}.")


def _check_germans(step: Step, germans: list[Man]) -> None:
    position = step.position
    _check_force(step, rules.SETUP_GERMAN, germans, "Germans", position.areas("trench"), "in the trench")
    for weapon in ("machinegun", "mp18"):
        _check_bearers(step, rules.SETUP_GERMAN, germans, "Germans", weapon, 1)
    for gunner in germans:
        row = coordinates(gunner.area)[1]
        rows, edge = min((row, "north"), (position.rows + 1 - row, "south"))
        if "machinegun" in gunner.items and rows <= _EDGE_ROWS + 1:
            message = f"The machine gun in {gunner.area} is too near the {edge} edge, in row {rows} from it."
            step.flag(
                rules.SETUP_MACHINEGUN, message, clause=Authority.ASSUMED if rows > _EDGE_ROWS else None
            )


def _check_markers(step: Step) -> None:
    position, rule = step.position, rules.SETUP_MARKERS
    counters = Counter(area for marker in ("surprise", "trunk", "wire") for area in position.counters(marker))
    numbered = {*position.areas("blue"), *position.areas("red")}
    if areas := [area for area in counters if area in numbered]:
        step.flag(rule, f"Markers cannot lie on numbered areas: see {listing(areas)}.")
    if areas := [area for area, count in counters.items() if count > 1]:
        step.flag(rule, f"Markers are stacked in {listing(areas)}.")
    trench, reach = position.areas("trench"), step.options.number("setup.marker-reach")
    if trench and (areas := [a for a in counters if all(distance(a, there) > reach for there in trench)]):
        step.flag(rule, f"Markers start near the trench: see {listing(areas)}.", number="setup.marker-reach")
    trunks = combinations(dict.fromkeys(position.counters("trunk")), 2)
    if pair := next((pair for pair in trunks if distance(*pair) < 2), None):
        step.flag(rule, f"The trunks in {listing(pair)} are less than two areas apart.")


def _check_first_time(step: Step, allies: list[Man]) -> None:
    rule = rules.FIRST_SETUP
    french = [man for man in allies if man.nation == "french"]
    _check_force(step, rule, french, "French", step.position.areas("blue"), "on a blue area")
    _check_bearers(step, rule, french, "French", "cutters", 2)
    if others := [man.name for man in allies if man.nation != "french"]:
        step.flag(rule, f"Only French from the bowl start this scenario, so not {listing(others)}.")
    if any(man.nation == "american" for man in allies):
        step.flag(rules.FIRST_ARRIVALS, "No American is on the map before turn 7.")


def _check_photo(step: Step, germans: list[Man], allies: list[Man]) -> None:
    position, rule = step.position, rules.PHOTO_SETUP
    planes = position.counters("plane")
    if len(planes) != 1:
        step.flag(rule, f"The scenario starts with one plane, and the record has {len(planes)}.")
    elif not _in_no_mans_land(position, planes[0]):
        step.flag(rule, f"The plane in {planes[0]} is not between the trench and the blue areas.")
    _check_bearers(step, rule, germans, "Germans", "flare", 1)
    raiders = [man for man in allies if man.nation == "raider"]
    numbered = {*position.areas("blue"), *position.areas("red")}
    _check_force(step, rule, raiders, "raiders", numbered, "on a red or blue area")
    if others := [man.name for man in allies if man.nation != "raider"]:
        step.flag(rule, f"Only raiders attack in this scenario, so not {listing(others)}.")
    if raiders and not _may_lack_some(step, raiders) and not any("grenade" in man.items for man in raiders):
        step.flag(rule, "The raiders start with grenades, and none of them has one.")
    if bags := [man.name for man in raiders if "bag" in man.items]:
        step.flag(rule, f"{listing(bags)} cannot start with a bag of grenades.")
    for raider in raiders:
        if "rifle" in raider.items:
            photo.check_rifle(step, raider)


def _in_no_mans_land(position: TrenchesPosition, area: str) -> bool:
    """Whichever way the map faces, the attack runs from the blue areas to the trench."""
    blue, trench = ([coordinates(a) for a in position.areas(feature)] for feature in ("blue", "trench"))
    here = coordinates(area)
    if not blue or not trench or here in blue:
        return False
    gaps = [mean(t[axis] for t in trench) - mean(b[axis] for b in blue) for axis in (0, 1)]
    axis = 0 if abs(gaps[0]) >= abs(gaps[1]) else 1
    forward = 1 if gaps[axis] > 0 else -1

    def rearmost(places: list[tuple[int, int]]) -> int:
        abreast = [place for place in places if place[1 - axis] == here[1 - axis]]
        return min(place[axis] * forward for place in abreast or places)

    return rearmost(blue) < here[axis] * forward < rearmost(trench)
