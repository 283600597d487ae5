"""A commando's moves, his way out and his stealth checks, as notes tell them."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

from adjudicator.engine.notation.spelling import spell
from adjudicator.engine.phrasing import TOWARDS, Clause, Kind, Reading
from adjudicator.titles.sabotage.notes.pieces import (
    Game,
    faces,
    items_named,
    matching,
    pieces_named,
    that_way,
)
from domain.titles.sabotage.position import (
    ESCORT,
    EXITED,
    MEDIUM,
    OPEN,
    SMALL,
    Piece,
)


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
    if clause.says(Kind.THING, "trapdoor") or (is_waiting(commando) and clause.act in ("enter", "")):
        return trapdoors
    sought = [t for t in clause.objects() if t.preposition in TOWARDS or clause.act == "follow"]
    return [piece.tile for token in sought[:1] for piece in matching(position, token) if piece.tile]


def move(table: Game, commando: Piece, clause: Clause) -> Iterator[Reading]:
    position, route = table.position, _route(table, commando, clause)
    through = any(t.value == "trapdoor" and t.preposition in ("", "via") for t in clause.head)
    onward = clause.place_after(*TOWARDS, "")
    if (clause.has_word("out") or through) and not onward and clause.act != "enter":
        tile = next(reversed(route), commando.tile)
        if tile and position.tiles[tile].trapdoor and (clause.has_word("out") or not route):
            yield from leave(table, commando, clause)
            return
    if is_waiting(commando) and (start := clause.place_after("from")):
        route = [start, *route]
    if not route and clause.places("from", "near"):
        yield ()
        return
    goals = [[goal] for goal in _goals(table, commando, clause) if goal != commando.tile]
    yield from filter(None, (_walk(table, commando, clause, path) for path in ([route] if route else goals)))


def _walk(table: Game, commando: Piece, clause: Clause, path: list[str]) -> Reading:
    tiles, name, company = table.position.tiles, spell(commando.name), _company(table, clause)
    lines: Reading = ()
    for at, tile in enumerate(path, 1):
        # He may fetch the escort on his way.
        endings = (company,) if at == len(path) else dict.fromkeys((company, ""))
        gaits = _gaits(clause, tiles[tile].size)
        ways = [(*lines, f"{name} {verb} {spell(tile)}{end}") for end in endings for verb in gaits]
        (lines,) = table.likeliest(*ways) or [lines]
    checked = clause.says(Kind.RESULT, "passed", "failed") or clause.says(Kind.ACT, "check")
    if checked and clause.says(Kind.NUMBER):
        lines += next(check(table, commando, clause), ())
    beyond = takewhile(lambda token: token.kind is not Kind.PLACE, reversed(clause.head))
    if (
        clause.places()
        and any(token.word in ("out", "away") for token in beyond)
        and tiles[path[-1]].trapdoor
    ):
        lines += (f"{name} exit{company}",)
    return lines


def is_waiting(commando: Piece) -> bool:
    """He has yet to enter play."""
    return not (commando.tile or commando.maybe_at or commando.fate)


def _company(table: Game, clause: Clause) -> str:
    named = replace(clause, head=[*clause.subjects[1:], *clause.head])
    return "".join(f" with {spell(escort.name)}" for escort in pieces_named(table, named, ESCORT)[:1])


def _gaits(clause: Clause, size: str) -> tuple[str, ...]:
    """Prose sneaks everywhere, but the action is for a medium tile."""
    if clause.verb in ("sneak", "snk", "sneak out") or clause.says(Kind.ACT, "sneak"):
        return ("move",) if size == SMALL else ("sneak",)
    return (
        ("sneak", "move")
        if size == MEDIUM and (clause.act == "sneak" or clause.says(Kind.MARK, "quiet"))
        else ("move",)
    )


def leave(table: Game, commando: Piece, clause: Clause) -> Iterator[Reading]:
    name, company = spell(commando.name), _company(table, clause)
    if items_named(clause) and not any(t.kind is Kind.THING and t.preposition for t in clause.head):
        return
    # "leaves at ten"
    if commando.fate == EXITED or (clause.says(Kind.MARK, "count") and not clause.says(Kind.MARK, "unit")):
        return
    if is_waiting(commando):
        # "climbs out of the trap door"
        yield from filter(None, [_walk(table, commando, clause, clause.places())] if clause.places() else [])
        return
    tile = next(reversed(clause.places()), commando.tile)
    is_way_out = bool(tile and table.position.tiles[tile].trapdoor)
    if onward := clause.place_after(*TOWARDS):
        path = [onward] if onward != commando.tile else []
        going = _walk(table, commando, replace(clause, head=clause.objects()), path)
        leaves = is_way_out and clause.verb not in ("leave", "exit")
        yield from [going, (*going, f"{name} exit{company}")][: 1 + leaves]
    elif (
        is_way_out
        or (clause.verb == "exit" and not clause.place_after(""))
        or not (
            clause.place_after("", "from") or (clause.verb == "leave" and clause.objects() and not company)
        )
    ):
        route = _route(table, commando, clause) if len(clause.places("from", "near")) > 1 else [tile]
        steps = [f"{name} move {spell(each)}{company}" for each in route if each != commando.tile]
        yield (*steps, f"{name} exit{company}")


def check_there(table: Game, commando: Piece, clause: Clause) -> Iterator[Reading]:
    """ "then Hall rolled 4 for stealth": he has gone there."""
    leads = any(token.kind is Kind.PLACE and token.preposition in ("", *TOWARDS) for token in clause.head[:2])
    route = _route(table, commando, clause) if leads else []
    going = _walk(table, commando, replace(clause, head=[], tail=[]), route) if route else ()
    return ((*going, *each) for each in check(table, commando, clause))


def check(table: Game, commando: Piece, clause: Clause) -> Iterator[Reading]:
    if dice := faces(clause.values(Kind.NUMBER)):
        yield (f"{spell(commando.name)} check roll {dice}",)
    elif clause.says(Kind.RESULT, "failed"):
        yield (f"{spell(commando.name)} check roll ? failed",)
    elif clause.says(Kind.RESULT, "passed", "hit", "unharmed") or clause.verb.startswith("pass"):
        yield (f"{spell(commando.name)} check roll ? passed",)
