"""Could this hold? Each question about the position is answered yes, no, or not known.

Where something is not known, the position holds the guess that is kindest to the commandos.
"""

from typing import NamedTuple

from adjudicator.engine import limits
from adjudicator.engine.notation.spelling import listing
from adjudicator.engine.unknown import Truth, Unknown, both, either, no
from adjudicator.titles.sabotage.names import is_nameless
from domain.titles.sabotage import subjects
from domain.titles.sabotage.position import (
    COMMANDO,
    ENEMIES,
    GOLIATH,
    LOCKED,
    MAUSER,
    MP40,
    OPEN,
    PARATROOPER,
    SOLDIERS,
    UNKNOWN,
    Piece,
    SabotagePosition,
    Tile,
)

SOLDIER, ENEMY = "soldier", "enemy"
_KINDS = {SOLDIER: SOLDIERS, ENEMY: ENEMIES}
_TOKENS = {
    f"{'masked ' * masked}{kind}": (kind, masked)
    for kind in (MAUSER, MP40, PARATROOPER, GOLIATH)
    for masked in (False, True)
}


class Wanted(NamedTuple):
    """A nameless token as a line describes it."""

    kind: str
    masked: bool | None = None
    tile: str = ""

    def is_kind(self, kind: str) -> bool:
        return kind == self.kind or kind in _KINDS.get(self.kind, ())

    def fits(self, piece: Piece) -> bool:
        return (
            self.is_kind(piece.kind) and self.masked in (None, piece.masked) and self.tile in ("", piece.tile)
        )

    def could_be(self, position: SabotagePosition, piece: Piece) -> bool:
        """Whether the piece may be such a token, wherever it is."""
        return (self.is_kind(piece.kind) or (piece.kind == UNKNOWN and self.kind in ENEMIES)) and (
            self.masked in (None, piece.masked) or position.is_open(subjects.mask(piece.name))
        )

    def tokens(self) -> list[str]:
        """The tokens of the reserve that fit, by the names under which they are ruled out."""
        return [
            token
            for token, (kind, masked) in _TOKENS.items()
            if (self.is_kind(kind) or self.kind == UNKNOWN) and self.masked in (None, masked)
        ]

    def __str__(self) -> str:
        mask = {None: "", True: "masked ", False: "unmasked "}[self.masked]
        return f"{mask}{self.kind}" + (f" on {self.tile}" if self.tile else "")


ANY_SOLDIER, ANY_ENEMY = Wanted(SOLDIER), Wanted(ENEMY)


def _unless_open(position: SabotagePosition, subject: str, guess: bool, so: str, not_so: str) -> Truth:
    return Unknown(so, not_so) if position.is_open(subject) else guess


def visible(position: SabotagePosition, piece: Piece) -> Truth:
    if position.unknown and position.is_open(subjects.stealth(piece.name)):
        return Unknown(f"{piece.name} was visible", f"{piece.name} was stealthy")
    return piece.visible


def disguised(position: SabotagePosition, piece: Piece) -> Truth:
    if position.unknown and position.is_open(subjects.uniform(piece.name)):
        return Unknown(f"{piece.name} was in uniform", f"{piece.name} was not in uniform")
    return piece.disguised


def critical(position: SabotagePosition, piece: Piece) -> Truth:
    if position.unknown and position.is_open(subjects.critical(piece.name)):
        return Unknown(f"{piece.name} was critical", f"{piece.name} was not critical")
    return piece.critical


def gone(position: SabotagePosition, piece: Piece) -> Truth:
    if position.unknown and position.is_open(subjects.life(piece.name)):
        return Unknown(f"{piece.name} had left play", f"{piece.name} was in play")
    return bool(piece.fate)


def may_be_another(position: SabotagePosition, piece: Piece) -> bool:
    """Whether its name may be swapped with that of a token like it."""
    return (
        bool(position.unknown) and position.is_open(subjects.identity(piece.name)) and not is_nameless(piece)
    )


def masked(position: SabotagePosition, piece: Piece) -> Truth:
    name = piece.name
    return _unless_open(
        position, subjects.mask(name), piece.masked, f"{name} had a mask", f"{name} had no mask"
    )


def holds(position: SabotagePosition, piece: Piece, item: str) -> Truth:
    if position.unknown and position.is_open(subjects.held(piece.name, item)):
        return Unknown(f"{piece.name} had the {item}", f"{piece.name} had no {item}")
    return item in piece.items


def lies(position: SabotagePosition, tile: Tile, item: str) -> Truth:
    so, not_so = f"the {item} lay on {tile.name}", f"no {item} lay on {tile.name}"
    return _unless_open(position, subjects.lying(tile.name, item), item in tile.items, so, not_so)


def gassed(position: SabotagePosition, tile: Tile) -> Truth:
    if position.unknown and position.is_open(subjects.gas(tile.name)):
        return Unknown(f"there was gas on {tile.name}", f"there was no gas on {tile.name}")
    return tile.gas is not None


def smoked(position: SabotagePosition, tile: Tile) -> Truth:
    if position.unknown and position.is_open(subjects.smoke(tile.name)):
        return Unknown(f"there was smoke on {tile.name}", f"there was no smoke on {tile.name}")
    return tile.smoke


def alarmed(position: SabotagePosition, terrain: str) -> Truth:
    if position.unknown and position.is_open(subjects.alarm(terrain)):
        return Unknown(f"the alarm was on in {terrain}", f"there was no alarm in {terrain}")
    return position.terrains[terrain].alarm


def silenced(position: SabotagePosition, terrain: str) -> Truth:
    so, not_so = "the alarm had been turned off before", "the alarm had never been turned off"
    return _unless_open(position, subjects.switch(terrain), position.terrains[terrain].silenced, so, not_so)


def locked(position: SabotagePosition, tile: Tile, other: str) -> Truth:
    link = tile.links.get(other)
    if link is None or link.barrier != LOCKED:
        return False
    door = f"the door between {tile.name} and {other}"
    subject = subjects.door(tile.name, other)
    return _unless_open(position, subject, True, f"{door} was still locked", f"{door} had been opened")


def trapdoor_open(position: SabotagePosition, tile: Tile) -> Truth:
    so, not_so = f"the trap door on {tile.name} was open", f"the trap door on {tile.name} was still locked"
    return _unless_open(position, subjects.trapdoor(tile.name), tile.trapdoor == OPEN, so, not_so)


def barricaded(position: SabotagePosition, tile: Tile) -> Truth:
    if position.unknown and position.is_open(subjects.entrance(tile.name)):
        return Unknown(f"{tile.name} was barricaded", f"{tile.name} was not barricaded")
    return tile.barricaded


def active(position: SabotagePosition, goliath: Piece) -> Truth:
    if not position.unknown or not position.is_open(subjects.active(goliath.name)):
        return goliath.active
    nests = listing(position.nests_on(position.terrain_of(goliath)) or list(position.nests), "or")
    return Unknown(f"a soldier was in the nest on {nests}", f"nobody was in the nest on {nests}")


def stands(position: SabotagePosition, piece: Piece, tile: str) -> Truth:
    """Whether the piece is in play on the tile."""
    if not position.unknown:
        return piece.tile == tile and not piece.fate
    left = gone(position, piece)
    if left is True or not (tile == piece.tile or tile in piece.maybe_at or piece.fate):
        return False
    if tile == piece.tile and not left:
        return True
    return Unknown(f"{piece.name} was on {tile}", f"{piece.name} was not on {tile}")


def terrains_under(position: SabotagePosition, piece: Piece) -> list[str]:
    """Each on which it may be. Its tile may be unknown where its terrain is not."""
    tiles = piece.maybe_at or filter(None, (piece.tile,))
    return list(dict.fromkeys(position.tiles[name].terrain for name in tiles))


def lost_on(position: SabotagePosition, tile: str) -> list[Piece]:
    """The pieces whose place is unknown, and that may be on the tile."""
    return [piece for piece in position.pieces.values() if tile in piece.maybe_at] if position.unknown else []


def stranger_on(position: SabotagePosition, tile: str, wanted: Wanted) -> bool:
    """Whether such an enemy may be on the tile although the record never brought him in."""
    subject = subjects.strangers(tile)
    if not position.is_open(subject):
        return False
    ruled_out = position.ruled_out(subject)
    return any(
        token not in ruled_out and (position.nests or not token.endswith(GOLIATH))
        for token in wanted.tokens()
    )


def unseen_on(position: SabotagePosition, tile: str, wanted: Wanted = ANY_ENEMY) -> Truth:
    """Whether such an enemy is on the tile beside those that the position shows there."""
    if position.unknown and (
        stranger_on(position, tile, wanted)
        or any(wanted.could_be(position, p) for p in lost_on(position, tile))
    ):
        who = wanted._replace(tile=tile)
        return Unknown(f"there was some {who}", f"there was no {who}")
    return False


def most_unseen(position: SabotagePosition, tile: str, wanted: Wanted) -> int:
    if stranger_on(position, tile, wanted):
        return limits.PIECES
    return sum(wanted.could_be(position, piece) for piece in lost_on(position, tile))


def present(position: SabotagePosition, tile: Tile, wanted: Wanted) -> Truth:
    """Whether any such token is on the tile."""
    here = [piece for piece in position.on(tile) if wanted.could_be(position, piece)]
    if any(
        wanted.fits(piece) and (wanted.masked is None or masked(position, piece) is wanted.masked)
        for piece in here
    ):
        return True
    if here:
        return Unknown(f"{here[0].name} was a {wanted.kind}", f"{here[0].name} was no {wanted.kind}")
    return unseen_on(position, tile.name, wanted)


def is_prey(piece: Piece) -> bool:
    """Enemies hunt and shoot visible commandos, but ignore critical ones."""
    return piece.visible and piece.kind == COMMANDO and piece.critical_since is None and piece.on_board


def hunted(position: SabotagePosition, commando: Piece) -> Truth:
    """As `is_prey`, wherever he is."""
    if not position.unknown:
        return is_prey(commando)
    if not commando.is_commando or not (commando.tile or commando.maybe_at):
        return False
    able = no(either(critical(position, commando), gone(position, commando)))
    return both(visible(position, commando), able)
