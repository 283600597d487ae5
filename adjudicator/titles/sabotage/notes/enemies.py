"""What notes tell of the enemy, and of the turn."""

from collections.abc import Iterable, Iterator

from adjudicator.engine.notation.spelling import quote, spell
from adjudicator.engine.phrasing import COMPASS, MENTIONS, TOWARDS, Clause, Kind, Reading, Token
from adjudicator.titles.sabotage.notes import fates
from adjudicator.titles.sabotage.notes.pieces import (
    SOLDIER,
    Game,
    faces,
    is_foe,
    items_named,
    kind_of,
    matching,
    piece_of,
    spellings,
)
from domain.titles.sabotage.position import BARREL, GOLIATH, PARATROOPER, Piece

ARRIVALS, MOVES = "reinforcements ?", "enemies move ?"
# "Got him" is a hit that he gave, and "got a wound" one that he took.
_ANOTHER = (" him", " her", " it", " one")


def event(table: Game, clause: Clause) -> Iterator[Reading]:
    initials = [COMPASS[token.word] for token in clause.tokens if token.word in COMPASS]
    way = next(iter(clause.values(Kind.WAY) or initials), "")
    capitals = [
        t.value
        for t in clause.tokens
        if t.kind is Kind.UNKNOWN and t.value[0].isupper() and t.word not in COMPASS
    ]
    title = next(iter(clause.values(Kind.QUOTE)), " ".join(capitals))
    drawn = any(line.startswith("event ") for line in table.lines)
    if (way or (clause.says(Kind.QUOTE) and clause.verb)) and not drawn:
        yield from table.first_readable((f"event {way or '?'} {quote(title) if title else ''}".strip(),))


def readings(table: Game, clause: Clause) -> Iterable[Reading]:
    position, subject = table.position, clause.subject
    if clause.says(Kind.MARK, "nobody"):
        return _absence(clause, table)
    if clause.act == "reinforce":
        foes = [token for token in _foes(table, clause) if token.kind is Kind.ROLE]
        return (foes and list(_arrive(table, clause, foes))) or table.first_lawful((ARRIVALS,))
    if clause.act == "shot at":
        return _shoot(table, clause)
    if not clause.act and (fate := fates.after_shot(table, clause)):
        return [fate]
    if not subject or not is_foe(position, subject):
        return ()
    if clause.act in ("explode", "detonate") or (
        kind_of(position, subject) == GOLIATH and (clause.act == "exit" or clause.verb in ("attack", "blast"))
    ):
        return _explode(table, clause, subject)
    if clause.act in ("shoot", "attack") or (
        not clause.act
        and _friends(table, clause.tokens)
        and (clause.says(Kind.NUMBER) or clause.says(Kind.RESULT, "hit", "wounded", "miss"))
    ):
        return _shoot(table, clause)
    if clause.act == "drop" and items_named(clause):
        tiles = clause.places() or [tile for tile in position.killers if tile][-1:]
        return [
            each
            for tile in tiles
            if tile
            for each in table.first_lawful((f"loot {spell(items_named(clause)[0])} at {spell(tile)}",))
        ]
    # In "… so drives it to the Gate" somebody else does the driving.
    if (subject.kind is Kind.PRONOUN and subject.value != "they") or (
        clause.act == "drive" and clause.objects()
    ):
        return ()
    if subject.kind is not Kind.PIECE and (clause.act == "enter" or _is_new(table, clause)):
        return list(_arrive(table, clause, _foes(table, clause)))
    if clause.act in ("move", "sneak", "enter", "follow") and not _tiles(table, clause):
        return table.first_lawful((MOVES,)) if not clause.says(Kind.UNKNOWN) or clause.says(Kind.WAY) else ()
    if (
        clause.act in ("move", "sneak", "enter", "follow", "drive", "be", "", "wait")
        and subject.kind is not Kind.PRONOUN
    ):
        return _sighting(table, clause, subject)
    return ()


def befall(table: Game, commando: Piece, clause: Clause) -> Iterable[Reading]:
    """ "Scout is spotted", "Scout takes a wound": the notes do not say by whom."""
    name = spell(commando.name)
    if clause.says(Kind.RESULT, "dead"):
        more = any(map(clause.says, (*MENTIONS, Kind.UNKNOWN, Kind.THING)))
        more = more or any(token.word.endswith("down") for token in clause.head)
        return [()] if commando.fate else [(f"set {name} eliminated",)] * (not more)
    if clause.says(Kind.RESULT, "failed"):
        return (
            table.first_lawful((f"seen {name} visible",))
            if not clause.objects() and not table.holds(f"{name} visible")
            else [()]
        )
    results = [token for token in clause.tokens if token.means(Kind.RESULT, "hit", "wounded")]
    suffered = (
        clause.act == "take"
        or any(" " in each.lemma and not each.word.endswith(_ANOTHER) for each in results)
        or clause.says(Kind.BE)
        or (results and results[0].value == "wounded")
    )
    if not results or not suffered or clause.objects():
        return ()
    if any(name in line.split()[1:] for line in table.lines[-2:] if " shoot " in line):
        return [()]
    hits = max(results[0].count, clause.times)
    dice = faces(clause.values(Kind.NUMBER))
    shot = (
        f"enemies shoot {name} roll {dice}"
        if dice
        else f"enemies shoot {name} roll ? hit {' '.join([name] * hits)}"
    )
    return table.likeliest((shot,), (f"set {name} wounds {commando.wounds + hits}",))


def _friends(table: Game, tokens: Iterable[Token]) -> list[Piece]:
    pieces = (piece_of(table.position, token) for token in tokens if not token.possessive)
    return list({piece.name: piece for piece in pieces if piece and piece.is_friend}.values())


def _tiles(table: Game, clause: Clause) -> list[str]:
    nests = list(table.position.nests) if clause.says(Kind.THING, "nest") else []
    return clause.places("from", "near") or (nests if len(nests) == 1 else [])


def _absence(clause: Clause, table: Game) -> Iterator[Reading]:
    tiles = clause.places("near") or _tiles(table, clause)
    roles = [
        token.value
        for token in (*clause.subjects, *clause.head)
        if token.kind is Kind.ROLE and not token.preposition
    ]
    if tiles and clause.act in ("", "be", "have", "wait", "drive") and not clause.says(Kind.RESULT):
        yield from table.first_readable((f"seen not {next(iter(roles), SOLDIER)} at {spell(tiles[0])}",))


def _sighting(table: Game, clause: Clause, subject: Token) -> Iterable[Reading]:
    tiles = _tiles(table, clause)
    # Of an enemy, "spotted" is no failed check.
    befalls = any(
        token.kind is Kind.RESULT and token.word not in ("spotted", "seen") for token in clause.tokens
    )
    if not tiles or befalls or (clause.act == "wait" and not clause.place_after("at")):
        return ()
    place, origin = spell(tiles[-1]), clause.place_after("from")
    ways = spellings(table.position, clause, subject, origin)
    seen = (f"seen {ways[0]} at {place}",)
    if clause.act in ("be", "wait") or not (clause.act or clause.place_after(*TOWARDS)):
        return table.first_readable(seen)
    moves = [(f"{way} move {place}",) for way in ways]
    # One named token's move is taken as played. "A guard" may be one that the record does not know.
    if subject.kind is Kind.PIECE or (
        len(matching(table.position, subject)) == 1 and subject.value == GOLIATH
    ):
        return table.first_readable(*moves, seen)
    return table.first_lawful(seen, *moves)


def _foes(table: Game, clause: Clause) -> list[Token]:
    roles = (token for token in clause.objects() if token.kind is Kind.ROLE and token.preposition != "near")
    return [
        token
        for token in (*clause.subjects, *roles)
        if token.kind in MENTIONS and is_foe(table.position, token)
    ]


def tells_who_comes(table: Game, clause: Clause) -> bool:
    """After the verb, whoever was the subject: "The Field gets a Mauser", "I brought on two MP40s"."""
    foes = [t for t in clause.objects() if t.kind is Kind.ROLE and is_foe(table.position, t)]
    is_some = bool(foes) and all(not foe.preposition and foe.article != "the" for foe in foes)
    if not is_some or not _is_entrance(table, clause) or clause.says(Kind.NUMBER) or clause.says(Kind.THING):
        return False
    first = next(token for token in clause.head if token.kind is not Kind.PREPOSITION)
    is_inverted = first.kind is Kind.PLACE and first.preposition in ("", "at")
    is_got = clause.has_word("gets", "got") and not first.preposition
    return (is_inverted and (is_got or clause.verb in ("come", "spawn"))) or clause.verb.startswith("bring ")


def _is_entrance(table: Game, clause: Clause) -> bool:
    return any(table.position.tiles[tile].entrance for tile in clause.places())


def _is_new(table: Game, clause: Clause) -> bool:
    """ "a new Mauser on the Field", "Jerry gets two MP40s on the Field", "Mauser on at the Field"."""
    is_fresh = any(t.word in ("new", "fresh", "another") and t.article != "the" for t in clause.head)
    is_fresh = is_fresh or [token.word for token in clause.head[:2]] == ["on", "at"]
    is_got = clause.has_word("gets", "get", "got") and bool(clause.objects())
    return _is_entrance(table, clause) and clause.verb in ("", "come") and (is_fresh or is_got)


def _arrive(table: Game, clause: Clause, foes: list[Token]) -> Iterator[Reading]:
    tiles = _tiles(table, clause)
    if not tiles:
        yield from table.first_lawful((ARRIVALS,))
        return
    # "a guard, a Mauser" is one, and with several tiles we cannot tell who came where.
    named = [foe for foe in foes if foe.value != SOLDIER] or foes[:1]
    kinds = {
        kind_of(table.position, foe): max(foe.count, clause.times)
        for foe in named[: 1 if tiles[1:] else None]
    }
    place, mask = spell(tiles[0]), " masked" * (clause.says(Kind.MARK, "masked") and len(kinds) == 1)
    arrivals = tuple(
        f"arrive {place} as {'?' if kind == SOLDIER else kind}{mask}"
        for kind, count in kinds.items()
        for _ in range(count)
    )
    seen = tuple(f"seen {kind} at {place}" for kind in kinds)
    yield from (
        table.likeliest(arrivals, seen)
        if table.position.tiles[tiles[0]].entrance
        else table.first_readable(seen)
    )


def _explode(table: Game, clause: Clause, subject: Token) -> Iterable[Reading]:
    position = table.position
    if kind_of(position, subject) != GOLIATH and subject.kind is not Kind.PRONOUN:
        return ()
    spared = {each.whom.value for each in clause.outcomes() if each.whom and each.result.value == "unharmed"}
    victims = [spell(each.name) for each in _friends(table, clause.tokens) if each.name not in spared]
    tile = next(iter(clause.places()), "")
    ways = spellings(
        position, clause, subject if subject.kind is Kind.PIECE else Token(Kind.ROLE, GOLIATH), tile
    )
    ending = f" hit {' '.join(victims)}" if victims else ""
    seen = (
        (f"seen {ways[0]} at {spell(tile)}",)
        if tile and not table.holds(f"{ways[0]} at {spell(tile)}")
        else ()
    )
    return table.first_readable(
        *((*before, f"{way} explode{ending}") for before in (seen, ()) for way in ways)
    )


def _shoot(table: Game, clause: Clause) -> Iterator[Reading]:
    position = table.position
    tiles = clause.places("from")
    friends = _friends(table, clause.head)[:1] or _friends(table, [*clause.subjects, *clause.tail])[:1]
    carried = {item for each in position.commandos() for item in each.items}
    if not friends and not carried.isdisjoint(items_named(clause)):
        # It is a commando who fires that.
        return
    struck = [each.whom for each in clause.outcomes() if each.result.value in ("hit", "gas", "dead")]
    barrels = [token for token in struck if token and token.value == BARREL]
    if not friends and barrels and tiles and (roll := faces(clause.values(Kind.NUMBER))):
        who = spellings(position, clause, clause.subject)[0] if clause.subject else "enemies"
        shots = ((f"{each} shoot {spell(tiles[0])} roll {roll} hit {BARREL}",) for each in (who, "enemies"))
        yield from table.first_readable(*shots)
        return
    if not friends:
        standing = [each for each in position.commandos() if each.tile and (not tiles or each.tile in tiles)]
        told = clause.says(Kind.NUMBER) or clause.says(Kind.RESULT, "hit", "wounded")
        friends = ([each for each in standing if each.visible] or standing) if told else []
    dice = clause.dice("reroll")
    roll, again = faces(dice["roll"]), faces(dice["reroll"])
    hits = [
        max(each.result.count, clause.times)
        for each in clause.outcomes()
        if each.result.value in ("hit", "wounded")
    ]
    for friend in friends:
        name = spell(friend.name)
        ending = f"roll {roll or '?'}" + f" reroll {again}" * bool(again)
        if hits and (not roll or "?" in roll):
            ending += f" hit {' '.join([name] * max(hits))}"
        elif not roll and clause.says(Kind.RESULT, "miss", "unharmed"):
            ending += " miss"
        named = " ".join(
            spell(each.value)
            for each in clause.subjects
            if each.kind is Kind.PIECE and is_foe(position, each)
        )
        if again and not named and clause.subject and clause.subject.value == PARATROOPER:
            # Only one of his own may be rerolled.
            named = PARATROOPER * (clause.subject.count == 1 and not clause.subject.form)
        yield from table.first_readable(
            *((f"{who} shoot {name} {ending}",) for who in (named, "enemies") if who)
        )
