"""What the record knows of the men and the map. Where it leaves a thing open, the answer is `Unknown`."""

from collections.abc import Collection

from adjudicator.engine.notation.spelling import listing
from adjudicator.engine.unknown import Truth, Unknown, both, some
from adjudicator.titles.trenches.catalogue import FIRST_TIME
from adjudicator.titles.trenches.wording import STATES, item_name, trait_name
from domain.titles.trenches.position import MARKERS, Man, TrenchesPosition
from domain.titles.trenches.subjects import (
    ARRIVALS,
    SCORE,
    STRANGERS,
    dropped_in,
    item_of,
    marker_in,
    place_of,
    state_of,
)

IN_PLAY = ("unhurt", "wounded")
FALLEN = ("out", "dead")


def maybe(so: str) -> Unknown:
    return Unknown(so, f"it is not so that {so}")


def lost(position: TrenchesPosition, *men: Man) -> Man | None:
    """The first of them whose place is unknown. His `area` is only where he was last."""
    if position.unknown:
        for man in men:
            if position.is_open(place_of(man.name)):
                return man
    return None


def states(position: TrenchesPosition, man: Man) -> list[str]:
    """Each that he may be in."""
    if position.unknown and position.is_open(subject := state_of(man.name)):
        return [state for state in STATES if state not in position.ruled_out(subject)]
    return [man.state]


def is_in(position: TrenchesPosition, man: Man, wanted: Collection[str]) -> Truth:
    possible = states(position, man)
    fitting = [STATES[state] for state in possible if state in wanted]
    if len(fitting) in (0, len(possible)):
        return bool(fitting)
    others = [STATES[state] for state in possible if state not in wanted]
    return Unknown(f"{man.name} was {listing(fitting, 'or')}", f"{man.name} was {listing(others, 'or')}")


def is_at(position: TrenchesPosition, man: Man, area: str) -> Truth:
    there: Truth = man.area == area
    if lost(position, man):
        there = area not in position.ruled_out(place_of(man.name)) and Unknown(
            f"{man.name} was in {area}", f"{man.name} was not in {area}"
        )
    return there and both(there, is_in(position, man, IN_PLAY))


def holds(position: TrenchesPosition, man: Man, item: str) -> Truth:
    """A fallen man who acts takes up again what still lies by him."""
    if position.unknown and position.is_open(item_of(man.name, item)):
        return Unknown(f"{man.name} had the {item_name(item)}", f"{man.name} had no {item_name(item)}")
    return item in man.items and not (man.fate in FALLEN and item not in position.dropped.get(man.area, ()))


def stranger_in(position: TrenchesPosition, area: str) -> Truth:
    """Whether a man whom the record does not name is there."""
    if position.is_open(STRANGERS) or (position.is_open(ARRIVALS) and area in position.areas("blue")):
        return Unknown(f"a man whom the record lacks was in {area}", f"nobody else was in {area}")
    return False


def lies(position: TrenchesPosition, trait: str, area: str, but: Collection[str] = ()) -> Truth:
    """Whether the area has this marker, feature or shape, or a `man` other than these."""
    if trait in MARKERS:
        if position.unknown and position.is_open(marker_in(trait, area)):
            return Unknown(f"{trait_name(trait)} lay in {area}", f"{trait_name(trait)} did not lie in {area}")
        return area in position.counters(trait)
    if trait != "man":
        return position.shape(area) == trait if trait == "square" else area in position.areas(trait)
    unknown, men = position.unknown, position.men.values()
    there = [man for man in men if man.area == area and man.name not in but]
    if not unknown:
        return bool(there)
    # Only a gap, or a flight that is left out, loses a man's place.
    if position.is_open(STRANGERS) or any(subject.startswith("at:") for subject in unknown):
        there = [man for man in position.everyone() if man.name not in but]
    return some((*(is_at(position, man, area) for man in there), stranger_in(position, area)))


def unplaced_in(position: TrenchesPosition, areas: Collection[str]) -> Truth:
    """Whether these areas may hold a man whom the record does not put there."""
    if not position.unknown:
        return False
    truths = (is_at(position, man, area) for man in position.everyone() for area in areas)
    return some(truth for truth in truths if truth is not True) or some(
        stranger_in(position, a) for a in areas
    )


def is_placed(position: TrenchesPosition, man: Man) -> bool:
    """Whether he is known to be in play, and where."""
    return is_at(position, man, man.area) is True if position.unknown else not man.fate


def known_among(position: TrenchesPosition, trait: str, areas: Collection[str]) -> list[str]:
    """Those of these areas in which it is known to be."""
    if trait == "man":
        return [man.area for man in position.men.values() if man.area in areas and is_placed(position, man)]
    if trait in MARKERS and not position.unknown:
        marked = position.markers.get(trait)
        return [area for area in marked if area in areas] if marked else []
    return [area for area in areas if lies(position, trait, area) is True]


def may_lie(position: TrenchesPosition, item: str, area: str) -> bool:
    """Whether it is unknown if the item lies there, as where its bearer may have fallen."""
    bearers = (*position.men_in(area), *(man for man in position.gone.values() if lost(position, man)))
    return position.is_open(dropped_in(area, item)) or any(
        item in man.items and is_in(position, man, FALLEN) for man in bearers
    )


def score_is_open(position: TrenchesPosition) -> bool:
    """Also if a man who counts may have fallen by a die that nobody remembers."""
    if not position.unknown or position.is_open(SCORE) or position.scenario != FIRST_TIME:
        return position.is_open(SCORE)
    diced = (man for man in position.men.values() if not is_unseen(position, man))
    return any(is_in(position, m, FALLEN if m.side == "defender" else ["dead"] * bool(m.rank)) for m in diced)


def is_unseen(position: TrenchesPosition, man: Man) -> bool:
    """Whether nothing has shown him since a gap, in which he may have left play and been counted."""
    return position.is_open(state_of(man.name)) and "exited" in states(position, man)
