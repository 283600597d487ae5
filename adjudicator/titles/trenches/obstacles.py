"""Gas and obstacles in a man's way, and obstacles in a line of fire. We hold no rule for either."""

from collections.abc import Collection, Iterable

from adjudicator.engine.notation.spelling import listing
from adjudicator.titles.trenches import rules
from adjudicator.titles.trenches.flags import Step
from domain.titles.trenches.grid import in_line, rectangle

_OBSTACLES = {"wire": "wire", "trunk": "trunk"}
_HAZARDS = _OBSTACLES | {"surprise": "surprise marker", "gas": "gas"}


def check_path(step: Step, path: Collection[str]) -> None:
    if met := _among(step, _HAZARDS, path):
        step.unchecked(rules.MAP_OBSTACLES, f"We do not hold what happens to a man who meets {met}.")


def check_line(step: Step, origin: str, aim: str) -> None:
    if not in_line(origin, aim):
        return
    between = (area for area in rectangle(origin, aim) if area not in (origin, aim))
    if met := _among(step, _OBSTACLES, between):
        step.unchecked(rules.MAP_OBSTACLES, f"The shot passes {met}, and we do not hold what blocks fire.")


def _among(step: Step, markers: dict[str, str], areas: Iterable[str]) -> str:
    """Those markers that lie in these areas, in words."""
    met = [
        f"the {name} in {area}"
        for area in dict.fromkeys(areas)
        for marker, name in markers.items()
        if area in step.position.counters(marker)
    ]
    return listing(met) if met else ""
