"""What lies in a man's way or in a line of fire, and the modifiers. All of it is the owner's to give."""

from collections.abc import Iterable

from adjudicator.engine.notation.spelling import listing
from adjudicator.engine.options import Options
from adjudicator.titles.trenches import rules
from adjudicator.titles.trenches.flags import Step
from adjudicator.titles.trenches.routes import HAZARDS, Going
from adjudicator.titles.trenches.tables import Blockers, Costs, Modifiers
from domain.titles.trenches.grid import between
from domain.titles.trenches.position import Man, TrenchesPosition

_MAY_BLOCK = ("wire", "trunk", "man")
_NAMES = {"surprise": "surprise marker", "round": "round area", "square": "square area"}


def check_path(step: Step, going: Going, path: Iterable[str]) -> None:
    position = step.position
    if not Costs.of(step.options):
        if met := _among(position, HAZARDS, path):
            step.unchecked(rules.MAP_OBSTACLES, f"We do not hold what happens to a man who meets {met}.")
    elif closed := [_name(position, going.closed[area], area) for area in path if area in going.closed]:
        message = f"{going.man.name} cannot get past {listing(closed)}."
        step.flag(rules.MAP_OBSTACLES, message, number=Costs.option)


def in_the_way(position: TrenchesPosition, options: Options, origin: str, aim: str) -> str:
    """What blocks this line of fire or, with no table, what might; in words."""
    table = Blockers.of(options)
    return _among(position, table.cells if table else _MAY_BLOCK, between(origin, aim))


def check_line(step: Step, origin: str, aim: str) -> None:
    if not (met := in_the_way(step.position, step.options, origin, aim)):
        return
    if Blockers.of(step.options):
        step.flag(rules.MAP_OBSTACLES, f"The shot cannot pass {met}.", number=Blockers.option)
    else:
        step.unchecked(rules.MAP_OBSTACLES, f"The shot passes {met}, and we do not hold what blocks fire.")


def _among(position: TrenchesPosition, traits: Iterable[str], areas: Iterable[str]) -> str:
    areas = dict.fromkeys(areas)
    met = [(trait, area) for trait in traits for area in position.having(trait) if area in areas]
    return listing(dict.fromkeys(_name(position, trait, area) for trait, area in met)) if met else ""


def _name(position: TrenchesPosition, trait: str, area: str) -> str:
    what = position.men_in(area)[0].name if trait == "man" else f"the {_NAMES.get(trait, trait)}"
    return f"{what} in {area}"


def modifiers(position: TrenchesPosition, options: Options, man: Man, target: Man) -> dict[str, int]:
    """The rows of the owner's table that bear on this shot."""
    table = Modifiers.of(options)
    rows = table.cells.items() if table else ()
    return {row: int(value) for row, value in rows if _applies(position, row, man, target)}


def _applies(position: TrenchesPosition, row: str, man: Man, target: Man) -> bool:
    party, trait = row.split()
    if party == "past":
        return any(position.has(area, trait) for area in between(man.area, target.area))
    whom = man if party == "firer" else target
    if trait == "wounded":
        return whom.wounded
    if trait == "moved":
        return position.conduct_of(whom.name).areas_moved > 0
    return position.has(whom.area, trait, (man.name, target.name))


def modifier(step: Step, man: Man, target: Man, stated: int | None) -> int:
    """What is added to each die. One that the line states is the one that was played."""
    rule = rules.FIRE_MODIFIER
    if not Modifiers.of(step.options):
        if stated is not None:
            step.unchecked(rule, f"We hold no modifiers, so we take the record's {stated:+} on trust.")
        return stated or 0
    rows = modifiers(step.position, step.options, man, target)
    total = sum(rows.values())
    if stated is None:
        return 0 if total and step.waived(rule) else total
    if stated != total:
        why = listing(f"{row} {value:+}" for row, value in rows.items()) or "no row applies"
        step.flag(rule, f"The modifier is {total:+} ({why}), not {stated:+}.", number=Modifiers.option)
    return stated
