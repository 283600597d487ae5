"""What a commando does, as notes tell it. His attacks are in `attacks`."""

from collections.abc import Callable, Iterable, Iterator

from adjudicator.engine.notation.spelling import spell
from adjudicator.engine.phrasing import Clause, Kind, Reading
from adjudicator.titles.sabotage.notes import attacks, enemies
from adjudicator.titles.sabotage.notes.pieces import (
    Game,
    faces,
    items_named,
    kind_of,
    matching,
    piece_of,
    spellings,
    that_way,
)
from domain.titles.sabotage.position import (
    ESCORT,
    GOLIATH,
    LOCKED,
    MEDIUM,
    OBJECTIVE,
    OPEN,
    SMALL,
    USE,
    Piece,
)

Frame = Callable[[Game, Piece, Clause], Iterable[Reading]]


def readings(table: Game, commando: Piece, clause: Clause) -> Iterable[Reading]:
    return _FRAMES.get(clause.act, _nothing)(table, commando, clause)


def _nothing(table: Game, commando: Piece, clause: Clause) -> Iterable[Reading]:
    return ()


def _named(table: Game, clause: Clause, kind: str) -> list[Piece]:
    position = table.position
    tokens = [token for token in clause.head if token.kind in (Kind.PIECE, Kind.ROLE)]
    return [
        piece for token in tokens if kind_of(position, token) == kind for piece in matching(position, token)
    ]


def _verbless(table: Game, commando: Piece, clause: Clause) -> Iterable[Reading]:
    position = table.position
    objects = [token for token in clause.objects() if kind_of(position, token) != ESCORT]
    things = [
        t
        for t in clause.head
        if t.kind is Kind.THING and not (t.preposition == "with" and not clause.says(Kind.NUMBER))
    ]
    if clause.says(Kind.RESULT, "dead", "hit", "gas") and (objects or (things and clause.places())):
        return attacks.attack(table, commando, clause)
    if any(thing.value == "alarm" for thing in things) and clause.says(Kind.PREPOSITION, "from"):
        return _simply("silence")(table, commando, clause)
    if things and items_named(clause) and not clause.says(Kind.MARK, "nobody"):
        aimed = clause.places() or objects or clause.says(Kind.NUMBER) or clause.says(Kind.MARK, "here")
        thing, lying = (
            things[0],
            any(
                position.tiles[t].smoke or things[0].value in position.tiles[t].items for t in clause.places()
            ),
        )
        acted = thing.form or (
            thing.value in ("uniform", "tnt", "firstaid", "crowbar") and thing.value in commando.items
        )
        told = (
            thing.form
            or clause.says(Kind.NUMBER)
            or not (lying or thing.preposition or clause.says(Kind.UNKNOWN))
        )
        if told and (aimed or acted):
            return _use(table, commando, clause)
        if not thing.preposition:
            return ()
    if clause.says(Kind.NUMBER) and clause.says(Kind.RESULT, "passed", "failed"):
        return _check(table, commando, clause)
    if clause.says(Kind.RESULT, "hit", "wounded", "dead", "critical", "failed") and not clause.place_after(
        "to", "arrow"
    ):
        return enemies.befall(table, commando, clause)
    if clause.says(Kind.NUMBER) and (objects or clause.place_after("at", "")):
        return attacks.shoot(table, commando, clause)
    if all(
        token.kind in (Kind.FILL, Kind.PIECE, Kind.ROLE) and not token.preposition for token in clause.head
    ) and any(
        each.goal == USE and each.tile == commando.tile and not each.used
        for each in _named(table, clause, OBJECTIVE)
    ):
        return _use(table, commando, clause)
    if any(token.word == "out" for token in clause.head) and not clause.place_after("to", "arrow", "from"):
        return _exit(table, commando, clause)
    if not objects and (
        clause.places() or clause.says(Kind.WAY) or any(t.word in ("in", "on") for t in clause.head)
    ):
        return _move(table, commando, clause)
    return ()


def _route(table: Game, commando: Piece, clause: Clause) -> list[str]:
    position = table.position
    places = [
        token
        for token in clause.head
        if token.kind is Kind.PLACE and token.preposition not in ("from", "near")
    ]
    route = [token.value for token in places]
    # "To the Gate by way of the Yard" names the end first.
    if (
        len(places) > 1
        and places[0].preposition != "via"
        and all(t.preposition in ("via", "by", "") for t in places[1:])
        and places[1].preposition
    ):
        route = [*route[1:], route[0]]
    if route and commando.tile and clause.head[-1].means(Kind.MARK, "back") and clause.head[-1].part:
        route.append(commando.tile)
    if not route:
        tile = commando.tile
        for way in (token for token in clause.head if token.kind is Kind.WAY):
            for _ in range(max(way.count, clause.times)):
                route.append(tile := that_way(position, tile, way.value))
    route = [tile for at, tile in enumerate(route) if tile != [commando.tile, *route][at]]
    return route if all(route) else []


def _goals(table: Game, commando: Piece, clause: Clause) -> list[str]:
    """Where he goes when the notes name no tile."""
    position = table.position
    trapdoors = [tile.name for tile in position.standing_tiles() if tile.trapdoor == OPEN]
    if clause.says(Kind.THING, "nest"):
        return list(position.nests)
    if clause.says(Kind.THING, "trapdoor") or (
        not commando.tile and not commando.fate and clause.act in ("enter", "")
    ):
        return trapdoors
    sought = [t for t in clause.objects() if t.preposition in ("to", "arrow") or clause.act == "follow"]
    return [piece.tile for token in sought[:1] for piece in matching(position, token) if piece.tile]


def _move(table: Game, commando: Piece, clause: Clause) -> Iterator[Reading]:
    position, name = table.position, spell(commando.name)
    if (
        any(token.word == "out" for token in clause.head)
        and not clause.places("via", "at")
        and clause.act != "enter"
    ):
        yield from _exit(table, commando, clause)
        return
    escorts = _named(table, clause, ESCORT)
    company = f" with {spell(escorts[0].name)}" if escorts else ""
    route = _route(table, commando, clause)
    if not route and clause.places("from", "near"):
        yield ()
        return
    if route and not commando.tile and not commando.fate and (start := clause.place_after("from")):
        route = [start, *route]
    for path in (
        [route] if route else [[goal] for goal in _goals(table, commando, clause) if goal != commando.tile]
    ):
        lines: Reading = ()
        for tile in path:
            ways = [
                (*lines, f"{name} {verb} {spell(tile)}{company}")
                for verb in _gaits(clause, position.tiles[tile].size)
            ]
            (lines,) = table.likeliest(*ways) or [lines]
        if clause.says(Kind.NUMBER) and clause.says(Kind.RESULT, "passed", "failed"):
            lines += next(iter(_check(table, commando, clause)), ())
        if lines and clause.head[-1:] and clause.head[-1].word == "out" and position.tiles[path[-1]].trapdoor:
            lines += (f"{name} exit{company}",)
        yield from [lines] if lines else ()


def _gaits(clause: Clause, size: str) -> tuple[str, ...]:
    """Prose sneaks everywhere, but the action is for a medium tile."""
    if clause.verb in ("sneak", "snk") or clause.says(Kind.ACT, "sneak"):
        return ("move",) if size == SMALL else ("sneak",)
    return (
        ("sneak", "move")
        if size == MEDIUM and (clause.act == "sneak" or clause.says(Kind.MARK, "quiet"))
        else ("move",)
    )


def _exit(table: Game, commando: Piece, clause: Clause) -> Iterator[Reading]:
    name, escorts = spell(commando.name), _named(table, clause, ESCORT)
    if items_named(clause) and not any(t.kind is Kind.THING and t.preposition for t in clause.head):
        yield from _handle("drop")(table, commando, clause) if clause.verb == "leave" else ()
        return
    company = f" with {spell(escorts[0].name)}" if escorts else ""
    tile = next(reversed(clause.places()), commando.tile)
    is_way_out = bool(tile and table.position.tiles[tile].trapdoor)
    if onward := clause.place_after("to", "arrow"):
        going = (f"{name} move {spell(onward)}{company}",) * (onward != commando.tile)
        leaves = is_way_out and clause.verb not in ("leave", "exit")
        yield from [going, (*going, f"{name} exit{company}")][: 1 + leaves]
    elif is_way_out or not (
        clause.place_after("", "from") or (clause.verb == "leave" and clause.objects() and not escorts)
    ):
        yield (*[f"{name} move {spell(tile)}{company}"] * (tile != commando.tile), f"{name} exit{company}")


def _check(table: Game, commando: Piece, clause: Clause) -> Iterator[Reading]:
    dice = faces(clause.values(Kind.NUMBER))
    outcome = (
        "failed"
        if clause.says(Kind.RESULT, "failed")
        else "passed" * clause.says(Kind.RESULT, "passed", "hit", "unharmed")
    )
    outcome = outcome or ("failed" if any(t.word.startswith("fail") for t in clause.tokens) else "")
    outcome = outcome or "passed" * clause.verb.startswith("pass")
    if dice or outcome:
        yield (f"{spell(commando.name)} check roll {dice or f'? {outcome}'}",)


def _use(table: Game, commando: Piece, clause: Clause) -> Iterable[Reading]:
    things = clause.values(Kind.THING)
    for thing in sorted(things, key=lambda thing: thing in ("door", "trapdoor", "nest", "entrance")):
        if thing == "crowbar" and "entrance" in things:
            return _simply("barricade")(table, commando, clause)
        if frame := _USES.get(thing, attacks.shoot if thing in items_named(clause) else None):
            return frame(table, commando, clause)
    objectives = _named(table, clause, OBJECTIVE)
    here = [each for each in objectives if each.tile == commando.tile]
    if not objectives and clause.act == "use" and any(token.kind is Kind.UNKNOWN for token in clause.head):
        return ()
    return [(f"{spell(commando.name)} use {spell(each.name)}",) for each in here or objectives]


def _take(table: Game, commando: Piece, clause: Clause) -> Iterable[Reading]:
    if clause.says(Kind.RESULT, "hit", "wounded") and not clause.objects():
        return enemies.befall(table, commando, clause)
    if items_named(clause) and not clause.says(Kind.NUMBER):
        return _handle("take")(table, commando, clause)
    if any(each.goal == USE for each in _named(table, clause, OBJECTIVE)):
        return _use(table, commando, clause)
    if clause.says(Kind.THING, "trapdoor"):
        return _exit(table, commando, clause)
    if _named(table, clause, ESCORT) or clause.place_after("to", "arrow"):
        return _move(table, commando, clause)
    return attacks.attack(table, commando, clause) if clause.verb == "get" and clause.objects() else ()


def _handle(verb: str) -> Frame:
    def frame(table: Game, commando: Piece, clause: Clause) -> Iterator[Reading]:
        items = [item for item in items_named(clause) if item != "gun"]
        if items:
            yield tuple(f"{spell(commando.name)} {verb} {spell(item)}" for item in items)

    return frame


def _loot(table: Game, commando: Piece, clause: Clause) -> Iterator[Reading]:
    if items_named(clause) == ["spotted"] and commando.tile:
        yield (f"loot spotted at {spell(commando.tile)}",)
    else:
        yield from _handle("take")(table, commando, clause)


def _drop(table: Game, commando: Piece, clause: Clause) -> Iterable[Reading]:
    things = items_named(clause)
    if (
        things
        and things[0] in ("smoke", "grenade", "mortar")
        and (clause.places() or clause.says(Kind.NUMBER) or things[0] == "smoke")
    ):
        return attacks.shoot(table, commando, clause)
    if not things and clause.objects():
        return attacks.attack(table, commando, clause)
    if not things and (clause.places() or clause.says(Kind.THING, "trapdoor")):
        return (_move if clause.places() else _exit)(table, commando, clause)
    return _handle("drop")(table, commando, clause)


def _give(table: Game, commando: Piece, clause: Clause) -> Iterable[Reading]:
    friends = [each for each in _named(table, clause, "commando") if each is not commando]
    if items := items_named(clause):
        if items == ["firstaid"] and clause.verb == "give" and any(f.wounds for f in friends):
            return _heal(table, commando, clause)
        return [(f"{spell(commando.name)} give {spell(items[0])} {spell(each.name)}",) for each in friends]
    if clause.verb == "pass" and clause.says(Kind.NUMBER):
        return _check(table, commando, clause)
    return _move(table, commando, clause) if clause.verb == "pass" and clause.places() else ()


def _heal(table: Game, commando: Piece, clause: Clause) -> Iterable[Reading]:
    friends = [
        piece for token in clause.objects() if (piece := piece_of(table.position, token)) and piece.is_friend
    ]
    hurt = [each for each in table.position.commandos() if each.wounds and each.tile == commando.tile]
    return [
        (f"{spell(commando.name)} heal {spell(each.name)}",) for each in friends[:1] or hurt or [commando]
    ]


def _plant(table: Game, commando: Piece, clause: Clause) -> Iterable[Reading]:
    things = items_named(clause)
    if things[:1] == ["tnt"] or (not things and clause.verb in ("plant", "rig") and "tnt" in commando.items):
        return [(f"{spell(commando.name)} plant tnt",)]
    placed = things[:1] in (["smoke"], ["grenade"], ["uniform"], ["panzerfaust"]) or clause.says(Kind.NUMBER)
    return _use(table, commando, clause) if things and placed else ()


def _unlock(table: Game, commando: Piece, clause: Clause) -> Iterable[Reading]:
    name = spell(commando.name)
    if clause.says(Kind.THING, "trapdoor") or "trapdoor" in clause.verb:
        return [(f"{name} unlock trapdoor",)]
    if objectives := _named(table, clause, OBJECTIVE):
        return [(f"{name} use {spell(objectives[0].name)}",)]
    links = table.position.tile_of(commando).links
    locked = [tile for tile, link in links.items() if link.barrier == LOCKED]
    named = [tile for tile in clause.places("from") if tile != commando.tile][:1]
    if clause.verb == "open" and not set(named or locked) & set(locked) and not items_named(clause):
        return ()
    return [(f"{name} unlock {spell(tile)}",) for tile in named or locked]


def _goliath(verb: str) -> Frame:
    def frame(table: Game, commando: Piece, clause: Clause) -> Iterable[Reading]:
        position, name = table.position, spell(commando.name)
        if clause.says(Kind.THING, "alarm"):
            return _simply("silence")(table, commando, clause)
        goliaths = [
            t for t in clause.head if t.kind in (Kind.PIECE, Kind.ROLE) and kind_of(position, t) == GOLIATH
        ]
        if not goliaths and not (clause.says(Kind.THING, "wire") or clause.verb.endswith(("wire", "cable"))):
            return _move(table, commando, clause) if verb == "cut" and clause.places() else ()
        here = commando.tile if verb == "cut" else clause.place_after("from")
        ways = spellings(position, clause, goliaths[0], here) if goliaths else [GOLIATH]
        ends = [f" {spell(tile)}" for tile in clause.places("from")] if verb == "drive" else [""]
        return table.likeliest(*(tuple(f"{name} {verb} {way}{end}" for end in ends) for way in ways if ends))

    return frame


def _simply(words: str) -> Frame:
    return lambda table, commando, clause: [(f"{spell(commando.name)} {words}",)]


def _only_of(things: tuple[str, ...], frame: Frame, *verbs: str) -> Frame:
    """For a verb with other uses: it needs one of these things, unless it is one of these verbs."""

    def guarded(table: Game, commando: Piece, clause: Clause) -> Iterable[Reading]:
        plain = clause.verb in verbs and not clause.objects() and not items_named(clause)
        if plain or clause.says(Kind.THING, *things) or clause.verb.endswith(things):
            return frame(table, commando, clause)
        return attacks.attack(table, commando, clause) if clause.verb == "silence" else ()

    return guarded


def _save(table: Game, commando: Piece, clause: Clause) -> Iterable[Reading]:
    plain = not any(clause.says(kind) for kind in (Kind.PIECE, Kind.ROLE, Kind.THING, Kind.UNKNOWN))
    return [(f"{spell(commando.name)} save",)] * (plain or clause.says(Kind.MARK, "unit"))


def _be(table: Game, commando: Piece, clause: Clause) -> Iterable[Reading]:
    if (
        any(token.word == "out" for token in clause.head)
        and not clause.says(Kind.UNKNOWN)
        and not clause.says(Kind.MARK, "unit")
    ):
        return _exit(table, commando, clause)
    tile = clause.place_after("at")
    if tile and tile == commando.tile:
        return [()]
    return (
        _move(table, commando, clause)
        if tile and (clause.says(Kind.MARK, "now", "back") or not commando.tile)
        else ()
    )


def _fire(table: Game, commando: Piece, clause: Clause) -> Iterable[Reading]:
    if clause.says(Kind.THING, "tnt"):
        return (attacks.demolish if clause.act == "shoot" else _plant)(table, commando, clause)
    if clause.act == "throw" and any(
        t.preposition in ("to", "") for t in clause.objects() if kind_of(table.position, t) == "commando"
    ):
        return _give(table, commando, clause)
    return attacks.shoot(table, commando, clause)


def _go(table: Game, commando: Piece, clause: Clause) -> Iterable[Reading]:
    if clause.says(Kind.THING, "uniform") and not clause.places():
        return _simply("wear uniform")(table, commando, clause)
    if clause.verb == "pop" and (items_named(clause) or clause.objects()):
        return attacks.attack(table, commando, clause)
    return _move(table, commando, clause)


_USES: dict[str, Frame] = {
    "firstaid": _heal,
    "uniform": _simply("wear uniform"),
    "crowbar": _unlock,
    "tnt": _plant,
    "alarm": _simply("silence"),
    "trapdoor": lambda table, commando, clause: (_exit if commando.tile else _move)(table, commando, clause),
    "spotted": _nothing,
}
_FRAMES: dict[str, Frame] = {
    "": _verbless,
    "be": _be,
    **dict.fromkeys(("move", "sneak", "enter", "follow"), _go),
    "exit": _exit,
    "check": _check,
    "knife": attacks.knife,
    "attack": attacks.attack,
    **dict.fromkeys(("shoot", "throw", "bombard"), _fire),
    "look": lambda table, commando, clause: (
        _fire(table, commando, clause) if clause.says(Kind.NUMBER) else ()
    ),
    "plant": _plant,
    **dict.fromkeys(("detonate", "explode"), attacks.demolish),
    "cut": _goliath("cut"),
    "drive": _goliath("drive"),
    "take": _take,
    "loot": _loot,
    "drop": _drop,
    "give": _give,
    "heal": _heal,
    "wear": _only_of(("uniform",), _simply("wear uniform"), "disguise", "dress up", "suit up"),
    "unlock": _unlock,
    "barricade": _only_of(("entrance", "crowbar", "door"), _simply("barricade"), "barricade"),
    "silence": _only_of(("alarm", "switch"), _simply("silence"), "silence"),
    "use": _use,
    "save": _save,
    "wait": lambda table, commando, clause: (
        _save(table, commando, clause)
        if clause.verb in ("keep", "hold") and any(t.lemma in ("action", "ap") for t in clause.head)
        else ()
    ),
}
