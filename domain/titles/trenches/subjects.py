"""The aspects of a position that facts settle and causes name."""

from domain.titles.trenches.position import FAULTS, FIREARMS, ITEMS, PRIMED

SCORE = "score"
FLARE = "flare"
EVENT = "event"
BOWL = "bowl"
# What the men have done in this turn.
CONDUCT = "conduct"
REINFORCEMENT_ROLL = "reinforcements"
# While open, men whom the record does not name may stand on the blue areas; or anywhere at all.
ARRIVALS, STRANGERS = "arrivals", "strangers"


def place_of(man: str) -> str:
    return f"at:{man}"


def state_of(man: str) -> str:
    return f"state:{man}"


def action_of(man: str) -> str:
    return f"action:{man}"


def deed_of(man: str) -> str:
    """His latest shot, throw, fight or photograph, with its dice."""
    return f"deed:{man}"


def hits_on(man: str) -> str:
    """Whether the latest shot that concerned him hit or missed."""
    return f"hits:{man}"


def last_hit_on(man: str) -> str:
    return f"struck:{man}"


def item_of(man: str, item: str) -> str:
    return f"has:{man}:{item}"


def pin_of(man: str, item: str) -> str:
    return f"primed:{man}:{item}"


def fault_of(man: str, weapon: str, fault: str) -> str:
    return f"{fault}:{man}:{weapon}"


def marker_in(marker: str, area: str) -> str:
    return f"{marker}:{area}"


def dropped_in(area: str, item: str) -> str:
    return f"dropped:{area}:{item}"


def kit_of(man: str) -> tuple[str, ...]:
    """Every subject about what he carries."""
    return (*(item_of(man, item) for item in ITEMS), *readiness_of(man))


def readiness_of(man: str) -> tuple[str, ...]:
    """Whether his pins are pulled, and whether his weapons can fire."""
    return (
        *(pin_of(man, item) for item in PRIMED),
        *(fault_of(man, weapon, fault) for weapon in FIREARMS for fault in FAULTS),
    )
