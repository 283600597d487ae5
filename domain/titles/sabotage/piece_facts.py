"""Facts about pieces: where they are, what they do, and what becomes of them."""

from domain.titles.sabotage import subjects
from domain.titles.sabotage.fact import SabotageFact
from domain.titles.sabotage.position import Piece, SabotagePosition


def _lift(position: SabotagePosition, piece: Piece) -> None:
    if piece.on_board:
        position.tiles[piece.tile].pieces.remove(piece.name)


def _put(position: SabotagePosition, piece: Piece) -> None:
    if piece.on_board:
        position.tiles[piece.tile].pieces.append(piece.name)


class PiecePlaced(SabotageFact, frozen=True):
    """A new piece, from the set-up or the reserve. It may take the name of one that has left play."""

    piece: str
    kind: str
    tile: str = ""
    masked: bool = False
    visible: bool = False
    sentry: bool = False
    dice: int | None = None
    goal: str = ""

    def apply(self, position: SabotagePosition) -> None:
        position.gone.pop(self.piece, None)
        if self.piece in position.pieces:
            _lift(position, position.pieces[self.piece])
        piece = position.pieces[self.piece] = Piece(
            self.piece,
            self.kind,
            self.tile,
            masked=self.masked,
            visible=self.visible,
            sentry=self.sentry,
            dice=self.dice,
            goal=self.goal,
        )
        _put(position, piece)

    def subjects(self) -> tuple[str, ...]:
        return (subjects.place(self.piece), subjects.kind(self.piece), subjects.stealth(self.piece))


class PieceMoved(SabotageFact, frozen=True):
    """Either end is "" off the board."""

    piece: str
    origin: str
    destination: str

    def apply(self, position: SabotagePosition) -> None:
        piece = position.piece(self.piece)
        _lift(position, piece)
        piece.tile, piece.maybe_at = self.destination, ()
        _put(position, piece)

    def subjects(self) -> tuple[str, ...]:
        return (subjects.place(self.piece),)


class PiecesLost(SabotageFact, frozen=True):
    """The record no longer shows where they are: each is on one of these tiles, if it is in play."""

    settles = False

    pieces: tuple[str, ...]
    tiles: tuple[str, ...]

    def apply(self, position: SabotagePosition) -> None:
        for piece in map(position.piece, self.pieces):
            _lift(position, piece)
            piece.tile, piece.maybe_at = "", self.tiles
            position.orders.pop(piece.name, None)


class PieceLeft(SabotageFact, frozen=True):
    """Eliminated, exited or removed, as `fate` says, from this tile."""

    piece: str
    fate: str
    tile: str = ""

    def apply(self, position: SabotagePosition) -> None:
        piece = position.piece(self.piece)
        _lift(position, piece)
        piece.fate = self.fate
        position.pieces.pop(self.piece, None)
        position.checks.pop(self.piece, None)
        position.orders.pop(self.piece, None)
        position.gone[self.piece] = piece

    def subjects(self) -> tuple[str, ...]:
        return (subjects.life(self.piece),)


class PieceReturned(SabotageFact, frozen=True):
    piece: str

    def apply(self, position: SabotagePosition) -> None:
        piece = position.gone.pop(self.piece, None)
        if piece:
            piece.fate = ""
            position.pieces[self.piece] = piece
            _put(position, piece)

    def subjects(self) -> tuple[str, ...]:
        return (subjects.life(self.piece),)


class KindChanged(SabotageFact, frozen=True):
    piece: str
    kind: str

    def apply(self, position: SabotagePosition) -> None:
        piece = position.piece(self.piece)
        piece.kind, piece.active = self.kind, False

    def subjects(self) -> tuple[str, ...]:
        return (subjects.kind(self.piece),)


class Attacked(SabotageFact, frozen=True):
    """A shot, a throw or a knife, from one tile at another. It changes nothing by itself."""

    piece: str
    weapon: str
    origin: str
    target: str

    def subjects(self) -> tuple[str, ...]:
        return (subjects.attack(self.piece),)


class Exploded(SabotageFact, frozen=True):
    """A blast on the tile. `piece` is the Goliath, or the commando whose explosive it was."""

    piece: str
    tile: str

    def subjects(self) -> tuple[str, ...]:
        return (subjects.attack(self.piece),)


class StealthChanged(SabotageFact, frozen=True):
    piece: str
    visible: bool

    def apply(self, position: SabotagePosition) -> None:
        position.piece(self.piece).visible = self.visible
        if self.visible:
            position.checks.pop(self.piece, None)

    def subjects(self) -> tuple[str, ...]:
        return (subjects.stealth(self.piece),)


class UniformChanged(SabotageFact, frozen=True):
    piece: str
    worn: bool

    def apply(self, position: SabotagePosition) -> None:
        position.piece(self.piece).disguised = self.worn

    def subjects(self) -> tuple[str, ...]:
        return (subjects.uniform(self.piece),)


class WoundsChanged(SabotageFact, frozen=True):
    """`wounds` is the new total."""

    piece: str
    wounds: int

    def apply(self, position: SabotagePosition) -> None:
        position.piece(self.piece).wounds = self.wounds

    def subjects(self) -> tuple[str, ...]:
        return (subjects.wounds(self.piece),)


class ConditionChanged(SabotageFact, frozen=True):
    piece: str
    critical_since: int | None

    def apply(self, position: SabotagePosition) -> None:
        position.piece(self.piece).critical_since = self.critical_since

    def subjects(self) -> tuple[str, ...]:
        return (subjects.critical(self.piece),)


class ItemGained(SabotageFact, frozen=True):
    piece: str
    item: str

    def apply(self, position: SabotagePosition) -> None:
        position.piece(self.piece).items.append(self.item)

    def subjects(self) -> tuple[str, ...]:
        return (subjects.held(self.piece, self.item),)


class ItemLost(SabotageFact, frozen=True):
    is_price = True

    piece: str
    item: str

    def apply(self, position: SabotagePosition) -> None:
        items = position.piece(self.piece).items
        if self.item in items:
            items.remove(self.item)

    def subjects(self) -> tuple[str, ...]:
        return (subjects.held(self.piece, self.item),)


class GoliathSwitched(SabotageFact, frozen=True):
    piece: str
    active: bool

    def apply(self, position: SabotagePosition) -> None:
        position.piece(self.piece).active = self.active

    def subjects(self) -> tuple[str, ...]:
        return (subjects.active(self.piece),)


class ObjectiveUsed(SabotageFact, frozen=True):
    piece: str
    used: bool = True

    def apply(self, position: SabotagePosition) -> None:
        position.piece(self.piece).used = self.used

    def subjects(self) -> tuple[str, ...]:
        return (subjects.used(self.piece),)
