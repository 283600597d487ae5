"""The aspects of a position that facts are about, and that causes name. Part of the stored format."""


def place(piece: str) -> str:
    return f"at:{piece}"


def life(piece: str) -> str:
    return f"life:{piece}"


def kind(piece: str) -> str:
    """Its kind, and whether it is masked."""
    return f"kind:{piece}"


def stealth(piece: str) -> str:
    return f"stealth:{piece}"


def wounds(piece: str) -> str:
    return f"wounds:{piece}"


def critical(piece: str) -> str:
    return f"critical:{piece}"


def actions(piece: str) -> str:
    return f"actions:{piece}"


def saved(piece: str) -> str:
    return f"saved:{piece}"


def uniform(piece: str) -> str:
    return f"uniform:{piece}"


def check(piece: str) -> str:
    return f"check:{piece}"


def attack(piece: str) -> str:
    """Its latest shot, throw or blast."""
    return f"attack:{piece}"


def active(goliath: str) -> str:
    return f"active:{goliath}"


def used(objective: str) -> str:
    return f"used:{objective}"


def held(piece: str, item: str) -> str:
    return f"has:{piece}:{item}"


def lying(tile: str, item: str) -> str:
    return f"item:{tile}:{item}"


def gas(tile: str) -> str:
    return f"gas:{tile}"


def smoke(tile: str) -> str:
    return f"smoke:{tile}"


def nest(tile: str) -> str:
    return f"nest:{tile}"


def door(one: str, other: str) -> str:
    return f"door:{min(one, other)}:{max(one, other)}"


def alarm(terrain: str) -> str:
    return f"alarm:{terrain}"


def event(terrain: str) -> str:
    """`terrain` is "" for an event that holds everywhere."""
    return f"event:{terrain}"


def reaction(enemy: str) -> str:
    return f"reaction:{enemy}"


def mask(piece: str) -> str:
    return f"mask:{piece}"


def identity(piece: str) -> str:
    """Which token it is. Open for one that a line called only by its kind."""
    return f"who:{piece}"


def strangers(tile: str) -> str:
    """Open while enemies that the record lacks may be on the tile."""
    return f"enemies:{tile}"


def power(terrain: str) -> str:
    return f"power:{terrain}"


def switch(terrain: str) -> str:
    return f"switch:{terrain}"


def trapdoor(tile: str) -> str:
    return f"trapdoor:{tile}"


def entrance(tile: str) -> str:
    return f"entrance:{tile}"


LOOT = "loot"
# Open during a reinforcement step whose arrivals nobody recalls.
ARRIVALS = "arrivals"
