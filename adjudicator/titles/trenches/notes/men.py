"""What a man does, as notes tell it. His attacks are in `attacks`."""

from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise

from adjudicator.engine.notation.spelling import spell
from adjudicator.engine.phrasing import TOWARDS, Clause, Kind, Reading, Token
from adjudicator.titles.trenches.knowledge import lost
from adjudicator.titles.trenches.notes import attacks
from adjudicator.titles.trenches.notes.attacks import HARMS, Game
from domain.titles.trenches.grid import distance
from domain.titles.trenches.position import FIREARMS, ITEMS, Man

Frame = Callable[[Game, Man, Clause], Iterable[Reading]]
_THROWN = ("grenade", "bag")


def readings(table: Game, man: Man, clause: Clause) -> Iterable[Reading]:
    frame = _FRAMES.get(clause.act)
    return frame(table, man, clause) if frame else ()


def _verbless(table: Game, man: Man, clause: Clause) -> Iterable[Reading]:
    named = (token for token in clause.objects() if token.kind is Kind.PIECE and token.preposition != "near")
    others = [token for token in named if token.value != man.name]
    if (
        others
        and others[0].preposition != "at"
        and not clause.says(Kind.THING)
        and not any(
            each.result.value in HARMS and each.whom not in clause.subjects for each in clause.outcomes()
        )
        and any(t.kind is Kind.UNKNOWN and t.start < others[0].start for t in clause.head)
    ):
        # "fr1 dodges de1 (2)": we cannot tell who fired.
        return ()
    if clause.says(Kind.THING, "flare"):
        return _flare(table, man, clause) if not clause.says(Kind.UNKNOWN) else ()
    if any(token.means(Kind.THING, "wire") and token.preposition != "via" for token in clause.head):
        return ()
    if (
        any(token.means(Kind.THING, *_THROWN) and token.preposition != "by" for token in clause.tokens)
        and (others or clause.places())
        and not any(t.preposition == "with" for t in clause.head if t.kind is Kind.THING and not others)
    ):
        return attacks.throw(table, man, clause)
    if others and clause.says(Kind.PREPOSITION, "vs") and len(clause.values(Kind.NUMBER)) != 1:
        return _attack(table, man, clause)
    if clause.places() and clause.says(Kind.THING, *FIREARMS) and clause.says(Kind.NUMBER):
        return attacks.fire(table, man, clause)
    if others and (
        clause.says(Kind.NUMBER) or clause.says(Kind.RESULT) or clause.says(Kind.THING, *FIREARMS)
    ):
        return _attack(table, man, clause)
    if (
        clause.says(Kind.RESULT, "out")
        and (clause.place_after("at", "via", "from") or man.area in table.position.areas("exit"))
        and man.side == "attacker"
        and man.name not in table.position.open_hits
        and not clause.says(Kind.BE)
    ):
        return _exit(table, man, clause)
    if any(one.word == "out" and other.kind is Kind.PREPOSITION for one, other in pairwise(clause.head)):
        area = next(iter(clause.places()), "")
        ways_out = table.position.areas("exit")
        return (_exit if area in ways_out else _move)(table, man, clause) if area else ()
    if clause.says(Kind.RESULT, *HARMS) and not others:
        # Dice or a weapon show that he did the harm, to somebody whom we do not know.
        did_it = clause.says(Kind.UNKNOWN) and (clause.says(Kind.NUMBER) or clause.says(Kind.THING))
        return [] if did_it else [attacks.harms(table, (), clause, man)]
    at_the_edge = any(man.area in table.position.areas(kind) for kind in ("exit", "blue"))
    is_home = at_the_edge and [token.word for token in clause.head] == ["away"]
    if is_home or (clause.has_word("off") and not clause.says(Kind.UNKNOWN)):
        return _exit(table, man, clause)
    return _move(table, man, clause) if not others and not clause.says(Kind.RESULT) else ()


def _attack(table: Game, man: Man, clause: Clause) -> Iterable[Reading]:
    """The notes do not say with what."""
    if clause.says(Kind.THING, *_THROWN):
        return attacks.throw(table, man, clause)
    if clause.verb == "go after" and clause.place_after("to"):
        return _move(table, man, clause)
    found = attacks.targets(table, man, clause)
    close = bool(found) and distance(man.area, found[0].area) <= 1 and not clause.says(Kind.THING, *FIREARMS)
    numbers, marks = clause.values(Kind.NUMBER), clause.values(Kind.MARK) + clause.values(Kind.PREPOSITION)
    opposed = (
        len(numbers) > 1
        and not clause.says(Kind.THING, *FIREARMS)
        and not clause.says(Kind.MARK, "ammo")
        # "roll 1, roll 2, roll 6"
        and not (marks.count("roll") > 2 and marks.count("vs") == 1 and not clause.act)
        # "fr1 vs de1, 1 miss, 4 wounded"
        and not any(
            one.value == "miss" and other.kind is Kind.NUMBER
            for one, other in pairwise(_dice_and_results(clause))
        )
        and (clause.says(Kind.PREPOSITION, "vs") or (close and clause.act in ("attack", "move")))
    )
    if opposed and (close or clause.dice("vs")["roll"] or clause.values(Kind.PREPOSITION).count("vs") > 1):
        return attacks.fight(table, man, clause)
    return [
        *attacks.fire(table, man, clause),
        *(attacks.fight(table, man, clause) if close and not numbers else ()),
    ]


def _dice_and_results(clause: Clause) -> list[Token]:
    return [token for token in clause.tokens if token.kind in (Kind.NUMBER, Kind.RESULT)]


def _path(table: Game, man: Man, clause: Clause) -> list[str]:
    places = [t for t in clause.head if t.kind is Kind.PLACE and t.preposition not in ("from", "near")]
    path = [token.value for token in places]
    if len(places) > 1 and places[0].preposition != "via" and places[1].preposition in ("via", "by"):
        path = [*path[1:], path[0]]
    if not path and not lost(table.position, man):
        area = man.area
        counts = [token.count for token in clause.head if token.means(Kind.MARK, "count")]
        ways = [token for token in clause.head if token.kind is Kind.WAY]
        counts += [
            int(number) for number in clause.values(Kind.NUMBER) if number.isdecimal() and len(number) < 3
        ]
        for way, count in zip(ways, counts if len(counts) == len(ways) else [1] * len(ways), strict=True):
            for _ in range(count):
                path.append(area := area and table.position.beside(area, way.value))
    return [area for at, area in enumerate(path) if area != [man.area, *path][at]] if all(path) else []


def _move(table: Game, man: Man, clause: Clause) -> Iterator[Reading]:
    name, path = spell(man.name), _path(table, man, clause)
    if not path:
        if clause.places("from", "near"):
            yield ()
        elif clause.says(Kind.THING, "flare") and clause.has_word("up"):
            yield from _flare(table, man, clause)
        elif clause.has_word("off", "out") and not (
            clause.objects() or clause.says(Kind.RESULT, "wounded") or clause.says(Kind.UNKNOWN)
        ):
            yield from _exit(table, man, clause)
        elif clause.objects() and (
            clause.verb in ("charge", "rush", "jump", "storm") or clause.says(Kind.ACT, "fight")
        ):
            yield from attacks.fight(table, man, clause)
        return
    steps = [distance(one, other) for one, other in pairwise([man.area, *path])]
    # A list of areas is his route as played, diagonals and all. Areas far apart are only points on the way.
    listed = len(path) > 1 and all(step <= 2 for step in steps) and not clause.place_after("via")
    last = [token.word for token in clause.head if token.value != "too"][-1]
    leaves = (f"{name} exit",) * (last in ("off", "out"))
    if max(steps) == 1 or (listed and any(step == 1 for step in steps) and _is_diagonal(man.area, path)):
        yield (f"{name} move {' '.join(path)}", *leaves)
    else:
        yield (f"{name} move ? {path[-1]}", *leaves)


def _is_diagonal(start: str, path: list[str]) -> bool:
    return any(one[0] != other[0] and one[1:] != other[1:] for one, other in pairwise([start, *path]))


def _exit(table: Game, man: Man, clause: Clause) -> Iterator[Reading]:
    position, name = table.position, spell(man.name)
    area = next(reversed(clause.places()), man.area)
    ways_out = {*position.areas("exit"), *position.areas("blue")}
    if clause.says(Kind.THING, "gas"):
        yield from _flee(table, man, clause)
    elif (clause.place_after(*TOWARDS) or clause.may_leave_only_cover) and area not in ways_out:
        yield from _go(table, man, clause) if _path(table, man, clause) else ()
    elif not man.fate and (
        area in ways_out or clause.verb != "leave" or not clause.head or clause.has_word("map", "board")
    ):
        going = f"{name} move {'? ' * (distance(man.area, area) > 1)}{area}"
        yield (*[going] * (area != man.area), f"{name} exit")


def _flee(table: Game, man: Man, clause: Clause) -> Iterable[Reading]:
    path = _path(table, man, clause)
    in_gas = (
        man.area in table.position.counters("gas") or clause.says(Kind.THING, "gas") or "gas" in clause.verb
    )
    return [(f"{spell(man.name)} flee {path[-1]}",)] if path and in_gas else _move(table, man, clause)


def _go(table: Game, man: Man, clause: Clause) -> Iterable[Reading]:
    if clause.says(Kind.THING, "wire") and clause.says(Kind.THING, "cutters"):
        return _cut(table, man, clause)
    # "carries on against de4, 5"
    if clause.says(Kind.PREPOSITION, "vs") and len(clause.values(Kind.NUMBER)) == 1 and not clause.places():
        return attacks.fire(table, man, clause)
    if clause.verb == "send" and clause.says(Kind.THING, *_THROWN):
        return attacks.throw(table, man, clause)
    fleeing = any(t.means(Kind.THING, "gas") and t.preposition in ("from", "near") for t in clause.head)
    # The gas has only just reached him.
    fleeing = fleeing or any(line.startswith(("gas ", "event ")) for line in table.lines[-1:])
    return (_flee if fleeing else _move)(table, man, clause)


def _shoot(table: Game, man: Man, clause: Clause) -> Iterable[Reading]:
    if clause.says(Kind.THING, "flare") and not clause.objects():
        return _flare(table, man, clause)
    if any(t.means(Kind.THING, "grenade", "launcher") or t.means(Kind.ACT, "launch") for t in clause.head):
        return attacks.throw(table, man, clause)
    # "primes, and fires it off the rifle at G6"
    launches = man.pins and any(t.value == "rifle" and t.preposition == "from" for t in clause.head)
    return (attacks.throw if launches else attacks.fire)(table, man, clause)


def _throw(table: Game, man: Man, clause: Clause) -> Iterable[Reading]:
    return (_flare if clause.says(Kind.THING, "flare") else attacks.throw)(table, man, clause)


def _drop(table: Game, man: Man, clause: Clause) -> Iterable[Reading]:
    """ "drops de1", "drops the bag on G9", "drops to G9"."""
    if clause.says(Kind.THING, *_THROWN):
        return attacks.throw(table, man, clause) if man.pins or clause.says(Kind.NUMBER) else ()
    return (_attack if clause.objects() else _move)(table, man, clause)


def _flare(table: Game, man: Man, clause: Clause) -> Iterable[Reading]:
    lit = (
        clause.says(Kind.THING, "flare") or "flare" in clause.verb or (man.pin("flare") and clause.objects())
    )
    return [(f"{spell(man.name)} flare",)] if lit else ()


def _prime(table: Game, man: Man, clause: Clause) -> Iterable[Reading]:
    primed = (*_THROWN, "flare")
    named = [thing for thing in primed if clause.says(Kind.THING, thing) or thing in clause.verb]
    plain = any(word in clause.verb for word in ("pin", "prim")) or clause.has_word("his", "one")
    if not named and (clause.says(Kind.THING) or not plain):
        return ()
    item = next(iter(named[-1:] or [each for each in primed if each in man.items]), "grenade")
    return [(f"{spell(man.name)} prime{f' {item}' * (item != 'grenade')}",)]


def _reload(table: Game, man: Man, clause: Clause) -> Iterable[Reading]:
    position = table.position
    if clause.says(Kind.THING, "wire"):
        return _cut(table, man, clause)
    if clause.says(Kind.THING, "flare"):
        return _prime(table, man, clause)
    if clause.verb in ("clear", "fix", "feed") and not (
        clause.says(Kind.THING, *FIREARMS) or clause.has_word("magazine", "mag")
    ):
        return ()
    named = [token.value for token in clause.head if token.kind is Kind.PIECE and token.value != man.name]
    if not named and (weapon := next((t for t in clause.values(Kind.THING) if t not in man.items), "")):
        bearers = [each for each in position.men.values() if weapon in each.items and each.side == man.side]
        named = [each.name for each in bearers if each.faults or _is_his_gunner(man, each, clause)]
        return [(f"{spell(man.name)} reload {spell(each)}",) for each in named]
    stopped = [
        each.name for each in position.men.values() if each.faults and distance(each.area, man.area) <= 1
    ]
    return [
        (f"{spell(man.name)} reload {spell(each)}",)
        for each in named[:1] or ([] if man.faults else stopped) or [man.name]
    ]


def _is_his_gunner(man: Man, other: Man, clause: Clause) -> bool:
    is_own = any(token.article == "his" for token in clause.head)
    return "chauchat" in other.items and distance(man.area, other.area) <= 1 and not is_own


def _cut(table: Game, man: Man, clause: Clause) -> Iterable[Reading]:
    if clause.place_after(*TOWARDS) and set(clause.places()).isdisjoint(table.position.counters("wire")):
        # "cuts the corner to F5"
        return _move(table, man, clause)
    near = [area for area in table.position.counters("wire") if distance(area, man.area) <= 1]
    return [(f"{spell(man.name)} cut {area}",) for area in clause.places("from")[:1] or dict.fromkeys(near)]


def _take(table: Game, man: Man, clause: Clause) -> Iterable[Reading]:
    if clause.says(Kind.RESULT, *HARMS):
        return _verbless(table, man, clause)
    items = [thing for thing in clause.values(Kind.THING) if thing in ITEMS]
    if items == ["grenade"] and any(
        distance(each.area or each.aim, man.area) <= 1 for each in table.position.grenades
    ):
        # It is the one that he is about to throw back.
        return [()]
    if items and not clause.says(Kind.NUMBER):
        return [tuple(f"{spell(man.name)} take {item}" for item in items)]
    if clause.verb == "take" and [token.kind for token in clause.head] == [Kind.PLACE]:
        return _move(table, man, clause)
    return _attack(table, man, clause) if clause.objects() and clause.verb == "get" else ()


def _use(table: Game, man: Man, clause: Clause) -> Iterable[Reading]:
    frames = {"cutters": _cut, "camera": _photo, "flare": _flare}
    return next((frames[thing] for thing in clause.values(Kind.THING) if thing in frames), _attack)(
        table, man, clause
    )


def _photo(table: Game, man: Man, clause: Clause) -> Iterable[Reading]:
    if not table.position.counters("plane") or clause.has_word("board", "map"):
        return ()
    return (
        ()
        if clause.says(Kind.UNKNOWN) and not clause.says(Kind.THING) and " " not in clause.verb
        else [(f"{spell(man.name)} photo",)]
    )


def _be(table: Game, man: Man, clause: Clause) -> Iterable[Reading]:
    if clause.place_after("at") and lost(table.position, man):
        return [(f"seen {spell(man.name)} at {clause.place_after('at')}",)]
    if clause.place_after("at") == man.area:
        return [()]
    if clause.has_word("off") and not clause.says(Kind.UNKNOWN):
        return _exit(table, man, clause)
    return (
        _move(table, man, clause)
        if clause.says(Kind.MARK, "now", "back") or clause.has_word("through")
        else ()
    )


_FRAMES: dict[str, Frame] = {
    "": _verbless,
    "be": _be,
    **dict.fromkeys(("move", "sneak", "enter", "follow"), _go),
    "flee": _flee,
    "exit": _exit,
    **dict.fromkeys(("shoot", "burst"), _shoot),
    "attack": _attack,
    # Only dice show that he who aimed also fired.
    "look": lambda table, man, clause: _shoot(table, man, clause) if clause.says(Kind.NUMBER) else (),
    "drop": _drop,
    **dict.fromkeys(("throw", "launch", "throwback"), _throw),
    "fight": attacks.fight,
    "prime": _prime,
    "reload": _reload,
    "cut": _cut,
    "take": _take,
    "use": _use,
    "flare": _flare,
    "photo": _photo,
}
