"""The aspects of a position that facts settle and causes name."""

SCORE = "score"
FLARE = "flare"
EVENT = "event"


def place_of(man: str) -> str:
    return f"at:{man}"


def state_of(man: str) -> str:
    return f"state:{man}"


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
