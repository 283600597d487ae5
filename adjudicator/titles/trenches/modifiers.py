"""What is added to each die of a shot: by the owner's table, or as the line states it."""

from adjudicator.engine.notation.spelling import listing
from adjudicator.engine.unknown import Truth, Unknown, some
from adjudicator.titles.trenches import rules
from adjudicator.titles.trenches.flags import Step
from adjudicator.titles.trenches.knowledge import is_in, lies, lost, maybe
from adjudicator.titles.trenches.tables import Modifiers
from domain.titles.trenches.grid import between
from domain.titles.trenches.position import Man, TrenchesPosition
from domain.titles.trenches.subjects import CONDUCT

_RULE = rules.FIRE_MODIFIER


def modifier(step: Step, man: Man, target: Man, stated: int | None) -> int | None:
    """None if it is unknown. One that the line states is the one that was played."""
    if not (table := Modifiers.of(step.options)):
        step.lack(_RULE)
        if stated is not None:
            step.unchecked(_RULE, f"We hold no modifiers, so we take the record's {stated:+} on trust.")
        return stated or 0
    rows = {row: truth for row in table.cells if (truth := _applies(step.position, row, man, target))}
    unknown = next((truth for truth in rows.values() if isinstance(truth, Unknown)), None)
    total = sum(int(table.cells[row]) for row in rows)
    if stated is None:
        return 0 if rows and step.waived(_RULE) else None if unknown else total
    if unknown:
        step.flag(_RULE, "", given=maybe("the men stood otherwise"), then=f"the modifier was not {stated:+}")
    elif stated != total:
        why = listing(f"{row} {table.cells[row]}" for row in rows) or "no row applies"
        step.flag(_RULE, f"The modifier is {total:+} ({why}), not {stated:+}.", number=Modifiers.option)
    return stated


def _applies(position: TrenchesPosition, row: str, man: Man, target: Man) -> Truth:
    party, trait = row.split()
    whom = man if party == "firer" else target
    if trait == "wounded":
        return is_in(position, whom, ("wounded",))
    if trait == "moved":
        moved = "move" in position.conduct_of(whom.name).actions
        return moved or (position.is_open(CONDUCT) and maybe(f"{whom.name} had moved"))
    if lost(position, man, target):
        return maybe(row)
    areas = between(man.area, target.area) if party == "past" else (whom.area,)
    return some(lies(position, trait, area, (man.name, target.name)) for area in areas)
