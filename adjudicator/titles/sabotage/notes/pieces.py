"""Which piece, tile or weapon the notes mean."""

from collections.abc import Callable, Iterable

from adjudicator.engine.notation.spelling import spell
from adjudicator.engine.phrasing import Clause, Kind, Reading, Table, Token
from domain.titles.sabotage.position import ENEMIES, WALL, Piece, SabotagePosition

Game = Table[SabotagePosition]
Frame = Callable[[Game, Piece, Clause], Iterable[Reading]]
SOLDIER = "soldier"
# Things that are part of the map, and no item.
FIXTURES = ("trapdoor", "door", "alarm", "entrance", "nest", "wire")
_LOBBED = ("mortar", "grenade", "bombardment", "panzerfaust", "smoke")


def piece_of(position: SabotagePosition, token: Token | None) -> Piece | None:
    return position.piece(token.value) if token and token.kind is Kind.PIECE else None


def kind_of(position: SabotagePosition, token: Token) -> str:
    """A pronoun that stands for nobody known is some soldier."""
    if piece := piece_of(position, token):
        return piece.kind
    return token.value if token.kind is Kind.ROLE else SOLDIER


def is_foe(position: SabotagePosition, token: Token) -> bool:
    return kind_of(position, token) in (SOLDIER, *ENEMIES)


def matching(position: SabotagePosition, token: Token) -> list[Piece]:
    """The pieces that a mention fits."""
    if piece := piece_of(position, token):
        return [piece]
    kind = kind_of(position, token)
    return [p for p in position.pieces.values() if p.kind == kind or (kind == SOLDIER and p.is_soldier)]


def pieces_named(table: Game, clause: Clause, kind: str) -> list[Piece]:
    position = table.position
    tokens = [token for token in clause.head if token.kind in (Kind.PIECE, Kind.ROLE)]
    return [
        piece for token in tokens if kind_of(position, token) == kind for piece in matching(position, token)
    ]


def spellings(position: SabotagePosition, clause: Clause, token: Token, tile: str = "") -> list[str]:
    """Ways to write a mention, the likeliest first. `tile` is where he is looked for."""
    if token.kind is Kind.PIECE:
        return [spell(token.value)]
    marks = [
        each.value
        for each in clause.tokens
        if each.value in ("masked", "unmasked") and each.part == token.part
    ]
    mask = f"{marks[0]} " if marks and is_foe(position, token) else ""
    there = [
        p
        for p in matching(position, token)
        if p.tile == tile and (not mask or p.masked == (mask == "masked "))
    ]
    kinds = list(dict.fromkeys(piece.kind for piece in there))
    kind = kinds[0] if len(kinds) == 1 else kind_of(position, token)
    placed = [f"{mask}{kind} at {spell(tile)}"] if tile else []
    return [f"{mask}{kind}", *placed, *(spell(piece.name) for piece in there[:1])]


def in_reach(position: SabotagePosition, commando: Piece) -> list[str]:
    """His own tile first."""
    if not commando.tile:
        return []
    links = position.tiles[commando.tile].links
    return [commando.tile, *(name for name, link in links.items() if link.barrier != WALL)]


def tiles_of(table: Game, commando: Piece, token: Token) -> list[str]:
    """Where a target stands, or was last seen: on his own tile if one does, or else within reach."""
    # "A guard" need not be one that the record knows.
    pieces = (
        [] if token.article in ("a", "an") and token.kind is Kind.ROLE else matching(table.position, token)
    )
    reach = in_reach(table.position, commando)
    sure = list(dict.fromkeys(piece.tile for piece in pieces if piece.tile))
    for standing in (sure, [table.last_seen.get(piece.name, "") for piece in pieces]):
        if near := [tile for tile in reach if tile in standing]:
            return near[:1] if commando.tile in near else near
    # A soldier far away is not the one meant, if another may have come near.
    return sure if token.kind is Kind.PIECE or not is_foe(table.position, token) else []


def that_way(position: SabotagePosition, tile: str, way: str) -> str:
    links = position.tiles[tile].links if tile else {}
    return next((name for name, link in links.items() if link.direction == way), "")


def items_named(clause: Clause) -> list[str]:
    return [thing for thing in clause.values(Kind.THING) if thing not in FIXTURES]


def guns(position: SabotagePosition, commando: Piece) -> list[str]:
    """What he shoots with when the notes do not say."""
    held = [item for item in dict.fromkeys(commando.items) if item in position.weapons or item in _LOBBED]
    return [item for item in held if item not in _LOBBED] or [
        i for i in held if i in ("mortar", "panzerfaust")
    ][:1]


def faces(numbers: list[str]) -> str:
    """`246` is three dice. Anything that a D6 cannot show is no die."""
    dice = [face for number in numbers for face in number if set(number) <= set("123456?")]
    return " ".join(dice)
