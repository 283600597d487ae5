"""The trench gun's spread."""

from collections.abc import Collection

from adjudicator.titles.trenches import rules
from adjudicator.titles.trenches.flags import Step
from adjudicator.titles.trenches.knowledge import is_placed, lost
from domain.core.verdict import Authority
from domain.titles.trenches.facts import HitTaken, ShotFired, ShotMissed, ShotSpread
from domain.titles.trenches.grid import distance, in_line
from domain.titles.trenches.position import Man, TrenchesPosition
from domain.titles.trenches.subjects import deed_of, place_of

_SPREAD_ON = "trenchgun.spread-on"


def _sides(position: TrenchesPosition, origin: str, aim: str) -> tuple[list[str], tuple[str, ...]]:
    """The areas to the left and right of the aim, and those of them that have its shape."""
    across = ("north", "south") if origin[1:] == aim[1:] else ("west", "east")
    sides = [area for direction in across if (area := position.beside(aim, direction))]
    return sides, tuple(area for area in sides if position.shape(area) == position.shape(aim))


def _men_in(position: TrenchesPosition, areas: Collection[str]) -> list[Man]:
    return [man for man in position.men.values() if man.area in areas and is_placed(position, man)]


def sprayed(step: Step, origin: str, aim: str, *, hit: bool) -> list[Man]:
    """The men whom the spread would hit."""
    position = step.position
    spreads = (hit or step.options[_SPREAD_ON] == "always") and not step.waived(rules.TRENCHGUN_SPREAD)
    reached = _sides(position, origin, aim)[1] if spreads and origin != aim and in_line(origin, aim) else ()
    return sorted(_men_in(position, reached), key=lambda man: man.reading_order)


def spread(step: Step, shot: ShotFired, hit: bool | None) -> None:
    """`hit` is whether the target was, or None if nothing says."""
    position = step.position
    spreads = True if step.options[_SPREAD_ON] == "always" else hit
    if lost(position, position.man(shot.man), position.man(shot.target)):
        return
    if not shot.distance or not in_line(shot.origin, shot.aim):
        if spreads is not False and any(distance(m.area, shot.aim) == 1 for m in position.men.values()):
            step.unchecked(rules.TRENCHGUN_SIDES, "This shot has no left and right for us to spread it to.")
        return
    sides, reached = _sides(position, shot.origin, shot.aim)
    men = _men_in(position, sides)
    if men and step.waived(rules.TRENCHGUN_SPREAD):
        return
    if spreads and reached:
        step.keep(ShotSpread(shot.aim, reached))
    for man in men:
        if man.area in reached:
            _reach(step, shot, man, spreads, () if hit else (_SPREAD_ON,))
        else:
            shapes = f"{man.area} is {position.shape(man.area)} and {shot.aim} is {position.shape(shot.aim)}"
            text = f"The spread spares {man.name}: {shapes}."
            step.derive(ShotMissed(man.name, shot.man), rules.TRENCHGUN_SPREAD, text, _causes(shot, man))


def _reach(step: Step, shot: ShotFired, man: Man, spreads: bool | None, options: tuple[str, ...]) -> None:
    rule, causes = rules.TRENCHGUN_SPREAD, _causes(shot, man)
    if spreads is None:
        text = f"Nothing says whether the spread hits {man.name}."
        step.enact(HitTaken(man.name, shot.man, "spread", sure=False), rule, text, causes)
    elif spreads:
        friend = man.side == step.position.man(shot.man).side
        text = f"The spread hits {man.name} in {man.area} with power 1{', friend though he is' * friend}."
        clause = Authority.ASSUMED if friend else None
        step.derive(
            HitTaken(man.name, shot.man, "spread"), rule, text, causes, clause=clause, options=options
        )
    else:
        text = f"No spread reaches {man.name}: the shot missed {shot.target}."
        step.derive(ShotMissed(man.name, shot.man), rule, text, causes, options=options)


def _causes(shot: ShotFired, man: Man) -> tuple[str, ...]:
    return deed_of(shot.man), place_of(man.name)
