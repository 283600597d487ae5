"""What may be done now. A rule that is off, or that a card waives for the turn, forbids nothing."""

from collections.abc import Iterator

from adjudicator.engine.catalogue import Rule
from adjudicator.engine.choices import Choice
from adjudicator.engine.options import Options
from adjudicator.titles.trenches import duties, obstacles, offers, routes, rules
from adjudicator.titles.trenches.actions import other_action
from adjudicator.titles.trenches.catalogue import CATALOGUE, END, PHOTO
from adjudicator.titles.trenches.chauchat import loaders_of
from adjudicator.titles.trenches.fire import RIFLE_SHOTS
from adjudicator.titles.trenches.fire_table import face_needed
from adjudicator.titles.trenches.flags import binds
from adjudicator.titles.trenches.grenades import BY_HAND, THROWN, grenade_at_hand, launch_range
from adjudicator.titles.trenches.offers import areas_within
from adjudicator.titles.trenches.photo import is_too_dark, nearest_plane
from domain.titles.trenches.grid import distance, in_line
from domain.titles.trenches.position import Man, TrenchesPosition
from domain.titles.trenches.subjects import state_of

# With no allowance given any move is legal. The nearer areas are offered, and `attempts` has the rest.
_MOVES_OFFERED = 3


def legal(position: TrenchesPosition, options: Options) -> list[Choice]:
    if position.result:
        return []
    if position.finished:
        return [Choice(f"set result {result}", label) for result, label in CATALOGUE.results.items()]
    choices = [choice for duty in duties.owed(position, options) for choice in duty.choices]
    if not duties.is_blocked(position, options):
        choices += offers.turn_markers(position)
        if position.turn and position.phase != END:
            for man in position.men.values():
                choices += _of_man(position, options, man)
    return list({choice.line: choice for choice in choices}.values())


def _of_man(position: TrenchesPosition, options: Options, man: Man) -> Iterator[Choice]:
    yield from shots(position, options, man)
    yield from fights(position, options, man)
    yield from grenades(position, options, man)
    yield from chores(position, options, man)
    yield from moves(position, options, man)
    if _may_leave(position, options, man):
        yield offers.leave(man)
    in_blast = any(grenade.area and distance(grenade.area, man.area) <= 1 for grenade in position.grenades)
    # A fight that has just ended has settled his state.
    if in_blast and not any(state_of(man.name) in fact.subjects() for fact in position.latest):
        yield from offers.damage(position, options, man)


def _allows(position: TrenchesPosition, options: Options, *breaches: tuple[bool, Rule]) -> bool:
    """Each is whether a line would break a rule, and that rule."""
    return not any(broken and binds(position, options, rule) for broken, rule in breaches)


def _may(position: TrenchesPosition, options: Options, man: Man, action: str) -> bool:
    return not other_action(position, man, action) or not binds(position, options, rules.ACTION_ONE)


def _may_move(position: TrenchesPosition, options: Options, man: Man) -> bool:
    fired = "chauchat" in position.conduct_of(man.name).shots
    return _may(position, options, man, "move") and _allows(position, options, (fired, rules.CHAUCHAT_MOVE))


def moves(position: TrenchesPosition, options: Options, man: Man) -> list[Choice]:
    if not _may_move(position, options, man):
        return []
    left = routes.points_left(position, options, man)
    points = left if left is not None and binds(position, options, rules.MOVE_ALLOWANCE) else _MOVES_OFFERED
    reach = list(routes.Going(position, options, man).reach(points).values())
    if "chauchat" in man.items and binds(position, options, rules.CHAUCHAT_MOVE):
        reach = [route for route in reach if len(route.path) + position.conduct_of(man.name).areas_moved <= 1]
    return [offers.move(man, route) for route in reach]


def _may_leave(position: TrenchesPosition, options: Options, man: Man) -> bool:
    way_out, rule = ("blue", rules.PHOTO_EXIT) if position.scenario == PHOTO else ("exit", rules.FIRST_EXIT)
    astray = man.area not in position.areas(way_out)
    return (
        man.side == "attacker"
        and _allows(position, options, (astray, rule))
        and _may_move(position, options, man)
    )


def _may_hold(position: TrenchesPosition, options: Options, man: Man, item: str) -> bool:
    barred = item == "rifle" and man.nation == "raider" and position.scenario == PHOTO
    return _allows(position, options, (barred, rules.PHOTO_RAIDERS))


def shots(position: TrenchesPosition, options: Options, man: Man) -> Iterator[Choice]:
    if not _may(position, options, man, "fire"):
        return
    weapons = [weapon for weapon in man.firearms if _may_fire(position, options, man, weapon)]
    anywhere = not binds(position, options, rules.FIRE_LINE)
    for target in position.men.values():
        if target.side != man.side and (anywhere or in_line(man.area, target.area)):
            for weapon in weapons:
                if _reaches(position, options, man, target, weapon):
                    yield from offers.shots_with(position, options, man, target, weapon)


def _may_fire(position: TrenchesPosition, options: Options, man: Man, weapon: str) -> bool:
    conduct = position.conduct_of(man.name)
    return _may_hold(position, options, man, weapon) and _allows(
        position,
        options,
        (weapon in man.faults, rules.FIRE_READY),
        (weapon == "rifle" and conduct.shots.get("rifle", 0) >= RIFLE_SHOTS, rules.FIRE_RATE),
        (weapon == "rifle" and "launch" in conduct.shots, rules.LAUNCHER_RATE),
        (weapon == "chauchat" and "move" in conduct.actions, rules.CHAUCHAT_MOVE),
    )


def _reaches(position: TrenchesPosition, options: Options, man: Man, target: Man, weapon: str) -> bool:
    areas = distance(man.area, target.area)
    return _allows(
        position,
        options,
        (face_needed(weapon, areas) is None, rules.FIRE_RANGE),
        (is_too_dark(position, areas), rules.PHOTO_NIGHT),
        (
            bool(
                options["fire.blocked-by"] and obstacles.in_the_way(position, options, man.area, target.area)
            ),
            rules.MAP_OBSTACLES,
        ),
        (weapon == "chauchat" and not in_line(man.area, target.area), rules.CHAUCHAT_FIRE),
    )


def fights(position: TrenchesPosition, options: Options, man: Man) -> Iterator[Choice]:
    anywhere = not binds(position, options, rules.MELEE_REACH)
    for other in position.men.values():
        if other.side != man.side and (anywhere or distance(man.area, other.area) <= 1):
            yield offers.fight(man, other)


def grenades(position: TrenchesPosition, options: Options, man: Man) -> Iterator[Choice]:
    if not _may(position, options, man, "grenade"):
        return
    for item in THROWN:
        if item not in man.items:
            continue
        pin = man.pin(item)
        if pin is None:
            yield offers.prime(man, item)
        too_soon = pin is None or (pin.turn == position.turn and options["grenade.same-turn"] == "no")
        if _allows(position, options, (too_soon, rules.GRENADE_PRIME)):
            for area in _aims(position, options, man, BY_HAND[item]):
                yield offers.grenade(position, options, man, area, item)
            if item == "grenade" and _may_launch(position, options, man):
                yield from _launches(position, options, man)


def _aims(position: TrenchesPosition, options: Options, man: Man, reach: int) -> list[str]:
    limited = binds(position, options, rules.GRENADE_RANGE)
    return areas_within(position, man.area, reach if limited else position.columns + position.rows)


def _may_launch(position: TrenchesPosition, options: Options, man: Man) -> bool:
    equipped = "rifle" in man.items and (options["launcher.marker"] == "no" or "launcher" in man.items)
    fired = position.conduct_of(man.name).shots
    return _may_hold(position, options, man, "rifle") and _allows(
        position,
        options,
        (not equipped, rules.LAUNCHER_NEEDS),
        ("rifle" in man.faults, rules.FIRE_READY),
        ("launch" in fired or "rifle" in fired, rules.LAUNCHER_RATE),
    )


def _launches(position: TrenchesPosition, options: Options, man: Man) -> Iterator[Choice]:
    for area in _aims(position, options, man, launch_range(options)):
        if _allows(position, options, (is_too_dark(position, distance(man.area, area)), rules.PHOTO_NIGHT)):
            yield offers.grenade(position, options, man, area, "launch")


def chores(position: TrenchesPosition, options: Options, man: Man) -> Iterator[Choice]:
    """Reloading, cutting, picking up, throwing back, the flare and the photograph."""
    if _may(position, options, man, "reload"):
        owners = (owner for owner in position.men.values() if _may_reload(position, options, man, owner))
        yield from (offers.reload(man, owner) for owner in owners)
    if "cutters" in man.items and _may(position, options, man, "cut"):
        yield from (offers.cut(man, a) for a in position.counters("wire") if distance(a, man.area) <= 1)
    for item in position.dropped.get(man.area, ()):
        if _may_hold(position, options, man, item):
            yield offers.take(man, item)
    grenade = grenade_at_hand(position, man)
    if (
        grenade
        and grenade.area == man.area
        and _allows(position, options, (grenade.launched, rules.LAUNCHER_THROWBACK))
    ):
        yield from (
            offers.throw_back(man, a) for a in areas_within(position, man.area, BY_HAND[grenade.item])
        )
    if "flare" in man.items and _may_light(position, options, man):
        yield offers.flare(man) if man.pin("flare") else offers.prime(man, "flare")
    if man.nation == "raider" and _may_photograph(position, options, man):
        yield offers.photo(man)


def _may_reload(position: TrenchesPosition, options: Options, man: Man, owner: Man) -> bool:
    firing = position.firing == owner.name
    if not firing and not (owner.faults and any(weapon in owner.faults for weapon in owner.firearms)):
        return False
    if "chauchat" not in owner.items or not (firing or "chauchat" in owner.faults):
        return man is owner
    loaders = loaders_of(position, owner)
    if man is owner:
        return _allows(position, options, (not loaders, rules.CHAUCHAT_RELOAD))
    return man.name in loaders


def _may_light(position: TrenchesPosition, options: Options, man: Man) -> bool:
    used = bool(position.flare)
    return _may(position, options, man, "flare") and _allows(position, options, (used, rules.PHOTO_FLARE))


def _may_photograph(position: TrenchesPosition, options: Options, man: Man) -> bool:
    if not (plane := nearest_plane(position, man)):
        return False
    far = distance(plane, man.area) > options.number("photo.reach")
    return _may(position, options, man, "photo") and _allows(position, options, (far, rules.PHOTO_CAMERA))
