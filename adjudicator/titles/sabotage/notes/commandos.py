"""Which of a commando's actions a clause tells of."""

from collections.abc import Iterable
from dataclasses import replace

from adjudicator.engine.notation.spelling import spell, tokenise
from adjudicator.engine.phrasing import TOWARDS, Clause, Kind, Reading, Token
from adjudicator.titles.sabotage.notes import attacks, enemies, equipment, moves
from adjudicator.titles.sabotage.notes.pieces import (
    Frame,
    Game,
    is_foe,
    items_named,
    kind_of,
    pieces_named,
    spellings,
)
from domain.titles.sabotage.position import (
    ESCORT,
    GOLIATH,
    OBJECTIVE,
    USE,
    Piece,
)

_BEFALLS = ("hit", "wounded", "dead", "critical", "failed")


def readings(table: Game, commando: Piece, clause: Clause) -> Iterable[Reading]:
    frame, start = _FRAMES.get(clause.act), clause.place_after("from")
    if not frame:
        return ()
    if start and moves.is_waiting(commando) and frame not in (_go, _verbless, _be, moves.leave):
        # "Scout in Road shoots": he has come in there.
        entry = (f"{spell(commando.name)} move {spell(start)}",)
        table = table.after(entry)
        return [(*entry, *each) for each in frame(table, table.position.piece(commando.name), clause)]
    return frame(table, commando, clause)


def _verbless(table: Game, commando: Piece, clause: Clause) -> Iterable[Reading]:
    """The nouns say what he did: "Gunner mortar Field 2 4 6", "Scout → Gate"."""
    objects = [token for token in clause.objects() if kind_of(table.position, token) != ESCORT]
    rolled = clause.says(Kind.NUMBER)
    thing = next(
        (t for t in clause.head if t.kind is Kind.THING and (rolled or t.preposition != "with")), None
    )
    armed = clause.places() and clause.says(Kind.THING) and not clause.says(Kind.BE)
    to_use = [each for each in pieces_named(table, clause, OBJECTIVE) if each.goal == USE and not each.used]
    if any(each.tile == commando.tile for each in to_use) and not clause.says(Kind.PREPOSITION) and not thing:
        return equipment.use(table, commando, clause)
    if clause.says(Kind.RESULT, "dead", "hit", "gas") and (objects or armed or (thing and clause.places())):
        return attacks.attack(table, commando, clause)
    if clause.says(Kind.THING, "alarm") and clause.has_word("off"):
        return equipment.simply("silence")(table, commando, clause)
    if clause.says(Kind.THING, "door", "crowbar") and any(t.lemma == "force" for t in clause.head):
        return equipment.unlock(table, commando, clause)
    if thing and items_named(clause):
        if _is_used(table, commando, clause, thing):
            return equipment.use(table, commando, clause)
        if not thing.preposition:
            return ()
    if rolled and clause.says(Kind.RESULT, "passed", "failed"):
        return moves.check(table, commando, clause)
    only_off = [token.word for token in clause.head] in (["off"], ["away"])
    if (clause.has_word("gone") or only_off) and not objects:
        at_trapdoor = commando.tile and table.position.tile_of(commando).trapdoor
        # "in at the Road and off", "1 1 2, off"
        is_back = at_trapdoor and (not only_off or _has_come_back(table, commando))
        return moves.leave(table, commando, clause) if is_back or clause.places() else ()
    if clause.says(Kind.RESULT, *_BEFALLS) and not clause.place_after(*TOWARDS):
        return enemies.befall(table, commando, clause)
    if rolled and (objects or clause.place_after("at", "")):
        return attacks.shoot(table, commando, clause)
    going = clause.places() or clause.says(Kind.WAY) or clause.has_word("in", "on", "out")
    return moves.move(table, commando, clause) if going and not objects else ()


def _has_come_back(table: Game, commando: Piece) -> bool:
    """After the first turn, he has just moved there or has yet to act."""
    moved = tokenise("".join(table.lines[-1:]))[0][:2] == [commando.name, "move"]
    return (moved or not commando.spent) and table.position.turn > 1


def _is_used(table: Game, commando: Piece, clause: Clause, thing: Token) -> bool:
    """Rather than only mentioned, as in "smoke in the Hall" where it lies already."""
    aimed = clause.places() or clause.objects() or clause.says(Kind.MARK, "here")
    if thing.form or clause.says(Kind.NUMBER):
        return True
    tiles = [table.position.tiles[name] for name in clause.places()]
    lying = any(thing.value in tile.items or (tile.smoke and thing.value == "smoke") for tile in tiles)
    needs_no_aim = thing.value in ("uniform", "tnt", "firstaid", "crowbar") and thing.value in commando.items
    return bool(aimed or needs_no_aim) and not (lying or thing.preposition or clause.says(Kind.UNKNOWN))


def _goliath(verb: str) -> Frame:
    def frame(table: Game, commando: Piece, clause: Clause) -> Iterable[Reading]:
        position, name = table.position, spell(commando.name)
        if clause.says(Kind.THING, "alarm"):
            return equipment.simply("silence")(table, commando, clause)
        goliaths = [
            t for t in clause.head if t.kind in (Kind.PIECE, Kind.ROLE) and kind_of(position, t) == GOLIATH
        ]
        if not goliaths and not (clause.says(Kind.THING, "wire") or clause.verb.endswith(("wire", "cable"))):
            return moves.move(table, commando, clause) if verb == "cut" and clause.places() else ()
        # "the goliath at the Gate to the Field"
        origins = ("from", "at", "") if clause.place_after(*TOWARDS) else ("from",)
        here = commando.tile if verb == "cut" else clause.place_after(*origins)
        # "Beetle was on the Slag, so he cut its wire"
        seen = tokenise("".join(table.lines[-1:]))[0]
        meant = [spell(each) for each in seen[1:2] if seen[0] == "seen" and each in position.pieces]
        meant = [each for each in meant if position.pieces[seen[1]].is_goliath]
        ways = spellings(position, clause, goliaths[0], here) if goliaths else meant or [GOLIATH]
        ends = [f" {spell(tile)}" for tile in clause.places(*origins)] if verb == "drive" else [""]
        return table.likeliest(*(tuple(f"{name} {verb} {way}{end}" for end in ends) for way in ways if ends))

    return frame


def _only_of(things: tuple[str, ...], frame: Frame, *verbs: str) -> Frame:
    """For a verb with other uses: it needs one of these things, unless it is one of these verbs."""

    def guarded(table: Game, commando: Piece, clause: Clause) -> Iterable[Reading]:
        others = [t for t in clause.objects() if t.value != commando.name and clause.verb != "barricade"]
        plain = clause.verb in verbs and not others and not items_named(clause)
        if plain or clause.says(Kind.THING, *things) or clause.verb.endswith(things):
            return frame(table, commando, clause)
        return attacks.attack(table, commando, clause) if clause.verb == "silence" else ()

    return guarded


def _wear(table: Game, commando: Piece, clause: Clause) -> Iterable[Reading]:
    if moves.is_waiting(commando) and [token.kind for token in clause.head[:2]] == [Kind.BE, Kind.PLACE]:
        # "was put on the Road"
        return moves.move(table, commando, clause)
    frame = _only_of(("uniform",), equipment.simply("wear uniform"), "disguise", "dress up", "suit up")
    return frame(table, commando, clause)


def _save(table: Game, commando: Piece, clause: Clause) -> Iterable[Reading]:
    plain = not any(clause.says(kind) for kind in (Kind.PIECE, Kind.ROLE, Kind.THING, Kind.UNKNOWN))
    return [(f"{spell(commando.name)} save",)] * (plain or clause.says(Kind.MARK, "unit"))


def _be(table: Game, commando: Piece, clause: Clause) -> Iterable[Reading]:
    if clause.has_word("out") and not clause.says(Kind.UNKNOWN) and not clause.says(Kind.MARK, "unit"):
        return moves.move(table, commando, clause)
    if not (tile := clause.place_after("at")):
        return ()
    if tile == commando.tile:
        return [()]
    if commando.maybe_at:
        return [(f"seen {spell(commando.name)} at {spell(tile)}",)]
    arrived = clause.says(Kind.MARK, "now", "back") or not commando.tile
    return moves.move(table, commando, clause) if arrived else ()


def _wait(table: Game, commando: Piece, clause: Clause) -> Iterable[Reading]:
    keeps = clause.verb in ("keep", "hold") and any(token.lemma in ("action", "ap") for token in clause.head)
    return _save(table, commando, clause) if keeps else ()


def _aim(table: Game, commando: Piece, clause: Clause) -> Iterable[Reading]:
    """Only dice show that he fired, or that he "covers it with smoke"."""
    smoked = clause.verb == "cover" and clause.says(Kind.THING, "smoke")
    return _fire(table, commando, clause) if smoked or clause.says(Kind.NUMBER) else ()


def _fire(table: Game, commando: Piece, clause: Clause) -> Iterable[Reading]:
    if clause.says(Kind.THING, "tnt"):
        return (attacks.demolish if clause.act == "shoot" else equipment.plant)(table, commando, clause)
    if (
        clause.act == "throw"
        and not clause.places()
        and any(
            t.preposition in ("to", "") for t in clause.objects() if kind_of(table.position, t) == "commando"
        )
    ):
        return equipment.give(table, commando, clause)
    return attacks.shoot(table, commando, clause)


def _go(table: Game, commando: Piece, clause: Clause) -> Iterable[Reading]:
    if clause.says(Kind.THING, "uniform") and not clause.places():
        return equipment.simply("wear uniform")(table, commando, clause)
    if (clause.verb in ("pop", "send") and items_named(clause)) or (
        clause.verb == "pop" and clause.objects()
    ):
        return attacks.attack(table, commando, clause)
    position = table.position
    if foes := [t for t in clause.objects() if is_foe(position, t) and t.article and not t.preposition]:
        if clause.verb in ("send", "bring", "lead", "move") and kind_of(position, foes[0]) == GOLIATH:
            return _goliath("drive")(table, commando, clause)
        if clause.act != "follow" and clause.head[0] is foes[0]:
            # "Then comes an MP40 onto the Street."
            return enemies.readings(table, replace(clause, subjects=foes[:1], head=clause.head[1:]))
    return moves.move(table, commando, clause)


_FRAMES: dict[str, Frame] = {
    "": _verbless,
    "be": _be,
    **dict.fromkeys(("move", "sneak", "enter", "follow"), _go),
    "exit": moves.leave,
    "check": moves.check_there,
    "knife": attacks.knife,
    "attack": attacks.attack,
    **dict.fromkeys(("shoot", "throw", "bombard"), _fire),
    "look": _aim,
    "plant": equipment.plant,
    **dict.fromkeys(("detonate", "explode"), attacks.demolish),
    "cut": _goliath("cut"),
    "drive": _goliath("drive"),
    "take": equipment.take,
    "loot": equipment.loot,
    "drop": equipment.drop,
    "give": equipment.give,
    "heal": equipment.heal,
    "wear": _wear,
    "unlock": equipment.unlock,
    "barricade": _only_of(("entrance", "crowbar", "door"), equipment.simply("barricade"), "barricade"),
    "silence": _only_of(("alarm", "switch"), equipment.simply("silence"), "silence"),
    "use": equipment.use,
    "save": _save,
    "wait": _wait,
}
