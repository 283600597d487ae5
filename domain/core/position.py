"""What every game's position has in common."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from domain.core.cards import ALWAYS, WAIVES, Card, Effect, Play


class Position(Struct, kw_only=True, omit_defaults=True):
    """All that judging remembers. Only facts change it.

    A game's subclass holds plain values, lists, dicts and structs, so that it survives a checkpoint.
    It holds no sets: their order varies between runs, and judging must not.
    """

    scenario: str = ""
    turn: int = 0
    phase: str = ""
    result: str = ""
    # Rule id to the title of the event card that waives it for this turn.
    waivers: dict[str, str] = {}
    # Options that a ruling changed in the middle of the game.
    readings: dict[str, str] = {}
    # The facts of the latest step, which a `set` may contradict.
    latest: tuple[Any, ...] = ()

    # The subjects that the record leaves open, each with the values ruled out since. A key such as
    # `at:` opens a whole family, and None marks a member of it that is known again.
    unknown: dict[str, tuple[str, ...] | None] = {}
    # Those of them that no line settles before the next turn.
    held_open: tuple[str, ...] = ()
    # The subjects that stand as they do only by an assumed rule or number, and which one that is; or only if
    # a card was not an unrecorded event, and that card's subject.
    doubts: dict[str, str] = {}
    # What `seen` lines have said since the latest step.
    sightings: tuple[str, ...] = ()

    cards: dict[str, Card] = {}
    plays: tuple[Play, ...] = ()
    ever_played: tuple[str, ...] = ()

    def is_open(self, subject: str) -> bool:
        """Whether the record leaves it unknown. Its value in the position is then a mere guess."""
        unknown = self.unknown
        if subject in unknown:
            return unknown[subject] is not None
        return bool(unknown) and family_of(subject) in unknown

    def ruled_out(self, subject: str) -> tuple[str, ...]:
        return self.unknown.get(subject) or ()

    def knows_event(self) -> bool:
        """Whether the record tells which card, if any, is this turn's event."""
        return True

    def is_enemy(self, piece: str) -> bool:
        """Whether a card's effects `for enemies` are the ones that hold for it."""
        return False

    def effects_on(self, piece: str, *, lasting: bool = False) -> Iterator[tuple[Card, Effect]]:
        """What cards do to this piece, or with none to the game, without being played now.

        `lasting` adds those that it has played in this turn. What they do to the enemy always lasts.
        """
        for card in self.cards.values():
            players = [play.piece for play in self.plays if play.title == card.title]
            for effect in card.effects:
                held = card.limit == ALWAYS or "" in players or (players and effect.for_enemies)
                if (held or (lasting and players and (not piece or piece in players))) and self.bears_on(
                    card, effect, piece
                ):
                    yield card, effect

    def bears_on(self, card: Card, effect: Effect, piece: str) -> bool:
        """With no piece, the effect is on the game as a whole."""
        if not piece:
            return not card.owner or effect.kind != WAIVES
        if effect.for_enemies:
            return self.is_enemy(piece)
        if card.owner:
            return card.owner == piece or Play(card.title, piece) in self.plays
        return effect.kind == WAIVES or not self.is_enemy(piece)

    def begin_step(self) -> None:
        """Forget what holds for one step only. Not called for `set` and `note`."""


def family_of(subject: str) -> str:
    return subject[: subject.find(":") + 1]
