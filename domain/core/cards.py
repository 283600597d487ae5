"""An owner's cards, as a record defines them. Part of the stored format."""

from msgspec import Struct

ALWAYS, ONCE_A_TURN, ONCE_A_GAME = "always", "once a turn", "once a game"
WAIVES, COSTS = "waives", "costs"


class Effect(Struct, frozen=True, omit_defaults=True):
    """`kind` is `WAIVES` with rules, `COSTS` with a verb and an amount, or a quantity with an amount."""

    kind: str
    names: tuple[str, ...] = ()
    amount: int = 0
    for_enemies: bool = False


class Card(Struct, frozen=True, omit_defaults=True):
    """With no `owner` anybody may play it, and with no `limit` as often as they like."""

    title: str
    owner: str = ""
    limit: str = ""
    effects: tuple[Effect, ...] = ()
    text: str = ""


class Play(Struct, frozen=True, array_like=True):
    """A card that was played in this turn. With no `piece` it was the event, and holds for everybody."""

    title: str
    piece: str = ""
