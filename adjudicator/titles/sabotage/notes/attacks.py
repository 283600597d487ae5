"""A commando's attacks, as notes tell them."""

from collections.abc import Iterator

from adjudicator.engine.notation.spelling import spell
from adjudicator.engine.phrasing import Clause, Kind, Reading, Token
from adjudicator.titles.sabotage.notes import fates
from adjudicator.titles.sabotage.notes.pieces import (
    SOLDIER,
    Game,
    faces,
    guns,
    in_reach,
    is_foe,
    items_named,
    kind_of,
    matching,
    spellings,
    that_way,
    tiles_of,
)
from domain.titles.sabotage.position import BARREL, GOLIATH, OBJECTIVE, Piece, SabotagePosition

_SOMEONE = Token(Kind.ROLE, SOLDIER)


def knife(table: Game, commando: Piece, clause: Clause) -> Iterator[Reading]:
    position, name = table.position, spell(commando.name)
    tile = next(iter(clause.places("from")), "")
    lines: Reading = ()
    for victim in _targets(clause, commando) or [_SOMEONE]:
        if kind_of(position, victim) == OBJECTIVE and victim.kind is Kind.PIECE:
            # "stabs mauser + plans"
            lines += (f"{name} use {spell(victim.value)}",)
            continue
        ways = spellings(position, clause, victim, tile or commando.tile)
        if tile and tile != commando.tile and victim.kind is not Kind.PIECE:
            ways = ways[1:]
        for _ in range(max(victim.count, clause.times)):
            (lines,) = table.likeliest(*((*lines, f"{name} knife {way}") for way in ways)) or [lines]
    if lines:
        yield lines


def attack(table: Game, commando: Piece, clause: Clause) -> Iterator[Reading]:
    """He kills or destroys something, and the notes do not say how."""
    position, targets = table.position, _targets(clause, commando)
    if items_named(clause) or clause.says(Kind.NUMBER):
        yield from shoot(table, commando, clause)
    elif clause.says(Kind.ACT, "knife") or (targets and clause.says(Kind.MARK, "quiet")):
        yield from knife(table, commando, clause)
    elif targets and kind_of(position, targets[0]) in (OBJECTIVE, GOLIATH):
        yield from demolish(table, commando, clause)
    elif targets:
        if commando.tile in (
            clause.places("from") or tiles_of(table, commando, targets[0]) or [commando.tile]
        ):
            yield from knife(table, commando, clause) if is_foe(position, targets[0]) else ()
        yield from shoot(table, commando, clause)


def demolish(table: Game, commando: Piece, clause: Clause) -> Iterator[Reading]:
    position, name = table.position, spell(commando.name)
    targets, things = [t for t in _targets(clause, commando) if t.value != "it"], items_named(clause)
    if things and things != ["tnt"]:
        yield from shoot(table, commando, clause)
        return
    if clause.says(Kind.THING, "alarm"):
        return
    kind = kind_of(position, targets[0]) if targets else ""
    tiles = clause.places("from") or (tiles_of(table, commando, targets[0]) if targets else [])
    mined = [tile.name for tile in position.tiles.values() if tile.planted]
    is_set_off = clause.act == "detonate" or (clause.act == "explode" and not clause.head)
    if (
        kind == GOLIATH
        and not things
        and (commando.tile in position.nests or "panzerfaust" not in commando.items)
    ):
        yield from table.first_readable(
            *((f"{name} blow {way}",) for way in spellings(position, clause, targets[0], "".join(tiles[:1])))
        )
    elif things or set(tiles) & set(mined) or (is_set_off and not targets):
        yield from ((f"{name} detonate {spell(tile)}",) for tile in tiles or mined)
    elif kind == BARREL:
        yield from shoot(table, commando, clause)
    elif "panzerfaust" in commando.items:
        yield from ((f"{name} shoot {spell(tile)} with panzerfaust",) for tile in tiles)


def shoot(table: Game, commando: Piece, clause: Clause) -> Iterator[Reading]:
    position = table.position
    weapons = [thing for thing in items_named(clause) if thing != "gun"]
    weapons = ([thing for thing in weapons if thing != "tnt"] or weapons)[:1]
    if (clause.act == "bombard" or clause.says(Kind.ACT, "bombard")) and weapons != ["mortar"]:
        weapons = ["bombardment"]
    elif "smoke" in clause.verb:
        weapons = ["smoke"]
    elif not weapons and (
        clause.verb == "shell" or (clause.act == "throw" and _has_only_mortar(commando, clause))
    ):
        weapons = ["mortar"]
    elif not weapons and clause.act == "throw":
        held: list[str] = [item for item in ("smoke", "grenade") if item in commando.items]
        weapons = ["grenade"] if clause.says(Kind.NUMBER) else held
    for weapon in weapons or guns(position, commando):
        for tile in _aims(table, commando, clause, weapon):
            volleys = _volleys(table, commando, clause, weapon, tile)
            # In "Butcher shot 1 5 2" he may have been the target.
            aimed = clause.places() or clause.objects() or items_named(clause) or clause.says(Kind.WAY)
            if clause.says(Kind.RESULT):
                volleys = [(*lines, *_fates(table, clause, lines)) for lines in volleys]
            yield from volleys if aimed else table.first_lawful(*volleys)


def _fates(table: Game, clause: Clause, lines: Reading) -> Reading:
    return () if table.broken(lines) is None else fates.after_shot(table.after(lines), clause)


def _has_only_mortar(commando: Piece, clause: Clause) -> bool:
    return "mortar" in commando.items and "grenade" not in commando.items and clause.says(Kind.NUMBER)


def _targets(clause: Clause, commando: Piece) -> list[Token]:
    """ "The guard, a Mauser" is one target."""
    found = [
        t
        for t in clause.objects()
        if t.value != commando.name and t.preposition not in ("with", "near", "by")
    ]
    precise = [token for token in found if token.value != SOLDIER and token.kind is not Kind.PRONOUN]
    return precise or found[:1]


def _aims(table: Game, commando: Piece, clause: Clause, weapon: str) -> list[str]:
    position = table.position
    if places := clause.places("from", "via", "near"):
        if clause.has_word("over") and (beyond := clause.place_after("at")):
            return [beyond]
        return places[-1:] if len(places) > 1 and places[0] == commando.tile else places[:1]
    if clause.says(Kind.MARK, "here"):
        return [commando.tile] if commando.tile else []
    if ways := clause.values(Kind.WAY):
        return [tile for tile in (that_way(position, commando.tile, ways[0]),) if tile]
    if targets := _targets(clause, commando) or [each.whom for each in clause.outcomes() if each.whom]:
        return tiles_of(table, commando, targets[0]) or in_reach(position, commando)
    if clause.says(Kind.THING, "nest"):
        return list(position.nests)
    if weapon == "smoke":
        return in_reach(position, commando)
    near = tiles_of(table, commando, _SOMEONE) or in_reach(position, commando)
    return near if clause.says(Kind.NUMBER) or clause.says(Kind.RESULT) else []


def _volleys(table: Game, commando: Piece, clause: Clause, weapon: str, tile: str) -> list[Reading]:
    name, place = spell(commando.name), spell(tile)
    if weapon == "smoke":
        return [(f"{name} throw smoke {place}",)]
    if weapon == "panzerfaust":
        return [(f"{name} shoot {place} with panzerfaust",)]
    openings = {"grenade": f"{name} throw grenade {place}", "bombardment": f"{name} bombard {place}"}
    opening = openings.get(weapon, f"{name} shoot {place} with {spell(weapon)}")
    *earlier, last = _rolls(table.position, clause, weapon)
    lines: Reading = ()
    for roll in earlier:
        (lines,) = table.first_readable((*lines, f"{opening} roll {roll or '?'}")) or [lines]
    shot = f"{opening} roll {last or '?'}"
    told, hoped = _victims(table.position, commando, clause, tile)
    if told:
        return table.likeliest(*((*lines, f"{shot} hit {way}") for way in told)) or table.first_readable(
            (*lines, shot)
        )
    if not last:
        return [(*lines, f"{shot} miss" if clause.says(Kind.RESULT, "miss") else shot)]
    # Only the dice say whether he hit what he aimed at.
    return table.likeliest(*((*lines, f"{shot} hit {way}") for way in hoped), (*lines, shot))


def _rolls(position: SabotagePosition, clause: Clause, weapon: str) -> list[str]:
    """The dice of each shot. Too many dice are one shot as played, unless the words tell of more."""
    numbers = [token for token in clause.tokens if token.kind is Kind.NUMBER]
    dice = faces([token.value for token in numbers]).split()
    each = position.weapons[weapon].dice if weapon in position.weapons else None
    shots = max([clause.times, *(t.count for t in clause.tokens if t.word == "shots" or t.value == weapon)])
    retried = any(
        (t.value in ("miss", "failed", "again") or t.word == "second")
        and numbers[0].start < t.start < numbers[-1].start
        for t in clause.tokens
        if numbers
    )
    if shots == 1 and each and retried and len(dice) % each == 0:
        shots = max(1, len(dice) // each)
    if len(dice) % shots:
        return [""] * shots
    size = len(dice) // shots
    return [" ".join(dice[shot * size : (shot + 1) * size]) for shot in range(shots)]


def _victims(
    position: SabotagePosition, commando: Piece, clause: Clause, tile: str
) -> tuple[list[str], list[str]]:
    """Ways to write whom the notes say that he hit, and ways to write whom he aimed at."""
    aimed = [token for token in _targets(clause, commando) if kind_of(position, token) != OBJECTIVE]
    if clause.act == "throw":
        # "lobs another"
        aimed = [token for token in aimed if token.value != "another" or token.preposition]
    struck: list[Token] = []
    gas = clause.says(Kind.RESULT, "gas") or any(kind_of(position, token) == BARREL for token in aimed)
    for result, whom in clause.outcomes():
        if whom and (whom.kind is Kind.PRONOUN or whom.value == commando.name):
            whom = Token(Kind.ROLE, SOLDIER, count=2) if whom.word.startswith("both") else None
        if result.value == "gas":
            struck.append(
                next((t for t in aimed if kind_of(position, t) == BARREL), Token(Kind.ROLE, BARREL))
            )
        elif result.value not in ("hit", "dead", "wounded") or (gas and whom and is_foe(position, whom)):
            continue
        elif whom or result.value == "dead" or not clause.says(Kind.NUMBER):
            struck += [whom] if whom else (aimed or [_SOMEONE] * result.count)
    unique = [
        token
        for at, token in enumerate(struck)
        if token is _SOMEONE or all(token.value != t.value for t in struck[:at])
    ]
    named = [token for token in unique if token.value != SOLDIER]
    if named and not any(kind_of(position, token) == BARREL for token in named):
        unique = named
    unique = [token for token in unique if kind_of(position, token) != OBJECTIVE]
    return _spelt(position, clause, unique, tile), _spelt(
        position, clause, aimed[:1] or _anyone(position, tile), tile
    )


def _anyone(position: SabotagePosition, tile: str) -> list[Token]:
    """Where unlike soldiers share a tile, a line must say who was hit, and the notes do not."""
    kinds = {(piece.kind, piece.masked) for piece in matching(position, _SOMEONE) if piece.tile == tile}
    return [_SOMEONE] if len(kinds) > 1 else []


def _spelt(position: SabotagePosition, clause: Clause, victims: list[Token], tile: str) -> list[str]:
    ways = [spellings(position, clause, victim, tile) for victim in victims for _ in range(victim.count)]
    return list(
        dict.fromkeys(" ".join(way[min(at, len(way) - 1)] for way in ways) for at in range(3) if ways)
    )
