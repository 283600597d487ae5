"""What a table might try, whatever the rules say."""

from collections.abc import Iterator

from adjudicator.engine.choices import Choice, Dice
from adjudicator.engine.options import Options
from adjudicator.titles.trenches import duties, offers, routes
from adjudicator.titles.trenches.grenades import PRIMED, THROWN
from domain.titles.trenches.position import Man, TrenchesPosition


def attempts(position: TrenchesPosition, options: Options, actor: str, target: str) -> Iterator[Choice]:
    men = {man.name: man for man in position.everyone()}
    on_map = target in position.all_areas()
    if not position.turn:
        yield from () if actor or target else offers.turn_markers(position)
    elif actor not in men:
        if on_map:
            yield duties.arrival(position, target)
            if target in position.counters("gas"):
                yield offers.rolled(
                    f"gas {target}", f"Roll for the gas in {target}", Dice("Gas", 10, 1), target
                )
            yield Choice(f"set gas at {target}", f"Put gas in {target}", target=target)
        elif not actor and not target:
            yield from offers.turn_markers(position)
    elif not target or target == actor:
        yield from _attempts_alone(position, options, men[actor])
    else:
        if target in men:
            yield from _attempts_on_man(position, options, men[actor], men[target])
        if on_map or target in men:
            yield from _attempts_on_area(
                position, options, men[actor], target if on_map else men[target].area
            )


def _attempts_alone(position: TrenchesPosition, options: Options, man: Man) -> Iterator[Choice]:
    yield from (offers.prime(man, item) for item in PRIMED if item in man.items)
    yield from (offers.take(man, item) for item in position.dropped.get(man.area, ()))
    if man.faults:
        yield offers.reload(man, man)
    if "flare" in man.items:
        yield offers.flare(man)
    if position.counters("plane"):
        yield offers.photo(man)
    yield offers.leave(man)
    yield from offers.damage(position, options, man) if not man.fate else ()


def _attempts_on_man(position: TrenchesPosition, options: Options, man: Man, target: Man) -> Iterator[Choice]:
    for weapon in man.firearms:
        yield from offers.shots_with(position, options, man, target, weapon)
    yield offers.fight(man, target)
    if target.faults or "chauchat" in target.items:
        yield offers.reload(man, target)


def _attempts_on_area(position: TrenchesPosition, options: Options, man: Man, area: str) -> Iterator[Choice]:
    if area != man.area:
        yield offers.move(man, routes.cheapest(position, options, man, area))
        if man.area in position.counters("gas"):
            yield offers.plain(man, f"flee {area}", f"Flee to {area}", area)
    yield from (offers.grenade(position, options, man, area, item) for item in THROWN if item in man.items)
    if "grenade" in man.items and "rifle" in man.items:
        yield offers.grenade(position, options, man, area, "launch")
    if area in position.counters("wire"):
        yield offers.cut(man, area)
    if position.grenades:
        yield offers.throw_back(man, area)
