"""What may be done now, and what a table might try."""

from collections.abc import Iterator

from adjudicator.choices import Choice, Dice
from adjudicator.notation.spelling import spell
from adjudicator.options import Options
from adjudicator.trenches import duties, offers
from adjudicator.trenches.actions import other_action
from adjudicator.trenches.catalogue import CATALOGUE, END, PHOTO
from adjudicator.trenches.chauchat import loaders_of
from adjudicator.trenches.fire import RIFLE_SHOTS
from adjudicator.trenches.fire_table import face_needed
from adjudicator.trenches.grenades import BY_HAND, PRIMED, THROWN, grenade_at_hand, launch_range
from adjudicator.trenches.offers import areas_within, plain
from adjudicator.trenches.photo import is_too_dark, nearest_plane
from adjudicator.trenches.wording import item_name
from domain.trenches.grid import distance, in_line
from domain.trenches.position import Man, TrenchesPosition
from domain.trenches.subjects import state_of

# With no allowance given any move is legal. The nearer areas are offered, and `attempts` has the rest.
_MOVES_OFFERED = 3
_FINISH = Choice("finish", "Finish the game")


def legal(position: TrenchesPosition, options: Options) -> list[Choice]:
    if position.result:
        return []
    if position.finished:
        return [Choice(f"set result {result}", label) for result, label in CATALOGUE.results.items()]
    choices = [choice for duty in duties.owed(position, options) for choice in duty.choices]
    if not duties.is_blocked(position):
        choices += _turn_markers(position)
        if position.turn and position.phase != END:
            for man in position.men.values():
                choices += _of_man(position, options, man)
    return list({choice.line: choice for choice in choices}.values())


def _turn_markers(position: TrenchesPosition) -> Iterator[Choice]:
    yield Choice(f"turn {position.turn + 1}", f"Begin turn {position.turn + 1}")
    if position.turn:
        if position.phase != END:
            yield Choice("end", f"End turn {position.turn}")
        yield _FINISH


def _of_man(position: TrenchesPosition, options: Options, man: Man) -> Iterator[Choice]:
    yield from shots(position, options, man)
    yield from fights(position, man)
    yield from grenades(position, options, man)
    yield from chores(position, options, man)
    yield from (offers.move(man, a) for a in areas_within(position, man.area, stride(position, options, man)))
    if _may_leave(position, man):
        yield _exit(man)
    in_blast = any(grenade.area and distance(grenade.area, man.area) <= 1 for grenade in position.grenades)
    # A fight that has just ended has settled his state.
    if in_blast and not any(state_of(man.name) in fact.subjects() for fact in position.latest):
        yield from offers.damage(position, options, man)


def _may(position: TrenchesPosition, man: Man, action: str) -> bool:
    return not other_action(position, man, action)


def stride(position: TrenchesPosition, options: Options, man: Man) -> int:
    """How many areas of movement to offer him."""
    if not _may(position, man, "move"):
        return 0
    moved = position.conduct_of(man.name).areas_moved
    if "chauchat" in man.items:
        return 1 - moved
    return options.number("move.allowance") - moved if options["move.allowance"] else _MOVES_OFFERED


def _may_leave(position: TrenchesPosition, man: Man) -> bool:
    if position.scenario == PHOTO:
        at_exit = man.nation == "raider" and man.area in position.areas("blue")
    else:
        at_exit = man.side == "attacker" and man.area in position.areas("exit")
    return at_exit and _may(position, man, "move")


def _is_ready(position: TrenchesPosition, man: Man, weapon: str) -> bool:
    return weapon not in man.faults and not (weapon == "rifle" and _is_raider(position, man))


def _is_raider(position: TrenchesPosition, man: Man) -> bool:
    return man.nation == "raider" and position.scenario == PHOTO


def shots(position: TrenchesPosition, options: Options, man: Man) -> Iterator[Choice]:
    if not _may(position, man, "fire"):
        return
    spent = "rifle" if position.conduct_of(man.name).shots.get("rifle", 0) >= RIFLE_SHOTS else ""
    weapons = [weapon for weapon in man.firearms if weapon != spent and _is_ready(position, man, weapon)]
    for target in position.men.values():
        if in_line(man.area, target.area) and target.side != man.side:
            areas = distance(man.area, target.area)
            for weapon in weapons:
                if face_needed(weapon, areas) and not is_too_dark(position, areas):
                    yield from _shots_with(man, target, weapon, options)


def _shots_with(man: Man, target: Man, weapon: str, options: Options) -> Iterator[Choice]:
    yield offers.shot(man, target, weapon, options)
    if weapon == "flamethrower":
        yield offers.shot(man, target, weapon, options, alone=True)
    elif weapon == "mp18":
        yield offers.burst(man, target, options)


def fights(position: TrenchesPosition, man: Man) -> Iterator[Choice]:
    for other in position.men.values():
        if other.side != man.side and distance(man.area, other.area) <= 1:
            yield offers.fight(man, other)


def grenades(position: TrenchesPosition, options: Options, man: Man) -> Iterator[Choice]:
    if not _may(position, man, "grenade"):
        return
    for item in THROWN:
        pin = man.pin(item)
        if item not in man.items:
            continue
        if pin is None:
            yield _prime(man, item)
        elif pin.turn != position.turn or options["grenade.same-turn"] == "yes":
            for area in areas_within(position, man.area, BY_HAND[item]):
                yield offers.grenade(position, options, man, area, item)
            if item == "grenade":
                yield from _launches(position, options, man)


def _launches(position: TrenchesPosition, options: Options, man: Man) -> Iterator[Choice]:
    equipped = "rifle" in man.items and (options["launcher.marker"] == "no" or "launcher" in man.items)
    if equipped and _is_ready(position, man, "rifle") and "launch" not in position.conduct_of(man.name).shots:
        for area in areas_within(position, man.area, launch_range(options)):
            if not is_too_dark(position, distance(man.area, area)):
                yield offers.grenade(position, options, man, area, "launch")


def chores(position: TrenchesPosition, options: Options, man: Man) -> Iterator[Choice]:
    """Reloading, cutting, picking up, throwing back, the flare and the photograph."""
    if _may(position, man, "reload"):
        yield from (
            _reload(man, owner) for owner in position.men.values() if _may_reload(position, man, owner)
        )
    if "cutters" in man.items and _may(position, man, "cut"):
        yield from (_cut(man, area) for area in position.counters("wire") if distance(area, man.area) <= 1)
    for item in position.dropped.get(man.area, ()):
        if item != "rifle" or not _is_raider(position, man):
            yield _take(man, item)
    grenade = grenade_at_hand(position, man)
    if grenade and grenade.area == man.area and not grenade.launched:
        yield from (
            _throw_back(man, area) for area in areas_within(position, man.area, BY_HAND[grenade.item])
        )
    if "flare" in man.items and not position.flare and _may(position, man, "flare"):
        yield _flare(man) if man.pin("flare") else _prime(man, "flare")
    plane = nearest_plane(position, man) if man.nation == "raider" and _may(position, man, "photo") else ""
    if plane and distance(plane, man.area) <= options.number("photo.reach"):
        yield _photo(man)


def _may_reload(position: TrenchesPosition, man: Man, owner: Man) -> bool:
    firing = position.firing == owner.name
    if not firing and not (owner.faults and any(weapon in owner.faults for weapon in owner.firearms)):
        return False
    if "chauchat" not in owner.items or not (firing or "chauchat" in owner.faults):
        return man is owner
    loaders = loaders_of(position, owner)
    return bool(loaders) and (man is owner or man.name in loaders)


def attempts(position: TrenchesPosition, options: Options, actor: str, target: str) -> Iterator[Choice]:
    men = {man.name: man for man in position.everyone()}
    on_map = target in position.all_areas()
    if not position.turn:
        yield from () if actor or target else _turn_markers(position)
    elif actor not in men:
        if on_map:
            yield duties.arrival(position, target)
            if target in position.counters("gas"):
                yield offers.rolled(
                    f"gas {target}", f"Roll for the gas in {target}", Dice("Gas", 10, 1), target
                )
            yield Choice(f"set gas at {target}", f"Put gas in {target}", target=target)
        elif not actor and not target:
            yield from _turn_markers(position)
    elif not target or target == actor:
        yield from _attempts_alone(position, options, men[actor])
    else:
        if target in men:
            yield from _attempts_on_man(options, men[actor], men[target])
        if on_map or target in men:
            yield from _attempts_on_area(
                position, options, men[actor], target if on_map else men[target].area
            )


def _attempts_alone(position: TrenchesPosition, options: Options, man: Man) -> Iterator[Choice]:
    yield from (_prime(man, item) for item in PRIMED if item in man.items)
    yield from (_take(man, item) for item in position.dropped.get(man.area, ()))
    if man.faults:
        yield _reload(man, man)
    if "flare" in man.items:
        yield _flare(man)
    if position.counters("plane"):
        yield _photo(man)
    yield _exit(man)
    yield from offers.damage(position, options, man) if not man.fate else ()


def _attempts_on_man(options: Options, man: Man, target: Man) -> Iterator[Choice]:
    for weapon in man.firearms:
        yield from _shots_with(man, target, weapon, options)
    yield offers.fight(man, target)
    if target.faults or "chauchat" in target.items:
        yield _reload(man, target)


def _attempts_on_area(position: TrenchesPosition, options: Options, man: Man, area: str) -> Iterator[Choice]:
    if area != man.area:
        yield offers.move(man, area)
        if man.area in position.counters("gas"):
            yield plain(man, f"flee {area}", f"Flee to {area}", area)
    yield from (offers.grenade(position, options, man, area, item) for item in THROWN if item in man.items)
    if "grenade" in man.items and "rifle" in man.items:
        yield offers.grenade(position, options, man, area, "launch")
    if area in position.counters("wire"):
        yield _cut(man, area)
    if position.grenades:
        yield _throw_back(man, area)


def _prime(man: Man, item: str) -> Choice:
    return plain(man, f"prime {item}", f"Pull the pin of the {item_name(item)}")


def _reload(man: Man, owner: Man) -> Choice:
    if man is owner:
        return plain(man, f"reload {spell(man.name)}", "Reload")
    return plain(man, f"reload {spell(owner.name)}", f"Reload for {owner.name}", owner.name)


def _cut(man: Man, area: str) -> Choice:
    return plain(man, f"cut {area}", f"Cut the wire in {area}", area)


def _take(man: Man, item: str) -> Choice:
    return plain(man, f"take {item}", f"Pick up the {item_name(item)}")


def _throw_back(man: Man, area: str) -> Choice:
    return plain(man, f"throwback {area}", f"Throw the grenade back to {area}", area)


def _flare(man: Man) -> Choice:
    return plain(man, "flare", "Fire the flare")


def _photo(man: Man) -> Choice:
    return plain(man, "photo", "Take the photograph")


def _exit(man: Man) -> Choice:
    return plain(man, "exit", "Leave the map")
