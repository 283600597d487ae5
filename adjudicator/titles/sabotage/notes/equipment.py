"""What a commando does with things, as notes tell it."""

from collections.abc import Iterable, Iterator

from adjudicator.engine.notation.spelling import spell
from adjudicator.engine.phrasing import TOWARDS, Clause, Kind, Reading
from adjudicator.titles.sabotage.notes import attacks, enemies, moves
from adjudicator.titles.sabotage.notes.pieces import (
    Frame,
    Game,
    items_named,
    piece_of,
    pieces_named,
)
from domain.titles.sabotage.position import (
    ESCORT,
    LOCKED,
    OBJECTIVE,
    USE,
    Piece,
)


def use(table: Game, commando: Piece, clause: Clause) -> Iterable[Reading]:
    # In "bombs the Yard with the mortar" it is the mortar.
    means = [token.value for token in clause.head if token.kind is Kind.THING and token.preposition == "with"]
    things = [*means, *clause.values(Kind.THING)]
    for thing in sorted(things, key=lambda thing: thing in ("door", "trapdoor", "nest", "entrance")):
        if thing == "crowbar" and "entrance" in things:
            return simply("barricade")(table, commando, clause)
        if frame := _USES.get(thing, attacks.shoot if thing in items_named(clause) else None):
            return frame(table, commando, clause)
    objectives = pieces_named(table, clause, OBJECTIVE)
    # "the plans objective"
    objectives = [each for each in objectives if clause.says(Kind.PIECE, each.name)] or objectives
    objectives = list({each.name: each for each in objectives}.values())
    here = [each for each in objectives if each.tile == commando.tile]
    if not objectives and clause.act == "use" and any(token.kind is Kind.UNKNOWN for token in clause.head):
        return ()
    return [(f"{spell(commando.name)} use {spell(each.name)}",) for each in here or objectives]


def take(table: Game, commando: Piece, clause: Clause) -> Iterable[Reading]:
    if clause.says(Kind.RESULT, "hit", "wounded") and not clause.objects():
        return enemies.befall(table, commando, clause)
    if items_named(clause) and not clause.says(Kind.NUMBER):
        return handle("take")(table, commando, clause)
    if any(each.goal == USE for each in pieces_named(table, clause, OBJECTIVE)):
        return use(table, commando, clause)
    if clause.says(Kind.THING, "trapdoor"):
        return moves.leave(table, commando, clause)
    if pieces_named(table, clause, ESCORT) or clause.place_after(*TOWARDS):
        return moves.move(table, commando, clause)
    return attacks.attack(table, commando, clause) if clause.verb == "get" and clause.objects() else ()


def handle(verb: str) -> Frame:
    def frame(table: Game, commando: Piece, clause: Clause) -> Iterator[Reading]:
        items = [item for item in items_named(clause) if item != "gun"]
        if items:
            yield tuple(f"{spell(commando.name)} {verb} {spell(item)}" for item in items)

    return frame


def loot(table: Game, commando: Piece, clause: Clause) -> Iterator[Reading]:
    items, tile = items_named(clause), next(iter(clause.places()), commando.tile)
    if items and tile and (items == ["spotted"] or tile != commando.tile):
        yield (f"loot {spell(items[0])} at {spell(tile)}",)
    else:
        yield from handle("take")(table, commando, clause)


def drop(table: Game, commando: Piece, clause: Clause) -> Iterable[Reading]:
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
        return (moves.move if clause.places() else moves.leave)(table, commando, clause)
    # "drops a round down the mortar"
    return () if clause.says(Kind.UNKNOWN) else handle("drop")(table, commando, clause)


def give(table: Game, commando: Piece, clause: Clause) -> Iterable[Reading]:
    friends = [each for each in pieces_named(table, clause, "commando") if each is not commando]
    if items := items_named(clause):
        if not clause.objects() and all(token.kind is Kind.THING for token in clause.head):
            # "gives her the smoke"
            friends = [
                each
                for each in table.position.commandos()
                if each.tile == commando.tile and each is not commando
            ]
        # "first aid" is given to a patient, and "the first aid kit" to its next bearer.
        if any(t.value == "firstaid" and t.word == "first aid" and not t.article for t in clause.head):
            return heal(table, commando, clause)
        if (
            items == ["firstaid"]
            and clause.verb == "give"
            and (any(f.wounds for f in friends) or not clause.objects())
        ):
            return heal(table, commando, clause) if any(each.wounds for each in friends) else ()
        return [(f"{spell(commando.name)} give {spell(items[0])} {spell(each.name)}",) for each in friends]
    if clause.verb == "pass" and clause.says(Kind.NUMBER):
        return moves.check(table, commando, clause)
    return moves.move(table, commando, clause) if clause.verb == "pass" and clause.places() else ()


def heal(table: Game, commando: Piece, clause: Clause) -> Iterable[Reading]:
    friends = [
        piece for token in clause.objects() if (piece := piece_of(table.position, token)) and piece.is_friend
    ]
    if not friends and any(token.value == "i" for token in clause.objects()):
        return ()
    # "patches him up" is never himself.
    able = [each for each in table.position.commandos() if each is not commando or not clause.objects()]
    hurt = [each for each in able if each.wounds and each.tile == commando.tile]
    patients = friends[:1] or hurt or [each for each in able if each is commando or clause.objects()]
    return [(f"{spell(commando.name)} heal {spell(each.name)}",) for each in patients]


def plant(table: Game, commando: Piece, clause: Clause) -> Iterable[Reading]:
    things = items_named(clause)
    if not clause.act and any(table.position.tiles[tile].planted for tile in clause.places()):
        # "TNT Lab", where it is laid already.
        return attacks.demolish(table, commando, clause)
    if things[:1] == ["tnt"] or (not things and clause.verb in ("plant", "rig") and "tnt" in commando.items):
        return [(f"{spell(commando.name)} plant tnt",)]
    placed = things[:1] in (["smoke"], ["grenade"], ["uniform"], ["panzerfaust"]) or clause.says(Kind.NUMBER)
    return use(table, commando, clause) if things and placed else ()


def unlock(table: Game, commando: Piece, clause: Clause) -> Iterable[Reading]:
    name = spell(commando.name)
    if clause.says(Kind.THING, "trapdoor") or "trapdoor" in clause.verb:
        return [(f"{name} unlock trapdoor",)]
    if objectives := pieces_named(table, clause, OBJECTIVE):
        return [(f"{name} use {spell(objectives[0].name)}",)]
    links = table.position.tile_of(commando).links
    locked = [tile for tile, link in links.items() if link.barrier == LOCKED]
    named = [tile for tile in clause.places("from") if tile != commando.tile][:1]
    if clause.verb == "open" and not set(named or locked) & set(locked) and not items_named(clause):
        return ()
    return [(f"{name} unlock {spell(tile)}",) for tile in named or locked]


def simply(words: str) -> Frame:
    return lambda table, commando, clause: [(f"{spell(commando.name)} {words}",)]


_USES: dict[str, Frame] = {
    "firstaid": heal,
    "uniform": simply("wear uniform"),
    "crowbar": unlock,
    "tnt": plant,
    "alarm": simply("silence"),
    "trapdoor": lambda table, commando, clause: (moves.leave if commando.tile else moves.move)(
        table, commando, clause
    ),
    "spotted": lambda table, commando, clause: (),
}
