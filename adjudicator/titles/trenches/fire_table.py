"""The fire table."""

from functools import lru_cache

from adjudicator.engine.options import Options

_SHORT = {0: 4, 1: 2, 2: 3, 3: 4}
_LONG = {1: 2, 2: 3, 3: 4, 4: 5}
_LONG_BEYOND = 6
_FLAME_AREAS = range(1, 5)
_FLAME, _FLAME_ALONE = 2, 5

GRENADE_NEEDS = 5


@lru_cache(maxsize=1024)
def face_needed(weapon: str, distance: int, *, alone: bool = False) -> int | None:
    """The lowest face that hits, or None where the table is blank."""
    if weapon in ("pistol", "trenchgun", "mp18"):
        return _SHORT.get(distance)
    if weapon in ("rifle", "machinegun", "chauchat"):
        return _LONG.get(distance, _LONG_BEYOND) if distance else None
    if weapon == "flamethrower" and distance in _FLAME_AREAS:
        return _FLAME_ALONE if alone else _FLAME
    return None


def die_of(weapon: str, options: Options) -> int:
    return 10 if weapon == "flamethrower" and options["flamethrower.die"] == "d10" else 6
