"""What lies in a man's way or in a line of fire. What it does there is the owner's to give."""

from collections.abc import Iterable, Sequence

from adjudicator.engine.notation.spelling import listing
from adjudicator.engine.unknown import some
from adjudicator.titles.trenches import rules
from adjudicator.titles.trenches.flags import Step, wonder
from adjudicator.titles.trenches.knowledge import known_among, lies, lost
from adjudicator.titles.trenches.routes import HAZARDS, Going, Route
from adjudicator.titles.trenches.tables import Blockers, Costs
from adjudicator.titles.trenches.wording import trait_name
from domain.titles.trenches.grid import between
from domain.titles.trenches.position import Man, TrenchesPosition

_RULE = rules.MAP_OBSTACLES
_BLOCKED = "something that blocks fire was between them"
_MAY_BLOCK = ("wire", "trunk", "man")


def check_route(step: Step, going: Going, route: Route) -> None:
    position, name = step.position, going.man.name
    if not going.table:
        step.lack(_RULE)
        if met := _among(position, HAZARDS, route.path):
            step.unchecked(_RULE, f"We do not hold what happens to a man who meets {met}.")
    elif route.blocked:
        closed = (_name(position, going.toll(area)[1], area) for area in route.blocked)
        step.flag(_RULE, f"{name} cannot get past {listing(closed)}.", number=Costs.option)
    elif position.unknown and (closed_ := going.along(route.path, worst=True).blocked):
        step.flag(_RULE, "", given=going.risk(closed_), then=f"{name} could not get past")


def check_line(step: Step, man: Man, target: Man) -> None:
    position, table = step.position, Blockers.of(step.options)
    if lost(position, man, target):
        if not table:
            step.lack(_RULE)
        elif table.cells:
            wonder(step, _RULE, _BLOCKED, "the shot could not pass")
        return
    if not (areas := between(man.area, target.area)):
        return
    met = _among(position, table.cells if table else _MAY_BLOCK, areas)
    if not table:
        step.lack(_RULE)
        if met:
            step.unchecked(_RULE, f"The shot passes {met}, and we do not hold what blocks fire.")
    elif met:
        step.flag(_RULE, f"The shot cannot pass {met}.", number=Blockers.option)
    elif position.unknown:
        but = (man.name, target.name)
        if some(lies(position, trait, area, but) for trait in table.cells for area in areas):
            wonder(step, _RULE, _BLOCKED, "the shot could not pass")


def _among(position: TrenchesPosition, traits: Iterable[str], areas: Sequence[str]) -> str:
    """Those that are known to lie in these areas, in words."""
    among = dict.fromkeys(areas)
    met = [_name(position, trait, area) for trait in traits for area in known_among(position, trait, among)]
    return listing(dict.fromkeys(met)) if met else ""


def _name(position: TrenchesPosition, trait: str, area: str) -> str:
    for man in position.men.values() if trait == "man" else ():
        if man.area == area and not lost(position, man):
            return f"{man.name} in {area}"
    return f"{trait_name(trait)} in {area}"
